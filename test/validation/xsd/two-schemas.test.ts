import { expect } from 'vitest';
import { material, testWith, XSD } from '../../support/needs.js';
import { findingsIn } from '../../support/validation.js';
import { CLEAN, LINE } from '../rules/edits.js';

testWith('material', 'xsd')(
  'a fault that keeps libxml2 from reading a file is found once, not for each schema',
  async () => {
    const files = { [LINE]: CLEAN[LINE].replace('<lines>', '$&<?a?b?>') };
    const findings = await findingsIn(files, { profile: 'epip', set: { xsd: XSD, epipXsd: material('xsd/epip') } });
    expect(findings.filter(({ message }) => message.startsWith('ParsePI'))).toHaveLength(1);
  },
);

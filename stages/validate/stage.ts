import { dirname } from 'node:path';
import { CONTRACT, officialSchema } from '../../formats/netex/validate/schemas.js';
import { digestFolder } from '../../pipeline/digest.js';
import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

export interface ValidateFacts {
  valid: boolean;
  schema: 'official' | 'contract' | 'none';
  errors: number;
  warnings: number;
}

export const validate: Stage<ValidateFacts> = {
  name: 'validate',
  outputs: [FILES.reportJson],
  code: ['formats/netex', 'formats/xsd', 'formats/xml', 'formats/files'],
  settings: ['xsd'],
  inputs: ({ settings }) => ({ 'the XSD': digestFolder(dirname(officialSchema(settings.xsd) ?? CONTRACT), '.xsd') }),
  run: async (context) => (await import('./validate.js')).runValidate(context),
};

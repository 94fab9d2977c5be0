import { writeFileSync } from 'node:fs';
import { inChunks, readWhole, withBundle, xmlMembers } from '../../formats/files/bundle.js';
import { Findings } from '../../formats/netex/validate/findings.js';
import { CONTRACT, HOW_TO_GET_XSD, officialSchema, usualVocabulary } from '../../formats/netex/validate/schemas.js';
import { readTree } from '../../formats/xml/tree.js';
import { SchemaChecker } from '../../formats/xsd/checker.js';
import { cacheFolder } from '../../pipeline/settings/definitions.js';
import type { StageContext, StageResult } from '../../pipeline/stage.js';
import { counted } from '../../pipeline/wording.js';
import { FILES } from '../../pipeline/workspace.js';
import type { ValidateFacts } from './stage.js';

export async function runValidate({ settings, draft }: StageContext): Promise<StageResult<ValidateFacts>> {
  const official = officialSchema(settings.xsd);
  const checker = new SchemaChecker(official ? { entry: official, cache: cacheFolder(settings) } : { entry: CONTRACT });
  const findings = new Findings();
  const vocabulary = usualVocabulary();
  const files = await withBundle(draft.read(FILES.delivery), async (bundle) => {
    for (const member of xmlMembers(bundle)) {
      const bytes = await readWhole(member);
      for (const { name } of (await readTree(member.place, inChunks(bytes))).descendants()) vocabulary.add(name);
      for (const { line, message } of await checker.check(vocabulary, bytes)) {
        findings.add({
          code: 'XML_SCHEMA_ERROR',
          severity: 'critical',
          file: member.name,
          line,
          objectId: null,
          message,
        });
      }
    }
    return bundle.members.length;
  }).finally(() => checker.close());
  const errors = findings.totals.critical;
  const facts: ValidateFacts = { valid: errors === 0, schema: official ? 'official' : 'contract', errors, warnings: 0 };
  const report = { ...facts, advice: official ? undefined : HOW_TO_GET_XSD, findings: findings.list() };
  writeFileSync(draft.create(FILES.reportJson), JSON.stringify(report, null, 2));
  return {
    rowsIn: files,
    rowsOut: errors,
    facts,
    failedCheck: errors > 0 ? `The delivery has ${counted(errors, 'error')}.` : undefined,
  };
}

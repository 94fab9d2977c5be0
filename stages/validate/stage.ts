import { dirname } from 'node:path';
import { digestFolder } from '../../base/digest.js';
import type { Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { RaisedRule, Verdict } from '../../validation/report.js';
import { CONTRACT, officialSchema } from '../../validation/schemas.js';
import { FLIGHTS, IMPORTED, type Origin } from './origins.js';

export interface ValidateFacts extends Verdict {
  rules: RaisedRule[];
}

const validateStage = (origin: Origin): Stage<ValidateFacts> => ({
  name: 'validate',
  outputs: [FILES.reportJson, FILES.reportHtml, FILES.reportJunit],
  code: ['validation'],
  settings: ['xsd'],
  inputs: ({ settings }) => ({ 'the XSD': digestFolder(dirname(officialSchema(settings.xsd) ?? CONTRACT), '.xsd') }),
  preload: () => import('./validate.js'),
  run: async (context) => (await import('./validate.js')).runValidate(context, origin),
});

export const validate = validateStage(FLIGHTS);
export const validateImported = validateStage(IMPORTED);

import { dirname } from 'node:path';
import { digestFolder } from '../../base/digest.js';
import type { InputFormat } from '../../formats/formats.js';
import { defineStage, type Stage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { RaisedRule, Verdict } from '../../validation/report.js';
import { CONTRACT, officialSchema } from '../../validation/schemas.js';

export interface ValidateFacts extends Verdict {
  rules: RaisedRule[];
}

export const validateStage = (holds: InputFormat['holds']): Stage<ValidateFacts> =>
  defineStage(
    {
      name: 'validate',
      work: new URL('validate.js', import.meta.url),
      outputs: [FILES.reportJson, FILES.reportHtml, FILES.reportJunit],
      settings: ['xsd'],
      inputs: ({ settings }) => ({
        'the XSD': digestFolder(dirname(officialSchema(settings.xsd) ?? CONTRACT), '.xsd'),
      }),
      counts: ['file', 'error'],
    },
    holds,
  );

export const validate = validateStage('flights');

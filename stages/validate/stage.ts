// Describes the validate stage to the pipeline, and validate.ts does its work: it checks the NeTEx zip that the run has
// written, and writes the reports.
import { dirname } from 'node:path';
import { digestFile, digestFolder, digestText } from '../../base/digest.js';
import { osloDate } from '../../formats/avinor/flights.js';
import {
  defineStage,
  type Fingerprint,
  type Stage,
  type StageDescription,
  type StageInputs,
} from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { RaisedRule, Report, Verdict } from '../../validation/report.js';
import { CONTRACT, officialSchema, schemasByVersion } from '../../validation/schemas.js';
import { registerDigest } from '../load/stage.js';

export interface ValidateFacts extends Verdict, Pick<Report, 'otherKind' | 'notes'> {
  rules: RaisedRule[];
}

const digestSchema = (entry: string): string => digestFolder(dirname(entry), '.xsd');

/** The digests of the files that the stage reads from outside the workspace. It runs again when one changes. */
function inputsOf({ settings }: StageInputs): Fingerprint {
  const { xsd, xsdVersions, organisationRegister, stopRegister, accept } = settings;
  const byVersion = schemasByVersion(xsdVersions).map(([version, entry]) => `${version} ${digestSchema(entry)}`);
  return {
    // CONTRACT is rutefly's own schema, which serves when the official one is not installed.
    'the XSD': [digestSchema(officialSchema(xsd) ?? CONTRACT), ...byVersion].join(),
    ...(stopRegister && { 'the stop register': registerDigest(settings) }),
    ...(organisationRegister && { 'the organisation register': digestFile(organisationRegister) }),
    // The date counts, since an accepted finding may have expired since yesterday.
    ...(accept && {
      'the table of accepted findings, or the date': digestText(digestFile(accept) + osloDate(Date.now())),
    }),
  };
}

const DESCRIPTION: StageDescription = {
  name: 'validate',
  work: new URL('validate.js', import.meta.url),
  outputs: [FILES.reportJson, FILES.reportHtml, FILES.reportJunit, FILES.findings, FILES.validation],
  // The dataset says whether the timetable is flights, which decides the profile.
  reads: (name) => name === FILES.delivery || name === 'target.dataset',
  showsRun: true,
  settings: ['profile', 'xsd', 'xsdVersions', 'stopRegister', 'organisationRegister', 'accept', 'maxWalk'],
  inputs: inputsOf,
  counts: ['file', 'error'],
};

export const validateStage = (isFlights: boolean): Stage<ValidateFacts> => defineStage(DESCRIPTION, isFlights);

/** For reading the facts of the stage, which has the same name for every format. */
export const validate = validateStage(true);

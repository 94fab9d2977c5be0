// What surrounds the frames of a NeTEx file.
import { type Child, element, field, group, type XmlElement } from '../../../base/xml/builder.js';
import { xmlPieces } from '../../../base/xml/writer.js';
import type { Dataset } from '../../../timetable/model.js';
import { NATIONAL_CODESPACE } from '../../reference/national-register.js';
import { GML_NAMESPACE, NETEX_NAMESPACE, object } from './objects.js';

const NORDIC_VERSION = '1.15:NO-NeTEx-networktimetable:1.5';

/** From the start of the first date to the end of the last. */
export const validity = ({ first_date, last_date }: Pick<Dataset, 'first_date' | 'last_date'>): Child => [
  field('FromDate', `${first_date}T00:00:00`),
  field('ToDate', `${last_date}T23:59:59`),
];

export const defaultLocale = ({ time_zone, language }: Dataset): Child =>
  group('DefaultLocale', field('TimeZone', time_zone), field('DefaultLanguage', language));

/** The bytes of a whole file, in pieces. `version` names its profile. */
export const publicationDelivery = (dataset: Dataset, version: string, compositeFrame: Child): AsyncIterable<Buffer> =>
  xmlPieces(
    element(
      'PublicationDelivery',
      { xmlns: NETEX_NAMESPACE, 'xmlns:gml': dataset.has.links ? GML_NAMESPACE : null, version },
      field('PublicationTimestamp', dataset.published_at),
      field('ParticipantRef', dataset.participant),
      group('dataObjects', compositeFrame),
    ),
  );

const codespace = (code: string): XmlElement =>
  element(
    'Codespace',
    { id: code.toLowerCase() },
    field('Xmlns', code),
    field('XmlnsUrl', `http://www.rutebanken.org/ns/${code.toLowerCase()}`),
  );

/**
 * One file of a Nordic delivery: its frames, with the validity, codespaces and time zone that Entur asks of each file.
 */
export function nordicFile(dataset: Dataset, name: string, ...frames: Child[]): AsyncIterable<Buffer> {
  const codes = new Set([dataset.codespace, ...dataset.line_codespaces, NATIONAL_CODESPACE]);
  const compositeFrame = object(
    `${dataset.codespace}:CompositeFrame:${name}`,
    group('validityConditions', object(`${dataset.codespace}:AvailabilityCondition:${name}`, validity(dataset))),
    group('codespaces', [...codes].map(codespace)),
    group('FrameDefaults', defaultLocale(dataset)),
    group('frames', frames),
  );
  return publicationDelivery(dataset, NORDIC_VERSION, compositeFrame);
}

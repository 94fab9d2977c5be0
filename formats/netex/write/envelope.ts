import { type Child, element, field, group, type XmlElement, xmlPieces } from '../../../base/xml/builder.js';
import type { Dataset } from '../../../timetable/model.js';
import { NATIONAL_CODESPACE } from '../../reference/national-register.js';
import { GML_NAMESPACE, NETEX_NAMESPACE, object } from './objects.js';

const PROFILE_VERSION = '1.15:NO-NeTEx-networktimetable:1.5';

const codespace = (code: string): XmlElement =>
  element(
    'Codespace',
    { id: code.toLowerCase() },
    field('Xmlns', code),
    field('XmlnsUrl', `http://www.rutebanken.org/ns/${code.toLowerCase()}`),
  );

/** One file of a Nordic delivery: its frames, with the validity, codespaces and time zone that Entur asks of each file. */
export function nordicFile(dataset: Dataset, name: string, ...frames: Child[]): AsyncIterable<string> {
  const compositeFrame = object(
    `${dataset.codespace}:CompositeFrame:${name}`,
    group(
      'validityConditions',
      object(
        `${dataset.codespace}:AvailabilityCondition:${name}`,
        field('FromDate', `${dataset.first_date}T00:00:00`),
        field('ToDate', `${dataset.last_date}T23:59:59`),
      ),
    ),
    group('codespaces', [...new Set([dataset.codespace, ...dataset.codespaces, NATIONAL_CODESPACE])].map(codespace)),
    group(
      'FrameDefaults',
      group('DefaultLocale', field('TimeZone', dataset.time_zone), field('DefaultLanguage', dataset.language)),
    ),
    group('frames', frames),
  );
  return xmlPieces(
    element(
      'PublicationDelivery',
      { xmlns: NETEX_NAMESPACE, 'xmlns:gml': dataset.has.links ? GML_NAMESPACE : null, version: PROFILE_VERSION },
      field('PublicationTimestamp', dataset.published_at),
      field('ParticipantRef', dataset.participant),
      group('dataObjects', compositeFrame),
    ),
  );
}

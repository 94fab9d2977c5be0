import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Organisation } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { keyList } from './details.js';
import { derivedId, localRef, object } from './objects.js';

const contact = (name: string, { phone, url }: Organisation): Child =>
  group(name, field('Phone', phone), field('Url', url));

const identity = (organisation: Organisation): Child => [
  field('CompanyNumber', organisation.company_number),
  field('Name', organisation.name),
  field('LegalName', organisation.legal_name),
  contact('ContactDetails', organisation),
];

const authority = (each: Organisation): XmlElement =>
  object(each.id, keyList(each), identity(each), field('OrganisationType', 'authority'));

const branding = ({ id, name }: Organisation): XmlElement => object(derivedId('Branding', id), field('Name', name));

const operator = (each: Organisation): XmlElement =>
  object(
    each.id,
    keyList(each),
    localRef('BrandingRef', derivedId('Branding', each.id)),
    identity(each),
    field('OrganisationType', 'operator'),
    contact('CustomerServiceContactDetails', each),
  );

export const resourceFrame = (timetable: Timetable): XmlElement =>
  object(
    `${timetable.dataset.codespace}:ResourceFrame:shared`,
    group('typesOfValue', streamed(timetable.all('operators'), branding)),
    group(
      'organisations',
      streamed(timetable.all('authorities'), authority),
      streamed(timetable.all('operators'), operator),
    ),
  );

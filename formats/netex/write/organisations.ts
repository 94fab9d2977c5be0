import { type Child, field, group, type XmlElement } from '../../../base/xml/builder.js';
import type { Organisation, Timetable } from '../../../timetable/model.js';
import { derivedId, localRef, object } from './objects.js';

const contact = (name: string, { phone, url }: Organisation): Child =>
  group(name, field('Phone', phone), field('Url', url));

const identity = (organisation: Organisation): Child => [
  field('CompanyNumber', organisation.company_number),
  field('Name', organisation.name),
  field('LegalName', organisation.legal_name),
  contact('ContactDetails', organisation),
];

export const resourceFrame = ({ dataset, authorities, operators }: Timetable): XmlElement =>
  object(
    `${dataset.codespace}:ResourceFrame:shared`,
    group(
      'typesOfValue',
      operators.map(({ id, name }) => object(derivedId('Branding', id), field('Name', name))),
    ),
    group(
      'organisations',
      authorities.map((authority) => object(authority.id, identity(authority), field('OrganisationType', 'authority'))),
      operators.map((operator) =>
        object(
          operator.id,
          localRef('BrandingRef', derivedId('Branding', operator.id)),
          identity(operator),
          field('OrganisationType', 'operator'),
          contact('CustomerServiceContactDetails', operator),
        ),
      ),
    ),
  );

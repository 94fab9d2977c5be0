// The rules on the names and contact details of authorities and operators.
import type { Element } from '../reading/element.js';
import { blank, each, has, lacks, type Rule } from './rule.js';

const AUTHORITY = 'ResourceFrame/organisations/Authority';
const OPERATOR = 'ResourceFrame/organisations/Operator';

const lacksWebAddress = (node: Element): boolean => !/^https?:\/\//.test(node.value('ContactDetails', 'Url') ?? '');
const cannotBeReached = (node: Element): boolean =>
  ['Email', 'Phone', 'Url'].every((way) => blank('ContactDetails', way)(node));

export const ORGANISATIONS: Rule[] = [
  {
    code: 'AUTHORITY_1',
    severity: 'info',
    fault: 'An Authority has no CompanyNumber.',
    fix: 'Add its number in the company register.',
    find: each(AUTHORITY, blank('CompanyNumber')),
  },
  {
    code: 'AUTHORITY_2',
    severity: 'error',
    fault: 'An Authority has no Name.',
    fix: 'Add the name that travellers know.',
    find: each(AUTHORITY, blank('Name')),
  },
  {
    code: 'AUTHORITY_3',
    severity: 'info',
    fault: 'An Authority has no LegalName.',
    fix: 'Add its registered name.',
    find: each(AUTHORITY, blank('LegalName')),
  },
  {
    code: 'AUTHORITY_4',
    severity: 'error',
    fault: 'An Authority has no ContactDetails.',
    fix: 'Add them, with a Url.',
    find: each(AUTHORITY, lacks('ContactDetails')),
  },
  {
    code: 'AUTHORITY_5',
    severity: 'error',
    fault: "An Authority's ContactDetails have no web address.",
    fix: 'Add a Url that starts with https:// or http://.',
    find: each(AUTHORITY, (node) => has('ContactDetails')(node) && lacksWebAddress(node)),
  },
  {
    code: 'OPERATOR_1',
    severity: 'info',
    fault: 'An Operator has no CompanyNumber.',
    fix: 'Add its number in the company register, if it has one.',
    find: each(OPERATOR, blank('CompanyNumber')),
  },
  {
    code: 'OPERATOR_2',
    severity: 'error',
    fault: 'An Operator has no Name.',
    fix: 'Add the name that travellers know.',
    find: each(OPERATOR, blank('Name')),
  },
  {
    code: 'OPERATOR_3',
    severity: 'info',
    fault: 'An Operator has no LegalName.',
    fix: 'Add its registered name.',
    find: each(OPERATOR, blank('LegalName')),
  },
  {
    code: 'OPERATOR_4',
    severity: 'warning',
    fault: 'An Operator has no ContactDetails.',
    fix: 'Add a web address or a telephone number.',
    find: each(OPERATOR, lacks('ContactDetails')),
  },
  {
    code: 'OPERATOR_5',
    severity: 'warning',
    fault: "An Operator's ContactDetails have no Email, Phone or Url.",
    fix: 'Fill in one of them.',
    find: each(OPERATOR, (node) => has('ContactDetails')(node) && cannotBeReached(node)),
  },
  {
    code: 'OPERATOR_6',
    severity: 'warning',
    fault: 'An Operator has no CustomerServiceContactDetails.',
    fix: 'Add them, with a Url.',
    find: each(OPERATOR, lacks('CustomerServiceContactDetails')),
  },
  {
    code: 'OPERATOR_7',
    severity: 'warning',
    fault: "An Operator's CustomerServiceContactDetails have no Url.",
    fix: 'Add the address of its customer service.',
    find: each(OPERATOR, (node) => node.all('CustomerServiceContactDetails').some(blank('Url'))),
  },
];

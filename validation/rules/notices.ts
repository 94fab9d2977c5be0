// The rules on notices, which are texts for travellers, on their translations, and on what they are assigned to.
import type { Element } from '../reading/element.js';
import { blank, each, lacks, type Rule, repeatedInList } from './rule.js';

const NOTICE = 'ServiceFrame|TimetableFrame/notices/Notice';
const TRANSLATION = `${NOTICE}/alternativeTexts/AlternativeText`;
const ASSIGNMENT = 'ServiceFrame|TimetableFrame/noticeAssignments/NoticeAssignment';

const languageOf = (translation: Element): string | undefined => translation.child('Text')?.attributes.lang;

export const NOTICES: Rule[] = [
  {
    code: 'NOTICE_1',
    severity: 'error',
    fault: 'A Notice has no Text.',
    fix: 'Add the text, or remove the notice.',
    find: each(NOTICE, blank('Text')),
  },
  {
    code: 'NOTICE_2',
    severity: 'error',
    fault: "A notice's AlternativeText has no Text.",
    fix: 'Add the translation, or remove it.',
    find: each(TRANSLATION, blank('Text')),
  },
  {
    code: 'NOTICE_3',
    severity: 'error',
    fault: "A notice's AlternativeText does not say its language.",
    fix: 'Add a lang attribute to its Text.',
    find: each(`${TRANSLATION}/Text`, ({ attributes }) => attributes.lang === undefined),
  },
  {
    code: 'NOTICE_4',
    severity: 'error',
    fault: 'A Notice has two alternative texts in one language.',
    fix: 'Keep one.',
    find: repeatedInList(TRANSLATION, languageOf),
  },
  {
    code: 'NOTICE_5',
    severity: 'warning',
    only: 'line',
    fault: 'A notice is assigned to the same object twice.',
    fix: 'Keep one assignment.',
    find: repeatedInList(
      ASSIGNMENT,
      (node) =>
        node.targetOf('NoticeRef') &&
        node.targetOf('NoticedObjectRef') &&
        `${node.targetOf('NoticeRef')} ${node.targetOf('NoticedObjectRef')}`,
    ),
  },
  {
    code: 'NOTICE_6',
    severity: 'error',
    only: 'line',
    fault: 'A NoticeAssignment has no NoticedObjectRef.',
    fix: 'Refer to what the notice is about.',
    find: each(ASSIGNMENT, lacks('NoticedObjectRef')),
  },
  {
    code: 'NOTICE_7',
    severity: 'error',
    only: 'line',
    fault: 'A NoticeAssignment has no NoticeRef.',
    fix: 'Refer to the notice.',
    find: each(ASSIGNMENT, lacks('NoticeRef')),
  },
];

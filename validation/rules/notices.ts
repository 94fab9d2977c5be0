import type { XmlNode } from '../../base/xml/tree.js';
import { blank, each, lacks, type Rule, repeats } from './rule.js';

const translations = (notice: XmlNode): readonly XmlNode[] => notice.all('alternativeTexts', 'AlternativeText');
const languageOf = (translation: XmlNode): string | undefined => translation.child('Text')?.attributes.lang;

export const NOTICES: Rule[] = [
  {
    code: 'NOTICE_1',
    severity: 'error',
    fault: 'A Notice has no Text.',
    fix: 'Add the text, or remove the notice.',
    find: each('Notice', blank('Text')),
  },
  {
    code: 'NOTICE_2',
    severity: 'error',
    fault: "A notice's AlternativeText has no Text.",
    fix: 'Add the translation, or remove it.',
    find: (file) => file.all('Notice').flatMap(translations).filter(blank('Text')),
  },
  {
    code: 'NOTICE_3',
    severity: 'error',
    fault: "A notice's AlternativeText does not say its language.",
    fix: 'Add a lang attribute to its Text.',
    find: (file) =>
      file
        .all('Notice')
        .flatMap(translations)
        .filter((node) => node.child('Text') && !languageOf(node)),
  },
  {
    code: 'NOTICE_4',
    severity: 'error',
    fault: 'A Notice has two alternative texts in one language.',
    fix: 'Keep one.',
    find: (file) => file.all('Notice').flatMap((notice) => repeats(translations(notice), languageOf)),
  },
  {
    code: 'NOTICE_5',
    severity: 'warning',
    only: 'line',
    fault: 'A notice is assigned to the same object twice.',
    fix: 'Keep one assignment.',
    find: (file) =>
      file
        .all('noticeAssignments')
        .flatMap((list) =>
          repeats(list.all('NoticeAssignment'), (node) => `${node.ref('NoticeRef')} ${node.ref('NoticedObjectRef')}`),
        ),
  },
  {
    code: 'NOTICE_6',
    severity: 'error',
    only: 'line',
    fault: 'A NoticeAssignment has no NoticedObjectRef.',
    fix: 'Refer to what the notice is about.',
    find: each('NoticeAssignment', lacks('NoticedObjectRef')),
  },
  {
    code: 'NOTICE_7',
    severity: 'error',
    only: 'line',
    fault: 'A NoticeAssignment has no NoticeRef.',
    fix: 'Refer to the notice.',
    find: each('NoticeAssignment', lacks('NoticeRef')),
  },
];

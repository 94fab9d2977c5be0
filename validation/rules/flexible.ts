// The rules for deliveries of flexible transport, such as buses that run on demand. A shared file has a name that
// starts with an underscore, and any other is a line file.
import { listed } from '../../base/wording.js';
import { INVALID_FLEXIBLE_AREA } from './flexible-areas.js';
import { ofOtherCodespaces } from './ids.js';
import { each, has, type Rule } from './rule.js';

const FILE_NAME = /^(_\w{3}_(flexible_)?shared_data|\w{3}_.*)\.xml$/;

/** The rules that only Entur's profiles for flexible transport have. */
export const FLEXIBLE: Rule[] = [
  {
    code: 'NETEX_FILE_NAME_1',
    severity: 'error',
    fault: 'A file of flexible data does not have the name that Entur requires.',
    fix: 'Name the shared file _ABC_shared_data.xml or _ABC_flexible_shared_data.xml, and start the other names with ABC_.',
    find: {
      inDelivery({ files }, raise): void {
        const wrong = files.filter(({ name }) => !FILE_NAME.test(name));
        if (wrong[0]) raise(wrong[0].root, `These names are not allowed: ${listed(wrong.map(({ name }) => name))}.`);
      },
    },
  },
  {
    code: 'NETEX_ID_4W',
    severity: 'warning',
    fault: "An Operator's codespace is not the provider's, NSR or PEN.",
    fix: 'Start its id with your codespace.',
    find: ofOtherCodespaces('operators'),
  },
  {
    code: 'STOP_PLACE_IN_FLEX_COMMON_FILE',
    severity: 'error',
    only: 'shared',
    fault: "A shared file's SiteFrame has stopPlaces.",
    fix: "Refer to the stop register's quays instead.",
    find: each('SiteFrame', has('stopPlaces')),
  },
  {
    code: 'COMPOSITE_FRAME_SITE_FRAME',
    severity: 'warning',
    fault: 'A CompositeFrame holds a SiteFrame.',
    fix: 'No change is needed if the SiteFrame holds the flexible stop places.',
    find: each('SiteFrame', (frame) => frame.isInside('frames')),
  },
  {
    code: 'SITE_FRAME_IN_LINE_FILE',
    severity: 'warning',
    only: 'line',
    fault: 'A line file has a SiteFrame.',
    fix: 'Move it to a shared file.',
    find: each('SiteFrame'),
  },
  INVALID_FLEXIBLE_AREA,
];

/** Only the profile `entur-flexible-import` has this rule. */
export const LINE_10: Rule = {
  code: 'LINE_10',
  severity: 'error',
  only: 'line',
  fault: 'Flexible data that is uploaded has a Line.',
  fix: 'Make it a FlexibleLine, or deliver it with the timetables.',
  find: each('ServiceFrame/lines/Line'),
};

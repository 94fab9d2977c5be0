// The part of a merge's summary that lists where its inputs meet.
import { counted, figure } from '../../base/wording.js';
import { howTheyMeet, type MergeFacts, placeName } from '../../formats/merged/account/account.js';
import { columns, paint } from './terminal.js';

const MOST_PLACES = 5;

export function meetingLines(merge?: MergeFacts): string[] {
  return (merge?.meetings ?? []).flatMap(({ input, otherInput, count, places }) => {
    const rows = places
      .slice(0, MOST_PLACES)
      .map((place) => [`  ${placeName(place)}`, paint('dim', howTheyMeet(place))]);
    const rest = count > MOST_PLACES ? [paint('dim', `  and ${figure(count - MOST_PLACES)} more, in the report`)] : [];
    return [`${input} and ${otherInput} meet at ${counted(count, 'place')}:`, ...columns(rows), ...rest];
  });
}

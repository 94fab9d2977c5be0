// The notes of a merge whose inputs do not connect as they should.
import { counted, figure, listed } from '../../../base/wording.js';
import type { Warning } from '../../../pipeline/warning.js';
import type { MergeFacts } from './account.js';

function dateWarnings({ inputs, overlap }: MergeFacts): Warning[] {
  if (overlap.dates > 0) return [];
  const spans = inputs.map(({ name, firstDate, lastDate }) => `${name} runs from ${firstDate} to ${lastDate}`);
  const finding = inputs.length === 2 ? 'The inputs share no date' : 'No date has journeys of all the inputs';
  return [{ kind: 'no_common_date', subject: 'dates', message: `${finding}: ${listed(spans)}.` }];
}

/** The inputs that have stops, in groups that meet each other directly or through others. */
function groupsThatMeet({ inputs, meetings }: MergeFacts): string[][] {
  let groups = inputs.filter(({ stops }) => stops > 0).map(({ name }) => [name]);
  for (const { input, otherInput } of meetings) {
    const joined = groups.filter((group) => group.includes(input) || group.includes(otherInput));
    groups = groups.flatMap((group) => {
      if (group === joined[0]) return [joined.flat()];
      return joined.includes(group) ? [] : [group];
    });
  }
  return groups;
}

function apartWarnings(facts: MergeFacts): Warning[] {
  const groups = groupsThatMeet(facts).map((group) => group.join(' + '));
  if (groups.length < 2) return [];
  const isUnsure = facts.inputs.some(({ stopsWithoutPosition }) => stopsWithoutPosition > 0);
  const walks = isUnsure ? 'no walk between them is known' : 'have none within a walk of each other';
  const message = `These inputs share no stop, and ${walks}: ${listed(groups)}.`;
  return [{ kind: 'inputs_apart', subject: 'stops', message }];
}

function positionWarnings({ inputs }: MergeFacts): Warning[] {
  const unplaced = inputs
    .filter(({ stopsWithoutPosition }) => stopsWithoutPosition > 0)
    .map(({ name, stopsWithoutPosition }) => `${counted(stopsWithoutPosition, 'stop')} of ${name}`);
  if (unplaced.length === 0) return [];
  const message =
    `Walks to other inputs cannot be found from ${listed(unplaced)}, for lack of positions. ` +
    'A stop register gives them: --stops REGISTER';
  return [{ kind: 'stops_without_position', subject: 'stops', message }];
}

function proposalWarnings({ proposedTransfers }: MergeFacts, work: string): Warning[] {
  if (proposedTransfers === 0) return [];
  const message =
    `The delivery has no transfer for ${counted(proposedTransfers, 'walk')} from one input to another. ` +
    'To add them, save the proposals with this command, check them, and name the file in the setting transfers:\n' +
    `  rutefly sql "from target.proposed_transfers" --out transfers.csv --work ${work}`;
  return [{ kind: 'proposed_transfers', subject: 'transfers', message }];
}

function duplicateWarnings({ inputs, duplicates, dropsDuplicates }: MergeFacts): Warning[] {
  return duplicates.map(({ input, earlierInput, journeys, datedJourneys, example }) => {
    const isEmptied = inputs.some(({ name, stops }) => name === input && stops === 0);
    const outcome = dropsDuplicates
      ? `Only those of ${earlierInput} are kept${isEmptied ? `, so ${input} adds no journeys` : ''}.`
      : `Both are kept. To keep only the first: --set duplicateJourneys=drop`;
    const message =
      `${input} has ${counted(journeys, 'journey')} (${figure(datedJourneys)} dated) that ${earlierInput} has too, ` +
      `such as ${example}. ${outcome}`;
    return { kind: 'duplicate_journeys', subject: `${input} ${earlierInput}`, message };
  });
}

/** `work` is the merge's workspace, for a command that a note suggests. */
export const mergeWarnings = (facts: MergeFacts, work: string): Warning[] => [
  ...dateWarnings(facts),
  ...duplicateWarnings(facts),
  ...apartWarnings(facts),
  ...positionWarnings(facts),
  ...proposalWarnings(facts, work),
];

// The command `rutefly diff`: compares two timetables, and prints what differs as text or JSON.
import { EXIT } from '../base/failure.js';
import { diff as compare, type DiffOptions } from '../index.js';
import { invoke } from './invoke.js';
import { type FilterArguments, type SettingArguments, selectionOf } from './options.js';
import { changeLines, summaryLines } from './text/difference.js';
import { forOutput, paint, warn, write } from './text/terminal.js';

type DiffArguments = SettingArguments &
  FilterArguments & { old: string; new: string; summary?: boolean; json?: boolean };

/** The changes are printed as they come, since there may be millions. */
type Printer = Pick<DiffOptions, 'onSummary' | 'onChange'> & { end?(): Promise<void> };

/** The fields whose names alone do not say that they are a stop's. */
const OF_STOPS: Record<string, string> = { position: 'coordinates of stops', station: 'stations of stops' };

function asText(): Printer {
  let lineId = '';
  return {
    async onSummary(summary): Promise<void> {
      const details = summary.notCompared.map((field) => OF_STOPS[field] ?? field);
      if (details.length > 0)
        warn(`Not compared, since they could not be read from both sides: ${details.join(', ')}.`);
      await write(forOutput(summaryLines(summary).join('\n')));
    },
    onChange(change, { id, name }): Promise<void> {
      const heading = id === lineId ? [] : ['', `${name} ${paint('dim', id)}`];
      lineId = id;
      return write(forOutput(...heading, ...changeLines(change)));
    },
  };
}

/** JSON text without its closing brace, so that more keys can follow. */
const leftOpen = (json: string): string => json.slice(0, -1).trimEnd();

/**
 * Prints one JSON object piece by piece: the summary's keys, and then `lines`, with each change on a row of its own.
 */
function asJson(): Printer {
  let openLineId: string | undefined;
  return {
    onSummary: (summary) => write(`${leftOpen(JSON.stringify(summary, null, 2))},\n  "lines": [`),
    onChange(change, line): Promise<void> {
      const row = `\n      ${JSON.stringify(change)}`;
      if (line.id === openLineId) return write(`,${row}`);
      const endOfLastLine = openLineId === undefined ? '' : '\n    ]},';
      openLineId = line.id;
      return write(`${endOfLastLine}\n    ${leftOpen(JSON.stringify(line))},"changes":[${row}`);
    },
    end: () => write(openLineId === undefined ? ']\n}\n' : '\n    ]}\n  ]\n}\n'),
  };
}

export async function diff(args: DiffArguments): Promise<void> {
  const printer = args.json ? asJson() : asText();
  const onSummary: Printer['onSummary'] = (summary) => {
    // The status is set before anything is printed, since a reader such as `head` may end the process early.
    if (!summary.isSame) process.exitCode = EXIT.checkFailed;
    return printer.onSummary?.(summary);
  };
  const choices = { old: args.old, new: args.new, summary: args.summary, ...selectionOf(args) };
  await invoke(args, (options) => compare({ ...options, ...choices, onSummary, onChange: printer.onChange }));
  await printer.end?.();
}

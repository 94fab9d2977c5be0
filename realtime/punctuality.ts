import { badInput } from '../base/failure.js';
import { readSql } from '../base/package.js';
import type { Call } from '../pipeline/call.js';
import { LogFiles } from './log-files.js';
import type { Figures, Punctuality } from './punctuality-page.js';
import { withObservations } from './views.js';

export interface PunctualityRequest {
  kind: Punctuality['kind'];
  from?: string;
  to?: string;
}

/** Planned against actual, for the days that were watched. */
export async function measurePunctuality(
  call: Call,
  { kind, from = '1900-01-01', to = '9999-01-01' }: PunctualityRequest,
): Promise<Punctuality> {
  const { workspace } = call;
  const files = new LogFiles(workspace);
  if (!files.exists)
    throw badInput(
      `Nothing has been recorded in ${workspace.folder}.\nStart with "rutefly watch", or try "rutefly watch --sample".`,
    );
  return withObservations(call, async (database) => {
    const rows = await database.rows<Figures & { by: string; estimated: number }>(readSql('realtime/punctuality.sql'), {
      kind,
      first: from,
      last: to,
    });
    const of = (grouping: string): Figures[] =>
      rows.filter(({ by }) => by === grouping).map(({ by, estimated, ...figures }) => figures);
    const [all] = of('all');
    if (!all?.planned)
      throw badInput(
        `No ${kind} was planned on the days that were recorded${to < '9999' || from > '1900-01-01' ? ' and asked for' : ''}.\nThe workspace needs the timetable of those days.`,
      );
    const rest = await database.row<Pick<Punctuality, 'unmatched' | 'isFromAvinor'>>(
      `select count(*) filter (not is_matched and kind = $kind and observed_at::date between $first::date and $last::date) as unmatched, coalesce(bool_or(source = 'avinor'), false) as isFromAvinor from observations.matched`,
      { kind, first: from, last: to },
    );
    const gaps = await database.rows<Punctuality['gaps'][number]>(
      `select strftime(from_time, '%Y-%m-%dT%H:%M:%SZ') as "from", strftime(to_time, '%Y-%m-%dT%H:%M:%SZ') as "to", minutes
      from observations.gaps where to_time::date >= $first::date and from_time::date <= $last::date order by from_time`,
      { first: from, last: to },
    );
    return {
      kind,
      all,
      airline: of('airline'),
      line: of('line'),
      airport: of('airport'),
      day: of('day'),
      gaps,
      estimated: rows.find(({ by }) => by === 'all')?.estimated ?? 0,
      ...rest,
      isSynthetic: files.isSynthetic,
    };
  });
}

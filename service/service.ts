// The long-running service behind `rutefly serve`. It runs exports (fetch, build and publish) on a cron or on request,
// and serves the health checks, the metrics, the last report and, if asked, real time.

import Fastify, { type FastifyInstance } from 'fastify';
import { type Logger, pino } from 'pino';
import { badInput, messageOf } from '../base/failure.js';
import { withoutSecrets } from '../base/secrets/registry.js';
import type { Workspace } from '../pipeline/workspace.js';
import type { RealTimeChoice } from '../realtime/watch.js';
import { cronOf } from '../settings/combinations.js';
import type { GivenSettings } from '../settings/load.js';
import { destinationOf } from '../stages/publish/publications.js';
import { officialSchema } from '../validation/schemas.js';
import { JobRunner } from './job-runner.js';
import { Metrics } from './metrics.js';
import { addJobTrigger, addProbes, addResults } from './routes.js';
import { schedule } from './schedule.js';
import { isLoopback } from './trigger-guard.js';

/** Google's log viewer reads `severity` and `message`. */
const jsonLog = (): Logger =>
  pino(
    {
      base: undefined,
      messageKey: 'message',
      hooks: { streamWrite: (line) => withoutSecrets(line) },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level, severity: level === 'warn' ? 'WARNING' : level.toUpperCase() }) },
    },
    pino.destination({ fd: 2, sync: true }),
  );

function warnOfMissingSetUp({ settings, ignored }: GivenSettings, log: Logger): void {
  if (ignored.length > 0) log.warn({ ignored }, 'These keys of the properties file are ignored');
  if (!destinationOf(settings))
    log.warn('Neither publish.folder nor publish.bucket is set, so exports are built and not published');
  if (!officialSchema(settings.xsd) && !settings['publish.rehearsal'])
    log.warn('The official NeTEx schema is not installed, so no delivery can be published');
  if (!settings['serve.token'] && !isLoopback(settings['serve.host']))
    log.warn('serve.token is not set, so only the cron can start an export');
}

/** Starts listening and, if there is a cron, waiting for it. */
export async function startService(
  workspace: Workspace,
  given: GivenSettings,
  choice: RealTimeChoice,
): Promise<{ address: string; stop(): Promise<void> }> {
  const { settings } = given;
  const log = jsonLog();
  // Saved or made-up data is only shown: no job runs on it.
  const isReplay = choice.sample || choice.replay !== undefined;
  if (!isReplay) warnOfMissingSetUp(given, log);
  const wantsRealTime = isReplay || choice.realtime || settings['serve.realtime'];
  const realTime = wantsRealTime
    ? await (await import('./realtime/real-time.js')).startRealTime({ workspace, given }, choice, log)
    : undefined;
  const metrics = new Metrics(workspace);
  if (realTime) metrics.followHubSpeed(realTime.tooFastForHub);
  const jobs = new JobRunner(workspace, given, log, metrics);
  const servers: FastifyInstance[] = [];

  async function listen(port: number, addRoutes?: (server: FastifyInstance) => void): Promise<string> {
    const server = Fastify({ forceCloseConnections: true });
    servers.push(server);
    addProbes(server, metrics);
    addRoutes?.(server);
    return server.listen({ host: settings['serve.host'], port }).catch(async (error: unknown) => {
      await Promise.all(servers.map((open) => open.close()));
      throw badInput(
        `Cannot listen on ${settings['serve.host']}:${port} (${messageOf(error)}).\nSet serve.host or serve.port.`,
      );
    });
  }

  const address = await listen(settings['serve.port'], (server) => {
    if (!isReplay) addJobTrigger(server, jobs, settings);
    realTime?.addRoutes(server);
    addResults(server, workspace);
  });
  const probePort = settings['serve.probePort'];
  const probes =
    probePort === null || (probePort > 0 && probePort === settings['serve.port']) ? address : await listen(probePort);
  const pattern = isReplay ? null : cronOf(settings);
  const cron =
    pattern &&
    schedule(pattern, () =>
      jobs.runningId ? log.warn('An export is still running, so the scheduled one is skipped') : jobs.start('cron'),
    );
  log.info(
    {
      address,
      probes,
      boards: realTime && `${address}/board`,
      map: realTime && `${address}/map`,
      nextExport: cron ? cron.nextRun() : null,
    },
    'Listening',
  );

  return {
    address,
    async stop(): Promise<void> {
      // Jobs are stopped twice, since a request may start another before the servers have closed.
      if (cron) cron.stop();
      await jobs.stop();
      // One pass of the event loop lets a waiting request get its answer.
      await new Promise(setImmediate);
      await Promise.all(servers.map((server) => server.close()));
      await jobs.stop();
      await realTime?.stop();
      log.info('Stopped');
    },
  };
}

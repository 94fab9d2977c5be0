// The service's HTTP routes, apart from those of real time.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { messageOf } from '../base/failure.js';
import { FILES, type Workspace } from '../pipeline/workspace.js';
import type { Settings } from '../settings/definitions.js';
import { parseAllowed } from '../stages/publish/refusals.js';
import type { JobRunner } from './job-runner.js';
import type { JobResult } from './jobs.js';
import type { Metrics } from './metrics.js';
import { reasonToRefuse } from './trigger-guard.js';

/** The health checks and the metrics, at the same paths as in Extime, the service that this one replaces. */
export function addProbes(server: FastifyInstance, metrics: Metrics): void {
  for (const path of ['', '/liveness', '/readiness'])
    server.get(`/actuator/health${path}`, async () => ({ status: 'UP' }));
  server.get('/actuator/prometheus', async (_, reply) =>
    reply.type(metrics.registry.contentType).send(await metrics.text()),
  );
}

const HTTP_STATUSES: Partial<Record<JobResult['outcome'], number>> = { refused: 422, held: 423, failed: 500 };

/** The POST that starts a job, and answers when that has ended. */
export function addJobTrigger(server: FastifyInstance, jobs: JobRunner, settings: Settings): void {
  // A small body of any type is accepted, and ignored.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'string', bodyLimit: 1024 }, async () => undefined);
  server.post<{ Querystring: { force?: string; allow?: string | string[]; by?: string | string[] } }>(
    '/services/timetable/export',
    async (request, reply) => {
      const [status, error] = reasonToRefuse(request.headers, settings) ?? [];
      if (status) return reply.code(status).send({ error });
      const { force = 'false', allow = [], by } = request.query;
      if (!/^(true|false|0)$/i.test(force)) return reply.code(400).send({ error: 'force must be true or false.' });
      const sender = by ? `${by}, by a request from ${request.ip}` : `a request from ${request.ip}`;
      const choices = { force: force.toLowerCase() === 'true', allow: [allow].flat(), by: sender };
      try {
        parseAllowed(choices.allow);
      } catch (error) {
        return reply.code(400).send({ error: messageOf(error) });
      }
      if (jobs.runningId)
        return reply.code(409).send({ error: 'An export is already running.', correlationId: jobs.runningId });
      const result = await jobs.start('request', choices);
      return reply.code(HTTP_STATUSES[result.outcome] ?? 200).send(result);
    },
  );
}

const CONTENT_TYPES = {
  [FILES.reportHtml]: 'text/html; charset=utf-8',
  [FILES.reportJson]: 'application/json',
  [FILES.findings]: 'text/csv; charset=utf-8',
  [FILES.delivery]: 'application/zip',
};

/** The last good report and delivery, and those of a later run that failed. */
export function addResults(server: FastifyInstance, workspace: Workspace): void {
  const send = (reply: FastifyReply, path: string, type: string): Promise<FastifyReply> =>
    readFile(path).then(
      (content) => reply.type(type).header('cache-control', 'no-cache').send(content),
      () => reply.code(404).send({ error: 'No run has made this file.' }),
    );
  server.get('/', (_, reply) => reply.redirect('report.html'));
  for (const [file, type] of Object.entries(CONTENT_TYPES)) {
    const name = file.replace('out/', '');
    server.get(`/${name}`, (_, reply) =>
      existsSync(workspace.staleMarker)
        ? reply.code(409).send({ error: 'The delivery is stale. Run an export.' })
        : send(reply, join(workspace.folder, file), type),
    );
    if (file !== FILES.delivery)
      server.get(`/failed/${name}`, (_, reply) => send(reply, join(workspace.failed, file), type));
  }
}

// The `serve` command: starts the service, which runs until it is stopped or the signal comes.
import { messageOf } from '../base/failure.js';
import { asStage } from '../base/progress.js';
import type { Invocation } from '../pipeline/invocation.js';
import type { RealTimeChoice } from '../realtime/watch.js';
import { startService } from './service.js';

export interface Service {
  /** Where it listens, such as `http://127.0.0.1:8080`. */
  address: string;
  /** Ends the work in hand in good order, and closes the ports. It may be called more than once. */
  stop(): Promise<void>;
}

export async function serve(
  { workspace, given, observer, signal }: Invocation,
  choice: RealTimeChoice,
): Promise<Service> {
  const service = await asStage(observer, 'listen', () => startService(workspace, given, choice));
  let stopping: Promise<void> | undefined;
  function stop(): Promise<void> {
    signal?.removeEventListener('abort', stopOnSignal);
    stopping ??= service.stop();
    return stopping;
  }
  function stopOnSignal(): void {
    stop().catch((error: unknown) => observer?.warn?.(`The service did not stop cleanly: ${messageOf(error)}`));
  }
  if (signal?.aborted) await stop();
  signal?.throwIfAborted();
  signal?.addEventListener('abort', stopOnSignal);
  return { address: service.address, stop };
}

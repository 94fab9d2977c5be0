// The compiled code is what the stages' fingerprints are taken of, so it has no comments. The declarations keep theirs.
import { spawnSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
for (const options of ['--removeComments', '--declaration --emitDeclarationOnly --noCheck']) {
  const { status } = spawnSync(`tsc ${options}`, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}
await import('../dist/scripts/analyse/main.js');
await import('./bundle.js');
chmodSync('dist/cli/main.js', 0o755);

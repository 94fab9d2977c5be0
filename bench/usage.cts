// Loaded into each measured process, and those it forks, to note its peak memory and processor time as it ends.
function note(): void {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const line = JSON.stringify({
    pid: process.pid,
    megabytes: maxRSS / 1024,
    processorSeconds: (userCPUTime + systemCPUTime) / 1e6,
  });
  require('node:fs').appendFileSync(process.env.USAGE_FILE, `${line}\n`);
}
process.on('exit', note);
// A backfill's workers are killed, so they get no exit event and must take notes as they go.
if (process.send) setInterval(note, 250).unref();

// Loaded into each measured process, and those it forks, to note its peak memory as it ends.
const note = (): void =>
  require('node:fs').appendFileSync(process.env.PEAK_MEMORY_FILE, `${process.resourceUsage().maxRSS}\n`);
process.on('exit', note);
// A backfill's workers are killed, so they get no exit event and must take notes as they go.
if (process.send) setInterval(note, 250).unref();

// Loaded into each measured process, and those it forks, to note its peak memory as it ends.
process.on('exit', () =>
  require('node:fs').appendFileSync(process.env.PEAK_MEMORY_FILE, `${process.resourceUsage().maxRSS}\n`),
);

/**
 * V8 compiles busy functions a second time to make them faster. By default it recompiles so many that it loses more
 * time than it gains, so our own processes raise the bar for "busy". The first flag is for WebAssembly, as which
 * libxml2 runs. The second is for JavaScript, and only the V8 of Node 20 has it.
 */
export const V8_FLAGS = [
  '--wasm-tiering-budget=1000000000',
  ...(process.versions.v8.startsWith('11.') ? ['--interrupt-budget=500000'] : []),
];

/**
 * On a machine with much memory, V8 lets the heap grow to four times what is in use before it collects the garbage.
 * That suits a short command, but a long one needs the memory more than the time.
 */
export const FOR_LONG_WORK = { flag: '--heap-growing-percent=60', afterMilliseconds: 10_000 };

/**
 * This is set once the process has started, and so holds only for worker threads. Their heaps would start so small that
 * the garbage is collected several times a second.
 */
export const FOR_WORKER_THREADS = '--initial-old-space-size=96';

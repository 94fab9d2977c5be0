/** The flags of V8 that our own processes set. */
export const V8_FLAGS = [
  // V8 compiles busy functions a second time to make them faster. By default it recompiles so many that it loses more
  // time than it gains, so these two raise the bar for "busy". The first is for WebAssembly, as which libxml2 runs.
  // The second is for JavaScript, and only the V8 of Node 20 has it.
  '--wasm-tiering-budget=1000000000',
  ...(process.versions.v8.startsWith('11.') ? ['--interrupt-budget=500000'] : []),
  // On a machine with much memory, V8 lets the heap grow to four times what is in use before it collects the garbage.
  '--heap-growing-percent=60',
];

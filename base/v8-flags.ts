/**
 * V8 compiles busy functions a second time to make them faster. By default it recompiles so many that it loses more
 * time than it gains, so our own processes raise the bar for "busy". The first flag is for WebAssembly, as which
 * libxml2 runs. The second is for JavaScript, and only the V8 of Node 20 has it.
 */
export const V8_FLAGS = [
  '--wasm-tiering-budget=1000000000',
  ...(process.versions.v8.startsWith('11.') ? ['--interrupt-budget=500000'] : []),
];

/**
 * libxml2 runs as WebAssembly, and V8 compiles its busy functions a second time to make them faster. By default V8
 * recompiles so many functions that it loses more time than it gains, so our processes raise the bar for "busy".
 */
export const WASM_FLAG = '--wasm-tiering-budget=100000000';

// Loaded into the processes that tests start. They live for a second, and would spend a fifth of it on optimising code
// that they never run again. Later versions of V8 have other flags, and complain of these.
if (process.versions.v8.startsWith('11.'))
  require('node:v8').setFlagsFromString('--interrupt-budget=2000000 --wasm-tiering-budget=200000000');

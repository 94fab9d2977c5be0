// Preloaded, this makes a Node on Linux show what the lock code meets on the system that OTHER_SYSTEM names.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

/** Alpine is known by a file. */
function alpine() {
  const { existsSync } = fs;
  fs.existsSync = (path) => path === '/etc/alpine-release' || existsSync(path);
}

/** The rules of LockFileEx, and of handles that append, on top of Linux's own locks. */
function windows() {
  const refuse = (code) => {
    throw Object.assign(new Error(code), { code });
  };
  const flagsOf = new Map();
  const { openSync, ftruncateSync } = fs;
  fs.openSync = (path, flags, mode) => {
    const file = openSync(path, flags, mode);
    flagsOf.set(file, String(flags));
    return file;
  };
  fs.ftruncateSync = (file, length) => (flagsOf.get(file)?.[0] === 'a' ? refuse('EPERM') : ftruncateSync(file, length));

  const asOnWindows = (lock) => (file, offset, length, isExclusive) => {
    if (flagsOf.get(file) === 'a') refuse('EPERM');
    if (offset < 1000) refuse("the holder's name would be locked, and could be neither written nor read");
    try {
      lock(file, offset, length, isExclusive);
    } catch (error) {
      refuse(error.code === 'EAGAIN' ? 'EBUSY' : error.code);
    }
  };
  const { dlopen, platform } = process;
  process.dlopen = (module, path) => {
    dlopen(module, path.replace('win32', platform));
    const { tryLock, waitForLockSync } = module.exports;
    module.exports = { tryLock: asOnWindows(tryLock), waitForLockSync: asOnWindows(waitForLockSync) };
  };
  Object.defineProperty(process, 'platform', { value: 'win32' });
}

({ alpine, windows })[process.env.OTHER_SYSTEM]();
syncBuiltinESMExports();

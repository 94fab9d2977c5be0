// Loads the lock library's build with the C library that this was compiled for, and locks one file twice through it.
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>

enum { EXCLUSIVE = 2 };

// The library asks Node for this function when a lock is refused.
int uv_translate_sys_error(int error) { return -error; }

int main(int count, char **arguments) {
  void *library = dlopen(arguments[1], RTLD_LAZY);
  if (!library) return fputs(dlerror(), stderr);
  int (*try_lock)(int, uint64_t, size_t, int) = dlsym(library, "fs_ext__try_lock");
  int first = try_lock(open(arguments[2], O_RDWR | O_CREAT, 0600), 0, 0, EXCLUSIVE);
  int second = try_lock(open(arguments[2], O_RDWR), 0, 0, EXCLUSIVE);
  printf("%s, %s\n", first ? "refused" : "locked", second ? "refused" : "locked");
  return 0;
}

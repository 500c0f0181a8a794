// Preloaded, it kills the process in place of its Nth rename, where N is $KILL_AT_RENAME.
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

int rename(const char* from, const char* to) {
  static atomic_int count;
  if (++count >= atoi(getenv("KILL_AT_RENAME"))) raise(SIGKILL);
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

// Runs `hipshift rtc`, and carries its request and its answer. Each is a list of records: a key and a value, both ended
// by a zero byte. Valid C.
#pragma once

#include <errno.h>
#include <hipshift/runtime/modules.h>
#include <spawn.h>

// NOLINTBEGIN(modernize-use-nullptr): C has none

#ifdef __cplusplus
extern "C" {
#endif
// Under other names, since <unistd.h> and <sys/wait.h> would take many a name that the program may use.
extern char** hipshiftEnvironment __asm__("environ");
int hipshiftDescriptorOf(FILE* file) __asm__("fileno");
pid_t hipshiftWaitFor(pid_t child, int* status, int options) __asm__("waitpid");
// The hipshift beside the simulator. Only the simulator defines this.
__attribute__((weak, visibility("default"))) const char* hipshiftSimCommand(void);
#ifdef __cplusplus
}
#endif

typedef struct hipshiftRecords {
  char* bytes;
  size_t size;
  int isIncomplete;  // memory ran out
} hipshiftRecords;

static inline void hipshiftAddRecord(hipshiftRecords* records, const char* key, const char* value) {
  const size_t keySize = strlen(key) + 1, valueSize = strlen(value) + 1;
  char* const bytes = (char*)realloc(records->bytes, records->size + keySize + valueSize);
  records->isIncomplete |= !bytes;
  if (!bytes) return;
  memcpy(bytes + records->size, key, keySize);
  memcpy(bytes + records->size + keySize, value, valueSize);
  records->bytes = bytes;
  records->size += keySize + valueSize;
}

// The value of the next record with this key, after the value `after` or from the start. Null if there is none.
static inline const char* hipshiftFindRecord(const hipshiftRecords* records, const char* key, const char* after) {
  for (size_t at = after ? (size_t)(after - records->bytes) + strlen(after) + 1 : 0; at < records->size;) {
    const char* const name = records->bytes + at;
    at += strlen(name) + 1;
    if (at >= records->size) break;
    if (strcmp(name, key) == 0) return records->bytes + at;
    at += strlen(records->bytes + at) + 1;
  }
  return NULL;
}

// A build that hipshift drives defines HIPSHIFT_COMMAND as its own path, which a deployed program may not have.
static inline const char* hipshiftCommand(void) {
  const char* const named = getenv("HIPSHIFT_EXECUTABLE");
  if (named && *named) return named;
  if (hipshiftSimCommand) return hipshiftSimCommand();
#ifdef HIPSHIFT_COMMAND
  FILE* const builder = fopen(HIPSHIFT_COMMAND, "rb");
  if (builder && fclose(builder) == 0) return HIPSHIFT_COMMAND;
#endif
  return "hipshift";
}

// Gives 0, or the number of the error. Files, unlike pipes, can neither block the program nor raise a signal in it.
static inline int hipshiftRunRtc(const char* command, FILE* request, FILE* answer) {
  char subcommand[] = "rtc";
  char* const words[] = {(char*)(size_t)command, subcommand, NULL};
  posix_spawn_file_actions_t actions;
  pid_t child = 0;
  int failure = posix_spawn_file_actions_init(&actions);
  if (failure) return failure;
  failure = posix_spawn_file_actions_adddup2(&actions, hipshiftDescriptorOf(request), 0);
  if (!failure) failure = posix_spawn_file_actions_adddup2(&actions, hipshiftDescriptorOf(answer), 1);
  if (!failure) failure = posix_spawnp(&child, command, &actions, NULL, words, hipshiftEnvironment);
  posix_spawn_file_actions_destroy(&actions);
  while (!failure && hipshiftWaitFor(child, NULL, 0) < 0 && errno == EINTR) continue;
  return failure;
}

// Gives null if an answer came, and else the reason.
static inline const char* hipshiftAskRtc(const char* command, const hipshiftRecords* request, hipshiftRecords* answer) {
  FILE* const in = tmpfile();
  FILE* const out = in ? tmpfile() : NULL;
  const int isSent = out && fwrite(request->bytes, 1, request->size, in) == request->size && fflush(in) == 0 &&
                     fseek(in, 0, SEEK_SET) == 0;
  const int failure = isSent ? hipshiftRunRtc(command, in, out) : errno;
  if (isSent && !failure) answer->bytes = hipshiftReadWhole(out, &answer->size);
  if (in) fclose(in);
  if (out) fclose(out);
  if (hipshiftFindRecord(answer, "status", NULL)) return NULL;
  answer->size = 0;
  return failure ? strerror(failure) : "it gave no answer";
}

// NOLINTEND(modernize-use-nullptr)

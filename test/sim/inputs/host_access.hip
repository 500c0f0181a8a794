// Host code that touches memory. The first argument chooses how. Comments name the lines that a report must give.
#include <unistd.h>

#include <csignal>
#include <string>
#include <vector>

#include "expect.h"

static void ownHandler(int) { _exit(7); }

static void touchWhatIsOpen(int* device) {
  static int registered[4];
  int* pinned = nullptr;
  OK(hipHostMalloc(&pinned, sizeof(int)));
  OK(hipHostRegister(registered, sizeof registered, 0));
  int* shared = managed<int>(1);
  *pinned = *registered = *shared = 1;
  OK(hipMemcpy(device, "text", 5, hipMemcpyHostToDevice));
  launch(1, 1, [=, mapped = +registered] __device__(int) {
    printf("%s\n", reinterpret_cast<char*>(device));
    *pinned += *mapped + *shared;
  });
  EXPECT(*pinned == 3);
}

// More than Linux allows mappings, if each took two.
static void allocateMany() {
  std::vector<int*> pointers(40000);
  for (int*& pointer : pointers) OK(hipMalloc(&pointer, sizeof(int)));
  int* out = managed<int>(1);
  OK(hipMemsetD32(pointers.back(), 5, 1));
  launch(2, 1, [out, last = pointers.back()] __device__(int) { *out = *last; });
  EXPECT(*out == 5);
}

int main(int, char** words) {
  const std::string how = words[1];
  if (how == "handled") std::signal(SIGSEGV, ownHandler);
  int* device = nullptr;
  OK(hipMalloc(&device, 64));
  if (how == "read") return device[3];                           // read
  if (how == "write") device[1] = 5;                             // write
  if (how == "library") std::puts((const char*)device);          // library
  if (how == "freed" && hipFree(device) == 0) return device[2];  // freed
  if (how == "null" || how == "handled") *reinterpret_cast<volatile int*>(words[2]) = 1;
  if (how == "constant") *const_cast<volatile char*>("read-only") = 1;
  if (how == "sent") std::raise(SIGSEGV);
  if (how == "open") touchWhatIsOpen(device);
  if (how == "many") allocateMany();
  return finish();
}

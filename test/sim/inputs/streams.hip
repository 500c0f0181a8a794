// Prints what a consumer saw of a producer on another stream, with and without each way of waiting.
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void produce(int* value) { *value = 1; }
__global__ void consume(const int* value, int* seen) { *seen = *value; }

template <class Between>
void show(const char* name, hipStream_t producer, hipStream_t consumer, Between between) {
  int* memory;
  (void)hipMallocManaged(&memory, 2 * sizeof(int));
  memory[0] = memory[1] = 0;
  produce<<<1, 1, 0, producer>>>(memory);
  between();
  consume<<<1, 1, 0, consumer>>>(memory, memory + 1);
  (void)hipDeviceSynchronize();
  std::printf("%s %d\n", name, memory[1]);
}

int main() {
  hipStream_t one, other, blocking;
  hipEvent_t event;
  (void)hipStreamCreateWithFlags(&one, hipStreamNonBlocking);
  (void)hipStreamCreateWithFlags(&other, hipStreamNonBlocking);
  (void)hipStreamCreate(&blocking);
  (void)hipEventCreate(&event);
  show("unordered", one, other, [] {});
  show("default-then-non-blocking", nullptr, one, [] {});
  show("same-stream", one, one, [] {});
  show("default-then-blocking", nullptr, blocking, [] {});
  show("blocking-then-default", blocking, nullptr, [] {});
  show("event", one, other, [&] { (void)hipEventRecord(event, one), (void)hipStreamWaitEvent(other, event); });
  show("event-on-host", one, other, [&] { (void)hipEventRecord(event, one), (void)hipEventSynchronize(event); });
  show("stream-on-host", one, other, [&] { (void)hipStreamSynchronize(one); });
  show("destroyed", blocking, nullptr, [&] { (void)hipStreamDestroy(blocking); });
}

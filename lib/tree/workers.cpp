#include "tree/workers.h"

#include <llvm/Support/Threading.h>

#include <atomic>
#include <future>
#include <vector>

namespace hipshift {

void forEachInParallel(size_t count, unsigned workers, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  const auto drain = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  const size_t threads = std::min<size_t>(count, llvm::hardware_concurrency(workers).compute_thread_count());
  std::vector<std::future<void>> others;
  for (size_t started = 1; started < threads; ++started) others.push_back(std::async(std::launch::async, drain));
  drain();
  for (std::future<void>& other : others) other.get();
}

}  // namespace hipshift

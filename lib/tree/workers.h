#pragma once

#include <cstddef>
#include <functional>

namespace hipshift {

// Calls work(0) to work(count - 1) on that many threads, or on one for each core if `workers` is 0. After an exception
// no more calls start, and it is thrown again here.
void forEachInParallel(size_t count, unsigned workers, const std::function<void(size_t)>& work);

}  // namespace hipshift

// The marks on a kernel with matrix products, which units may tune in different ways. One that has seen all its
// launches of the kernel with the mark `k1f` opens with
//
//   #define HIPSHIFT_KERNEL_k1f(use) , use(128)
//
// and gets a kernel of its own, for blocks of whole waves and at most 128 threads. In other units the marks do nothing.
#pragma once

#define HIPSHIFT_SECOND_OF(first, second, ...) second
#define HIPSHIFT_SECOND(...) HIPSHIFT_SECOND_OF(__VA_ARGS__)

#ifdef __HIP__
#include <hipshift/language/promises.h>
#include <stdio.h>
#include <stdlib.h>

#define HIPSHIFT_IN_UNIT(mark, use) HIPSHIFT_SECOND(HIPSHIFT_KERNEL_##mark(use), , )
#define HIPSHIFT_OWN(threads) __attribute__((internal_linkage))
#define HIPSHIFT_BOUNDED(threads) HIPSHIFT_OWN(threads) __launch_bounds__(threads)
#define HIPSHIFT_BLOCK_IN_UNIT(mark, ...) \
  ::hipshift::tensor::tunedBlock(__VA_ARGS__, HIPSHIFT_SECOND(HIPSHIFT_KERNEL_##mark(), 0, ))
#define HIPSHIFT_CHAINS_PRODUCTS hipshiftKernelStarts();

namespace hipshift::tensor {

// Other flags than the translation saw may give another block.
__host__ __device__ inline dim3 tunedBlock(dim3 block, [[maybe_unused]] unsigned mostThreads) {
#ifndef __HIP_DEVICE_COMPILE__
  const unsigned threads = block.x * block.y * block.z;
  if (mostThreads != 0 && (threads > mostThreads || threads % 64 != 0)) {
    fprintf(stderr,
            "hipshift: a kernel was not translated for blocks of %u threads; give hipshift the build's -D flags\n",
            threads);
    abort();
  }
#endif
  return block;
}

}  // namespace hipshift::tensor
#else
#define HIPSHIFT_IN_UNIT(mark, use)
#define HIPSHIFT_BLOCK_IN_UNIT(mark, ...) __VA_ARGS__
#define HIPSHIFT_CHAINS_PRODUCTS
#endif

// All the products in one launch, with CUTLASS, which is for NVIDIA GPUs only. grouped_gemm_hipblas.hip replaces it.
#include <cutlass/cutlass.h>
#include <cutlass/gemm/device/gemm_grouped.h>
#include <cutlass/gemm/kernel/default_gemm_grouped.h>
#include <thrust/device_vector.h>

#include <stdexcept>

#include "experts.h"

namespace {

using cutlass::gemm::GemmCoord;
using cutlass::gemm::GemmShape;
using cutlass::layout::RowMajor;
constexpr auto kReal = cutlass::ComplexTransform::kNone;

using Epilogue = cutlass::epilogue::thread::LinearCombination<float, 1, float, float>;
using Kernel = cutlass::gemm::kernel::DefaultGemmGrouped<
    float, RowMajor, kReal, 1, float, RowMajor, kReal, 1, float, RowMajor, float, cutlass::arch::OpClassSimt,
    cutlass::arch::Sm50, GemmShape<128, 128, 8>, GemmShape<32, 64, 8>, GemmShape<1, 1, 1>, Epilogue,
    cutlass::gemm::threadblock::GemmBatchedIdentityThreadblockSwizzle, 2>::GemmKernel;
using Grouped = cutlass::gemm::device::GemmGrouped<Kernel>;

// One field of each product, in device memory.
template <class Value, class Field>
thrust::device_vector<Value> gather(const std::vector<Gemm>& products, Field field) {
  std::vector<Value> values;
  for (const Gemm& product : products) values.push_back(field(product));
  return values;
}

}  // namespace

void groupedGemm(const std::vector<Gemm>& products, cudaStream_t stream) {
  auto sizes = gather<GemmCoord>(products, [](const Gemm& each) { return GemmCoord(each.m, each.n, each.k); });
  auto a = gather<float*>(products, [](const Gemm& each) { return const_cast<float*>(each.a); });
  auto b = gather<float*>(products, [](const Gemm& each) { return const_cast<float*>(each.b); });
  auto c = gather<float*>(products, [](const Gemm& each) { return each.c; });
  auto k = gather<int64_t>(products, [](const Gemm& each) { return each.k; });
  auto n = gather<int64_t>(products, [](const Gemm& each) { return each.n; });

  const Grouped::Arguments arguments(sizes.data().get(), static_cast<int>(products.size()), Grouped::sufficient(),
                                     Epilogue::Params(1.0f, 0.0f), a.data().get(), b.data().get(), c.data().get(),
                                     c.data().get(), k.data().get(), n.data().get(), n.data().get(), n.data().get());
  // The kernel reads the vectors above, so it must end before they do.
  if (Grouped()(arguments, nullptr, stream) != cutlass::Status::kSuccess ||
      cudaStreamSynchronize(stream) != cudaSuccess) {
    throw std::runtime_error("the grouped GEMM failed");
  }
}

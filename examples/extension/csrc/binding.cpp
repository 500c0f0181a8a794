// The kernels as torch.ops.nibbles.*: checks, allocation, device and stream. Their fake kernels and the autograd
// formula are in nibbles/_registrations.py.
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/csrc/autograd/autograd_not_implemented_fallback.h>
#include <torch/library.h>

#include <tuple>

#include "rms_norm.h"
#include "sparse.h"
#include "tiled_layout.h"

namespace nibbles {
namespace {

using at::Tensor;

constexpr int64_t kLanes = 32;

// Checks an argument, and copies it unless it is already contiguous and aligned as the kernels need.
Tensor argument(const char* name, const Tensor& tensor, at::ScalarType type, at::Device device) {
  TORCH_CHECK(tensor.device() == device, name, " must be on ", device, ", not ", tensor.device());
  TORCH_CHECK(tensor.scalar_type() == type, name, " must be ", type, ", not ", tensor.scalar_type());
  const bool aligned = reinterpret_cast<uintptr_t>(tensor.const_data_ptr()) % 16 == 0;
  return aligned ? tensor.contiguous() : tensor.clone(at::MemoryFormat::Contiguous);
}

void checkShape(const char* name, const Tensor& tensor, at::IntArrayRef shape) {
  TORCH_CHECK(tensor.sizes() == shape, name, " must have shape ", shape, ", not ", tensor.sizes());
}

void checkDimensions(const char* name, const Tensor& tensor, int64_t dimensions) {
  TORCH_CHECK(tensor.dim() == dimensions, name, " must have ", dimensions, " dimensions, not ", tensor.dim());
}

void checkMultiple(const char* name, int64_t value, int64_t unit) {
  TORCH_CHECK(value > 0 && value % unit == 0, name, " must be a positive multiple of ", unit, ", not ", value);
}

// The group size that follows from a tensor with a row for each group.
int64_t groupSizeOf(const Tensor& scales, int64_t rows, int64_t columns, int64_t unit) {
  checkDimensions("scales", scales, 2);
  const int64_t groups = scales.size(0);
  checkShape("scales", scales, {groups, rows});
  TORCH_CHECK(groups > 0 && columns % groups == 0, columns, " columns do not divide into ", groups, " groups");
  checkMultiple("the group size", columns / groups, unit);
  return columns / groups;
}

template <class T>
T* data(const Tensor& tensor) {
  return static_cast<T*>(tensor.data_ptr());
}

cudaStream_t currentStream() { return c10::cuda::getCurrentCUDAStream(); }

TiledShape tiledShape(int64_t rows, int64_t columns, int64_t tileColumns) {
  TORCH_CHECK(tileColumns == 32 || tileColumns == 64 || tileColumns == 128, "a tile has 32, 64 or 128 columns, not ",
              tileColumns);
  checkMultiple("the number of rows", rows, TiledShape::kTileRows);
  checkMultiple("the number of columns", columns, tileColumns);
  return {rows, columns, static_cast<int>(tileColumns)};
}

TiledShape tiledShapeOf(const Tensor& packed) {
  checkDimensions("packed", packed, 4);
  checkShape("packed", packed, {packed.size(0), packed.size(1), kLanes, packed.size(3)});
  const int64_t tileColumns = packed.size(3) * TiledShape::kWordColumns;
  return tiledShape(packed.size(0) * TiledShape::kTileRows, packed.size(1) * tileColumns, tileColumns);
}

Tensor pack(Tensor levels, int64_t tileColumns) {
  const c10::cuda::CUDAGuard guard(levels.device());
  levels = argument("levels", levels, at::kByte, levels.device());
  checkDimensions("levels", levels, 2);
  const TiledShape shape = tiledShape(levels.size(0), levels.size(1), tileColumns);

  Tensor packed = at::empty(
      {shape.rows / TiledShape::kTileRows, shape.columns / tileColumns, kLanes, tileColumns / TiledShape::kWordColumns},
      levels.options().dtype(at::kInt));
  packTiles(data<uint8_t>(levels), data<uint32_t>(packed), shape, currentStream());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return packed;
}

Tensor unpack(Tensor packed) {
  const c10::cuda::CUDAGuard guard(packed.device());
  packed = argument("packed", packed, at::kInt, packed.device());
  const TiledShape shape = tiledShapeOf(packed);

  Tensor levels = at::empty({shape.rows, shape.columns}, packed.options().dtype(at::kByte));
  unpackTiles(data<uint32_t>(packed), data<uint8_t>(levels), shape, currentStream());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return levels;
}

Tensor dequantize(Tensor packed, Tensor scales, Tensor offsets) {
  const c10::cuda::CUDAGuard guard(packed.device());
  packed = argument("packed", packed, at::kInt, packed.device());
  scales = argument("scales", scales, at::kBFloat16, packed.device());
  offsets = argument("offsets", offsets, at::kBFloat16, packed.device());
  const TiledShape shape = tiledShapeOf(packed);
  const int64_t groupSize = groupSizeOf(scales, shape.rows, shape.columns, TiledShape::kWordColumns);
  checkShape("offsets", offsets, scales.sizes());

  Tensor weights = at::empty({shape.rows, shape.columns}, scales.options());
  dequantizeTiles(data<uint32_t>(packed), data<__nv_bfloat16>(scales), data<__nv_bfloat16>(offsets),
                  data<__nv_bfloat16>(weights), shape, groupSize, currentStream());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return weights;
}

std::tuple<Tensor, Tensor, Tensor> compress(Tensor weight, int64_t groupSize) {
  const c10::cuda::CUDAGuard guard(weight.device());
  weight = argument("weight", weight, at::kHalf, weight.device());
  checkDimensions("weight", weight, 2);
  const SparseShape shape{weight.size(0), weight.size(1), groupSize};
  checkMultiple("the group size", groupSize, SparseShape::kTileColumns);
  checkMultiple("the number of rows", shape.rows, SparseShape::kTileRows);
  checkMultiple("the number of columns", shape.columns, groupSize);

  const int64_t tilesDown = shape.rows / SparseShape::kTileRows;
  const int64_t tilesAcross = shape.columns / SparseShape::kTileColumns;
  Tensor levels = at::empty({tilesDown, tilesAcross, kLanes, 2}, weight.options().dtype(at::kInt));
  Tensor metadata = at::empty({tilesDown, tilesAcross, kLanes}, levels.options());
  Tensor scales = at::empty({shape.columns / groupSize, shape.rows}, weight.options());
  compressSparse(data<__half>(weight), {shape, data<uint32_t>(levels), data<uint32_t>(metadata), data<__half>(scales)},
                 currentStream());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return {levels, metadata, scales};
}

Tensor sparseLinear(Tensor input, Tensor levels, Tensor metadata, Tensor scales) {
  const c10::cuda::CUDAGuard guard(input.device());
  input = argument("input", input, at::kHalf, input.device());
  levels = argument("levels", levels, at::kInt, input.device());
  metadata = argument("metadata", metadata, at::kInt, input.device());
  scales = argument("scales", scales, at::kHalf, input.device());
  checkDimensions("levels", levels, 4);
  checkShape("levels", levels, {levels.size(0), levels.size(1), kLanes, 2});
  checkShape("metadata", metadata, levels.sizes().slice(0, 3));
  const int64_t rows = levels.size(0) * SparseShape::kTileRows;
  const int64_t columns = levels.size(1) * SparseShape::kTileColumns;
  const SparseShape shape{rows, columns, groupSizeOf(scales, rows, columns, SparseShape::kTileColumns)};
  TORCH_CHECK(input.dim() > 0 && input.size(-1) == columns, "input must end in ", columns, " columns, but has shape ",
              input.sizes());

  std::vector<int64_t> outputShape = input.sizes().vec();
  outputShape.back() = rows;
  Tensor output = at::empty(outputShape, input.options());
  sparseGemm(data<__half>(input), {shape, data<uint32_t>(levels), data<uint32_t>(metadata), data<__half>(scales)},
             data<__half>(output), input.numel() / columns, currentStream());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return output;
}

// Checks what both passes of the norm take, and returns the shape of a value for each row.
at::IntArrayRef checkNormShapes(const Tensor& input, const Tensor& weight) {
  TORCH_CHECK(input.dim() > 0 && input.size(-1) > 0, "input must have a column, but has shape ", input.sizes());
  TORCH_CHECK(input.numel() / input.size(-1) <= INT32_MAX, "input has too many rows");
  checkShape("weight", weight, {input.size(-1)});
  return input.sizes().slice(0, input.dim() - 1);
}

at::ScalarType wideType(const Tensor& input) { return input.scalar_type() == at::kDouble ? at::kDouble : at::kFloat; }

// Calls launch(norm, zero), where zero has the element type that the kernels know the input by.
template <class Launch>
void launchNorm(const Tensor& input, const Tensor& weight, const Tensor& inverseRms, Launch launch) {
  const auto launchAs = [&](auto zero) {
    using T = decltype(zero);
    launch(RmsNorm<T>{inverseRms.numel(), weight.numel(), data<T>(input), data<T>(weight), data<Wide<T>>(inverseRms)},
           zero);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  };
  switch (input.scalar_type()) {
    case at::kDouble: return launchAs(double{});
    case at::kFloat: return launchAs(float{});
    case at::kHalf: return launchAs(__half{});
    case at::kBFloat16: return launchAs(__nv_bfloat16{});
    default: TORCH_CHECK(false, "input must be Double, Float, Half or BFloat16, not ", input.scalar_type());
  }
}

std::tuple<Tensor, Tensor> rmsNorm(Tensor input, Tensor weight, double epsilon) {
  const c10::cuda::CUDAGuard guard(input.device());
  input = input.contiguous();
  weight = argument("weight", weight, input.scalar_type(), input.device());

  Tensor inverseRms = at::empty(checkNormShapes(input, weight), input.options().dtype(wideType(input)));
  Tensor output = at::empty(input.sizes(), input.options());
  launchNorm(input, weight, inverseRms, [&](const auto& norm, auto zero) {
    norm.forward(epsilon, data<decltype(zero)>(output), currentStream());
  });
  return {output, inverseRms};
}

std::tuple<Tensor, Tensor> rmsNormBackward(Tensor gradient, Tensor input, Tensor weight, Tensor inverseRms) {
  const c10::cuda::CUDAGuard guard(input.device());
  input = input.contiguous();
  weight = argument("weight", weight, input.scalar_type(), input.device());
  gradient = argument("gradient", gradient, input.scalar_type(), input.device());
  inverseRms = argument("inverse_rms", inverseRms, wideType(input), input.device());
  checkShape("inverse_rms", inverseRms, checkNormShapes(input, weight));
  checkShape("gradient", gradient, input.sizes());

  Tensor inputGradient = at::empty(input.sizes(), input.options());
  Tensor weightGradient = at::empty(weight.sizes(), weight.options());
  launchNorm(input, weight, inverseRms, [&](const auto& norm, auto zero) {
    using T = decltype(zero);
    norm.backward(data<T>(gradient), data<T>(inputGradient), data<T>(weightGradient), currentStream());
  });
  return {inputGradient, weightGradient};
}

}  // namespace

TORCH_LIBRARY(nibbles, library) {
  library.def("pack(Tensor levels, int tile_columns) -> Tensor");
  library.def("unpack(Tensor packed) -> Tensor");
  library.def("dequantize(Tensor packed, Tensor scales, Tensor offsets) -> Tensor");
  library.def("compress(Tensor weight, int group_size) -> (Tensor, Tensor, Tensor)");
  library.def("sparse_linear(Tensor input, Tensor levels, Tensor metadata, Tensor scales) -> Tensor");
  library.def("rms_norm(Tensor input, Tensor weight, float epsilon) -> (Tensor, Tensor)");
  library.def(
      "rms_norm_backward(Tensor gradient, Tensor input, Tensor weight, Tensor inverse_rms) -> (Tensor, Tensor)");
}

TORCH_LIBRARY_IMPL(nibbles, CUDA, library) {
  library.impl("pack", pack);
  library.impl("unpack", unpack);
  library.impl("dequantize", dequantize);
  library.impl("compress", compress);
  library.impl("sparse_linear", sparseLinear);
  library.impl("rms_norm", rmsNorm);
  library.impl("rms_norm_backward", rmsNormBackward);
}

// A backward pass through these raises an error. By default it would warn, and leave the gradient out.
TORCH_LIBRARY_IMPL(nibbles, Autograd, library) {
  for (const char* name : {"dequantize", "compress", "sparse_linear", "rms_norm_backward"}) {
    library.impl(name, torch::autograd::autogradNotImplementedFallback());
  }
}

}  // namespace nibbles

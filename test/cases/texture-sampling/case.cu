// Seeded texels and coordinates for every shape, format, address mode, filter and read mode. Each number is a hash of
// the bits of 256 fetches. Along a line, the address mode changes fastest, then the filter, then the coordinates' kind.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define CHECK(call) \
  if ((call) != cudaSuccess) printf("line %d failed\n", __LINE__), exit(1)

enum Function { Fetch, Line, Plane, Volume, Lines, Planes, Cube, Cubes, Gather };
struct Shape {
  const char* name;
  Function function;
  cudaResourceType resource;
  cudaExtent extent;
  unsigned flags;
};
struct Format {
  const char* name;
  int bits;
  cudaChannelFormatKind kind;
  cudaTextureReadMode mode;
};
struct Point {
  float x, y, z, level;
  int index;
};
constexpr int kPoints = 256, kLevels = 4;

__global__ void fetch(cudaTextureObject_t t, Function function, bool hasLevels, const Point* points, float4* out) {
  const Point p = points[threadIdx.x];
  float4& r = out[threadIdx.x];
  const bool lod = hasLevels && threadIdx.x % 8 != 0;
  switch (function) {
    case Fetch: tex1Dfetch(&r, t, p.index); break;
    case Line: r = lod ? tex1DLod<float4>(t, p.x, p.level) : tex1D<float4>(t, p.x); break;
    case Plane: r = lod ? tex2DLod<float4>(t, p.x, p.y, p.level) : tex2D<float4>(t, p.x, p.y); break;
    case Volume: r = lod ? tex3DLod<float4>(t, p.x, p.y, p.z, p.level) : tex3D<float4>(t, p.x, p.y, p.z); break;
    case Lines:
      r = lod ? tex1DLayeredLod<float4>(t, p.x, p.index, p.level) : tex1DLayered<float4>(t, p.x, p.index);
      break;
    case Planes:
      r = lod ? tex2DLayeredLod<float4>(t, p.x, p.y, p.index, p.level) : tex2DLayered<float4>(t, p.x, p.y, p.index);
      break;
    case Cube: r = lod ? texCubemapLod<float4>(t, p.x, p.y, p.z, p.level) : texCubemap<float4>(t, p.x, p.y, p.z); break;
    case Cubes:
      r = lod ? texCubemapLayeredLod<float4>(t, p.x, p.y, p.z, p.index, p.level)
              : texCubemapLayered<float4>(t, p.x, p.y, p.z, p.index);
      break;
    case Gather: r = threadIdx.x % 2 ? tex2Dgather<float4>(t, p.x, p.y, 1) : tex2Dgather<float4>(t, p.x, p.y); break;
  }
}

unsigned next() {
  static unsigned long long state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 32;
}

// Exact in double, so no compiler rounds it otherwise.
float between(int low, int high) { return static_cast<float>(low + (high - low) * std::ldexp(double(next()), -32)); }

// Floats are mostly of like size. Some have any bits at all, and some are zeros or infinite.
std::vector<unsigned char> texels(const Format& format, size_t bytes) {
  std::vector<unsigned char> all(bytes);
  for (size_t at = 0; at < bytes; at += format.bits / 8) {
    unsigned bits = next();
    if (format.kind == cudaChannelFormatKindFloat) {
      const int places = format.bits == 32 ? 23 : 10;
      const unsigned exponents = format.bits == 32 ? 255 : 31, choice = next() % 64;
      if (choice > 4) bits = (bits & ~(exponents << places)) | (exponents / 2 - 5 + next() % 10) << places;
      if (choice < 2) bits = (bits & 1) << (format.bits - 1) | (choice ? exponents << places : 0);
    }
    memcpy(&all[at], &bits, format.bits / 8);
  }
  return all;
}

void fill(cudaArray_t array, const Format& format, int channels) {
  cudaMemcpy3DParms copy = {};
  cudaChannelFormatDesc unused;
  unsigned flags;
  CHECK(cudaArrayGetInfo(&unused, &copy.extent, &flags, array));
  copy.extent.height = std::max<size_t>(copy.extent.height, 1);
  copy.extent.depth = std::max<size_t>(copy.extent.depth, 1);
  const size_t row = copy.extent.width * format.bits / 8 * channels;
  auto data = texels(format, row * copy.extent.height * copy.extent.depth);
  copy.srcPtr = make_cudaPitchedPtr(data.data(), row, copy.extent.width, copy.extent.height);
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  CHECK(cudaMemcpy3D(&copy));
}

cudaResourceDesc makeResource(const Shape& shape, const Format& format, int channels) {
  const int bits = format.bits, rest = channels > 2 ? bits : 0;
  const cudaChannelFormatDesc desc = cudaCreateChannelDesc(bits, channels > 1 ? bits : 0, rest, rest, format.kind);
  cudaResourceDesc resource = {};
  resource.resType = shape.resource;
  if (shape.resource == cudaResourceTypeArray) {
    CHECK(cudaMalloc3DArray(&resource.res.array.array, &desc, shape.extent, shape.flags));
    fill(resource.res.array.array, format, channels);
  } else if (shape.resource == cudaResourceTypeMipmappedArray) {
    CHECK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &desc, shape.extent, kLevels, shape.flags));
    for (int level = 0; level < kLevels; ++level) {
      cudaArray_t array;
      CHECK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
      fill(array, format, channels);
    }
  } else {
    const size_t pitch = 512;
    const auto data = texels(format, pitch * shape.extent.height);
    void* memory;
    CHECK(cudaMalloc(&memory, data.size()));
    CHECK(cudaMemcpy(memory, data.data(), data.size(), cudaMemcpyHostToDevice));
    if (shape.resource == cudaResourceTypeLinear) {
      resource.res.linear = {memory, desc, shape.extent.width * bits / 8 * channels};
    } else {
      resource.res.pitch2D = {memory, desc, shape.extent.width, shape.extent.height, pitch};
    }
  }
  return resource;
}

float coordinate(size_t side, bool isNormalized) {
  static const float odd[] = {NAN, INFINITY, -INFINITY, 1e30f, -3000000.25f, -1e-10f, -1e-40f, 0, 1};
  const int size = std::max<int>(side, 1);
  const unsigned choice = next() % 32;
  if (choice == 0) return odd[next() % 9];
  float value = choice < 8 ? between(-3 * size, 3 * size) : between(0, size);
  // Next to an edge of a texel, or to a tie between two weights.
  if (choice > 24) value = std::floor(value * (choice % 2 ? 1 : 512)) / (choice % 2 ? 1 : 512);
  return isNormalized ? value / size : value;
}

Point makePoint(const Shape& shape, bool isNormalized) {
  Point p;
  p.x = coordinate(shape.extent.width, isNormalized);
  p.y = coordinate(shape.extent.height, isNormalized);
  p.z = coordinate(shape.extent.depth, isNormalized);
  p.level = between(-1, kLevels + 1);
  p.index = int(next() % (shape.function == Fetch ? 26 : 6)) - 2;
  if (shape.function == Cube || shape.function == Cubes) {
    // The longest part is a power of two, since NVIDIA divides by it only approximately.
    float* const parts[] = {&p.x, &p.y, &p.z};
    for (float* part : parts) *part = next() % 16 ? between(-4, 4) : next() % 2 ? 4.f : -4.f;
    float* const longest = parts[next() % 3];
    *longest = next() % 2 ? 4.f : -4.f;
  }
  return p;
}

unsigned sample(const Shape& shape, const Format& format, const cudaResourceDesc& resource, int variant) {
  const bool hasLevels = shape.resource == cudaResourceTypeMipmappedArray;
  const bool givesFloats = format.kind == cudaChannelFormatKindFloat || format.mode == cudaReadModeNormalizedFloat;
  cudaTextureDesc how = {};
  for (int axis = 0; axis < 3; ++axis) how.addressMode[axis] = cudaTextureAddressMode((axis ? next() : variant) % 4);
  how.filterMode = variant & 4 && givesFloats ? cudaFilterModeLinear : cudaFilterModePoint;
  how.readMode = format.mode;
  how.normalizedCoords = hasLevels || variant & 8;
  how.mipmapFilterMode = variant & 8 && givesFloats ? cudaFilterModeLinear : cudaFilterModePoint;
  for (float& channel : how.borderColor) channel = between(-5, 5) / 4;
  how.maxMipmapLevelClamp = kLevels;
  if (next() % 2) {
    how.mipmapLevelBias = between(-1, 1);
    how.minMipmapLevelClamp = between(0, 1);
    how.maxMipmapLevelClamp = between(1, 3);
  }
  cudaTextureObject_t texture;
  CHECK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));

  static Point* points;
  static float4* out;
  if (!points) CHECK(cudaMallocManaged(&points, kPoints * sizeof(Point)));
  if (!out) CHECK(cudaMallocManaged(&out, kPoints * sizeof(float4)));
  for (int i = 0; i < kPoints; ++i) points[i] = makePoint(shape, how.normalizedCoords);
  fetch<<<1, kPoints>>>(texture, shape.function, hasLevels, points, out);
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaDestroyTextureObject(texture));

  unsigned words[kPoints * 4], hash = 0;
  memcpy(words, out, sizeof words);
  for (unsigned word : words) {
    // The bits of a NaN are not promised.
    if (givesFloats && (word & 0x7fffffff) > 0x7f800000) word = 0x7fc00000;
    hash = (hash ^ hash >> 15 ^ word) * 2654435761u;
  }
  return hash >> 16;
}

int main() {
  const auto array = cudaResourceTypeArray, levels = cudaResourceTypeMipmappedArray;
  const Shape shapes[] = {
      {"linear", Fetch, cudaResourceTypeLinear, {21, 1, 0}, 0},
      {"pitched", Plane, cudaResourceTypePitch2D, {13, 7, 0}, 0},
      {"1D", Line, array, {37, 0, 0}, 0},
      {"1D, wide", Line, array, {70001, 0, 0}, 0},
      {"2D", Plane, array, {19, 12, 0}, 0},
      {"2D, tall", Plane, array, {3, 9001, 0}, 0},
      {"3D", Volume, array, {7, 6, 5}, 0},
      {"3D, deep", Volume, array, {3, 2, 5001}, 0},
      {"1D layers", Lines, array, {11, 0, 3}, cudaArrayLayered},
      {"2D layers", Planes, array, {9, 5, 3}, cudaArrayLayered},
      {"cube", Cube, array, {6, 6, 6}, cudaArrayCubemap},
      {"cubes", Cubes, array, {5, 5, 12}, cudaArrayCubemap | cudaArrayLayered},
      {"gather", Gather, array, {10, 9, 0}, cudaArrayTextureGather},
      {"1D levels", Line, levels, {27, 0, 0}, 0},
      {"2D levels", Plane, levels, {21, 6, 0}, 0},
      {"3D levels", Volume, levels, {9, 5, 12}, 0},
      {"levels of 1D layers", Lines, levels, {14, 0, 2}, cudaArrayLayered},
      {"levels of 2D layers", Planes, levels, {10, 13, 3}, cudaArrayLayered},
      {"levels of a cube", Cube, levels, {12, 12, 6}, cudaArrayCubemap},
      {"levels of cubes", Cubes, levels, {8, 8, 12}, cudaArrayCubemap | cudaArrayLayered},
  };
  const auto same = cudaReadModeElementType, fraction = cudaReadModeNormalizedFloat;
  const auto real = cudaChannelFormatKindFloat, u = cudaChannelFormatKindUnsigned, s = cudaChannelFormatKindSigned;
  const Format formats[] = {
      {"f32", 32, real, same},       {"f16", 16, real, same},        {"u8/255", 8, u, fraction},
      {"s8/127", 8, s, fraction},    {"u16/65535", 16, u, fraction}, {"s16/32767", 16, s, fraction},
      {"u8", 8, u, same},            {"s8", 8, s, same},             {"u16", 16, u, same},
      {"s16", 16, s, same},          {"s32", 32, s, same},
  };
  int count = 0;
  for (const Shape& shape : shapes) {
    for (const Format& format : formats) {
      const int channels = 1 << count++ % 3;
      const cudaResourceDesc resource = makeResource(shape, format, channels);
      printf("%s, %d of %s:", shape.name, channels, format.name);
      for (int variant = 0; variant < 16; ++variant) printf(" %04x", sample(shape, format, resource, variant));
      printf("\n");
    }
  }
}

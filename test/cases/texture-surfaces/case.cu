// Surfaces of every shape: seeded writes and reads of three sizes, inside and outside, and a texture on the result.
#include <cstdio>
#include <cstring>
#include <vector>

enum Shape { Line, Plane, Volume, Lines, Planes, Cube, Cubes };

__device__ unsigned next(unsigned& state) { return (state = state * 1664525u + 1013904223u) >> 8; }

template <class T>
__device__ void writeThenRead(cudaSurfaceObject_t s, Shape shape, cudaExtent size, cudaSurfaceBoundaryMode mode,
                              unsigned& state, unsigned& hash) {
  const int margin = mode == cudaBoundaryModeTrap ? 0 : 1;
#pragma unroll 1
  for (int turn = 0; turn < 60; ++turn) {
    const int x = (int(next(state) % (size.width * 4 / sizeof(T) + 2 * margin)) - margin) * int(sizeof(T));
    const int y = int(next(state) % (size.height + 2 * margin)) - margin;
    const int z = int(next(state) % (size.depth + 2 * margin)) - margin;
    unsigned char bytes[sizeof(T)];
    for (unsigned char& byte : bytes) byte = next(state);
    T value;
    memcpy(&value, bytes, sizeof value);
    if (turn < 20) {
      if (shape == Line) surf1Dwrite(value, s, x, mode);
      if (shape == Plane) surf2Dwrite(value, s, x, y, mode);
      if (shape == Volume) surf3Dwrite(value, s, x, y, z, mode);
      if (shape == Lines) surf1DLayeredwrite(value, s, x, z, mode);
      if (shape == Planes) surf2DLayeredwrite(value, s, x, y, z, mode);
      if (shape == Cube) surfCubemapwrite(value, s, x, y, z, mode);
      if (shape == Cubes) surfCubemapLayeredwrite(value, s, x, y, z, mode);
      __threadfence();
      continue;
    }
    if (shape == Line) surf1Dread(&value, s, x, mode);
    if (shape == Plane) value = surf2Dread<T>(s, x, y, mode);
    if (shape == Volume) surf3Dread(&value, s, x, y, z, mode);
    if (shape == Lines) value = surf1DLayeredread<T>(s, x, z, mode);
    if (shape == Planes) surf2DLayeredread(&value, s, x, y, z, mode);
    if (shape == Cube) value = surfCubemapread<T>(s, x, y, z, mode);
    if (shape == Cubes) value = surfCubemapLayeredread<T>(s, x, y, z, mode);
    memcpy(bytes, &value, sizeof value);
    for (unsigned char byte : bytes) hash = hash * 31 + byte;
  }
}

__global__ void use(cudaSurfaceObject_t surface, Shape shape, cudaExtent size, cudaSurfaceBoundaryMode mode) {
  const int kind = mode == cudaBoundaryModeTrap ? 0 : mode == cudaBoundaryModeZero ? 1 : 2;
  unsigned state = shape * 3 + kind, hash = 0;
  writeThenRead<unsigned char>(surface, shape, size, mode, state, hash);
  writeThenRead<short2>(surface, shape, size, mode, state, hash);
  writeThenRead<int4>(surface, shape, size, mode, state, hash);
  printf("shape %d, mode %d: read %08x", shape, kind, hash);
}

__global__ void paint(cudaSurfaceObject_t surface) { surf2Dwrite(make_char4(-1, 2, -3, 4), surface, 8, 1); }

// Each type that can be asked for takes the first channels.
__global__ void look(cudaTextureObject_t texture) {
  const char4 all = tex2D<char4>(texture, 2, 1);
  const short2 two = tex2D<short2>(texture, 2, 1);
  int1 one;
  tex2D(&one, texture, 2.5, 1);
  printf("%d %d %d %d, %d %d, %d, %d %u\n", all.x, all.y, all.z, all.w, two.x, two.y, one.x,
         tex2D<signed char>(texture, 2, 1), tex2D<unsigned>(texture, 2, 1));
}

int main() {
  const cudaExtent extents[] = {{9, 0, 0}, {9, 4, 0}, {7, 3, 4}, {6, 0, 3}, {5, 3, 2}, {5, 5, 6}, {4, 4, 12}};
  const unsigned flags[] = {
      0, 0, 0, cudaArrayLayered, cudaArrayLayered, cudaArrayCubemap, cudaArrayCubemap | cudaArrayLayered};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<char4>();
  for (int shape = Line; shape <= Cubes; ++shape) {
    cudaResourceDesc resource = {};
    cudaArray_t& array = resource.res.array.array;
    cudaMalloc3DArray(&array, &format, extents[shape], flags[shape] | cudaArraySurfaceLoadStore);
    cudaSurfaceObject_t surface = 0;
    cudaCreateSurfaceObject(&surface, &resource);

    cudaExtent size = extents[shape];
    size.height += !size.height;
    size.depth += !size.depth;
    std::vector<unsigned> texels(size.width * size.height * size.depth, 0x01020304);
    cudaMemcpy3DParms in = {}, out = {};
    in.srcPtr = out.dstPtr = make_cudaPitchedPtr(texels.data(), size.width * 4, size.width, size.height);
    in.dstArray = out.srcArray = array;
    in.extent = out.extent = size;
    in.kind = out.kind = cudaMemcpyDefault;
    cudaMemcpy3D(&in);
    for (auto mode : {cudaBoundaryModeTrap, cudaBoundaryModeZero, cudaBoundaryModeClamp}) {
      use<<<1, 1>>>(surface, Shape(shape), size, mode);
      const int status = cudaDeviceSynchronize();
      cudaMemcpy3D(&out);
      unsigned hash = 0;
      for (unsigned texel : texels) hash = hash * 31 + texel;
      printf(", left %08x, status %d\n", hash, status);
    }
    if (shape == Plane) {
      const cudaTextureDesc plain = {};
      cudaTextureObject_t texture;
      cudaCreateTextureObject(&texture, &resource, &plain, nullptr);
      paint<<<1, 1>>>(surface);
      look<<<1, 1>>>(texture);
      cudaDeviceSynchronize();
    }
    cudaDestroySurfaceObject(surface);
    cudaFreeArray(array);
  }
}

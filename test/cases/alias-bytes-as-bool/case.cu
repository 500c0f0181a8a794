// Bytes other than 0 and 1 that a kernel reads as bool, as when a mask of bytes is cast. nvcc takes each for true.
#include <cstdio>
#include <cstring>

struct Voxel {
  bool isSet;
  unsigned char shade;
};

template <class Element>
struct View {
  const void* base;
  __device__ Element operator[](int index) const { return static_cast<const Element*>(base)[index]; }
};

__device__ int choose(const bool& flag) { return flag ? 5 : 6; }

__global__ void readMask(const bool* mask, View<bool> view, const Voxel* voxels, int* out) {
  const int lane = threadIdx.x;
  int* row = out + 8 * lane;
  const bool copy = mask[lane];
  if (mask[lane]) row[0] = 1;
  row[1] = !*(mask + lane);
  row[2] = __ballot_sync(0x3f, copy);
  row[3] = mask[lane] && mask[(lane + 1) % 6];
  row[4] = view[lane] ? 7 : 8;
  row[5] = choose(mask[lane]);
  row[6] = voxels[lane].isSet ? voxels[lane].shade : -1;
  const Voxel voxel = voxels[lane];
  if (voxel.isSet) row[7] = 3;
}

int main() {
  const unsigned char bytes[18] = {0, 1, 2, 255, 128, 0, 0, 9, 1, 9, 2, 9, 255, 9, 128, 9, 0, 9};
  unsigned char* raw;
  int* out;
  cudaMallocManaged(&raw, sizeof bytes);
  cudaMallocManaged(&out, 48 * sizeof(int));
  memcpy(raw, bytes, sizeof bytes);
  memset(out, 0, 48 * sizeof(int));
  readMask<<<1, 6>>>(reinterpret_cast<bool*>(raw), {raw}, reinterpret_cast<Voxel*>(raw + 6), out);
  cudaDeviceSynchronize();
  for (int index = 0; index < 48; ++index) printf(index % 8 == 7 ? "%d\n" : "%d ", out[index]);
}

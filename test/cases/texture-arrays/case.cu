// Arrays and objects through the runtime and the driver: copies, descriptions, and what is refused.
#include <cuda.h>

#include <cstdio>
#include <cstring>

#define SHOW(call) printf("%d: %d\n", __LINE__, int(call))

unsigned short host[256];

void dump(cudaArray_t array) {
  unsigned short texels[3][7];
  cudaMemcpy2DFromArray(texels, 14, array, 0, 0, 14, 3, cudaMemcpyDeviceToHost);
  for (auto& row : texels)
    for (unsigned short texel : row) printf("%d ", texel);
  printf("\n");
}

void copies(const cudaChannelFormatDesc& format) {
  cudaArray *a, *b;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  SHOW(cudaMallocArray(&a, &format, 7, 3));
  SHOW(cudaMallocArray(&b, &format, 7, 3, cudaArrayDefault));
  SHOW(cudaMemcpyToArray(a, 0, 0, host, 42, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DToArrayAsync(b, 0, 0, host + 30, 20, 14, 3, cudaMemcpyDefault, stream));
  SHOW(cudaMemcpyToArray(a, 10, 0, host + 100, 22, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DArrayToArray(b, 2, 1, a, 8, 0, 6, 2));
  dump(a);
  dump(b);
  unsigned short back[8] = {};
  SHOW(cudaMemcpyFromArray(back, b, 12, 1, 8, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy2DFromArrayAsync(back + 4, 4, a, 2, 1, 4, 2, cudaMemcpyDeviceToHost));
  cudaDeviceSynchronize();
  for (unsigned short texel : back) printf("%d ", texel);

  cudaMemcpy3DParms in = {}, across = {};
  SHOW(cudaMalloc3DArray(&in.dstArray, &format, make_cudaExtent(4, 3, 2)));
  in.srcPtr = make_cudaPitchedPtr(host, 12, 6, 5);
  in.srcPos = make_cudaPos(2, 1, 1);
  in.extent = make_cudaExtent(4, 3, 2);
  in.kind = cudaMemcpyHostToDevice;
  SHOW(cudaMemcpy3DAsync(&in, stream));
  across.srcArray = in.dstArray;
  across.srcPos = make_cudaPos(1, 1, 1);
  across.dstArray = a;
  across.dstPos = make_cudaPos(3, 0, 0);
  across.extent = make_cudaExtent(3, 2, 1);
  across.kind = cudaMemcpyDeviceToDevice;
  SHOW(cudaMemcpy3D(&across));
  dump(a);

  // Beside an array, a position in memory counts texels too.
  cudaMemcpy3DParms out = across;
  void* memory;
  cudaMalloc(&memory, 42);
  cudaMemset(memory, 0, 42);
  out.dstArray = nullptr;
  out.dstPtr = make_cudaPitchedPtr(memory, 14, 7, 3);
  out.dstPos = make_cudaPos(2, 1, 0);
  SHOW(cudaMemcpy3D(&out));
  SHOW(cudaMemcpy2DToArray(b, 0, 0, memory, 14, 14, 3, cudaMemcpyDeviceToDevice));
  dump(b);

  across.extent.width = 4;
  SHOW(cudaMemcpy3D(&across));
  SHOW(cudaMemcpy2DToArray(a, 2, 0, host, 14, 14, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DToArray(a, 0, 0, host, 12, 14, 3, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy2DToArray(a, 0, 0, host, 14, 14, 3, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpyToArray(a, 4, 1, host, 26, cudaMemcpyHostToDevice));
  SHOW(cudaFreeArray(a));
  SHOW(cudaFreeArray(nullptr));
}

void shapes(const cudaChannelFormatDesc& format) {
  cudaArray_t array;
  const cudaChannelFormatDesc three = cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindUnsigned);
  SHOW(cudaMallocArray(&array, &three, 2, 2) == cudaErrorInvalidChannelDescriptor);
  SHOW(cudaMallocArray(&array, &format, 0, 3));
  SHOW(cudaMalloc3DArray(&array, &format, make_cudaExtent(2, 0, 3)));
  SHOW(cudaMalloc3DArray(&array, &format, make_cudaExtent(2, 3, 6), cudaArrayCubemap));
  cudaMipmappedArray_t levels;
  SHOW(cudaMallocMipmappedArray(&levels, &format, make_cudaExtent(9, 3, 5), 20, cudaArrayLayered));
  for (int level = 0; cudaGetMipmappedArrayLevel(&array, levels, level) == cudaSuccess; ++level) {
    cudaChannelFormatDesc has;
    cudaExtent extent;
    unsigned flags;
    cudaArrayGetInfo(&has, &extent, &flags, array);
    cudaGetChannelDesc(&has, array);
    printf("%zu %zu %zu, flags %u, bits %d %d\n", extent.width, extent.height, extent.depth, flags, has.x, has.y);
  }
  SHOW(cudaFreeMipmappedArray(levels));
}

void objects(const cudaChannelFormatDesc& format) {
  cudaResourceDesc resource = {}, resourceBack;
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.desc = format;
  resource.res.linear.sizeInBytes = 64;
  cudaTextureDesc how = {}, howBack;
  unsigned long long object = 0;  // CUDA's objects are integers.
  SHOW(cudaCreateTextureObject(&object, &resource, &how, nullptr));
  cudaMalloc(&resource.res.linear.devPtr, 64);
  SHOW(cudaCreateSurfaceObject(&object, &resource));
  how.filterMode = cudaFilterModeLinear;
  SHOW(cudaCreateTextureObject(&object, &resource, &how, nullptr));
  how.filterMode = cudaFilterModePoint;
  how.readMode = cudaReadModeNormalizedFloat;
  SHOW(cudaCreateTextureObject(&object, &resource, &how, nullptr));
  SHOW(cudaGetTextureObjectResourceDesc(&resourceBack, object));
  SHOW(cudaGetTextureObjectTextureDesc(&howBack, object));
  printf("%d %zu %d\n", resourceBack.resType, resourceBack.res.linear.sizeInBytes, howBack.readMode);
  cudaResourceViewDesc view;
  memset(&view, 1, sizeof view);
  SHOW(cudaGetTextureObjectResourceViewDesc(&view, object));
  printf("%d %zu %zu %u\n", view.format, view.width, view.height, view.lastLayer);
  SHOW(cudaDestroyTextureObject(object));
  SHOW(cudaDestroyTextureObject(object));
  SHOW(cudaDestroyTextureObject(0));
  resource.res.linear.desc = cudaCreateChannelDesc<float>();
  SHOW(cudaCreateTextureObject(&object, &resource, &how, nullptr));
}

__global__ void paint(CUsurfObject surface) { surf2Dwrite<unsigned short>(60000, surface, 12, 2); }

__global__ void look(CUtexObject fractions, cudaTextureObject_t integers) {
  printf("%.9g %d\n", tex2D<float>(fractions, 0.97f, -0.2f), tex2D<unsigned short>(integers, 3, 1));
}

void driver() {
  CUDA_ARRAY_DESCRIPTOR shape = {7, 3, CU_AD_FORMAT_UNSIGNED_INT16, 1};
  CUarray array, line;
  SHOW(cuArrayCreate(&array, &shape));
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = host;
  copy.srcPitch = 16;
  copy.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  copy.dstArray = array;
  copy.WidthInBytes = 14;
  copy.Height = 3;
  SHOW(cuMemcpy2D(&copy));
  copy.dstY = 1;
  SHOW(cuMemcpy2D(&copy));

  CUDA_ARRAY3D_DESCRIPTOR lineShape = {5, 0, 0, CU_AD_FORMAT_SIGNED_INT16, 2, 0}, shapeBack;
  SHOW(cuArray3DCreate(&line, &lineShape));
  SHOW(cuArray3DGetDescriptor(&shapeBack, line));
  printf("%zu %zu %d %u\n", shapeBack.Width, shapeBack.Height, shapeBack.Format, shapeBack.NumChannels);
  CUdeviceptr memory;
  unsigned short back[4];
  cuMemAlloc(&memory, 8);
  SHOW(cuMemcpyHtoA(line, 0, host + 50, 20));
  SHOW(cuMemcpyAtoD(memory, line, 12, 4));
  SHOW(cuMemcpyDtoA(line, 4, memory, 4));
  SHOW(cuMemcpyAtoH(back, line, 0, 8));
  printf("%d %d %d %d\n", back[0], back[1], back[2], back[3]);

  CUDA_RESOURCE_DESC resource = {};
  resource.resType = CU_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = array;
  CUDA_TEXTURE_DESC how = {};
  CUtexObject integers, fractions;
  CUsurfObject surface;
  how.flags = CU_TRSF_READ_AS_INTEGER;
  SHOW(cuTexObjectCreate(&integers, &resource, &how, nullptr));
  how.flags = CU_TRSF_NORMALIZED_COORDINATES;
  how.filterMode = CU_TR_FILTER_MODE_LINEAR;
  SHOW(cuTexObjectCreate(&fractions, &resource, &how, nullptr));
  SHOW(cuSurfObjectCreate(&surface, &resource));
  paint<<<1, 1>>>(surface);
  look<<<1, 1>>>(fractions, integers);
  cudaDeviceSynchronize();
  dump(reinterpret_cast<cudaArray_t>(array));
  SHOW(cuTexObjectGetTextureDesc(&how, integers));
  SHOW(cuTexObjectGetResourceDesc(&resource, integers));
  printf("%u %d %d\n", how.flags, how.filterMode, resource.res.array.hArray == array);
  SHOW(cuTexObjectDestroy(fractions));
  SHOW(cuSurfObjectDestroy(surface));
  SHOW(cuArrayDestroy(array));
}

int main() {
  for (int i = 0; i < 256; ++i) host[i] = i;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<unsigned short>();
  copies(format);
  shapes(format);
  objects(format);
  driver();
}

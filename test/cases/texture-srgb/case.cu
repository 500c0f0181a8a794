// sRGB textures of 1, 2 and 4 bytes: every value, and seeded fetches with each filter, a border and a gather.
#include <cstdio>
#include <vector>

constexpr int kSide = 16, kFetches = 4096;

enum Fetch { kCentres, kAnywhere, kGather, kBuffer, kVolume };

__global__ void fetch(cudaTextureObject_t texture, Fetch how, float4* out) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x, seed = index * 2654435761u;
  const float x = (seed >> 8 & 4095) / 224.0f - 1, y = (seed >> 20) / 224.0f - 1;
  if (how == kCentres) out[index] = tex2D<float4>(texture, index % kSide + 0.5f, index / kSide % kSide + 0.5f);
  if (how == kAnywhere) out[index] = tex2D<float4>(texture, x, y);
  if (how == kGather) out[index] = index % 2 ? tex2Dgather<float4>(texture, x, y, 0) : tex2Dgather<float4>(texture, x, y, 3);
  if (how == kBuffer) out[index] = tex1Dfetch<float4>(texture, index % 256);
  if (how == kVolume) out[index] = tex3DLod<float4>(texture, x / kSide, y / kSide, (seed & 255) / 256.0f, index % 7 / 5.0f);
}

void show(const char* name, const cudaResourceDesc& resource, const cudaTextureDesc& settings, Fetch how) {
  cudaTextureObject_t texture;
  float4* out;
  std::vector<unsigned> words(4 * kFetches);
  const int status = cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
  cudaMalloc(&out, kFetches * sizeof(float4));
  if (status == 0) fetch<<<kFetches / 256, 256>>>(texture, how, out);
  if (status == 0) cudaMemcpy(words.data(), out, kFetches * sizeof(float4), cudaMemcpyDeviceToHost);
  unsigned hash = 0;
  for (const unsigned word : words) hash = (hash ^ word) * 16777619u + 1;
  printf("  %s: status %d, %08x\n", name, status, hash);
}

cudaResourceDesc volumeOf(std::vector<unsigned char>& bytes, const cudaChannelFormatDesc& format, int channels) {
  cudaResourceDesc volume = {};
  volume.resType = cudaResourceTypeMipmappedArray;
  cudaMallocMipmappedArray(&volume.res.mipmap.mipmap, &format, make_cudaExtent(8, 8, 4), 2);
  for (int level = 0; level < 2; ++level) {
    cudaMemcpy3DParms copy = {};
    cudaGetMipmappedArrayLevel(&copy.dstArray, volume.res.mipmap.mipmap, level);
    copy.srcPtr = make_cudaPitchedPtr(bytes.data(), 8 * channels, 8, 8);
    copy.extent = make_cudaExtent(8 >> level, 8 >> level, 4 >> level);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
  }
  return volume;
}

int main() {
  for (const int channels : {1, 2, 4}) {
    printf("%d channels\n", channels);
    std::vector<unsigned char> bytes(256 * channels);
    for (size_t index = 0; index < bytes.size(); ++index) bytes[index] = index / channels * (37 + 20 * (index % channels));
    const int more = channels > 2 ? 8 : 0;
    const cudaChannelFormatDesc format = {8, channels > 1 ? 8 : 0, more, more, cudaChannelFormatKindUnsigned};
    cudaResourceDesc image = {}, buffer = {};
    image.resType = cudaResourceTypeArray;
    cudaMallocArray(&image.res.array.array, &format, kSide, kSide, cudaArrayTextureGather);
    cudaMemcpy2DToArray(image.res.array.array, 0, 0, bytes.data(), kSide * channels, kSide * channels, kSide, cudaMemcpyHostToDevice);
    buffer.resType = cudaResourceTypeLinear;
    buffer.res.linear.desc = format;
    buffer.res.linear.sizeInBytes = bytes.size();
    cudaMalloc(&buffer.res.linear.devPtr, bytes.size());
    cudaMemcpy(buffer.res.linear.devPtr, bytes.data(), bytes.size(), cudaMemcpyHostToDevice);

    cudaTextureDesc settings = {};
    settings.sRGB = 1;
    settings.addressMode[0] = settings.addressMode[1] = cudaAddressModeClamp;
    show("integers", image, settings, kCentres);
    settings.readMode = cudaReadModeNormalizedFloat;
    show("nearest", image, settings, kCentres);
    show("buffer", buffer, settings, kBuffer);
    show("gather", image, settings, kGather);
    settings.filterMode = cudaFilterModeLinear;
    show("linear", image, settings, kAnywhere);
    settings.mipmapFilterMode = cudaFilterModeLinear;
    settings.maxMipmapLevelClamp = settings.normalizedCoords = 1;
    show("volume with levels", volumeOf(bytes, format, channels), settings, kVolume);
    settings.normalizedCoords = 0;
    settings.addressMode[0] = settings.addressMode[1] = cudaAddressModeBorder;
    for (int channel = 0; channel < 4; ++channel) settings.borderColor[channel] = 0.02f + 0.27f * channel;
    show("border", image, settings, kAnywhere);
  }
}

// run_kernel FILE [OPTION...] compiles a file with NVRTC, and leaves the code in kernel.ptx and kernel.cubin. It runs
// the file's `k` in 64 threads, and prints the log and the two numbers that the kernel stores.
#include <cuda.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

static char source[1 << 16];

static void save(const char* path, const char* bytes, size_t size) {
  FILE* file = fopen(path, "wb");
  fwrite(bytes, 1, size, file);
  fclose(file);
}

int main(int count, char** words) {
  FILE* file = fopen(words[1], "rb");
  if (!file || !fread(source, 1, sizeof source - 1, file)) return 2;
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source, words[1], 0, NULL, NULL);
  const nvrtcResult result = nvrtcCompileProgram(program, count - 2, (const char**)words + 2);
  size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  char* bytes = (char*)malloc(size);
  nvrtcGetProgramLog(program, bytes);
  printf("%s\n%s", nvrtcGetErrorString(result), bytes);
  if (result != NVRTC_SUCCESS) return 1;
  nvrtcGetPTXSize(program, &size);
  nvrtcGetPTX(program, bytes = (char*)malloc(size));
  save("kernel.ptx", bytes, size - 1);
  nvrtcGetCUBINSize(program, &size);
  nvrtcGetCUBIN(program, bytes = (char*)malloc(size));
  save("kernel.cubin", bytes, size);

  CUmodule module;
  CUfunction kernel;
  CUdeviceptr out;
  int stored[2];
  void* arguments[] = {&out};
  if (cuModuleLoad(&module, "kernel.ptx") || cuModuleGetFunction(&kernel, module, "k") ||
      cuMemAlloc(&out, sizeof stored) || cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, NULL, arguments, NULL) ||
      cuMemcpyDtoH(stored, out, sizeof stored))
    return 3;
  printf("%d %d\n", stored[0], stored[1]);
  return 0;
}

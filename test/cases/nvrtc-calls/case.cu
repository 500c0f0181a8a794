// NVRTC's calls and a module's: headers, options, name expressions, variables, launches, and what each refuses.
#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#define SHOW(call) printf("%d: %d\n", __LINE__, int(call))

const char* kSource = R"(
#include <lib/lanes.h>
#include "../outside.h"
#include <cuda_fp16.h>
__constant__ int offset;
__device__ unsigned calls = 5;
__managed__ int shared = 7;
namespace space {
static __device__ int hidden[2];
template <class T, int kScale>
__global__ void scaled(float* out, T value) {
  const int below = __popc(__ballot_sync(~0u, threadIdx.x % 3 == 0) & lanesBelow());
  out[threadIdx.x] = float(value) * kScale + below + offset + hidden[1] + NEXT(int(threadIdx.x));
  atomicAdd(&calls, STEP);
}
}
extern "C" __global__ void facts(float* out, char shift, float4 vector) {
  out[0] = __CUDA_ARCH__, out[1] = warpSize, out[2] = 1 << shift, out[3] = vector.w, out[4] = shared++ + kOutside + kFirst;
#if defined(__CUDACC_RTC__) && !defined(GONE)
  out[5] = __LINE__;
#endif
})";
const char* kHeaders[] = {
    "#pragma once\n__device__ inline unsigned lanesBelow() { unsigned m; asm(\"mov.u32 %0, %%lanemask_lt;\" : \"=r\"(m)); return m; }",
    "constexpr int kOutside = 100;", "enum { kFirst = 2000 };"};
const char* kNames[] = {"lib/lanes.h", "../outside.h", "first.h"};

nvrtcResult compile(const char* source, const char* option, std::string& log) {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source, "faulty.cu", 0, nullptr, nullptr);
  const nvrtcResult result = nvrtcCompileProgram(program, option != nullptr, &option);
  size_t size;
  nvrtcGetProgramLogSize(program, &size);
  log.resize(size);
  nvrtcGetProgramLog(program, &log[0]);
  nvrtcDestroyProgram(&program);
  return result;
}

int main() {
  float *out, host[64];
  cudaMalloc(&out, sizeof host);
  nvrtcProgram program;
  const char *single = "space::scaled<float, 2>", *half = "&space::scaled<__half, 3>", *lowered;
  SHOW(nvrtcCreateProgram(&program, kSource, nullptr, 3, kHeaders, kNames));
  for (const char* name : {single, half, "&offset", "&space::hidden", single}) SHOW(nvrtcAddNameExpression(program, name));
  SHOW(nvrtcGetLoweredName(program, single, &lowered));
  const char* options[] = {"-arch=compute_86", "--std=c++17", "--use_fast_math", "-DNEXT(x)=__shfl_down_sync(~0u,x,1)",
                           "--define-macro=STEP=2", "-DGONE", "-UGONE", "--pre-include=first.h", "-lineinfo",
                           "-I/usr/local/cuda/include"};
  SHOW(nvrtcCompileProgram(program, 10, options));
  SHOW(nvrtcAddNameExpression(program, "facts"));
  SHOW(nvrtcGetLoweredName(program, "facts", &lowered));
  size_t size;
  SHOW(nvrtcGetProgramLogSize(program, &size));
  printf("log of %zu\n", size);

  SHOW(nvrtcGetPTXSize(program, &size));
  std::vector<char> buffer(size);
  SHOW(nvrtcGetPTX(program, buffer.data()));
  SHOW(strlen(buffer.data()) + 1 == size);
  CUmodule module;
  CUjit_option setting = CU_JIT_MAX_REGISTERS;
  void* registers = (void*)32;
  SHOW(cuModuleLoadDataEx(&module, std::string(buffer.data()).c_str(), 1, &setting, &registers));

  CUdeviceptr address;
  const int values[] = {1000, 10000};
  for (const char* name : {"&offset", "&space::hidden"}) {
    SHOW(nvrtcGetLoweredName(program, name, &lowered));
    SHOW(cuModuleGetGlobal(&address, &size, module, lowered));
    SHOW(cuMemcpyHtoD(address, values, size));
  }
  CUfunction kernel;
  float number = 1.5f;
  unsigned short halfBits = 0x4100;
  for (const char* name : {single, half}) {
    SHOW(nvrtcGetLoweredName(program, name, &lowered));
    if (name == single) puts(lowered);
    SHOW(cuModuleGetFunction(&kernel, module, lowered));
    void* arguments[] = {&out, name == single ? (void*)&number : &halfBits};
    SHOW(cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr));
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    printf("%g %g %g %g\n", host[0], host[31], host[32], host[63]);
  }
  SHOW(nvrtcDestroyProgram(&program));

  struct { float* out; char shift; float4 vector; } packed = {out, 40, {1, 2, 3, 4}};
  size = sizeof packed;
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, nullptr};
  SHOW(cuModuleGetFunction(&kernel, module, "facts"));
  SHOW(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (int index = 0; index < 6; ++index) printf("%g\n", host[index]);
  for (const char* name : {"calls", "shared"}) {
    int value;
    SHOW(cuModuleGetGlobal(&address, nullptr, module, name));
    cuMemcpyDtoH(&value, address, sizeof value);
    printf("%s is %d\n", name, value);
  }
  SHOW(cuModuleGetFunction(&kernel, module, "absent"));
  SHOW(cuModuleGetGlobal(&address, &size, module, "absent"));
  SHOW(cuModuleUnload(module));

  std::string log;
  puts(nvrtcGetErrorString(compile("\n__global__ void k() { undeclared(); }", nullptr, log)));
  SHOW(log.find("faulty.cu") != log.npos && log.find("undeclared") != log.npos);
  puts(nvrtcGetErrorString(compile("", "--no-such-option", log)));
  SHOW(log.find("--no-such-option") != log.npos);
  puts(nvrtcGetErrorString(compile("", "-arch=gfx942", log)));
  SHOW(nvrtcCreateProgram(nullptr, "", "a.cu", 0, nullptr, nullptr));
  SHOW(nvrtcCreateProgram(&program, nullptr, "a.cu", 0, nullptr, nullptr));
  SHOW(nvrtcCreateProgram(&program, "", "a.cu", 1, nullptr, nullptr));
  SHOW(nvrtcCompileProgram(nullptr, 0, nullptr));
  SHOW(nvrtcDestroyProgram(nullptr));
  int major, minor, count, archs[64];
  SHOW(nvrtcVersion(&major, &minor));
  SHOW(major * 1000 + minor * 10 == CUDA_VERSION);
  SHOW(nvrtcGetNumSupportedArchs(&count));
  SHOW(nvrtcGetSupportedArchs(archs));
  SHOW(archs[0] <= 80 && archs[count - 1] >= 80);
}

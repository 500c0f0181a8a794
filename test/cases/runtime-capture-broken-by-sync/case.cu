// A sync inside stream capture fails and invalidates the capture; the program falls back to eager launches and later captures again.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CK(call) do { if ((call) != cudaSuccess) { printf("call failed at line %d\n", __LINE__); exit(1); } } while (0)
template <class T> T* upload(const std::vector<T>& v) {
  T* d; CK(cudaMalloc(&d, v.size() * sizeof(T)));
  CK(cudaMemcpy(d, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
  return d;
}
template <class T> std::vector<T> download(const T* d, size_t n) {
  CK(cudaGetLastError()); CK(cudaDeviceSynchronize());
  std::vector<T> v(n); CK(cudaMemcpy(v.data(), d, n * sizeof(T), cudaMemcpyDeviceToHost));
  return v;
}

__global__ void advance(int* p, int k) { *p = *p * 10 + k; }
static bool model(cudaStream_t s, int* d, int sync_kind) {
  advance<<<1, 1, 0, s>>>(d, 1);
  cudaError_t e = sync_kind == 1 ? cudaStreamSynchronize(s) : sync_kind == 2 ? cudaDeviceSynchronize() : cudaSuccess;
  if (e != cudaSuccess) return false;
  advance<<<1, 1, 0, s>>>(d, 2 + sync_kind);
  return true;
}
int main() {
  int* d = upload(std::vector<int>(1));
  cudaStream_t s; CK(cudaStreamCreate(&s));
  for (int sync_kind : {1, 2, 0}) {
    CK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
    bool ok = model(s, d, sync_kind);
    cudaStreamCaptureStatus st = cudaStreamCaptureStatusNone; cudaStreamIsCapturing(s, &st);
    cudaGraph_t g = nullptr; cudaError_t end = cudaStreamEndCapture(s, &g);
    printf("kind %d: body ok %d, invalidated %d, end says so %d, graph %d", sync_kind, ok, st == cudaStreamCaptureStatusInvalidated, end == cudaErrorStreamCaptureInvalidated, g != nullptr);
    cudaGetLastError();
    CK(cudaStreamIsCapturing(s, &st)); printf(", idle %d", st == cudaStreamCaptureStatusNone);
    if (end == cudaSuccess) {
      cudaGraphExec_t x; CK(cudaGraphInstantiate(&x, g, 0)); CK(cudaGraphLaunch(x, s)); CK(cudaStreamSynchronize(s));
      CK(cudaGraphExecDestroy(x)); CK(cudaGraphDestroy(g));
    } else if (!model(s, d, sync_kind)) return 1;
    printf(", value %d\n", download(d, 1)[0]);
  }
}

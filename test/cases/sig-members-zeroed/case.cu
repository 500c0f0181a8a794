// Memory that is zeroed, or filled from integers, holds the member that has that number in CUDA.
#include <cublasLt.h>
#include <cublas_v2.h>

#include <cstdio>
#include <cstring>
#include <map>
#include <vector>

struct Job {
  cublasOperation_t left, right;
  cublasFillMode_t fill;
};
cublasOperation_t global;
__constant__ cublasOperation_t onDevice;

const char* nameOf(cublasOperation_t operation) {
  return operation == CUBLAS_OP_N ? "N" : operation == CUBLAS_OP_T ? "T" : "other";
}

__global__ void look(Job job, int* out) {
  out[0] = onDevice == CUBLAS_OP_T;
  out[1] = job.right == CUBLAS_OP_N;
  out[2] = job.left;
}

void read(cublasLtMatmulDesc_t description, cublasLtMatmulDescAttributes_t attribute, void* value) {
  size_t written = 0;
  cublasLtMatmulDescGetAttribute(description, attribute, value, 4, &written);
}

int main() {
  Job job;
  memset(&job, 0, sizeof job);
  job.left = CUBLAS_OP_T;
  cublasOperation_t braced{}, assigned = CUBLAS_OP_T, made = cublasOperation_t();
  assigned = {};
  std::vector<cublasOperation_t> layers(2);
  std::map<int, cublasOperation_t> byLayer;
  layers[0] = CUBLAS_OP_T;
  printf("%s %s %s %s %s %s %s\n", nameOf(job.right), nameOf(global), nameOf(braced), nameOf(assigned), nameOf(made),
         nameOf(layers[1]), nameOf(byLayer[3]));
  printf("%d %d\n", (int)layers[0], layers.front());
  for (auto layer : layers) printf("%s %d\n", nameOf(layer), layer);
  switch (job.fill) {
    case CUBLAS_FILL_MODE_LOWER: puts("lower"); break;
    default: puts("not lower");
  }

  float* data;
  cudaMallocManaged(&data, 12 * sizeof(float));
  for (int index = 0; index < 12; ++index) data[index] = index;
  const float one = 1, zero = 0;
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSgemm(handle, job.left, job.right, 2, 2, 2, &one, data, 2, data + 4, 2, &zero, data + 8, 2);
  const int turned = 1;
  int* const seen = reinterpret_cast<int*>(data);
  cudaMemcpyToSymbol(onDevice, &turned, sizeof turned);
  look<<<1, 1>>>(job, seen);
  cudaDeviceSynchronize();
  printf("%g %g %g %g; %d %d %d\n", data[8], data[9], data[10], data[11], seen[0], seen[1], seen[2]);

  cublasLtMatmulDesc_t description;
  cublasLtMatmulDescCreate(&description, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatmulDescSetAttribute(description, CUBLASLT_MATMUL_DESC_TRANSA, &turned, sizeof turned);
  int number = -1;
  size_t written = 0;
  cublasOperation_t member = CUBLAS_OP_C;
  cublasComputeType_t compute = CUBLAS_COMPUTE_64F;
  cublasLtMatmulDescGetAttribute(description, CUBLASLT_MATMUL_DESC_TRANSA, &number, sizeof number, &written);
  cublasLtMatmulDescGetAttribute(description, CUBLASLT_MATMUL_DESC_TRANSA, &member, sizeof member, &written);
  read(description, CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, &compute);
  printf("%d %d %s %d %d\n", number, number == CUBLAS_OP_T, nameOf(member), compute == CUBLAS_COMPUTE_32F, compute);
}

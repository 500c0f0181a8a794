__global__ void __launch_bounds__(T<1, 2>::n, 2) k() { volatile __shared__ int s; if (threadIdx.x) { while (!s); __syncthreads(); } c<<<1, 1>>>(); }
void f() { k<A<B>> << <{1, 2}, a >> 1, 0, 0 >> >(p);
  cudaEventCreate(&e, 0); cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(float4) * (int)N); }

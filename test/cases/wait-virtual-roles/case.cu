// Each warp plays a role behind a virtual call, and the roles wait for each other.
#include <cstdio>
struct Mailbox { volatile int turn; volatile int value[32]; };
struct Stage { __device__ virtual int step(Mailbox& m, int round, int lane) = 0; };
struct Source : Stage {
  __device__ int step(Mailbox& m, int round, int lane) override {
    while (m.turn != 2 * round) {}
    m.value[lane] = lane * (round + 1);
    __threadfence_block(); __syncwarp();
    if (lane == 0) m.turn = 2 * round + 1;
    return 0;
  }
};
struct Sink : Stage {
  __device__ int step(Mailbox& m, int round, int lane) override {
    while (m.turn != 2 * round + 1) {}
    int v = m.value[31 - lane];
    __threadfence_block(); __syncwarp();
    if (lane == 0) m.turn = 2 * round + 2;
    return v;
  }
};
__global__ void build(Stage** s) { s[0] = new Source; s[1] = new Sink; }
__global__ void pipeline(Stage** s, int* out) {
  __shared__ Mailbox m;
  if (threadIdx.x == 0) m.turn = 0;
  __syncthreads();
  Stage* mine = s[threadIdx.x / warpSize];
  int acc = 0;
  for (int r = 0; r < 4; r++) acc += mine->step(m, r, threadIdx.x % warpSize);
  out[threadIdx.x] = acc;
}
int main() {
  Stage** s; int* out;
  cudaMalloc(&s, 2 * sizeof(Stage*)); cudaMallocManaged(&out, 64 * sizeof(int));
  build<<<1, 1>>>(s); pipeline<<<1, 64>>>(s, out);
  int e = cudaDeviceSynchronize();
  printf("%d %d %d %d\n", e, out[32], out[40], out[62]);
}

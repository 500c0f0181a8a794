// Floats that are out of range and become integers in the argument of an atomic function, or inside Thrust.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

#include <cstdio>
#include <iterator>
#include <vector>

__global__ void gather(unsigned long long* out, float value) {
  atomicAdd(out, value);
  atomicMax((long long*)out + 1, value * -1e30f);
}

struct Scale {
  float factor;
  __device__ float operator()(float value) { return value * factor; }
};

int main() {
  thrust::device_vector<unsigned long long> wide(2, 0);
  gather<<<1, 1>>>(wide.data().get(), -3.5f);
  std::printf("%llu %llu\n", (unsigned long long)wide[0], (unsigned long long)wide[1]);

  thrust::device_vector<float> values(2, -7.f);
  values[1] = 20.5f;
  thrust::device_vector<unsigned char> bytes(2);
  const auto show = [&] { std::printf("%d %d\n", (int)bytes[0], (int)bytes[1]); };
  thrust::copy(values.begin(), values.end(), bytes.begin());
  show();
  thrust::transform(thrust::device, values.begin(), values.end(), bytes.begin(), Scale{2});
  show();
  thrust::transform(values.begin(), values.end(), values.begin(), bytes.begin(), thrust::plus<float>());
  show();
  thrust::transform(bytes.begin(), bytes.end(), bytes.begin(), thrust::placeholders::_1 + 1);
  show();
  thrust::copy(thrust::device, values.begin(), values.end(), wide.begin());
  std::vector<unsigned long long> seen;
  thrust::copy(wide.begin(), wide.end(), std::back_inserter(seen));
  std::printf("%llu %llu\n", seen[0], seen[1]);

  bytes = thrust::device_vector<unsigned char>(values);
  show();
  thrust::host_vector<float> onHost(2, -9.f);
  onHost[1] = 300.f;
  bytes = onHost;
  show();
  thrust::copy_n(values.begin(), 2, bytes.begin());
  show();
  thrust::copy_if(values.begin(), values.end(), bytes.begin() + 1, thrust::placeholders::_1 < 0);
  show();
  thrust::inclusive_scan(values.begin(), values.end(), bytes.begin());
  show();
  thrust::tabulate(bytes.begin(), bytes.end(), Scale{-3});
  show();
  const thrust::device_vector<int> order = std::vector<int>{1, 0};
  thrust::gather(order.begin(), order.end(), values.begin(), bytes.begin());
  show();
  thrust::fill(bytes.begin(), bytes.end(), onHost[0]);
  show();
}

// cuda::std::complex on the cut of its root, and where a quotient of exponentials would overflow.
#include <cstdio>
#include <cuda/std/complex>

using Complex = cuda::std::complex<float>;

__global__ void edges(Complex* out, Complex negative, Complex large) {
  out[0] = sqrt(negative);
  out[1] = sqrt(conj(negative));
  out[2] = tanh(large);
  out[3] = tanh(-large);
  out[4] = tan(Complex(large.imag(), large.real()));
  out[5] = tan(Complex(0.5f, -0.25f));
  out[6] = log(conj(negative));
}

int main() {
  Complex* out;
  cudaMallocManaged(&out, 7 * sizeof(Complex));
  edges<<<1, 1>>>(out, Complex(-4, 0), Complex(120, 1));
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (int i = 0; i < 7; ++i) printf("%ld %ld\n", lroundf(1000 * out[i].real()), lroundf(1000 * out[i].imag()));
}

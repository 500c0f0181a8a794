#include <cstdio>
#include <shapes/api.h>

int main() {
  int total = 0;
  if (sum(&total) != cudaSuccess) return 1;
  std::printf("%d %d %s\n", total, made(), greeting());
}

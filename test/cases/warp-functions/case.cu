// Everything that depends on the width of a warp: with neighbouring warps together and apart, in blocks of one to
// three dimensions that are mostly no multiple of 64.
#include "collectives.cuh"
#include "groups.cuh"
#include "intrinsics.cuh"
#include "libcudacxx.cuh"

int main() {
  reportIntrinsics();
  reportCollectives();
  reportGroups();
  reportLibcudacxx();
}

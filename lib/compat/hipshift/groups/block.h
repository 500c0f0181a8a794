// The general group, the block and the grid.
//
// A thread_group records enough to stand for any group that converts to it. Each specific group hides its members with
// ones that need no record, so the record costs nothing unless a function takes a plain thread_group.
#pragma once

#include <hipshift/warp/lane.h>

#if defined(__cplusplus) && defined(__HIP__)

namespace hipshift {
namespace groups {

__device__ __forceinline__ void syncGrid() {
  __ockl_grid_sync();
#if HIP_VERSION_MAJOR < 7
  // Its barrier has no acquire, so the compute unit's cache would still hold what other blocks have since written.
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
#endif
}

class thread_group {
 public:
  enum class Kind { kLanes, kBlock, kGrid };

  __device__ __forceinline__ thread_group(Kind kind, unsigned long long count, unsigned long long rank)
      : kind_(kind), count_(count), rank_(rank) {}

  __device__ __forceinline__ unsigned long long size() const { return count_; }
  __device__ __forceinline__ unsigned long long num_threads() const { return count_; }
  __device__ __forceinline__ unsigned long long thread_rank() const { return rank_; }

  __device__ __forceinline__ void sync() const {
    if (kind_ == Kind::kLanes) {
      syncWarp();
    } else if (kind_ == Kind::kBlock) {
      __syncthreads();
    } else {
      syncGrid();
    }
  }

 private:
  Kind kind_;
  unsigned long long count_;
  unsigned long long rank_;
};

class thread_block : public thread_group {
 public:
  struct arrival_token {};

  __device__ __forceinline__ thread_block() : thread_group(Kind::kBlock, size(), thread_rank()) {}

  static __device__ __forceinline__ unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static __device__ __forceinline__ unsigned num_threads() { return size(); }
  static __device__ __forceinline__ unsigned thread_rank() { return threadInBlock(); }
  static __device__ __forceinline__ dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
  static __device__ __forceinline__ dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
  static __device__ __forceinline__ dim3 dim_threads() { return {blockDim.x, blockDim.y, blockDim.z}; }
  static __device__ __forceinline__ dim3 group_dim() { return dim_threads(); }

  static __device__ __forceinline__ void sync() { __syncthreads(); }
  static __device__ __forceinline__ arrival_token barrier_arrive() { return {}; }
  static __device__ __forceinline__ void barrier_wait(arrival_token&&) { sync(); }
};

class grid_group : public thread_group {
 public:
  using arrival_token = unsigned;

  __device__ __forceinline__ grid_group() : thread_group(Kind::kGrid, size(), thread_rank()) {}

  static __device__ __forceinline__ unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static __device__ __forceinline__ unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __device__ __forceinline__ unsigned long long size() { return num_blocks() * thread_block::size(); }
  static __device__ __forceinline__ unsigned long long num_threads() { return size(); }
  static __device__ __forceinline__ unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + threadInBlock();
  }
  static __device__ __forceinline__ dim3 block_index() { return thread_block::group_index(); }
  static __device__ __forceinline__ dim3 dim_blocks() { return {gridDim.x, gridDim.y, gridDim.z}; }
  static __device__ __forceinline__ dim3 group_dim() { return dim_blocks(); }
  static __device__ __forceinline__ dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static __device__ __forceinline__ dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }

  // Whether the kernel was launched cooperatively, which sync() needs.
  static __device__ __forceinline__ bool is_valid() { return __ockl_grid_is_valid() != 0; }
  static __device__ __forceinline__ void sync() { syncGrid(); }
  static __device__ __forceinline__ arrival_token barrier_arrive() { return 0; }
  static __device__ __forceinline__ void barrier_wait(arrival_token&&) { sync(); }
};

// CUDA wants this for large tiles on older GPUs. Here they bring their own shared memory.
template <unsigned... Sizes>
struct block_tile_memory {};

__device__ __forceinline__ thread_block this_thread_block() { return {}; }

template <unsigned... Sizes>
__device__ __forceinline__ thread_block this_thread_block(block_tile_memory<Sizes...>&) {
  return {};
}

__device__ __forceinline__ grid_group this_grid() { return {}; }

// A tile of up to 32 threads whose size is known only at run time. The last one may be short.
__device__ __forceinline__ thread_group tiled_partition(const thread_group& parent, unsigned tileSize) {
  if (tileSize == 0 || tileSize > kWarpLanes || (tileSize & (tileSize - 1)) != 0) __builtin_trap();
  const unsigned rank = static_cast<unsigned>(parent.thread_rank()) & (tileSize - 1);
  const unsigned long long remaining = parent.size() - (parent.thread_rank() - rank);
  return {thread_group::Kind::kLanes, remaining < tileSize ? remaining : tileSize, rank};
}

template <class Group>
__device__ __forceinline__ void sync(const Group& group) {
  group.sync();
}

template <class Group>
__device__ __forceinline__ void synchronize(const Group& group) {
  group.sync();
}

template <class Group>
__device__ __forceinline__ auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}

template <class Group>
__device__ __forceinline__ auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}

}  // namespace groups
}  // namespace hipshift

#endif

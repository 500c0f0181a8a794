// Cooperative groups, libcu++, WMMA, CUB and Thrust, as far as device code uses them.
// Each arm is there, as a branch that is known not to be taken if that is so.
constexpr bool __holds_for_device(const char* name, int device) {
  int number = 0;
  for (const char* at = name; *at; ++at) number = *at >= '0' && *at <= '9' ? number * 10 + *at - '0' : 0;
  return name[0] && (name[3] == 'A' || (name[3] == 'P' && number * 10 <= device) || (name[3] == 'I' && (name[6] == 'D' || number * 10 == device)));
}
#define __CUDA_ARCH_LIST__ __CUDA_ARCH__
#define __FIRST(first, ...) first
#define _NV_FIRST_ARG(...) __FIRST(__VA_ARGS__, )
#define CCCL_VERSION 2008000
#define CCCL_MAJOR_VERSION 2
#define CCCL_MINOR_VERSION 8
#define __UNWRAPPED(...) __VA_ARGS__
#define __ARM(condition, arm) if (::__holds_for_device(#condition, __CUDA_ARCH__)) { __UNWRAPPED arm } else
#define __ARMS(c1, a1, c2, a2, c3, a3, c4, a4, c5, a5, c6, a6, c7, a7, c8, a8, ...) { __ARM(c1, a1) __ARM(c2, a2) __ARM(c3, a3) __ARM(c4, a4) __ARM(c5, a5) __ARM(c6, a6) __ARM(c7, a7) __ARM(c8, a8) {} }
#define NV_DISPATCH_TARGET(...) __ARMS(__VA_ARGS__, , (), , (), , (), , (), , (), , (), , (), )
#define NV_IF_ELSE_TARGET(condition, yes, no) { __ARM(condition, yes) { __UNWRAPPED no } }
#define __IF_TARGET(condition, yes, no, ...) NV_IF_ELSE_TARGET(condition, yes, no)
#define NV_IF_TARGET(...) __IF_TARGET(__VA_ARGS__, (), )
namespace cooperative_groups {
struct thread_group {
  void sync() const;
  unsigned size() const, num_threads() const, thread_rank() const;
};
struct thread_block : thread_group {
  static void sync();
  static dim3 group_index(), thread_index(), group_dim(), dim_threads();
};
struct grid_group : thread_group {
  bool is_valid() const;
  unsigned block_rank() const, num_blocks() const;
  dim3 group_dim() const, block_index() const, dim_blocks() const;
};
struct coalesced_group : thread_group {
  template <class T> T shfl(T, int) const;
  template <class T> T shfl_up(T, int) const;
  template <class T> T shfl_down(T, int) const;
  template <class T> T shfl_xor(T, int) const;
  int any(int) const, all(int) const;
  unsigned ballot(int) const, match_any(...) const, match_all(...) const, meta_group_rank() const, meta_group_size() const;
};
template <unsigned Size, class Parent = void> struct thread_block_tile : coalesced_group {
  template <class Other> thread_block_tile(const thread_block_tile<Size, Other>&);
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};
template <unsigned = 1024> struct block_tile_memory {};
thread_block this_thread_block(...);
grid_group this_grid();
thread_block_tile<1> this_thread();
coalesced_group coalesced_threads(), labeled_partition(...), binary_partition(...);
template <unsigned> coalesced_group binary_partition(...);
thread_group tiled_partition(const thread_group&, unsigned);
template <unsigned Size, class Parent> thread_block_tile<Size, Parent> tiled_partition(const Parent&);
template <class Group> void sync(const Group&);
template <class Group> void wait(const Group&);
template <int, class Group> void wait_prior(const Group&);
void memcpy_async(...);
template <class Group, class T, class Operation> T reduce(const Group&, T, Operation);
template <class Group, class T, class... Operation> T inclusive_scan(const Group&, T, Operation...);
template <class Group, class T, class... Operation> T exclusive_scan(const Group&, T, Operation...);
using std::plus, std::less, std::greater;
HIPSHIFT_FUNCTOR(bit_and) HIPSHIFT_FUNCTOR(bit_or) HIPSHIFT_FUNCTOR(bit_xor)
}

namespace cuda {
namespace std { using namespace ::std; enum class byte : unsigned char {}; template <class T> T to_integer(byte); }
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };
using ::std::atomic, ::std::atomic_ref, ::std::memory_order, ::std::memory_order_relaxed, ::std::memory_order_acquire,
    ::std::memory_order_release, ::std::memory_order_acq_rel, ::std::memory_order_seq_cst;
void atomic_thread_fence(...), memcpy_async(...);
template <size_t> struct aligned_size_t { aligned_size_t(size_t); operator size_t() const; };
template <thread_scope, class...> struct barrier {
  struct arrival_token {};
  arrival_token arrive(...), arrive_and_drop();
  void wait(...) const, arrive_and_wait(), wait_parity(bool) const;
  bool try_wait(...), try_wait_for(...), try_wait_until(...), try_wait_parity(bool);
  friend void init(barrier*, ...) {}
};
enum class pipeline_role { producer, consumer };
template <thread_scope, int Stages> struct pipeline_shared_state {};
template <thread_scope> struct pipeline { void producer_acquire(), producer_commit(), consumer_wait(), consumer_release(), quit(); };
pipeline<thread_scope_thread> make_pipeline();
template <class Group, thread_scope Scope, int Stages> pipeline<Scope> make_pipeline(const Group&, pipeline_shared_state<Scope, Stages>*, ...);
template <int, class Pipeline> void pipeline_consumer_wait_prior(Pipeline&);
HIPSHIFT_FUNCTOR(maximum) HIPSHIFT_FUNCTOR(minimum)
template <class Result, class Function> Function proclaim_return_type(Function);
struct stream_ref { stream_ref(...); __unknown get() const; void wait() const, sync() const; };
}

namespace nvcuda::wmma {
struct matrix_a; struct matrix_b; struct accumulator; struct row_major; struct col_major;
namespace precision { using tf32 = float; }
enum layout_t { mem_row_major, mem_col_major };
template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  static constexpr int num_elements = 8;
  T x[num_elements];
};
void fill_fragment(...), load_matrix_sync(...), store_matrix_sync(...), mma_sync(...);
float __float_to_tf32(float);
}

// A tree's own copy of CUB or Thrust hides these.
namespace __cub {} namespace __thrust {}
namespace cub { using namespace __cub; } namespace thrust { using namespace __thrust; }
namespace __cub {
enum BlockLoadAlgorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE, BLOCK_LOAD_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED };
enum BlockStoreAlgorithm { BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE, BLOCK_STORE_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };
struct NullType {};
// The real size of a collective's storage is not known, so no rule may trust a size that depends on it.
template <class T> struct __collective {
  struct TempStorage { char unknown_size_; };
  __collective();
  __collective(TempStorage&);
  T Sum(...), Reduce(...), Broadcast(...), HeadSegmentedSum(...), TailSegmentedSum(...);
  void Load(...), Store(...), InclusiveSum(...), ExclusiveSum(...), InclusiveScan(...), ExclusiveScan(...), Scan(...), Sort(...),
      SortDescending(...), SortBlockedToStriped(...), SortDescendingBlockedToStriped(...), BlockedToStriped(...),
      StripedToBlocked(...), BlockedToWarpStriped(...), WarpStripedToBlocked(...), ScatterToBlocked(...), ScatterToStriped(...),
      FlagHeads(...), FlagTails(...), Histogram(...);
};
#define HIPSHIFT_COLLECTIVE(name, ...) template <class T, __VA_ARGS__> struct name : __collective<T> { using __collective<T>::__collective; };
HIPSHIFT_COLLECTIVE(BlockLoad, auto...) HIPSHIFT_COLLECTIVE(BlockStore, auto...) HIPSHIFT_COLLECTIVE(BlockScan, auto...)
HIPSHIFT_COLLECTIVE(BlockReduce, auto...) HIPSHIFT_COLLECTIVE(BlockExchange, auto...) HIPSHIFT_COLLECTIVE(BlockHistogram, auto...)
HIPSHIFT_COLLECTIVE(BlockDiscontinuity, auto...) HIPSHIFT_COLLECTIVE(WarpReduce, auto...) HIPSHIFT_COLLECTIVE(WarpScan, auto...)
HIPSHIFT_COLLECTIVE(WarpLoad, auto...) HIPSHIFT_COLLECTIVE(WarpStore, auto...)
HIPSHIFT_COLLECTIVE(BlockRadixSort, int, int, class = NullType, auto...) HIPSHIFT_COLLECTIVE(BlockMergeSort, int, int, class = NullType, auto...)
template <int Threads, int Bits, auto...> struct BlockRadixRankMatch : __collective<int> {
  using __collective<int>::__collective;
  static constexpr int BINS_TRACKED_PER_THREAD = ((1 << Bits) + Threads - 1) / Threads;
  void RankKeys(...);
};
template <class T, int Threads, auto...> struct BlockRakingLayout : __collective<T> {
  static constexpr int SHARED_ELEMENTS = Threads, RAKING_THREADS = Threads < 32 ? Threads : 32,
                       SEGMENT_LENGTH = (Threads + RAKING_THREADS - 1) / RAKING_THREADS, UNGUARDED = Threads % RAKING_THREADS == 0;
  static T *PlacementPtr(...), *RakingPtr(...);
};
template <class T> struct Uninitialized { alignas(T) char bytes_[sizeof(T)]; T& Alias(); };
template <class K, class V> struct KeyValuePair { K key; V value; KeyValuePair() = default; KeyValuePair(const K&, const V&); };
template <class T> struct DoubleBuffer { T* d_buffers[2]; int selector; DoubleBuffer(...); T *Current(), *Alternate(); };
template <class T> struct Traits {
  using UnsignedBits = std::conditional_t<sizeof(T) == 8, unsigned long long, std::conditional_t<sizeof(T) == 4, unsigned, std::conditional_t<sizeof(T) == 2, unsigned short, unsigned char>>>;
  static UnsignedBits TwiddleIn(UnsignedBits), TwiddleOut(UnsignedBits);
  static T Max(), Lowest();
};
template <int N> struct Int2Type { static constexpr int VALUE = N; };
template <int N> struct Log2 { static constexpr int VALUE = N <= 1 ? 0 : 32 - __builtin_clz(N - 1); };
template <int N> struct PowerOfTwo { static constexpr bool VALUE = (N & (N - 1)) == 0; };
struct Sum : std::plus<> {}; struct Max : std::plus<> {}; struct Min : std::plus<> {}; struct ArgMax : std::plus<> {}; struct ArgMin : std::plus<> {};
unsigned LaneId(), WarpId(), LaneMaskLt(), LaneMaskLe(), LaneMaskGt(), LaneMaskGe(), RowMajorTid(int, int, int);
template <int> unsigned WarpMask(unsigned);
template <int, class T> T ShuffleIndex(T, ...);
template <int, class T> T ShuffleUp(T, ...);
template <int, class T> T ShuffleDown(T, ...);
void CTA_SYNC(), WARP_SYNC(unsigned);
}
#define CUB_PTX_WARP_THREADS 32
#define CUB_WARP_THREADS(arch) 32
#define CUB_PTX_ARCH __CUDA_ARCH__
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))

namespace __thrust {
using std::pair, std::make_pair, std::tuple, std::make_tuple, std::tie, std::get, std::complex, std::swap, std::min, std::max,
    std::plus, std::minus, std::multiplies, std::less, std::greater, std::abs, std::norm, std::conj, std::exp, cuda::maximum, cuda::minimum;
template <class T> using device_vector = std::vector<T>;
template <class T> using host_vector = std::vector<T>;
using std::default_random_engine, std::minstd_rand, std::uniform_int_distribution, std::uniform_real_distribution, std::normal_distribution;
template <class T> using device_ptr = T*;
template <class T> T* raw_pointer_cast(T*);
template <class T> T* device_pointer_cast(T*);
template <class...> struct unary_function {};
template <class...> struct binary_function {};
extern const __unknown seq, device, host;
__unknown transform(...), transform_if(...), transform_reduce(...), for_each(...), for_each_n(...), copy(...), copy_n(...),
    copy_if(...), count_if(...), remove_if(...), reduce(...), sort(...), tabulate(...), generate(...), fill(...),
    transform_inclusive_scan(...), transform_exclusive_scan(...), inclusive_scan(...), exclusive_scan(...),
    inclusive_scan_by_key(...), exclusive_scan_by_key(...), reduce_by_key(...), inner_product(...), sort_by_key(...),
    stable_sort(...), stable_sort_by_key(...), unique(...), unique_by_key(...), partition(...), stable_partition(...),
    find_if(...), any_of(...), all_of(...), none_of(...), min_element(...), max_element(...), generate_n(...),
    replace_if(...), remove_copy_if(...), adjacent_difference(...), merge(...), make_counting_iterator(...),
    make_constant_iterator(...), make_transform_iterator(...), make_transform_output_iterator(...), make_zip_iterator(...),
    make_permutation_iterator(...), make_discard_iterator(...), make_reverse_iterator(...);
#define HIPSHIFT_ITERATOR(name) template <class...> struct name : __unknown { using __unknown::__unknown; };
HIPSHIFT_ITERATOR(counting_iterator) HIPSHIFT_ITERATOR(constant_iterator) HIPSHIFT_ITERATOR(transform_iterator)
HIPSHIFT_ITERATOR(zip_iterator) HIPSHIFT_ITERATOR(permutation_iterator) HIPSHIFT_ITERATOR(discard_iterator)
template <class Policy, class T> T lower_bound(const Policy&, T, T, ...);
template <class Policy, class T> T upper_bound(const Policy&, T, T, ...);
}

// The structures of <hipshift/runtime/field_order.h>, and those that hold one.
namespace __unless_declared {
#define HIPSHIFT_REORDERED struct __attribute__((annotate("reordered")))
HIPSHIFT_REORDERED cudaMemsetParams { __unknown dst, pitch, value, elementSize, width, height; };
HIPSHIFT_REORDERED cudaKernelNodeParams { __unknown func; dim3 gridDim, blockDim; __unknown sharedMemBytes, kernelParams, extra; };
HIPSHIFT_REORDERED cudaAccessPolicyWindow { __unknown base_ptr, num_bytes, hitRatio, hitProp, missProp; };
HIPSHIFT_REORDERED cudaGraphEdgeData { __unknown from_port, to_port, type, reserved; };
HIPSHIFT_REORDERED cudaGraphInstantiateParams { __unknown flags, uploadStream, errNode_out, result_out; };
using cudaMemsetParamsV2 = cudaMemsetParams; using cudaKernelNodeParamsV2 = cudaKernelNodeParams;
using CUaccessPolicyWindow = cudaAccessPolicyWindow; using CUgraphEdgeData = cudaGraphEdgeData;
using CUDA_GRAPH_INSTANTIATE_PARAMS = cudaGraphInstantiateParams;
union cudaLaunchAttributeValue { char pad[64]; cudaAccessPolicyWindow accessPolicyWindow; };
using cudaStreamAttrValue = cudaLaunchAttributeValue; using cudaKernelNodeAttrValue = cudaLaunchAttributeValue;
using CUlaunchAttributeValue = cudaLaunchAttributeValue; using CUstreamAttrValue = cudaLaunchAttributeValue;
using CUkernelNodeAttrValue = cudaLaunchAttributeValue;
struct cudaLaunchAttribute { __unknown id; char pad[4]; cudaLaunchAttributeValue val; };
struct CUlaunchAttribute { __unknown id; char pad[4]; cudaLaunchAttributeValue value; };
struct cudaGraphNodeParams { __unknown type; int reserved0[3]; union { long long reserved1[29]; cudaKernelNodeParams kernel; cudaMemsetParams memset; }; };
using hipDeviceAttribute_t = __unknown;
}

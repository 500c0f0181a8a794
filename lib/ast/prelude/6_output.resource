// What hipshift's own output uses, so that a translated file parses as its source did.
#define HIPSHIFT_CUDA_ARCH __CUDA_ARCH__
#define HIPSHIFT_CUDA_VERSION CUDART_VERSION
#define HIPSHIFT_CUDACC_VER_MAJOR __CUDACC_VER_MAJOR__
#define HIPSHIFT_CUDACC_VER_MINOR __CUDACC_VER_MINOR__
#define HIPSHIFT_FIRST _NV_FIRST_ARG
#define HIPSHIFT_CCCL_VERSION CCCL_VERSION
#define HIPSHIFT_CCCL_MAJOR_VERSION CCCL_MAJOR_VERSION
#define HIPSHIFT_CCCL_MINOR_VERSION CCCL_MINOR_VERSION
#define HIPSHIFT_CUDA_ARCH_LIST __CUDA_ARCH__
#define HIPSHIFT_CUDACC_FEATURE 1
#define HIPSHIFT_NVCC 1
#define HIPSHIFT_WAVES_PER_UNIT(threads, blocks) blocks
#define HIPSHIFT_PREFER __attribute__((annotate("prefer")))
#define HIPSHIFT_PTX(...) __VA_ARGS__
#define HIPSHIFT_RIGHT_TO_LEFT(...) __VA_ARGS__
#define HIPSHIFT_RIGHT_FIRST(left, operation, right) left operation right
#define HIPSHIFT_LEFT_LAST(left, operation, right) left operation right
#define HIPSHIFT_PLACE_FIRST(place, ...) place = __VA_ARGS__
#define HIPSHIFT_AS_IS(...) __VA_ARGS__
#define HIPSHIFT_NOW(...) (__VA_ARGS__)
#define HIPSHIFT_VALUE operator*
#define HIPSHIFT_ANYWHERE __host__ __device__
#define HIPSHIFT_INLINE_ON_HOST inline
#define HIPSHIFT_INLINE_ON_DEVICE inline
#define HIPSHIFT_AT operator[]
#define HIPSHIFT_OWN_WAVES ::hipshift::__ownWaves()
#define HIPSHIFT_NEEDS_64_LANES ::hipshift::__needs64Lanes()
#define HIPSHIFT_OWN_WAVES_BOUND(...) __VA_ARGS__
#define HIPSHIFT_LANE_BY_LANE if (::hipshift::__takesTurn())
#define HIPSHIFT_IF_MEETING(...) if (::hipshift::Meeting hipshiftMeeting; ::hipshift::__meets(__VA_ARGS__))
#define HIPSHIFT_IN_LANE_ORDER(...) (::hipshift::__inLaneOrder(), __VA_ARGS__)
#define HIPSHIFT_CUDA_NUMBER(Type, ...) ::hipshift::__cudaNumber(__VA_ARGS__)
#define HIPSHIFT_OPTIONAL_REFERENCES asm volatile("")
#define HIPSHIFT_RAW_BITS .x
#define HIPSHIFT_WHOLE_WAVES
#define HIPSHIFT_TUNED
#define HIPSHIFT_HOLD(sums)
#define HIPSHIFT_RELEASE(sums)
#define HIPSHIFT_HOLD_SPARSE(sums)
#define HIPSHIFT_RELEASE_SPARSE(sums)
#define HIPSHIFT_IN_UNIT(mark, use)
#define HIPSHIFT_BLOCK_IN_UNIT(mark, ...) __VA_ARGS__
#define HIPSHIFT_CHAINS_PRODUCTS
#define HIPSHIFT_TWIN_THREADS(threads)
#define HIPSHIFT_RECEIVED(...) __VA_ARGS__
#define HIPSHIFT_32_LANES
#define HIPSHIFT_32_LANE_CALLS
#define HIPSHIFT_FOLDED_GRID
#define HIPSHIFT_SPILLABLE(...)
#define HIPSHIFT_END_SPILLABLE(...)
#define HIPSHIFT_SHARED_FITS ::hipshift::__sharedFits()
#define HIPSHIFT_HOST_USES(name)
#define HIPSHIFT_NO_SUCH_KERNEL(...)
namespace hipcub = cub;
namespace hipshift {
using namespace cub;
namespace std = ::cuda::std;
namespace groups = ::cooperative_groups;
template <class T> struct __clamped {
  T value;
  constexpr operator T() const { return value; }
  template <class N> constexpr T operator<<(N count) const { return unsigned(count) < 8 * sizeof(T) ? value << unsigned(count) : 0; }
  template <class N> constexpr T operator>>(N count) const { return unsigned(count) < 8 * sizeof(T) ? value >> unsigned(count) : 0; }
};
template <class T> constexpr auto clampedShift(T value) { if constexpr (__is_integral(T) || __is_enum(T)) return __clamped<decltype(+value)>{value}; else return value; }
template <class T> constexpr auto rotatingShift(T value) { return clampedShift(value); }
template <class T> constexpr T&& clampedInPlace(T&& place) { return static_cast<T&&>(place); }
template <class T> constexpr T fastDividend(T value) { return value; }
template <class T> constexpr T&& fastInPlace(T&& place) { return static_cast<T&&>(place); }
template <class T> constexpr T&& saturating(T&& place) { return static_cast<T&&>(place); }
template <class T> constexpr auto __cudaNumber(const T& value) { if constexpr (__is_enum(T)) return int(value); else return value; }
template <class T> T actualAddress(T address) { return address; }
template <class T> constexpr T&& truth(T&& place) { return static_cast<T&&>(place); }
template <class T> constexpr T&& lowestLaneWins(T&& place) { return static_cast<T&&>(place); }
template <class T> constexpr T sameInWarp(T value) { return value; }
template <class T> constexpr T sameInWave(T value) { return value; }
template <class To, class T> constexpr auto saturated(T value) { if constexpr (__is_integral(__decay(To)) && __is_floating_point(T)) return (::std::decay_t<To>)value; else return value; }
template <class T> struct Uninitialized { alignas(T) char bytes_[sizeof(T)]; T& get(); };
struct Room { Room& lent(); template <class T> T& keep(T&); };
template <class T> T noValue();
__unknown (*unavailable())(...);
template <class T> auto addressBits(T value) { if constexpr (__is_pointer(T)) return size_t(); else return value; }
template <class T> T inHipOrder(__unknown);
uint3 Coordinates(uint3);
dim3 ownWaves(dim3);
int threadsInOwnWaves(int);
bool __ownWaves(), __needs64Lanes(), __takesTurn(), __inLaneOrder(), __meets(...), inStep(...);
struct Meeting { bool isAhead(), shfl(...), shfl_up(...), shfl_down(...), shfl_xor(...); };
namespace ptx { void barSync(...), barArrive(...), barArriveAndWait(...); }
dim3 foldedGrid(dim3);
template <class T> T& spillable(T&);
void __sharedFits();
}
int hipshiftPrintf(...);
size_t hipshiftMostSharedBytes(size_t);
template <class T> T hipshiftShareOfMostShared(T);
namespace c10::hip { using namespace cuda; }
namespace at::hip { using namespace cuda; }

// What hipshift's own output uses, so that a translated file parses as its source did.
#define HIPSHIFT_CUDA_ARCH __CUDA_ARCH__
#define HIPSHIFT_CUDA_VERSION CUDART_VERSION
#define HIPSHIFT_CUDACC_VER_MAJOR __CUDACC_VER_MAJOR__
#define HIPSHIFT_CUDACC_VER_MINOR __CUDACC_VER_MINOR__
#define HIPSHIFT_CUDACC_FEATURE 1
#define HIPSHIFT_WAVES_PER_UNIT(threads, blocks) blocks
#define HIPSHIFT_PREFER __attribute__((annotate("prefer")))
#define HIPSHIFT_PTX(...) __VA_ARGS__
#define HIPSHIFT_VALUE operator*
#define HIPSHIFT_ANYWHERE __host__ __device__
#define HIPSHIFT_INLINE_ON_HOST inline
#define HIPSHIFT_INLINE_ON_DEVICE inline
#define HIPSHIFT_AT operator[]
namespace hipcub = cub;
namespace hipshift {
using namespace cub;
namespace std = ::cuda::std;
template <class T> struct __clamped { constexpr T operator<<(unsigned) const { return 0; } constexpr T operator>>(unsigned) const { return 0; } };
template <class T> constexpr __clamped<T> clampedShift(T) { return {}; }
template <class T> struct Uninitialized { alignas(T) char bytes_[sizeof(T)]; T& get(); };
template <class T> T noValue();
template <class T> auto addressBits(T value) { if constexpr (__is_pointer(T)) return size_t(); else return value; }
uint3 Coordinates(uint3);
}
namespace c10::hip { using namespace cuda; }
namespace at::hip { using namespace cuda; }

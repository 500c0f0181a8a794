// PyTorch's scalar types, accessors and dispatch macros, and enough of a tensor for a launcher to reach its kernel.
namespace c10 {
using std::optional, std::nullopt, std::complex;
#define HIPSHIFT_SCALAR(name, Cuda) \
  struct name { unsigned short x; name() = default; name(float); name(const Cuda&); operator float() const; operator Cuda() const; \
                name &operator+=(float), &operator-=(float), &operator*=(float), &operator/=(float); };
HIPSHIFT_SCALAR(Half, __half) HIPSHIFT_SCALAR(BFloat16, __nv_bfloat16)
struct Float8_e4m3fn { uint8_t x; Float8_e4m3fn() = default; Float8_e4m3fn(float); operator float() const; };
struct Float8_e5m2 { uint8_t x; Float8_e5m2() = default; Float8_e5m2(float); operator float() const; };
enum class ScalarType { Byte, Char, Short, Int, Long, Half, Float, Double, ComplexFloat, ComplexDouble, Bool, BFloat16, Float8_e5m2, Float8_e4m3fn };
constexpr ScalarType kByte{0}, kUInt8{0}, kChar{1}, kInt8{1}, kShort{2}, kInt16{2}, kInt{3}, kInt32{3}, kLong{4}, kInt64{4}, kHalf{5},
    kFloat16{5}, kFloat{6}, kFloat32{6}, kDouble{7}, kFloat64{7}, kBool{10}, kBFloat16{11};
extern const __unknown kCUDA, kCPU, kStrided;
template <class T> using ArrayRef = std::vector<T>;
using IntArrayRef = ArrayRef<int64_t>;
using Device = __unknown; using DeviceGuard = __unknown; using OptionalDeviceGuard = __unknown; using Scalar = __unknown;
struct TensorOptions : __unknown { TensorOptions dtype(...) const, device(...) const, requires_grad(...) const; };
namespace cuda {
struct CUDAStream { operator cudaStream_t() const; cudaStream_t stream() const; };
CUDAStream getCurrentCUDAStream(...), getDefaultCUDAStream(...);
using CUDAGuard = __unknown; using OptionalCUDAGuard = __unknown;
int current_device(), warp_size(), getLaneId();
unsigned getLaneMaskLt(), getLaneMaskLe(), getLaneMaskGt(), getLaneMaskGe();
template <class T> struct Bitfield { static T getBitfield(T, int, int), setBitfield(T, T, int, int); };
__unless_declared::cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(...);
}
}

namespace at {
using namespace c10;
namespace cuda { using namespace c10::cuda; }
template <class T> struct DefaultPtrTraits {};
template <class T> struct RestrictPtrTraits {};
template <class T, size_t N, template <class> class Traits = DefaultPtrTraits, class Index = int64_t> struct TensorAccessor {
  std::conditional_t<N == 1, T&, TensorAccessor<T, N - (N > 1), Traits, Index>> operator[](Index) const;
  Index size(Index) const, stride(Index) const;
  T* data() const;
};
#define HIPSHIFT_ACCESSOR template <class T, size_t N, template <class> class Traits = DefaultPtrTraits
HIPSHIFT_ACCESSOR, class Index = int64_t> using GenericPackedTensorAccessor = TensorAccessor<T, N, Traits, Index>;
HIPSHIFT_ACCESSOR, class Index = int64_t> using PackedTensorAccessor = TensorAccessor<T, N, Traits, Index>;
HIPSHIFT_ACCESSOR> using PackedTensorAccessor32 = TensorAccessor<T, N, Traits, int32_t>;
HIPSHIFT_ACCESSOR> using PackedTensorAccessor64 = TensorAccessor<T, N, Traits, int64_t>;
struct Tensor {
  template <class T = void> T* data_ptr() const;
  template <class T = void> T* mutable_data_ptr() const;
  template <class T = void> const T* const_data_ptr() const;
  template <class T> T* data() const;
  template <class T = __unknown> T item() const;
  template <class T, size_t N> TensorAccessor<T, N> accessor() const;
  HIPSHIFT_ACCESSOR, class Index = int64_t> TensorAccessor<T, N, Traits, Index> packed_accessor() const;
  HIPSHIFT_ACCESSOR> TensorAccessor<T, N, Traits, int32_t> packed_accessor32() const;
  HIPSHIFT_ACCESSOR> TensorAccessor<T, N, Traits, int64_t> packed_accessor64() const;
  int64_t size(int64_t) const, stride(int64_t) const, numel() const, dim() const, element_size() const, get_device() const;
  bool defined() const, is_cuda() const, is_contiguous(...) const;
  IntArrayRef sizes() const, strides() const;
  ScalarType scalar_type() const, dtype() const, type() const;
  TensorOptions options() const;
  __unknown device() const;
  Tensor contiguous(...) const, clone() const, to(...) const, cpu() const, view(IntArrayRef) const, reshape(IntArrayRef) const,
      transpose(...) const, unsqueeze(...) const, squeeze(...) const, zero_() const, fill_(...) const, operator[](__unknown) const;
};
Tensor empty(IntArrayRef, ...), zeros(IntArrayRef, ...), ones(IntArrayRef, ...), full(IntArrayRef, ...), empty_like(...), zeros_like(...);
__unknown device_of(...);
template <class T> using opmath_type = std::conditional_t<__is_same(T, Half) || __is_same(T, BFloat16), float, T>;
template <class T, bool> using acc_type = std::conditional_t<__is_integral(T), int64_t, opmath_type<T>>;
namespace cuda::detail {
template <class T, class Index> struct TensorInfo { T* data; Index sizes[25], strides[25]; int dims; };
template <class T, class Index> TensorInfo<T, Index> getTensorInfo(const Tensor&);
template <class T, class Index, int> struct IndexToOffset { static Index get(Index, const TensorInfo<T, Index>&); };
}
}
namespace torch { using namespace at; using Dtype = ScalarType; }

namespace __unless_declared {
HIPSHIFT_ACCESS(gpuAtomicAdd) HIPSHIFT_ACCESS(gpuAtomicAddNoReturn) HIPSHIFT_ACCESS(gpuAtomicMax) HIPSHIFT_ACCESS(gpuAtomicMin)
HIPSHIFT_ACCESS(gpuAtomicMul)
template <class T> T WARP_SHFL(T, ...);
template <class T> T WARP_SHFL_UP(T, ...);
template <class T> T WARP_SHFL_DOWN(T, ...);
template <class T> T WARP_SHFL_XOR(T, ...);
unsigned WARP_BALLOT(int, ...), ACTIVE_MASK();
void WARP_SYNC(...);
void TORCH_CHECK(...), TORCH_INTERNAL_ASSERT(...), AT_ASSERT(...), AT_ASSERTM(...), AT_ERROR(...), AT_CUDA_CHECK(...),
    C10_CUDA_CHECK(...), C10_CUDA_KERNEL_LAUNCH_CHECK();
}
#define C10_HOST __host__
#define C10_DEVICE __device__
#define C10_HOST_DEVICE __host__ __device__
#define C10_ALWAYS_INLINE inline
#define C10_RESTRICT __restrict__
#define C10_LIKELY(condition) (condition)
#define C10_UNLIKELY(condition) (condition)
#define C10_LAUNCH_BOUNDS_1 __launch_bounds__
#define C10_LAUNCH_BOUNDS_2 __launch_bounds__
#define CUDA_KERNEL_ASSERT assert
#define CUDA_KERNEL_LOOP_TYPE(i, n, Index) for (Index i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)
#define TORCH_API
#define PYBIND11_MODULE(name, module) static void __bind(__unknown module)

// A dispatch instantiates its body for the widest of its types, which needs the most shared memory.
#define HIPSHIFT_DISPATCH(alias, T, ...) [&] { using alias = T; return __VA_ARGS__(); }()
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...) HIPSHIFT_DISPATCH(scalar_t, double, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...) HIPSHIFT_DISPATCH(scalar_t, int64_t, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...) HIPSHIFT_DISPATCH(scalar_t, at::Half, __VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(type, name, ...) HIPSHIFT_DISPATCH(index_t, int64_t, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_ALL_TYPES AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_FLOATING_TYPES_AND(a, ...) AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, ...) AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(a, b, c, ...) AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND AT_DISPATCH_FLOATING_TYPES_AND
#define AT_DISPATCH_ALL_TYPES_AND2 AT_DISPATCH_FLOATING_TYPES_AND2
#define AT_DISPATCH_ALL_TYPES_AND3 AT_DISPATCH_FLOATING_TYPES_AND3
#define AT_DISPATCH_SWITCH(type, name, ...) [&] { __VA_ARGS__ }()
#define AT_DISPATCH_CASE(type, ...) HIPSHIFT_DISPATCH(scalar_t, __scalar_of<type>, __VA_ARGS__);
template <c10::ScalarType Type>
using __scalar_of = __type_pack_element<int(Type), uint8_t, int8_t, short, int, int64_t, c10::Half, float, double, std::complex<float>,
                                        std::complex<double>, bool, c10::BFloat16, c10::Float8_e5m2, c10::Float8_e4m3fn>;

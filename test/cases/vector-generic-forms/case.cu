// Lone initialisers in templates, instantiated with vectors and with every other kind of type.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <atomic>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

template <class T> __host__ __device__ constexpr T one() { return T{1}; }
static_assert(one<int>() == 1 && one<char>() == 1 && one<double>() == 1, "");

template <class T, class... Values> __host__ __device__ T fromPack(Values... values) { return T{values...}; }
template <class T, class... Values> T forwarded(Values&&... values) { return T{std::forward<Values>(values)...}; }
template <class T, int... kValues> __device__ T fromConstants() { T made{kValues...}; return made; }

template <class T> struct Owner { Owner(T value) : value{std::move(value)} {} T value; };
template <class T> struct Holder { __device__ Holder(T value) : value{value} {} T value; };
template <class T> struct Row { __device__ Row(T first) : cells{first} {} T cells[2]; };
template <class T> struct Range { __device__ Range(float x) : low{x}, high{2}, next{nullptr} {} T low, high; T* next; };
template <class Base> struct Derived : Base { __device__ Derived(int id) : Base{id}, copy{id} {} int copy; };
struct Named { __device__ Named(int id) : id(id) {} int id; };
enum class Side { Left, Right };

template <class T> size_t listSize() { T list{3}; std::vector<std::decay_t<T>> nested{3}; return list.size() + 10 * nested.size(); }
template <class T> T text() { T value{"abc"}; return value; }
template <class T> T null() { T value{nullptr}; return value; }
template <class T> int called() { T function{[] { return 4; }}; return function(); }
template <class T> int loaded() { T counter{7}; return counter.load(); }
template <class T> T right() { T side{T::Right}; return side; }
template <class T> int onHeap() { std::unique_ptr<T> pair(new T{5}); return pair->x + 10 * pair->y; }
template <class T> auto takesOne(int) -> decltype(T{1}, 1) { return 1; }
template <class T> int takesOne(long) { return 0; }

template <class T> __device__ int qualified() { static constexpr T a{2}; const T b{3}; volatile T c{4}; return a + b + c; }
template <class T> __device__ float converted(float x) { T a{x}, b{0.f}; T c = {0}; return float(a) + float(b) + float(c); }
template <class T> __device__ float copied(T a) { T b{a}; T c = {b}; return c.x + 10 * c.y; }
template <class T> __device__ float inArray(float x) { T a[2]{x}; return a[0].x + 10 * a[0].y + 100 * a[1].x; }
template <class T> __device__ int invoked(T function) { T copy{function}; return copy(); }

__global__ void run(float x) {
  int number = 1;
  Holder<int&>(number).value = 9;
  const Row<float> numbers(x);
  const Row<float2> pairs(float2{1, 2});
  const Range<float2> range(x);
  printf("members: %d %g %g %g %g\n", number, numbers.cells[0], numbers.cells[1], pairs.cells[0].y, pairs.cells[1].x);
  printf("members: %g %g %g %d\n", range.low.y, range.high.x, range.high.y, Derived<Named>(4).id);
  printf("scalars: %d %g %g\n", qualified<int>(), converted<__half>(x), converted<__nv_bfloat16>(x));
  printf("vectors: %g %g %d\n", copied(float2{1, 2}), inArray<float2>(x), one<int2>().y);
  printf("packs: %g %g %g %g\n", fromPack<float2>().x, fromPack<float2>(x).y, fromPack<float2>(x, 2 * x).y, fromPack<float>(x));
  printf("packs: %d %d\n", fromConstants<short2, 3>().y, fromConstants<short2, 3, 4>().y);
  printf("closure: %d\n", invoked([=] { return number; }));
}

int main() {
  printf("classes: %d %zu %s %d %d\n", *Owner<std::unique_ptr<int>>(std::make_unique<int>(3)).value,
         listSize<std::vector<int>>(), text<std::string>().c_str(), called<std::function<int()>>(), loaded<std::atomic<int>>());
  printf("pointers: %s %d\n", text<const char*>(), null<int*>() == null<std::shared_ptr<int>>().get());
  printf("others: %d %d %d\n", int(right<Side>()), takesOne<int>(0), takesOne<std::pair<int, int>>(0));
  printf("vectors: %d %g %zu\n", onHeap<int2>(), forwarded<float4>(1.f).w, forwarded<std::vector<int>>(1, 2, 3).size());
  fflush(stdout);
  run<<<1, 1>>>(1.5f);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// The part of the C++ library that kernels and their launchers use.
#define HIPSHIFT_WIDTHS(kind, w16, w32) \
  using int_##kind##8_t = int8_t; using int_##kind##16_t = int##w16##_t; using int_##kind##32_t = int##w32##_t; using int_##kind##64_t = int64_t; \
  using uint_##kind##8_t = uint8_t; using uint_##kind##16_t = uint##w16##_t; using uint_##kind##32_t = uint##w32##_t; using uint_##kind##64_t = uint64_t;
HIPSHIFT_WIDTHS(least, 16, 32) HIPSHIFT_WIDTHS(fast, 64, 64) using uintmax_t = unsigned long;
namespace std {
HIPSHIFT_WIDTHS(least, 16, 32) HIPSHIFT_WIDTHS(fast, 64, 64) using ::uintmax_t;
using ::size_t, ::ptrdiff_t, ::intptr_t, ::uintptr_t, ::intmax_t, ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t,
    ::uint16_t, ::uint32_t, ::uint64_t, ::printf, ::malloc, ::free, ::memcpy, ::memset, ::abs, ::fabs, ::sqrt, ::cbrt, ::exp,
    ::exp2, ::expm1, ::log, ::log2, ::log10, ::log1p, ::pow, ::sin, ::cos, ::tan, ::asin, ::acos, ::atan, ::atan2, ::sinh,
    ::cosh, ::tanh, ::asinh, ::acosh, ::atanh, ::erf, ::erfc, ::lgamma, ::tgamma, ::floor, ::ceil, ::round, ::trunc, ::rint,
    ::nearbyint, ::lround, ::llround, ::lrint, ::fmin, ::fmax, ::fmod, ::fma, ::hypot, ::copysign, ::remainder, ::nextafter,
    ::ldexp, ::frexp, ::modf, ::isnan, ::isinf, ::isfinite, ::signbit, ::sqrtf, ::fabsf, ::expf, ::logf, ::powf,
    __unless_declared::exit, __unless_declared::abort, __unless_declared::fprintf, __unless_declared::rand,
    __unless_declared::atoi, __unless_declared::atof, __unless_declared::strtok, __unless_declared::strtod, __unless_declared::strtof,
    __unless_declared::strtol;
using nullptr_t = decltype(nullptr);
enum class byte : unsigned char {};

template <class T, T V> struct integral_constant {
  static constexpr T value = V;
  using value_type = T; using type = integral_constant;
  constexpr operator T() const { return V; }
  constexpr T operator()() const { return V; }
};
template <bool V> using bool_constant = integral_constant<bool, V>;
using true_type = bool_constant<true>; using false_type = bool_constant<false>;
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <bool, class T, class> struct conditional { using type = T; };
template <class T, class F> struct conditional<false, T, F> { using type = F; };
template <bool B, class T, class F> using conditional_t = typename conditional<B, T, F>::type;
template <class...> using void_t = void;
template <class T> T&& declval();
#define HIPSHIFT_TEST(name, ...) \
  template <class... T> struct name : bool_constant<__VA_ARGS__> {}; template <class... T> constexpr bool name##_v = __VA_ARGS__;
#define HIPSHIFT_TEST1(name) HIPSHIFT_TEST(name, (__##name(T) && ...))
#define HIPSHIFT_TEST2(name) \
  template <class A, class B> struct name : bool_constant<__##name(A, B)> {}; template <class A, class B> constexpr bool name##_v = __##name(A, B);
HIPSHIFT_TEST1(is_integral) HIPSHIFT_TEST1(is_floating_point) HIPSHIFT_TEST1(is_arithmetic) HIPSHIFT_TEST1(is_signed)
HIPSHIFT_TEST1(is_unsigned) HIPSHIFT_TEST1(is_pointer) HIPSHIFT_TEST1(is_reference) HIPSHIFT_TEST1(is_lvalue_reference)
HIPSHIFT_TEST1(is_rvalue_reference) HIPSHIFT_TEST1(is_const) HIPSHIFT_TEST1(is_void) HIPSHIFT_TEST1(is_enum)
HIPSHIFT_TEST1(is_class) HIPSHIFT_TEST1(is_empty) HIPSHIFT_TEST1(is_array) HIPSHIFT_TEST1(is_scalar) HIPSHIFT_TEST1(is_trivial)
HIPSHIFT_TEST1(is_fundamental) HIPSHIFT_TEST1(is_function) HIPSHIFT_TEST1(is_volatile) HIPSHIFT_TEST1(is_union)
HIPSHIFT_TEST1(is_trivially_destructible) HIPSHIFT_TEST1(is_destructible) HIPSHIFT_TEST1(is_aggregate) HIPSHIFT_TEST1(is_pod)
HIPSHIFT_TEST1(is_trivially_copyable) HIPSHIFT_TEST1(is_standard_layout) HIPSHIFT_TEST2(is_same) HIPSHIFT_TEST2(is_base_of)
HIPSHIFT_TEST2(is_convertible) HIPSHIFT_TEST2(is_assignable) HIPSHIFT_TEST(is_constructible, __is_constructible(T...))
HIPSHIFT_TEST(is_default_constructible, __is_constructible(T...)) HIPSHIFT_TEST(conjunction, (T::value && ...))
HIPSHIFT_TEST(disjunction, (T::value || ...)) HIPSHIFT_TEST(negation, !(T::value && ...))
#define HIPSHIFT_TRANSFORM(name, ...) template <class T> struct name { using type = __VA_ARGS__; }; template <class T> using name##_t = typename name<T>::type;
#define HIPSHIFT_BUILT_IN(name) HIPSHIFT_TRANSFORM(name, __##name(T))
HIPSHIFT_BUILT_IN(remove_cv) HIPSHIFT_BUILT_IN(remove_const) HIPSHIFT_BUILT_IN(remove_volatile) HIPSHIFT_BUILT_IN(remove_cvref)
HIPSHIFT_BUILT_IN(remove_pointer) HIPSHIFT_BUILT_IN(remove_extent) HIPSHIFT_BUILT_IN(decay) HIPSHIFT_BUILT_IN(make_signed)
HIPSHIFT_BUILT_IN(add_lvalue_reference) HIPSHIFT_BUILT_IN(add_rvalue_reference) HIPSHIFT_BUILT_IN(remove_all_extents)
HIPSHIFT_BUILT_IN(make_unsigned) HIPSHIFT_BUILT_IN(underlying_type) HIPSHIFT_BUILT_IN(add_pointer)
HIPSHIFT_TRANSFORM(remove_reference, __remove_reference_t(T)) HIPSHIFT_TRANSFORM(add_const, const T) HIPSHIFT_TRANSFORM(type_identity, T)
template <class A, class B = A, class...> struct common_type { using type = __decay(decltype(true ? declval<A>() : declval<B>())); };
template <class... T> using common_type_t = typename common_type<T...>::type;
template <class F, class... A> using invoke_result_t = decltype(declval<F>()(declval<A>()...));
template <class F, class... A> struct invoke_result { using type = invoke_result_t<F, A...>; };
template <class F, class... A> constexpr bool __invocable = requires { declval<F>()(declval<A>()...); };
template <class R, class... A> constexpr bool __invocable_r = __invocable<A...>;
HIPSHIFT_TEST(is_invocable, __invocable<T...>) HIPSHIFT_TEST(is_invocable_r, __invocable_r<T...>)
HIPSHIFT_TEST1(is_abstract) HIPSHIFT_TEST1(is_compound) HIPSHIFT_TEST1(is_final) HIPSHIFT_TEST1(is_member_pointer)
HIPSHIFT_TEST1(is_object) HIPSHIFT_TEST1(is_polymorphic) HIPSHIFT_TEST1(has_unique_object_representations)
HIPSHIFT_TEST(is_null_pointer, (__is_same(__remove_cv(T), nullptr_t) && ...))
HIPSHIFT_TEST(is_copy_constructible, (__is_constructible(T, __add_lvalue_reference(const T)) && ...))
HIPSHIFT_TEST(is_move_constructible, (__is_constructible(T, __add_rvalue_reference(T)) && ...))
HIPSHIFT_TEST(is_copy_assignable, (__is_assignable(__add_lvalue_reference(T), __add_lvalue_reference(const T)) && ...))
HIPSHIFT_TEST(is_move_assignable, (__is_assignable(__add_lvalue_reference(T), __add_rvalue_reference(T)) && ...))
HIPSHIFT_TEST(is_nothrow_constructible, __is_nothrow_constructible(T...))
HIPSHIFT_TEST(is_nothrow_move_constructible, (__is_nothrow_constructible(T, __add_rvalue_reference(T)) && ...))
HIPSHIFT_TEST(is_trivially_constructible, __is_trivially_constructible(T...))
HIPSHIFT_TEST(is_trivially_default_constructible, __is_trivially_constructible(T...))
HIPSHIFT_TEST(is_trivially_copy_constructible, (__is_trivially_constructible(T, __add_lvalue_reference(const T)) && ...))
HIPSHIFT_TRANSFORM(add_volatile, volatile T) HIPSHIFT_TRANSFORM(add_cv, const volatile T)
template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T> constexpr size_t alignment_of_v = alignof(T);
template <class T> struct rank : integral_constant<size_t, __array_rank(T)> {};
template <class T> constexpr size_t rank_v = __array_rank(T);
template <class T, unsigned N = 0> struct extent : integral_constant<size_t, __array_extent(T, N)> {};
template <class T, unsigned N = 0> constexpr size_t extent_v = __array_extent(T, N);
template <size_t N, size_t A = 16> struct aligned_storage { struct type { alignas(A) unsigned char bytes_[N]; }; };
template <size_t N, size_t A = 16> using aligned_storage_t = typename aligned_storage<N, A>::type;
struct input_iterator_tag {}; struct output_iterator_tag {}; struct forward_iterator_tag {};
struct bidirectional_iterator_tag {}; struct random_access_iterator_tag {};
template <class T> struct iterator_traits {
  using reference = decltype(*declval<T>()); using value_type = __remove_cvref(reference); using difference_type = ptrdiff_t;
  using pointer = value_type*; using iterator_category = random_access_iterator_tag;
};
template <class T> constexpr ptrdiff_t distance(T first, T last) { return last - first; }
template <class T> constexpr T next(T at, ptrdiff_t steps = 1) { return at + steps; }
template <class T> constexpr T prev(T at, ptrdiff_t steps = 1) { return at - steps; }
template <class T> constexpr T* addressof(T& value) { return &value; }
template <class T> constexpr const T& as_const(T& value) { return value; }
template <class T> constexpr T to_integer(byte value) { return T(value); }
template <class T> constexpr int popcount(T bits) { return bits ? 1 + std::popcount(T(bits & (bits - 1))) : 0; }
template <class T> constexpr int bit_width(T bits) { return bits ? 1 + std::bit_width(T(bits / 2)) : 0; }
template <class T> constexpr int countl_zero(T bits) { return 8 * sizeof(T) - std::bit_width(bits); }
template <class T> constexpr int countr_zero(T bits) { return std::bit_width(T(~bits & (bits - 1))); }
template <class T> constexpr bool has_single_bit(T bits) { return std::popcount(bits) == 1; }
template <class T> constexpr T bit_floor(T bits) { return bits ? T(1) << (std::bit_width(bits) - 1) : 0; }
template <class T> constexpr T bit_ceil(T bits) { return bits > 1 ? T(1) << std::bit_width(T(bits - 1)) : 1; }
constexpr size_t dynamic_extent = size_t(-1);
template <class T, size_t = dynamic_extent> struct span {
  T* first_; size_t size_;
  span(...);
  T &operator[](size_t) const, &front() const, &back() const, *data() const, *begin() const, *end() const;
  size_t size() const, size_bytes() const;
  bool empty() const;
  span<T> subspan(...) const, first(size_t) const, last(size_t) const;
};
template <class A, class B> concept same_as = __is_same(A, B);
template <class A, class B> concept convertible_to = __is_convertible(A, B);
template <class A, class B> concept derived_from = __is_base_of(B, A);
template <class T> concept integral = __is_integral(T);
template <class T> concept floating_point = __is_floating_point(T);
template <class F, class... A> concept invocable = requires(F f, A... a) { f(a...); };

template <class T> struct numeric_limits {
  static constexpr bool is_specialized = true, is_integer = __is_integral(T), is_signed = __is_signed(T),
                        is_iec559 = !is_integer, has_infinity = !is_integer, has_quiet_NaN = !is_integer;
  static constexpr int digits = is_integer ? 8 * sizeof(T) - is_signed : sizeof(T) == 8 ? 53 : 24;
  static constexpr T max() { return is_integer ? T(~0ull >> (64 - digits)) : T(sizeof(T) == 8 ? DBL_MAX : FLT_MAX); }
  static constexpr T lowest() { return is_signed ? T(-max() - is_integer) : T(0); }
  static constexpr T min() { return is_integer ? lowest() : T(sizeof(T) == 8 ? DBL_MIN : FLT_MIN); }
  static constexpr T epsilon() { return T(sizeof(T) == 8 ? DBL_EPSILON : FLT_EPSILON); }
  static constexpr T infinity() { return T(INFINITY); }
  static constexpr T quiet_NaN() { return T(NAN); }
};
namespace numbers {
template <class T> constexpr T pi_v = T(M_PI);
constexpr double pi = M_PI;
}

template <class T> class initializer_list {
  const T* first_; size_t size_;
 public:
  constexpr const T* begin() const { return first_; }
  constexpr const T* end() const { return first_ + size_; }
  constexpr size_t size() const { return size_; }
};
template <class T> constexpr __remove_reference_t(T)&& move(T&& value) { return static_cast<__remove_reference_t(T)&&>(value); }
template <class T> constexpr T&& forward(remove_reference_t<T>& value) { return static_cast<T&&>(value); }
template <class T> void swap(T&, T&);
template <class To, class From> constexpr To bit_cast(const From& from) { return __builtin_bit_cast(To, from); }
template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T> constexpr const T& clamp(const T& value, const T& low, const T& high) { return std::min(std::max(value, low), high); }
template <class T> constexpr T min(initializer_list<T> all) { T best = *all.begin(); for (T one : all) best = std::min(best, one); return best; }
template <class T> constexpr T max(initializer_list<T> all) { T best = *all.begin(); for (T one : all) best = std::max(best, one); return best; }
template <class T, T... I> struct integer_sequence { static constexpr size_t size() { return sizeof...(I); } };
template <size_t... I> using index_sequence = integer_sequence<size_t, I...>;
template <class T, T N> using make_integer_sequence = __make_integer_seq<integer_sequence, T, N>;
template <size_t N> using make_index_sequence = make_integer_sequence<size_t, N>;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;
#define HIPSHIFT_FUNCTOR(name) template <class T = void> struct name { template <class A, class B> A operator()(const A&, const B&) const; };
HIPSHIFT_FUNCTOR(plus) HIPSHIFT_FUNCTOR(minus) HIPSHIFT_FUNCTOR(multiplies) HIPSHIFT_FUNCTOR(less) HIPSHIFT_FUNCTOR(greater)
HIPSHIFT_FUNCTOR(divides) HIPSHIFT_FUNCTOR(modulus) HIPSHIFT_FUNCTOR(equal_to)
template <class T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }
template <class T> constexpr auto size(const T& all) -> decltype(all.size()) { return all.size(); }

template <class T, size_t N> struct array {
  T elements_[N ? N : 1];
  using value_type = T;
  constexpr T& operator[](size_t index) { return elements_[index]; }
  constexpr const T& operator[](size_t index) const { return elements_[index]; }
  constexpr size_t size() const { return N; }
  T &at(size_t) const, &front() const, &back() const, *data() const, *begin() const, *end() const;
  void fill(const T&);
};
template <class T, class... U> array(T, U...) -> array<T, 1 + sizeof...(U)>;
template <class A, class B> struct pair {
  A first{}; B second{};
  using first_type = A; using second_type = B;
  pair() = default;
  constexpr pair(const A& a, const B& b) : first(a), second(b) {}
  template <class C, class D> pair(const pair<C, D>&);
};
template <class A, class B> constexpr pair<A, B> make_pair(A a, B b) { return {a, b}; }
template <class... T> struct tuple {
  char elements_[(sizeof(T) + ... + 0)]{};
  tuple() = default;
  template <class... A> constexpr tuple(const A&...) {}
};
template <class... T> tuple(T...) -> tuple<T...>;
template <class T> struct tuple_size;
template <class T> struct tuple_size<const T> : tuple_size<T> {};
template <class... T> struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class T> constexpr size_t tuple_size_v = tuple_size<T>::value;
template <size_t I, class T> struct tuple_element;
template <size_t I, class T> struct tuple_element<I, const T> : tuple_element<I, T> {};
template <size_t I, class... T> struct tuple_element<I, tuple<T...>> { using type = __type_pack_element<I, T...>; };
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;
template <size_t I, class... T> __type_pack_element<I, T...>& get(const tuple<T...>&);
template <size_t I, class A, class B> __type_pack_element<I, A, B>& get(const pair<A, B>&);
template <size_t I, class T, size_t N> T& get(const array<T, N>&);
template <class... T> tuple<T...> make_tuple(T...);
template <class... T> tuple<T&...> tie(T&...);
template <class F, class... T> constexpr decltype(auto) apply(F&& f, const tuple<T...>&) { return f(*(__remove_reference_t(T)*)nullptr...); }
constexpr struct nullopt_t {} nullopt;
template <class T> struct optional {
  bool engaged_ = false;
  optional() = default;
  optional(nullopt_t);
  template <class U = T> requires(__is_constructible(T, U)) optional(U&&);
  explicit operator bool() const;
  bool has_value() const;
  T &value() const, &operator*() const, *operator->() const, value_or(const T&) const, &emplace(...);
  void reset();
};
struct mt19937 : __unknown { using __unknown::__unknown; };
using mt19937_64 = mt19937; using minstd_rand = mt19937; using minstd_rand0 = mt19937; using default_random_engine = mt19937;
using ranlux24 = mt19937; using ranlux48 = mt19937; using knuth_b = mt19937;
template <class T> struct __distribution { __distribution(...); template <class E> T operator()(E&); };
template <class T = int> using uniform_int_distribution = __distribution<T>;
template <class T = int> using poisson_distribution = __distribution<T>;
template <class T = double> using uniform_real_distribution = __distribution<T>;
template <class T = double> using normal_distribution = __distribution<T>;
template <class T = double> using exponential_distribution = __distribution<T>;
using bernoulli_distribution = __distribution<bool>;

template <class T> struct complex {
  T real_{}, imag_{};
  using value_type = T;
  constexpr complex(T real = T(), T imag = T()) : real_(real), imag_(imag) {}
  template <class U> complex(const complex<U>&);
  T real() const, imag() const;
  void real(T), imag(T);
  HIPSHIFT_OPERATORS(complex)
};
template <class T> T abs(const complex<T>&);
template <class T> T norm(const complex<T>&);
template <class T> complex<T> conj(const complex<T>&);
template <class T> complex<T> exp(const complex<T>&);

enum memory_order { memory_order_relaxed, memory_order_consume, memory_order_acquire, memory_order_release, memory_order_acq_rel, memory_order_seq_cst };
template <class T, int Scope = 0> struct atomic {
  T value_;
  atomic() = default;
  atomic(T);
  operator T() const;
  T load(...) const, exchange(...) const, fetch_add(...) const, fetch_sub(...) const, fetch_and(...) const, fetch_or(...) const,
      fetch_xor(...) const, fetch_min(...) const, fetch_max(...) const, operator++() const, operator++(int) const,
      operator--() const, operator--(int) const, operator+=(T) const, operator-=(T) const;
  void store(...) const, wait(...) const, notify_one() const, notify_all() const;
  template <class Seen> bool compare_exchange_strong(Seen&, ...) const;
  template <class Seen> bool compare_exchange_weak(Seen&, ...) const;
};
template <class T, int Scope = 0> struct atomic_ref : atomic<T, Scope> { atomic_ref(T&); T operator=(T) const; };

template <class T, class...> struct vector {
  using value_type = T;
  template <class... A> __host__ vector(const A&...);
  __host__ vector(initializer_list<T>);
  __host__ T &operator[](size_t) const, &at(size_t) const, &front() const, &back() const, *data() const, *begin() const, *end() const;
  __host__ size_t size() const;
  __host__ bool empty() const;
  __host__ void push_back(const T&), emplace_back(...), resize(...), reserve(size_t), clear(), assign(...), insert(...),
      pop_back(), pop_front(), push(...), pop();
  __host__ T& top() const;
};
struct string : __unknown {
  template <class... A> __host__ string(const A&...);
  __host__ const char *c_str() const, *data() const;
  __host__ size_t size() const, length() const, find(...) const;
  __host__ bool empty() const;
};
__host__ string to_string(...);
__host__ int stoi(...); __host__ long stol(...), stoll(...); __host__ unsigned long stoul(...), stoull(...);
struct istream : __unknown { using __unknown::__unknown; template <class T> __host__ istream& operator>>(T&); __host__ int get(); };
using istringstream = istream; using ifstream = istream;
extern istream cin;
struct ostream { template <class T> __host__ ostream& operator<<(const T&); string str() const; };
using stringstream = ostream; using ostringstream = ostream; using string_view = string;
extern ostream cout, cerr;
extern const char endl;
struct exception { __host__ exception(...); const char* what() const; };
struct runtime_error : exception { using exception::exception; };
struct invalid_argument : exception { using exception::exception; };
struct error_code : __unknown { template <class... A> __host__ error_code(const A&...); template <class... A> void assign(const A&...); int value() const; string message() const; };
struct error_condition : error_code { using error_code::error_code; };
struct error_category { virtual const char* name() const noexcept; virtual string message(int) const; virtual error_condition default_error_condition(int) const noexcept; virtual bool equivalent(int, const error_condition&) const noexcept; virtual bool equivalent(const error_code&, int) const noexcept; };
struct system_error : runtime_error { template <class... A> __host__ system_error(const A&...); const error_code& code() const; };
template <class T, class...> struct unique_ptr { unique_ptr(...); T *get() const, *operator->() const; __add_lvalue_reference(T) operator*() const; void reset(...); explicit operator bool() const; };
template <class T> using shared_ptr = unique_ptr<T>;
template <class T, class... A> __host__ unique_ptr<T> make_unique(A&&...);
template <class T, class... A> __host__ unique_ptr<T> make_shared(A&&...);
template <class T, class...> using deque = vector<T>;
template <class T, class...> using list = vector<T>;
template <class T, class...> using stack = vector<T>;
template <class T, class...> using queue = vector<T>;
template <class...> struct function : __unknown { using __unknown::__unknown; };
#define HIPSHIFT_KEYED(Container, ...)                                                       \
  __host__ Container(...);                                                                   \
  __host__ Container(initializer_list<__VA_ARGS__>);                                         \
  __host__ __VA_ARGS__ *begin() const, *end() const, *find(const K&) const;                  \
  __host__ size_t size() const, count(const K&) const, erase(...);                           \
  __host__ bool empty() const, contains(const K&) const;                                     \
  __host__ __unknown insert(const __VA_ARGS__&), insert(...), emplace(...), clear();
#define HIPSHIFT_MAP(Map) \
  template <class K, class V, class...> struct Map { HIPSHIFT_KEYED(Map, pair<K, V>) __host__ V &operator[](const K&), &at(const K&) const; };
HIPSHIFT_MAP(map) HIPSHIFT_MAP(unordered_map)
template <class K, class...> struct set { HIPSHIFT_KEYED(set, K) };
// With no parameters of their own, these lose to every function of the program's.
__unknown sort(...), stable_sort(...), min_element(...), max_element(...), find_if(...), for_each(...), count_if(...), any_of(...), all_of(...);
__unknown copy(...), copy_n(...), equal(...), mismatch(...), accumulate(...), find(...), count(...), fill(...);
__unknown generate(...), generate_n(...), transform(...), bind(...), async(...);
struct thread : __unknown { using __unknown::__unknown; };
template <class...> struct variant : __unknown { using __unknown::__unknown; };
}

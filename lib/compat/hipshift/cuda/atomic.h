// cuda::atomic and cuda::atomic_ref, for trivially copyable types of up to 8 bytes, in host and device code.
#pragma once

#include <hipshift/cuda/std.h>
#include <hipshift/memory/read_modify_write.h>

#ifdef __cplusplus
#include <atomic>

namespace cuda {

enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };

using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

}  // namespace cuda

// The builtin for an operation. Only the GPU's take a scope.
#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_ATOMIC(gpuName, hostName, ...) __hip_atomic_##gpuName(__VA_ARGS__, kGpuScope)
#define HIPSHIFT_MODIFY(gpuName, hostName, ...) atomics::gpuName<kGpuScope>(__VA_ARGS__)
#else
#define HIPSHIFT_ATOMIC(gpuName, hostName, ...) __atomic_##hostName(__VA_ARGS__)
#define HIPSHIFT_MODIFY HIPSHIFT_ATOMIC
#endif

namespace hipshift {

template <std::size_t Bytes>
using AtomicWord = std::conditional_t<Bytes <= 2, std::conditional_t<Bytes == 1, std::uint8_t, std::uint16_t>,
                                      std::conditional_t<Bytes <= 4, std::uint32_t, std::uint64_t>>;

// The operations of both classes. Owner::address() says where the value is.
template <class Owner, class Value, cuda::thread_scope Scope>
class AtomicOperations {
  static_assert(sizeof(Value) == sizeof(AtomicWord<sizeof(Value)>), "an atomic value has 1, 2, 4 or 8 bytes");
  using Word = AtomicWord<sizeof(Value)>;
  using Order = std::memory_order;
  static constexpr Order kStrongest = std::memory_order_seq_cst;
#ifdef __HIP_DEVICE_COMPILE__
  static constexpr int kGpuScope = Scope == cuda::thread_scope_system   ? __HIP_MEMORY_SCOPE_SYSTEM
                                   : Scope == cuda::thread_scope_device ? __HIP_MEMORY_SCOPE_AGENT
                                                                        : __HIP_MEMORY_SCOPE_WORKGROUP;
#endif

 public:
  using value_type = Value;
  using difference_type = std::conditional_t<std::is_pointer<Value>::value, std::ptrdiff_t, Value>;
  static constexpr bool is_always_lock_free = true;
  static constexpr std::size_t required_alignment = sizeof(Value);

  __host__ __device__ bool is_lock_free() const { return true; }

  __host__ __device__ Value load(Order order = kStrongest) const {
    return convert<Value>(HIPSHIFT_ATOMIC(load, load_n, word(), static_cast<int>(order)));
  }

  __host__ __device__ void store(Value value, Order order = kStrongest) const {
    HIPSHIFT_ATOMIC(store, store_n, word(), convert<Word>(value), static_cast<int>(order));
  }

  __host__ __device__ Value exchange(Value value, Order order = kStrongest) const {
    return convert<Value>(HIPSHIFT_MODIFY(exchange, exchange_n, word(), convert<Word>(value), static_cast<int>(order)));
  }

  __host__ __device__ bool compare_exchange_strong(Value& expected, Value value, Order success, Order failure) const {
    Word seen = convert<Word>(expected);
#ifdef __HIP_DEVICE_COMPILE__
    const bool done = __hip_atomic_compare_exchange_strong(
        word(), &seen, convert<Word>(value), static_cast<int>(success), static_cast<int>(failure), kGpuScope);
#else
    const bool done = __atomic_compare_exchange_n(word(), &seen, convert<Word>(value), false, static_cast<int>(success),
                                                  static_cast<int>(failure));
#endif
    if (!done) expected = convert<Value>(seen);
    return done;
  }

  __host__ __device__ bool compare_exchange_strong(Value& expected, Value value, Order order = kStrongest) const {
    const Order failure = order == std::memory_order_release   ? std::memory_order_relaxed
                          : order == std::memory_order_acq_rel ? std::memory_order_acquire
                                                               : order;
    return compare_exchange_strong(expected, value, order, failure);
  }

  template <class... Orders>
  __host__ __device__ bool compare_exchange_weak(Value& expected, Value value, Orders... orders) const {
    return compare_exchange_strong(expected, value, orders...);
  }

  __host__ __device__ Value fetch_add(difference_type amount, Order order = kStrongest) const {
    if constexpr (std::is_integral<Value>::value || std::is_pointer<Value>::value) {
      auto step = static_cast<Word>(amount);
      if constexpr (std::is_pointer<Value>::value) step *= sizeof(std::remove_pointer_t<Value>);
      return convert<Value>(HIPSHIFT_MODIFY(fetch_add, fetch_add, word(), step, static_cast<int>(order)));
#ifdef __HIP_DEVICE_COMPILE__
    } else if constexpr (std::is_floating_point<Value>::value) {
      return atomics::fetch_add<kGpuScope>(owner().address(), amount, static_cast<int>(order));
#endif
    } else {
      return update(order, [&](Value seen) { return seen + amount; });
    }
  }

  __host__ __device__ Value fetch_sub(difference_type amount, Order order = kStrongest) const {
    using Wrapping = std::conditional_t<std::is_integral<difference_type>::value, Word, difference_type>;
    return fetch_add(static_cast<difference_type>(-static_cast<Wrapping>(amount)), order);
  }

#define HIPSHIFT_DEFINE_BITWISE(name, assignment, symbol)                                                         \
  __host__ __device__ Value name(Value bits, Order order = kStrongest) const {                                    \
    return convert<Value>(HIPSHIFT_MODIFY(name, name, word(), static_cast<Word>(bits), static_cast<int>(order))); \
  }                                                                                                               \
  __host__ __device__ Value operator assignment(Value bits) const { return name(bits) symbol bits; }
  HIPSHIFT_DEFINE_BITWISE(fetch_and, &=, &)
  HIPSHIFT_DEFINE_BITWISE(fetch_or, |=, |)
  HIPSHIFT_DEFINE_BITWISE(fetch_xor, ^=, ^)
#undef HIPSHIFT_DEFINE_BITWISE

  __host__ __device__ Value fetch_min(Value value, Order order = kStrongest) const {
#ifdef __HIP_DEVICE_COMPILE__
    if constexpr (std::is_integral<Value>::value) {
      return atomics::fetch_min<kGpuScope>(owner().address(), value, static_cast<int>(order));
    }
#endif
    return update(order, [&](Value seen) { return value < seen ? value : seen; });
  }

  __host__ __device__ Value fetch_max(Value value, Order order = kStrongest) const {
#ifdef __HIP_DEVICE_COMPILE__
    if constexpr (std::is_integral<Value>::value) {
      return atomics::fetch_max<kGpuScope>(owner().address(), value, static_cast<int>(order));
    }
#endif
    return update(order, [&](Value seen) { return seen < value ? value : seen; });
  }

  // Waiting polls, so there is nobody to notify.
  __host__ __device__ void wait(Value old, Order order = kStrongest) const {
    while (convert<Word>(load(order)) == convert<Word>(old)) {
#ifdef __HIP_DEVICE_COMPILE__
      __builtin_amdgcn_s_sleep(1);
#endif
    }
  }
  __host__ __device__ void notify_one() const {}
  __host__ __device__ void notify_all() const {}

  __host__ __device__ operator Value() const { return load(); }
  __host__ __device__ Value operator+=(difference_type amount) const { return fetch_add(amount) + amount; }
  __host__ __device__ Value operator-=(difference_type amount) const { return fetch_sub(amount) - amount; }
  __host__ __device__ Value operator++() const { return *this += 1; }
  __host__ __device__ Value operator--() const { return *this -= 1; }
  __host__ __device__ Value operator++(int) const { return fetch_add(1); }
  __host__ __device__ Value operator--(int) const { return fetch_sub(1); }

 private:
  __host__ __device__ const Owner& owner() const { return static_cast<const Owner&>(*this); }
  __host__ __device__ Word* word() const { return reinterpret_cast<Word*>(owner().address()); }

  template <class Target, class Source>
  static __host__ __device__ Target convert(const Source& source) {
    Target target;
    __builtin_memcpy(static_cast<void*>(&target), static_cast<const void*>(&source), sizeof(Target));
    return target;
  }

  template <class Change>
  __host__ __device__ Value update(Order order, Change change) const {
    Value seen = load(std::memory_order_relaxed);
    while (!compare_exchange_strong(seen, change(seen), order)) {
    }
    return seen;
  }
};

}  // namespace hipshift

#undef HIPSHIFT_ATOMIC
#undef HIPSHIFT_MODIFY

namespace cuda {

template <class Value, thread_scope Scope = thread_scope_system>
class atomic_ref : public hipshift::AtomicOperations<atomic_ref<Value, Scope>, ::std::remove_cv_t<Value>, Scope> {
  using Plain = ::std::remove_cv_t<Value>;

 public:
  __host__ __device__ explicit atomic_ref(Value& value) : address_(const_cast<Plain*>(&value)) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  __host__ __device__ Plain operator=(Plain value) const {
    this->store(value);
    return value;
  }

  __host__ __device__ Plain* address() const { return address_; }

 private:
  Plain* address_;
};

template <class Value, thread_scope Scope = thread_scope_system>
class atomic : public hipshift::AtomicOperations<atomic<Value, Scope>, Value, Scope> {
 public:
  atomic() = default;
  __host__ __device__ constexpr atomic(Value value) : value_(value) {}
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;

  __host__ __device__ Value operator=(Value value) {
    this->store(value);
    return value;
  }

  __host__ __device__ Value* address() const { return &value_; }

 private:
  alignas(sizeof(Value) < 4 ? 4 : sizeof(Value)) mutable Value value_;  // libcu++ gives a small one a word
};

__host__ __device__ inline void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
#ifdef __HIP_DEVICE_COMPILE__
  if (order == memory_order_relaxed) return;
  if (scope == thread_scope_system) {
    __threadfence_system();
  } else if (scope == thread_scope_device) {
    __threadfence();
  } else {
    __threadfence_block();
  }
#else
  static_cast<void>(scope);
  __atomic_thread_fence(static_cast<int>(order));
#endif
}

namespace hipshift_provided::std {

template <class Value>
using atomic = cuda::atomic<Value>;

template <class Value>
class atomic_ref : public cuda::atomic_ref<Value> {
 public:
  __host__ __device__ explicit atomic_ref(Value& value) : cuda::atomic_ref<Value>(value) {}
  using cuda::atomic_ref<Value>::operator=;
};

using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_int32_t = atomic<int32_t>;
using atomic_uint32_t = atomic<uint32_t>;
using atomic_int64_t = atomic<int64_t>;
using atomic_uint64_t = atomic<uint64_t>;
using atomic_size_t = atomic<size_t>;

using cuda::atomic_thread_fence;

}  // namespace hipshift_provided::std
}  // namespace cuda

#endif

// CUDA's printf, for the calls in which HIP's differs. In device code that one gives the number of characters and not
// of arguments, and prints a `%s` only if the format is a literal at the call.
#pragma once

#include <stdint.h>
#include <stdio.h>

// The call may stand in a macro that C files use too.
#ifndef __cplusplus
#define hipshiftPrintf printf
#else
#include <type_traits>

#ifdef __HIP_DEVICE_COMPILE__
// ROCm's device library. Clang turns a printf into the same calls.
extern "C" {
__attribute__((device)) uint64_t __ockl_printf_begin(uint64_t version);
__attribute__((device)) uint64_t __ockl_printf_append_string_n(uint64_t message, const char* text, uint64_t bytes,
                                                               uint32_t isLast);
__attribute__((device)) uint64_t __ockl_printf_append_args(uint64_t message, uint32_t count, uint64_t, uint64_t,
                                                           uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                                                           uint32_t isLast);
}

namespace hipshift {

class PrintedMessage {
 public:
  __attribute__((device)) PrintedMessage(const char* format, int arguments) : rest_(format), left_(arguments + 1) {
    addText(format);
  }

  template <class Value>
  __attribute__((device)) void add(Value value) {
    const char conversion = nextConversion();
    uint64_t bits = 0;
    if constexpr (std::is_pointer_v<Value> || std::is_null_pointer_v<Value>) {
      if (conversion == 's') return addText((const char*)value);
      bits = (uintptr_t)value;
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      bits = static_cast<uint64_t>(value);
    } else if constexpr (std::is_floating_point_v<Value>) {
      bits = __builtin_bit_cast(uint64_t, static_cast<double>(value));
    } else {
      __builtin_memcpy(&bits, &value, sizeof value < sizeof bits ? sizeof value : sizeof bits);
    }
    message_ = __ockl_printf_append_args(message_, 1, bits, 0, 0, 0, 0, 0, 0, --left_ == 0);
  }

 private:
  __attribute__((device)) void addText(const char* text) {
    uint64_t bytes = 0;
    while (text != nullptr && text[bytes++] != 0) {
    }
    message_ = __ockl_printf_append_string_n(message_, text, bytes, --left_ == 0);
  }

  // The letter or the `*` that takes the next argument.
  __attribute__((device)) char nextConversion() {
    while (rest_ != nullptr && *rest_ != 0) {
      const char next = *rest_++;
      const bool isLetter = (next | 32) >= 'a' && (next | 32) <= 'z';
      const bool isSize = next == 'l' || next == 'h' || next == 'z' || next == 'j' || next == 't' || next == 'L';
      if (next == '%') isOpen_ = !isOpen_;
      if (!isOpen_ || (next != '*' && (!isLetter || isSize))) continue;
      isOpen_ = next == '*';
      return next;
    }
    return 0;
  }

  uint64_t message_ = __ockl_printf_begin(0);
  const char* rest_;
  int left_;
  bool isOpen_ = false;
};

}  // namespace hipshift
#endif

template <class... Values>
#ifdef __HIP__
__attribute__((host, device))
#endif
int hipshiftPrintf(const char* format, Values... values) {
#ifdef __HIP_DEVICE_COMPILE__
  hipshift::PrintedMessage message(format, sizeof...(values));
  (message.add(values), ...);
  return sizeof...(values);
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-security"
  return ::printf(format, values...);
#pragma GCC diagnostic pop
#endif
}

#endif

// For a C++ file that reads the toolkit's generated headers and gets no translation, so that nothing converts a member
// where it is used as a number. There the members have CUDA's numbers, until they are given to ROCm.
#pragma once

#ifdef __cplusplus
#include <hipshift/runtime/numbers.h>

extern "C++" {
namespace hipshift {

// A member that calls take. It prints as CUDA's number, and any other use as a number stops the compiler.
template <class Enum>
struct NamedMember {
  int number;

  constexpr operator Enum() const { return static_cast<Enum>(Numbers<Enum>::inRocm(number)); }
  template <class NumberWhichNeedsHipshiftExec>
  operator NumberWhichNeedsHipshiftExec() const = delete;

  friend constexpr bool operator==(NamedMember left, NamedMember right) { return left.number == right.number; }
  friend constexpr bool operator==(NamedMember left, Enum right) { return left.operator Enum() == right; }
  friend constexpr bool operator==(Enum left, NamedMember right) { return right == left; }
  friend constexpr bool operator!=(NamedMember left, NamedMember right) { return !(left == right); }
  friend constexpr bool operator!=(NamedMember left, Enum right) { return !(left == right); }
  friend constexpr bool operator!=(Enum left, NamedMember right) { return !(right == left); }
};

// <hipshift/runtime/shared_status.h> looks for this, by its mangled name.
template <class>
struct __attribute__((visibility("default"))) Untranslated {
  static const char kMark;
};
template <class Unused>
__attribute__((used)) const char Untranslated<Unused>::kMark = 0;

// A status is named through this, so that only a file which may share one has the mark.
template <class Status, const char* kMark>
struct Marked {
  using Type = Status;
};

}  // namespace hipshift

// What a library's call gives, unless it is a status.
template <class Other>
constexpr Other hipshiftNumbered(Other other) {
  return other;
}
}

#define HIPSHIFT_MARKED_STATUS(Name) hipshift::Marked<Name, &hipshift::Untranslated<void>::kMark>::Type

// A status that calls give. The tag keeps the linker from taking it for the status of a translated unit.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define HIPSHIFT_NUMBERED_STATUS(Name, InRocm)                                                                       \
  extern "C++" {                                                                                                     \
  inline namespace needs_hipshift_exec __attribute__((abi_tag)) {                                                    \
    enum Name : int {};                                                                                              \
  }                                                                                                                  \
  constexpr Name hipshiftNumbered(InRocm status) { return static_cast<Name>(HIPSHIFT_CUDA_NUMBER(InRocm, status)); } \
  constexpr InRocm hipshiftInRocm(Name status) { return static_cast<InRocm>(HIPSHIFT_ROCM_NUMBER(InRocm, status)); } \
  }
// NOLINTEND(bugprone-macro-parentheses)
#endif  // __cplusplus

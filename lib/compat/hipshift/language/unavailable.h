// Stands for a function or a constant that HIP lacks, in a part of a header that nothing uses. Such code parses, and
// stops the build as soon as something does use it.
#pragma once

#ifdef __HIP__
#define HIPSHIFT_IN_BOTH __attribute__((host, device))
#else
#define HIPSHIFT_IN_BOTH
#endif

namespace hipshift {

struct Unavailable {
  template <class... Arguments>
  HIPSHIFT_IN_BOTH Unavailable operator()(Arguments&&...) const;
  template <class Value>
  HIPSHIFT_IN_BOTH operator Value() const;  // NOLINT(google-explicit-constructor)
};

template <class Value>
HIPSHIFT_IN_BOTH bool operator==(Unavailable, const Value&);
template <class Value>
HIPSHIFT_IN_BOTH bool operator!=(Unavailable, const Value&);

HIPSHIFT_IN_BOTH Unavailable unavailable() __attribute__((
    error("this name has no HIP equivalent; translate the code that uses it together with this header")));

}  // namespace hipshift

#undef HIPSHIFT_IN_BOTH

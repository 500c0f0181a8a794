// For a function that returns the address of one of its locals, as in a view of a converted array. nvcc keeps the local
// alive; Clang drops the stores to it. So the caller lends room for it, which costs nothing once both are in registers.
#pragma once

#include <type_traits>

#include <hipshift/language/overload.h>

namespace hipshift {

struct Room {
  alignas(16) unsigned char bytes[1024];

  HIPSHIFT_HOST_DEVICE Room() {}  // NOLINT(modernize-use-equals-default): `{}` must not clear it
  HIPSHIFT_HOST_DEVICE Room& lent() { return *this; }

  template <class Local>
  HIPSHIFT_HOST_DEVICE Local& keep(Local& local) {
    static_assert(sizeof local <= sizeof bytes && alignof(Local) <= 16 && std::is_trivially_destructible<Local>::value,
                  "the address of this local is returned, and it cannot be moved to the caller");
    __builtin_memcpy(bytes, const_cast<const void*>(static_cast<const volatile void*>(&local)), sizeof local);
    return *reinterpret_cast<Local*>(bytes);
  }
};

}  // namespace hipshift

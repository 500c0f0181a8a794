// Some attributes of cuBLASLt's descriptors are members that ROCm numbers differently, and pass through void pointers.
// An integer holds CUDA's number, and a member ROCm's. For these the two ranges are apart.
#pragma once

#include <hipshift/libraries/blaslt.h>
#include <hipshift/runtime/numbers.h>

#include <cstdint>
#include <cstring>

namespace hipshift {
namespace blaslt {

enum class Held : uint8_t { Other, Operation, ComputeType };

// Gives the value, or `room` with the member in it.
inline const void* withRocmsNumber(Held held, const void* value, size_t size, int32_t& room) {
  if (held == Held::Other || !value || size != sizeof room) return value;
  std::memcpy(&room, value, size);
  room = held == Held::Operation ? HIPSHIFT_ROCM_NUMBER(hipblasOperation_t, room)
                                 : HIPSHIFT_ROCM_NUMBER(hipblasComputeType_t, room);
  return &room;
}

// Where a call writes an attribute. Behind a void pointer it is taken for an integer, since a member that has been
// lent so is converted when it is read.
struct Answer {
  Answer(void* integer) : place(integer), isMember(false) {}
  template <class Enum, class = decltype(Numbers<Enum>::inCuda(0))>
  Answer(Enum* member) : place(member), isMember(true) {}

  void* place;
  bool isMember;

  hipblasStatus_t finish(Held held, size_t size, hipblasStatus_t status) const {
    int32_t number = 0;
    if (status != HIPBLAS_STATUS_SUCCESS || held == Held::Other || isMember || size < sizeof number) return status;
    std::memcpy(&number, place, sizeof number);
    number = held == Held::Operation ? Numbers<hipblasOperation_t>::inCuda(number)
                                     : Numbers<hipblasComputeType_t>::inCuda(number);
    std::memcpy(place, &number, sizeof number);
    return status;
  }
};

}  // namespace blaslt
}  // namespace hipshift

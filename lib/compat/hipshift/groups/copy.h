// A group's asynchronous copy. It is done at once (see <hipshift/memory/async_copy.h>), so waiting is only meeting.
#pragma once

#include <hipshift/memory/async_copy.h>

#if defined(__cplusplus) && defined(__HIP__)

namespace hipshift {
namespace groups {

template <class Group, class Bytes>
__device__ __forceinline__ void memcpy_async(const Group& group, void* target, const void* source, const Bytes& bytes) {
  copyShare(target, source, bytes, group.thread_rank(), group.size());
}

// This form counts elements, and copies as many as both sides have.
template <class Group, class Element, class TargetCount, class SourceCount>
__device__ __forceinline__ void memcpy_async(const Group& group, Element* target, const TargetCount& targetCount,
                                             const Element* source, const SourceCount& sourceCount) {
  const size_t room = targetCount;
  const size_t available = sourceCount;
  groups::memcpy_async(group, target, source, (room < available ? room : available) * sizeof(Element));
}

template <class Group>
__device__ __forceinline__ void wait(const Group& group) {
  group.sync();
}

template <unsigned Stages, class Group>
__device__ __forceinline__ void wait_prior(const Group& group) {
  group.sync();
}

}  // namespace groups
}  // namespace hipshift

#endif

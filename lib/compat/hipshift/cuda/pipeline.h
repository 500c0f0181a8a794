// cuda::pipeline.
//
// Copies are done at once (see <hipshift/memory/async_copy.h>), so a thread's own pipeline has nothing to do. One that
// threads share is a ring of stages, each with a barrier that says it is filled and one that says it is free again.
#pragma once

#include <hipshift/cuda/barrier.h>

#ifdef __cplusplus

namespace cuda {

enum class pipeline_role { producer, consumer };

}  // namespace cuda

namespace hipshift {

template <cuda::thread_scope Scope>
struct PipelineStage {
  cuda::barrier<Scope> filled;
  cuda::barrier<Scope> freed;
};

}  // namespace hipshift

namespace cuda {

template <thread_scope Scope, ::std::uint8_t Stages>
struct pipeline_shared_state {
  hipshift::PipelineStage<Scope> stages[Stages];
  atomic<unsigned, Scope> members;
};

template <thread_scope Scope>
class pipeline {
  // A place in the ring. The parity is that of the lap.
  struct Cursor {
    unsigned stage;
    bool parity;
  };

 public:
  __host__ __device__ pipeline(hipshift::PipelineStage<Scope>* stages, unsigned count, atomic<unsigned, Scope>* members)
      : stages_(stages), count_(count), members_(members) {}
  __host__ __device__ pipeline(pipeline&& other) noexcept
      : stages_(other.stages_), count_(other.count_), members_(other.members_), head_(other.head_), tail_(other.tail_) {
    other.members_ = nullptr;
  }
  __host__ __device__ ~pipeline() {
    if (members_ != nullptr) quit();
  }

  // In the first lap this asks for the phase before the first, which counts as over.
  __host__ __device__ void producer_acquire() { stages_[head_.stage].freed.wait_parity(!head_.parity); }
  __host__ __device__ void producer_commit() { stages_[advance(head_)].filled.arrive(); }
  __host__ __device__ void consumer_wait() { stages_[tail_.stage].filled.wait_parity(tail_.parity); }
  __host__ __device__ void consumer_release() { stages_[advance(tail_)].freed.arrive(); }

  template <class Duration>
  __host__ __device__ bool consumer_wait_for(const Duration& time) {
    return stages_[tail_.stage].filled.try_wait_parity_for(tail_.parity, time);
  }

  template <class Time>
  __host__ __device__ bool consumer_wait_until(const Time& end) {
    return stages_[tail_.stage].filled.try_wait_parity_until(tail_.parity, end);
  }

  // True in the last thread to leave.
  __host__ __device__ bool quit() {
    const bool isLast = members_->fetch_sub(1, memory_order_acq_rel) == 1;
    members_ = nullptr;
    return isLast;
  }

 private:
  // Returns the stage that the cursor leaves.
  __host__ __device__ unsigned advance(Cursor& cursor) const {
    const unsigned stage = cursor.stage;
    cursor = stage + 1 == count_ ? Cursor{0, !cursor.parity} : Cursor{stage + 1, cursor.parity};
    return stage;
  }

  hipshift::PipelineStage<Scope>* stages_;
  unsigned count_;
  atomic<unsigned, Scope>* members_;
  Cursor head_ = {0, false};
  Cursor tail_ = {0, false};
};

template <>
class pipeline<thread_scope_thread> {
 public:
  __host__ __device__ void producer_acquire() {}
  __host__ __device__ void producer_commit() {}
  __host__ __device__ void consumer_wait() {}
  __host__ __device__ void consumer_release() {}
  __host__ __device__ bool quit() { return true; }

  template <class Duration>
  __host__ __device__ bool consumer_wait_for(const Duration&) {
    return true;
  }

  template <class Time>
  __host__ __device__ bool consumer_wait_until(const Time&) {
    return true;
  }
};

__host__ __device__ inline pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <::std::uint8_t Prior>
__host__ __device__ void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {}

template <thread_scope Scope>
__host__ __device__ void pipeline_producer_commit(pipeline<thread_scope_thread>&, barrier<Scope>&) {}

}  // namespace cuda

namespace hipshift {

template <class Group, cuda::thread_scope Scope, std::uint8_t Stages>
__host__ __device__ cuda::pipeline<Scope> startPipeline(const Group& group,
                                                        cuda::pipeline_shared_state<Scope, Stages>* state,
                                                        std::size_t producers, std::size_t consumers) {
  if (group.thread_rank() == 0) {
    for (PipelineStage<Scope>& stage : state->stages) {
      init(&stage.filled, producers);
      init(&stage.freed, consumers);
    }
    state->members.store(group.size(), std::memory_order_relaxed);
  }
  group.sync();
  return {state->stages, Stages, &state->members};
}

}  // namespace hipshift

namespace cuda {

// Every thread both produces and consumes.
template <class Group, thread_scope Scope, ::std::uint8_t Stages>
__host__ __device__ pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state) {
  return hipshift::startPipeline(group, state, group.size(), group.size());
}

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
__host__ __device__ pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                                                  ::std::size_t producers) {
  return hipshift::startPipeline(group, state, producers, group.size() - producers);
}

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
__host__ __device__ pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                                                  pipeline_role role) {
  // `members` first serves to count the producers.
  if (group.thread_rank() == 0) state->members.store(0, memory_order_relaxed);
  group.sync();
  if (role == pipeline_role::producer) state->members.fetch_add(1, memory_order_relaxed);
  group.sync();
  const ::std::size_t producers = group.thread_rank() == 0 ? state->members.load(memory_order_relaxed) : 0;
  return cuda::make_pipeline(group, state, producers);
}

}  // namespace cuda

#endif

// What a kernel does that other threads can see or wait for, in the order of its text, with all calls followed.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "rules/meaning/waits/frame.h"

namespace hipshift {

// One arm of an `if` or a `switch`, or one target of an indirect call. What follows `if (done) return;` counts as that
// statement's other arm.
struct Guard {
  const clang::Stmt* choice = nullptr;
  Code condition;
  bool holds = true;
  const clang::SwitchCase* label = nullptr;
  bool followsExit = false;
  const Guard* outer = nullptr;
  const Frame* target = nullptr;
};

// A statement or an expression on the way from the kernel's body to an event.
struct Step {
  const clang::Stmt* statement = nullptr;
  const Frame* frame = nullptr;

  bool operator==(const Step&) const = default;
};

struct Event {
  enum class Kind : uint8_t {
    BlockBarrier,  // __syncthreads and its kin
    Collective,    // a shuffle, a vote or __syncwarp
    Arrival,       // at a cuda::barrier, a pipeline or a named barrier
    Wait,          // there
    Read,          // a volatile or atomic one, which sees what others write meanwhile
    Swap,          // an atomic operation that may take a lock
    Write,
    Import,  // a call of a function that another unit defines
  };
  Kind kind = Kind::Write;
  std::vector<Step> path;  // ends with the event itself
  const Guard* guard = nullptr;
  std::string name;  // of what it calls: CUDA's, or an import's qualified one
  Code target;       // the object, or a pointer to it
  bool isPointer = false;
  Code expected;  // of a comparing swap
  Code stored;

  [[nodiscard]] clang::SourceLocation location() const;
  [[nodiscard]] Meetings meetings() const;
  [[nodiscard]] bool isInside(const Step& step) const { return llvm::is_contained(path, step); }
};

class Events {
 public:
  explicit Events(Frames& frames);

  [[nodiscard]] const std::deque<Event>& all() const { return events_; }
  [[nodiscard]] std::vector<const Event*> of(std::initializer_list<Event::Kind> kinds) const;
  // The kernel has too many ways through its calls to follow them all.
  [[nodiscard]] bool isCutShort() const { return isCutShort_; }

 private:
  class Walk;
  bool isCutShort_ = false;
  std::deque<Event> events_;
  std::deque<Guard> guards_;
};

bool isLoop(const clang::Stmt& statement);
// Such a block is a loop too.
bool goesBackByGoto(const clang::Stmt& block);

// Whether a `return`, a `goto`, a `break` or a `continue` in the code leads out of it.
bool jumpsOutOf(const clang::Stmt* code, bool countsReturns = true);

}  // namespace hipshift

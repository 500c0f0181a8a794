// Loops that go round until another thread has written something.
//
// A loop that gets on by itself is none: a probe whose address moves, a retry with the value just read, one that
// advances what it reads, or one that counts its rounds and gives up.
#pragma once

#include <vector>

#include "rules/meaning/waits/events.h"

namespace hipshift {

struct SpinLoop {
  Step loop;  // or the call of an atomic's wait(), or an asm statement that holds the loop
  const Event* poll = nullptr;
  std::vector<const clang::Expr*> exitTests;
};

std::vector<SpinLoop> findSpinLoops(const Events& events, const Unit& unit);

// Null if it has none.
const clang::Expr* conditionOfLoop(const clang::Stmt& loop);

}  // namespace hipshift

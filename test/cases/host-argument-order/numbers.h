// Plain C++, which reaches no kernel.
#pragma once
#include <cstdlib>

struct Pair {
  int a, b;
  Pair(int a, int b) : a(a), b(b) {}
};

inline int digit() { return rand() % 10; }
inline int between(int low, int high) { return low + rand() % (high - low); }
inline Pair anyPair() { return Pair(digit(), digit()); }

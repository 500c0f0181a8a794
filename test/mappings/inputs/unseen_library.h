// A library that the compiler has and the translation does not. It knows nothing of CUDA.
#pragma once

#include <cstdio>
#include <vector>

namespace unseen {

inline int twice(int number) { return 2 * number; }
inline int one() { return 1; }

template <class... Values>
void say(const char* format, Values... values) {
  printf(format, values...);
}

template <class Left, class Right>
bool same(const Left& left, const Right& right) {
  return left == right;
}

template <class Value>
struct Box {
  explicit Box(Value given) : value(given) {}
  Value value;
};

inline std::vector<Box<int>> boxes() { return {Box<int>(0), Box<int>(1)}; }

}  // namespace unseen

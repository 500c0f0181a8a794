// Slow and plain versions, in long double, of the functions that C's library lacks.
#pragma once
#include <cmath>

inline long double sinPi(long double turns) {
  const long double whole = roundl(turns);
  return (fmodl(whole, 2) == 0 ? 1 : -1) * sinl(M_PIl * (turns - whole));
}

inline long double cosPi(long double turns) { return sinPi(0.5L - fabsl(fmodl(turns, 2))); }

// The x in [0, 32] at which isBelow turns false, by bisection of its logarithm.
template <class Predicate>
long double bisect(Predicate isBelow) {
  long double low = ldexpl(1, -1100), high = 32;
  for (int step = 0; step < 74; ++step) {
    const long double middle = sqrtl(low * high);
    (isBelow(middle) ? low : high) = middle;
  }
  return low;
}

inline long double inverseErfc(long double value);

inline long double inverseErf(long double value) {
  if (value < 0) return -inverseErf(-value);
  if (!(value <= 0.5L)) return inverseErfc(1 - value);
  return bisect([&](long double guess) { return erfl(guess) < value; });
}

inline long double inverseErfc(long double value) {
  if (!(value > 0)) return value == 0 ? INFINITY : NAN;
  if (value > 2) return NAN;
  if (value >= 0.5L) return inverseErf(1 - value);
  return bisect([&](long double guess) { return erfcl(guess) > value; });
}

// exp(x * x) * erfc(x), by Laplace's continued fraction for large x.
inline long double scaledErfc(long double value) {
  if (!(value > 4)) return value < -100 ? INFINITY : expl(value * value) * expl(fmal(value, value, -(value * value))) * erfcl(value);
  long double fraction = value;
  for (int term = 80; term > 0; --term) fraction = value + term / 2.L / fraction;
  return 1 / (sqrtl(M_PIl) * fraction);
}

// The modified Bessel function of order 0 or 1, by its power series.
inline long double besselI(int order, long double value) {
  long double term = order == 0 ? 1 : value / 2, sum = 0;
  for (int index = 1; index < 80; ++index) {
    sum += term;
    term *= value * value / (4 * index * (index + order));
  }
  return sum;
}

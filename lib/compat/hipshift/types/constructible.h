// ROCm's headers for the small floats write `float2(x, y)`, which a plain struct does not allow before C++20. They are
// read with this class standing for the vector.
#pragma once

namespace hipshift {

template <class Vector>
struct Constructible : Vector {
  using Element = decltype(Vector::x);

  Constructible() = default;
  __host__ __device__ Constructible(const Vector& vector) : Vector(vector) {}

  template <class... Others>
  __host__ __device__ Constructible(Element first, Element second, Others... others)
      : Vector{first, second, static_cast<Element>(others)...} {}
};

}  // namespace hipshift

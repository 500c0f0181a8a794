// Of a run of equal keys, CUB and Thrust write the last, and rocPRIM the first. Where that can show, each key travels
// with its value, and is written with the run's total.
#pragma once

#include <hipshift/libraries/accumulating.h>
#include <hipshift/libraries/writing_iterator.h>

#include <rocprim/iterator/counting_iterator.hpp>
#include <rocprim/iterator/transform_iterator.hpp>

namespace hipshift::detail {

// Under ==. Floats are not, since they have two zeros.
template <class Key>
inline constexpr bool kEqualKeysAreAlike = std::is_integral_v<Key> || std::is_pointer_v<Key>;

template <class Keys, class Values, class UniqueKeys, class Totals, class Total, class Operation>
struct LastKeys {
  struct Item {
    ValueOf<Keys> key;
    Total total;
  };

  struct Read {
    mutable Keys keys;
    mutable Values values;
    __host__ __device__ Item operator()(std::ptrdiff_t place) const {
      const ValueOf<Keys> key = keys[place];
      const ValueOf<Values> value = values[place];
      return {key, static_cast<Total>(value)};
    }
  };

  struct Combine {
    mutable Operation operation;
    __host__ __device__ Item operator()(Item earlier, Item later) const {
      return {later.key, static_cast<Total>(operation(earlier.total, later.total))};
    }
  };

  struct Write {
    UniqueKeys keys;
    Totals totals;
    __host__ __device__ void operator()(std::ptrdiff_t run, const Item& item) {
      keys[run] = item.key;
      totals[run] = item.total;
    }
  };

  struct Drop {
    __host__ __device__ void operator()(std::ptrdiff_t, const ValueOf<Keys>&) const {}
  };

  LastKeys(Keys keys, Values values, UniqueKeys uniqueKeys, Totals totals, Operation operation)
      : items(Places(0), Read{keys, values}), results{{uniqueKeys, totals}}, combine{operation} {}

  using Places = rocprim::counting_iterator<std::ptrdiff_t>;
  rocprim::transform_iterator<Places, Read, Item> items;
  WritingIterator<ValueOf<Keys>, Drop> firstKeys{};
  WritingIterator<Item, Write> results;
  Combine combine;
};

}  // namespace hipshift::detail

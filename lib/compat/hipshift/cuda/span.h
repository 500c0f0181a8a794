// cuda::std::span before C++20, where the standard library has none.
#pragma once

#if defined(__cplusplus) && __cplusplus < 202002L
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace cuda::hipshift_provided::std {

inline constexpr ::std::size_t dynamic_extent = ~::std::size_t{0};

template <class Element, ::std::size_t kExtent = dynamic_extent>
class span {
  using Size = ::std::size_t;
  template <class Range>
  using ElementOf = ::std::remove_pointer_t<decltype(::std::data(::std::declval<Range&>()))>;

 public:
  using element_type = Element;
  using value_type = ::std::remove_cv_t<Element>;
  using size_type = Size;
  using difference_type = ::std::ptrdiff_t;
  using pointer = Element*;
  using reference = Element&;
  using iterator = Element*;
  static constexpr Size extent = kExtent;

  constexpr span() noexcept = default;
  constexpr span(Element* first, Size count) noexcept : first_(first), size_(count) {}
  // A template, so that a count of 0 is no null pointer.
  template <class End, ::std::enable_if_t<::std::is_convertible_v<End, Element*>&& ::std::is_pointer_v<End>, int> = 0>
  constexpr span(Element* first, End last) noexcept : first_(first), size_(last - first) {}
  template <class Range, ::std::enable_if_t<::std::is_convertible_v<ElementOf<Range> (*)[], Element (*)[]>, int> = 0>
  constexpr span(Range&& range) noexcept : first_(::std::data(range)), size_(::std::size(range)) {}

  constexpr Element* data() const noexcept { return first_; }
  constexpr Size size() const noexcept { return size_; }
  constexpr Size size_bytes() const noexcept { return size_ * sizeof(Element); }
  constexpr bool empty() const noexcept { return size_ == 0; }
  constexpr Element* begin() const noexcept { return first_; }
  constexpr Element* end() const noexcept { return first_ + size_; }
  constexpr Element& front() const noexcept { return *first_; }
  constexpr Element& back() const noexcept { return first_[size_ - 1]; }
  constexpr Element& operator[](Size index) const noexcept { return first_[index]; }

  constexpr span<Element> subspan(Size offset, Size count = dynamic_extent) const noexcept {
    return {first_ + offset, count == dynamic_extent ? size_ - offset : count};
  }
  constexpr span<Element> first(Size count) const noexcept { return {first_, count}; }
  constexpr span<Element> last(Size count) const noexcept { return subspan(size_ - count); }
  template <Size kOffset, Size kCount = dynamic_extent>
  constexpr span<Element, kCount> subspan() const noexcept {
    return subspan(kOffset, kCount);
  }
  template <Size kCount>
  constexpr span<Element, kCount> first() const noexcept {
    return first(kCount);
  }
  template <Size kCount>
  constexpr span<Element, kCount> last() const noexcept {
    return last(kCount);
  }

 private:
  Element* first_ = nullptr;
  Size size_ = 0;
};

template <class Element, class End>
span(Element*, End) -> span<Element>;
template <class Element, ::std::size_t kSize>
span(Element (&)[kSize]) -> span<Element, kSize>;
template <class Range>
span(Range&&) -> span<::std::remove_pointer_t<decltype(::std::data(::std::declval<Range&>()))>>;

}  // namespace cuda::hipshift_provided::std

#endif

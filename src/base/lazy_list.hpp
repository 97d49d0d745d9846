#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace carom::detail {

/// A list whose items are made as they are read, so that they need not all be in memory. What it reads from
/// must outlive it.
template <class Item>
class LazyList {
 public:
  LazyList() = default;
  LazyList(std::size_t size, std::function<Item(std::size_t)> make) : size_(size), make_(std::move(make)) {}
  LazyList(std::span<const Item> items)
      : LazyList(items.size(), [first = items.data()](std::size_t i) { return first[i]; }) {}
  LazyList(const std::vector<Item>& items) : LazyList(std::span(items)) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  Item operator[](std::size_t index) const { return make_(index); }

  template <class Test>
  [[nodiscard]] bool any(Test test) const {
    for (std::size_t i = 0; i < size_; ++i) {
      if (test(make_(i))) return true;
    }
    return false;
  }

  [[nodiscard]] std::vector<Item> to_vector() const {
    std::vector<Item> items;
    items.reserve(size_);
    for (std::size_t i = 0; i < size_; ++i) items.push_back(make_(i));
    return items;
  }

 private:
  std::size_t size_ = 0;
  std::function<Item(std::size_t)> make_;
};

}  // namespace carom::detail

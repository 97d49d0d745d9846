#pragma once

#include <algorithm>
#include <cstddef>

#include "base/huge_vector.hpp"
#include "base/pages.hpp"

namespace carom::detail {

/// A list that takes no memory while all of its values are the same.
template <class Value>
class Column {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  Value operator[](std::size_t index) const { return values_.empty() ? common_ : values_[index]; }

  void push_back(Value value) {
    if (size_ == 0) common_ = value;
    if (!values_.empty() || value != common_) spread().push_back(value);
    ++size_;
  }

  void set(std::size_t index, Value value) {
    if (value != (*this)[index]) spread()[index] = value;
  }

  /// For a last reading: the first values are not needed again.
  void discard_first(std::size_t count) {
    discard_pages(values_.data(), std::min(count, values_.size()) * sizeof(Value));
  }

 private:
  HugeVector<Value>& spread() {
    if (values_.empty()) values_.assign(size_, common_);
    return values_;
  }

  std::size_t size_ = 0;
  Value common_{};
  HugeVector<Value> values_;
};

}  // namespace carom::detail

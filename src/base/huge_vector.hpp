#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>
#include <vector>

namespace carom::detail {

/// Aligned to a cache line. Large blocks get huge pages where the system has them: at a million balls
/// nearly every access would otherwise miss the TLB.
void* allocate_block(std::size_t bytes);
void free_block(void* block, std::size_t bytes) noexcept;

template <class T>
struct HugeAllocator {
  using value_type = T;

  HugeAllocator() = default;
  template <class U>
  explicit HugeAllocator(const HugeAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_block(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) noexcept { free_block(block, count * sizeof(T)); }
  friend bool operator==(HugeAllocator, HugeAllocator) { return true; }
};

template <class T>
using HugeVector = std::vector<T, HugeAllocator<T>>;

struct FreeBlock {
  std::size_t bytes = 0;
  void operator()(void* block) const noexcept { free_block(block, bytes); }
};

template <class T>
using HugeArray = std::unique_ptr<T[], FreeBlock>;

/// The pages are left for those who first write to them.
template <class T>
HugeArray<T> make_unset(std::size_t count) {
  static_assert(std::is_trivially_copyable_v<T>);
  return {static_cast<T*>(allocate_block(count * sizeof(T))), {count * sizeof(T)}};
}

/// Empties the vector. It keeps its block if that has room for `count`, and never holds two at once.
template <class T>
void make_room(HugeVector<T>& values, std::size_t count) {
  values.clear();
  if (count <= values.capacity()) return;
  HugeVector<T>().swap(values);
  values.reserve(count + std::min<std::size_t>(count / 8, 8192));
}

template <class T>
void refill(HugeVector<T>& values, std::size_t count, const std::type_identity_t<T>& value) {
  make_room(values, count);
  values.resize(count, value);
}

/// It may keep any of the old values.
template <class T>
void resize_for_overwrite(HugeVector<T>& values, std::size_t count) {
  if (count > values.capacity()) make_room(values, count);
  values.resize(count);
}

/// For a value whose bytes are all alike. Memory that has left the cache is overwritten without being read.
template <class T>
void refill_with_bytes(HugeVector<T>& values, std::size_t count, unsigned char byte) {
  resize_for_overwrite(values, count);
  std::memset(static_cast<void*>(values.data()), byte, count * sizeof(T));
}

}  // namespace carom::detail

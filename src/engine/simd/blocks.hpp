#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "base/huge_vector.hpp"
#include "engine/broadphase/cells.hpp"
#include "engine/event.hpp"

namespace carom::detail {

/// For each cell, the slots of the nine cells around it in half a cache line. A search then has its list
/// ready, and a crossing pays for that. Only a dense world or tile of few enough balls has them.
///
/// Reading the grid's cells instead took 5% longer for 1,024 balls at an area fraction of 0.7, and 9% for
/// 16,384 at 0.6, with AVX-512; with AVX2, 4 to 5%.
class Blocks {
 public:
  /// Twice the slot plus 2, which a processor scales to a coarse path's address for free. 0 stands for none.
  using Entry = std::uint16_t;
  static constexpr std::size_t most_slots = 0x7fff;
  static constexpr Entry entry_of(Slot slot) { return static_cast<Entry>(2 * slot + 2); }

  static constexpr std::size_t capacity = 14;
  /// The count of a block that has overflowed. It is of no use until it is filled anew.
  static constexpr Entry spoilt = 16;
  struct alignas(32) Block {
    Entry count = 0;
    Entry entries[capacity + 1]{};  ///< Followed by at least one 0.
  };

  /// A column and a row.
  using Place = std::array<std::uint32_t, 2>;

  /// Starts afresh, from what the cells hold.
  void reset(Place size, const Cells& cells);
  void clear() { kept_ = false; }
  [[nodiscard]] bool kept() const { return kept_; }

  /// They are numbered row by row.
  [[nodiscard]] const Block* data() const { return blocks_.data(); }
  void fill(std::size_t number, std::span<const Slot> slots);

  void insert(Place place, Slot slot) {
    for_each_around(place, [&](Block& block) { add(block, entry_of(slot)); });
  }
  void erase(Place place, Slot slot) {
    for_each_around(place, [&](Block& block) { drop(block, entry_of(slot)); });
  }

  /// For a ball that goes from one place to the next.
  [[gnu::always_inline]] void move(Place from, Steps steps, Place to, Slot slot) {
    const auto shift = [&](std::size_t behind, std::size_t ahead) __attribute__((always_inline)) {
      drop(blocks_[behind], entry_of(slot));
      add(blocks_[ahead], entry_of(slot));
    };
    for_each_at_edges(from, steps, shift);
    if (steps.columns * steps.rows != 0) for_each_at_edges({to[0], from[1]}, {0, steps.rows}, shift);
  }
  [[gnu::always_inline]] void prefetch_move(Place from, Steps steps) const {
    for_each_at_edges(from, steps, [&](std::size_t behind, std::size_t ahead) __attribute__((always_inline)) {
      __builtin_prefetch(&blocks_[behind]);
      __builtin_prefetch(&blocks_[ahead]);
    });
  }

 private:
  [[nodiscard]] const std::uint32_t* line(Place place, std::size_t axis) const {
    return offsets_[axis].data() + 2 + place[axis];
  }

  template <class Visit>
  void for_each_around(Place place, Visit visit) {
    for (int row = -1; row <= 1; ++row) {
      for (int column = -1; column <= 1; ++column)
        visit(blocks_[line(place, 1)[row] + line(place, 0)[column]]);
    }
  }

  /// The three blocks that a ball leaves with the first of its steps, each with one that it enters.
  template <class Visit>
  [[gnu::always_inline]] void for_each_at_edges(Place from, Steps steps, Visit visit) const {
    const std::size_t axis = steps.columns == 0 ? 1 : 0;
    const int way = steps.columns == 0 ? steps.rows : steps.columns;
    const std::uint32_t* const along = line(from, axis);
    const std::uint32_t* const across = line(from, 1 - axis);
    const std::uint32_t behind = along[-way];
    const std::uint32_t ahead = along[way + way];
    for (int i = -1; i <= 1; ++i) visit(behind + across[i], ahead + across[i]);
  }

  [[gnu::always_inline]] static void add(Block& block, Entry entry) {
    if (block.count < capacity) [[likely]] {
      block.entries[block.count++] = entry;
    } else {
      block.count = spoilt;
    }
  }

  /// The last entry takes the place of the one that goes.
  [[gnu::always_inline]] static void drop(Block& block, Entry entry) {
    using Eight [[gnu::vector_size(16), gnu::may_alias]] = Entry;
    const std::size_t count = block.count;
    if (count == spoilt) return;
    const Eight change = Eight{} + static_cast<Entry>(block.entries[count - 1] ^ entry);
    auto* const halves = reinterpret_cast<Eight*>(&block);
    for (int i = 0; i < 2; ++i) halves[i] ^= Eight(halves[i] == entry) & change;
    block.entries[count - 1] = 0;
    block.count = static_cast<Entry>(count - 1);
  }

  bool kept_ = false;
  HugeVector<Block> blocks_;
  /// What each column, and each row, adds to the number of a block. They wrap for two more at either end.
  std::vector<std::uint32_t> offsets_[2];
};

}  // namespace carom::detail

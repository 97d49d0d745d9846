#include "engine/simd/blocks.hpp"

#include <algorithm>

namespace carom::detail {

void Blocks::reset(Place size, const Cells& cells) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    offsets_[axis].resize(size[axis] + 4);
    for (std::uint32_t i = 0; i < offsets_[axis].size(); ++i)
      offsets_[axis][i] = (i + size[axis] - 2) % size[axis] * (axis == 0 ? 1 : size[0]);
  }

  using Four = std::array<Entry, 4>;  // A cell's entries, of which the empty ones become 0.
  const Cells::Reader reader = cells.reader();
  std::vector<Four> rows(3 * std::size_t{cells.row_length()});
  const Four* entries[3]{};
  const std::uint8_t* counts[3]{};
  const auto take_row = [&](std::uint32_t turn) {
    const std::size_t first = std::size_t{(turn + size[1] - 1) % size[1]} * cells.row_length();
    Four* const row = &rows[std::size_t{turn % 3} * cells.row_length()];
    for (std::size_t column = 0; column < cells.row_length(); ++column) {
      for (std::size_t i = 0; i < 4; ++i) row[column][i] = entry_of(reader.cells[first + column].entries[i]);
    }
    entries[turn % 3] = row;
    counts[turn % 3] = reader.counts + first;
  };
  take_row(0);
  take_row(1);

  // Whole cells are copied, so they may run over into the next block before its turn, or into a spare one.
  refill_with_bytes(blocks_, std::size_t{size[0]} * size[1] + 1, 0);
  kept_ = true;
  Block* block = blocks_.data();
  for (std::uint32_t row = 0; row < size[1]; ++row) {
    take_row(row + 2);
    for (std::size_t column = 0; column < size[0]; ++column, ++block) {
      char* const list = reinterpret_cast<char*>(block) + offsetof(Block, entries);
      std::size_t count = 0;
#pragma GCC unroll 9
      for (std::size_t i = 0; i < 9; ++i) {
        std::memcpy(list + std::min(count, capacity) * sizeof(Entry), entries[i / 3] + column + i % 3,
                    sizeof(Four));
        count += counts[i / 3][column + i % 3];
      }
      block->count = count <= capacity ? static_cast<Entry>(count) : spoilt;
    }
  }
}

void Blocks::fill(std::size_t number, std::span<const Slot> slots) {
  Block& block = blocks_[number] = {};
  for (const Slot slot : slots) add(block, entry_of(slot));
}

}  // namespace carom::detail

#include "engine/blocks.hpp"

namespace carom::detail {

void Blocks::reset(Place cells) {
  refill(blocks_, std::size_t{cells[0]} * cells[1], {});
  for (std::size_t axis = 0; axis < 2; ++axis) {
    offsets_[axis].resize(cells[axis] + 4);
    for (std::uint32_t i = 0; i < offsets_[axis].size(); ++i)
      offsets_[axis][i] = (i + cells[axis] - 2) % cells[axis] * (axis == 0 ? 1 : cells[0]);
  }
}

void Blocks::fill(std::size_t number, std::span<const Slot> slots) {
  Block& block = blocks_[number] = {};
  for (const Slot slot : slots) add(block, entry_of(slot));
}

}  // namespace carom::detail

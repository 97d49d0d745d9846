#include "engine/broadphase/cells.hpp"

#include <algorithm>

namespace carom::detail {

void Cells::reset(std::uint32_t columns, std::uint32_t rows) {
  columns_ = columns;
  refill_with_bytes(cells_, std::size_t{rows} * row_length(), 0xff);
  counts_.assign(cells_.size(), 0);
  spills_.clear();
  free_spills_.clear();
}

[[gnu::noinline]] std::size_t Cells::append_with_care(std::uint32_t index, std::vector<Slot>& list,
                                                      std::size_t count) const {
  const Cell& cell = cells_[index];
  const bool spilled = counts_[index] == crowded;
  const std::size_t needed = count + 4 + (spilled ? spills_[cell.entries[3]].size() : 0) + spare;
  if (list.size() < needed) list.resize(2 * needed);
  std::memcpy(&list[count], cell.entries, sizeof cell.entries);
  if (!spilled) return count + counts_[index];
  count += 3;
  for (const Slot slot : spills_[cell.entries[3]]) list[count++] = slot;
  return count;
}

void Cells::insert_spilled(std::uint32_t at, Slot slot) {
  Slot& last = cells_[at].entries[3];
  if (counts_[at] != crowded) {
    if (free_spills_.empty()) {
      free_spills_.push_back(static_cast<std::uint32_t>(spills_.size()));
      spills_.emplace_back();
    }
    spills_[free_spills_.back()].push_back(last);
    last = free_spills_.back();
    free_spills_.pop_back();
    counts_[at] = crowded;
  }
  spills_[last].push_back(slot);
}

void Cells::erase_spilled(std::uint32_t at, Slot slot) {
  Slot* entries = cells_[at].entries;
  std::vector<Slot>& spill = spills_[entries[3]];
  Slot* entry = std::find(entries, entries + 3, slot);
  *(entry != entries + 3 ? entry : &*std::find(spill.begin(), spill.end(), slot)) = spill.back();
  spill.pop_back();
  if (spill.size() == 1) {
    free_spills_.push_back(entries[3]);
    entries[3] = spill.back();
    spill.clear();
    counts_[at] = 4;
  }
}

}  // namespace carom::detail

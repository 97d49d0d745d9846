#pragma once

#include "engine/simd/lanes.hpp"
#include "engine/simd/probe_columns.hpp"

namespace carom::detail {

/// For each probe, the balls in the nine boxes around it: from a block if there is one, and else from the
/// cells.
template <class Lanes>
class Neighbours {
  using Words = typename Lanes::Words;
  static constexpr std::size_t group = 2 * Lanes::width;
  /// Whether a block loses the probe's own ball, and the one that it has just met. Few processors do that
  /// cheaply.
  static constexpr bool weeds = requires { typename Lanes::Entries; };

 public:
  /// A list is shorter than this.
  static constexpr std::size_t list_length = 24;
  static_assert(Blocks::capacity < list_length);

  /// Those of a group of probes. Each list is followed by entries for none, to one beyond the longest.
  /// It has no default values, on which g++ 12 crashes when it does not optimise.
  template <bool FromBlocks>
  struct Lists {
    const std::conditional_t<FromBlocks, Blocks::Entry, Slot>* of[group];
    std::uint32_t longest;
    Words touching;  ///< How many in each list are known to touch the probe.
  };

  [[gnu::always_inline]] void locate(const ForecastState& state, const ProbeColumns& probes,
                                     std::size_t count) {
    const Grid& grid = state.grid;
    if (!state.blocks.kept()) return locate_cells(state, probes, count);
    for (std::size_t p = 0; p < count; p += group)
      write(blocks_ + p,
            read<Words>(probes.line[1] + p) * grid.layout().x.cells + read<Words>(probes.line[0] + p));
    const Blocks::Block* const blocks = state.blocks.data();
    if (state.prefetches())
      for_each_row(count, [&](std::size_t p) { __builtin_prefetch(blocks + blocks_[p]); });
  }

  /// The first `fresh` probes have just met another ball. Gives whether the lists are from blocks.
  [[gnu::always_inline]] bool list(ForecastState& state, const ProbeColumns& probes, std::size_t fresh,
                                   std::size_t count) {
    const Grid& grid = state.grid;
    if (!state.blocks.kept()) {
      copy_cells(grid.cells(), count);
      return false;
    }
    if (take_blocks(state.blocks.data(), probes, fresh, count) < Blocks::spoilt) return true;
    locate_cells(state, probes, count);
    copy_cells(grid.cells(), count);
    mend_blocks(state.blocks, count);
    return false;
  }

  [[nodiscard]] std::size_t total() const { return total_; }

  template <bool FromBlocks>
  [[nodiscard, gnu::always_inline]] Lists<FromBlocks> of_group(const ForecastState& state, std::size_t p,
                                                               std::size_t fresh) const {
    Lists<FromBlocks> lists;
    for (std::size_t i = 0; i < group; ++i) {
      if constexpr (FromBlocks) {
        lists.of[i] = weeds ? weeded_[p + i] : state.blocks.data()[blocks_[p + i]].entries;
      } else {
        lists.of[i] = lists_ + (p + i) * list_length;
      }
    }
    if constexpr (FromBlocks && weeds) {
      lists.longest = lengths_[p];
      lists.touching = Words{};
    } else {
      lists.longest = Lanes::greatest(read<Words>(lengths_ + p));
      lists.touching = 1 - rows_below(fresh, p);
    }
    return lists;
  }

 private:
  template <class T>
  using Column = ProbeColumns::Column<T>;

  template <class Visit>
  [[gnu::always_inline]] static void for_each_row(std::size_t count, Visit visit) {
    for (std::size_t p = 0; p < count; p += group) {
      for (std::size_t i = 0; i < group; ++i) visit(p + i);
    }
  }

  /// A mask for the group that starts at `p`.
  [[gnu::always_inline]] static Words rows_below(std::size_t end, std::size_t p) {
    typename Lanes::Ints row{};
    for (std::size_t i = 0; i < group; ++i) row[i] = static_cast<std::int32_t>(i);
    return Words(row < static_cast<std::int32_t>(end - p));
  }

  [[gnu::always_inline]] void locate_cells(const ForecastState& state, const ProbeColumns& probes,
                                           std::size_t count) {
    const Cells& cells = state.grid.cells();
    for (std::size_t p = 0; p < count; p += group) {
      const auto rows = lines_around(read<Words>(probes.line[1] + p), state.grid.layout().y.cells);
      for (std::size_t i = 0; i < 3; ++i)
        write(middles_[i] + p, rows[i] * cells.row_length() + read<Words>(probes.line[0] + p) + 1);
    }
    for (std::size_t p = 0; state.prefetches() && p < count; ++p) {
      for (const auto& middles : middles_) cells.prefetch_three(middles[p]);
    }
  }

  [[gnu::noinline]] void copy_cells(const Cells& cells, std::size_t count) {
    const Cells::Reader reader = cells.reader();
    std::size_t total = 0;
    for (std::size_t p = 0; p < count; ++p) {
      Slot* list = lists_ + p * list_length;
      std::size_t found = reader.copy_block(middles_[0][p], middles_[1][p], middles_[2][p], list);
      if (found >= list_length) [[unlikely]] {
        found = 0;  // Without the ball itself, the search is unsure.
      }
      for (std::size_t i = 0; i < list_length; i += group) write(list + found + i, Words{} + Cell::empty);
      lengths_[p] = static_cast<std::uint32_t>(found);
      total += found;
    }
    total_ = total;
  }

  /// Gives the bits that any of their counts has.
  [[gnu::always_inline]] std::uint32_t take_blocks(const Blocks::Block* blocks,
                                                   const ProbeColumns& /*probes*/, std::size_t /*fresh*/,
                                                   std::size_t count)
    requires(!weeds)
  {
    std::uint32_t any = 0;
    std::uint32_t total = 0;
    for_each_row(count, [&](std::size_t p) { any |= lengths_[p] = blocks[blocks_[p]].count; });
    for_each_row(count, [&](std::size_t p) { total += lengths_[p]; });
    total_ = total;
    return any;
  }

  [[gnu::always_inline]] std::uint32_t take_blocks(const Blocks::Block* blocks, const ProbeColumns& probes,
                                                   std::size_t fresh, std::size_t count)
    requires weeds
  {
    using Entries = typename Lanes::Entries;
    for (std::size_t p = 0; p < count; p += group) {
      const Words own = (read<Words>(probes.ball + p) * 2 + 2) * 0x1'0001;  // Its entry, in both halves.
      write(own_ + p, own);
      write(met_ + p, rows_below(fresh, p) != 0 ? Lanes::swap_pairs(own) : own);
    }
    Entries any{};
    Entries total{};
    for (std::size_t p = 0; p < count; p += group) {
      Entries used{};
#pragma GCC unroll 16
      for (std::size_t i = p; i < p + group; ++i) {
        const auto block = read<Entries>(blocks + blocks_[i]);  // The count comes first.
        const Entries rest = Lanes::weed(block, own_[i], met_[i]);
        write(weeded_[i], rest);
        any |= block;
        total += block;
        used |= rest;
      }
      lengths_[p] = Lanes::count_entries(used);
    }
    total_ = total[0];
    return any[0];
  }

  [[gnu::noinline]] void mend_blocks(Blocks& blocks, std::size_t count) const {
    for (std::size_t p = 0; p < count; ++p) {
      if (blocks.data()[blocks_[p]].count == Blocks::spoilt && lengths_[p] > 0)
        blocks.fill(blocks_[p], {lists_ + p * list_length, lengths_[p]});
    }
  }

  Column<std::uint32_t> blocks_;
  Column<std::uint32_t> middles_[3];  ///< Of the three rows of cells.
  Column<std::uint32_t> lengths_;     ///< Of weeded blocks, only the longest, in the first row of each group.
  Column<std::uint32_t> own_, met_;
  alignas(64) Blocks::Entry weeded_[ProbeColumns::most][Blocks::capacity + 2];
  alignas(64) Slot lists_[ProbeColumns::most * list_length + Cells::spare];
  std::size_t total_ = 0;
};

}  // namespace carom::detail

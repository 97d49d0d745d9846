#pragma once

#include "engine/lanes.hpp"
#include "engine/probe_columns.hpp"

namespace carom::detail {

/// The rough half of the probes, in single precision: which comes first of a ball's exit from its box and its
/// contacts with the shadows of its neighbours, and how long the others take at the least.
template <class Lanes>
class Ranking {
  using Doubles = typename Lanes::Doubles;
  using Floats = typename Lanes::Floats;
  using Words = typename Lanes::Words;
  static constexpr std::size_t width = Lanes::width;
  static constexpr std::size_t group = 2 * width;

 public:
  /// Finds the block, or the cells, around every box.
  [[gnu::always_inline]] void locate(const Engine& engine, const ProbeColumns& probes, std::size_t count) {
    const Grid& grid = engine.grid_;
    if (!grid.blocks().kept()) return locate_cells(engine, probes, count);
    for (std::size_t p = 0; p < count; p += group)
      write(blocks_ + p,
            read<Words>(probes.line[1] + p) * grid.layout().x.cells + read<Words>(probes.line[0] + p));
    const Blocks::Block* const blocks = grid.blocks().data();
    if (engine.prefetching_)
      for_each_row(count, [&](std::size_t p) { __builtin_prefetch(blocks + blocks_[p]); });
  }

  /// The first `fresh` probes have new anchors, and have just met another ball. Gives the number of
  /// neighbours.
  [[gnu::always_inline]] std::size_t rank(Engine& engine, ProbeColumns& probes, std::size_t fresh,
                                          std::size_t count) {
    Grid& grid = engine.grid_;
    const bool alike = engine.shadows_.are_alike();
    if (grid.blocks().kept() && measure_blocks(grid.blocks().data(), count)) {
      alike ? rank_all<true, true>(engine, probes, fresh, count)
            : rank_all<true, false>(engine, probes, fresh, count);
    } else {
      if (grid.blocks().kept()) locate_cells(engine, probes, count);
      list_neighbours(grid.cells(), count);
      if (grid.blocks().kept()) mend_blocks(grid, count);
      alike ? rank_all<false, true>(engine, probes, fresh, count)
            : rank_all<false, false>(engine, probes, fresh, count);
    }
    std::uint32_t listed = 0;
    for_each_row(count, [&](std::size_t p) { listed += lengths_[p]; });
    return listed;
  }

 private:
  template <class T>
  using Column = ProbeColumns::Column<T>;
  /// A list from the cells is shorter than this.
  static constexpr std::size_t list_length = 24;
  /// A wait's last bits give way to the neighbour's place in its list.
  static constexpr std::uint32_t place_bits = 31;
  static_assert(list_length <= place_bits && Blocks::capacity <= place_bits);

  static constexpr std::uint32_t sign_bit = 1U << 31U;

  /// See `Approach`.
  struct Rough {
    Floats gap, b, discriminant;
  };

  /// The neighbours of a group of probes. Each list is followed by entries for none, to one beyond the
  /// longest.
  template <class Entry>
  struct Lists {
    const Entry* of[group];
    std::uint32_t longest = 0;
  };

  /// The balls of a group of probes, in the shadows' units.
  struct Seekers {
    ShadowLanes<Lanes> shadow;
    Floats now;
    Floats radius;
  };

  template <class Visit>
  [[gnu::always_inline]] static void for_each_row(std::size_t count, Visit visit) {
    for (std::size_t p = 0; p < count; p += group) {
      for (std::size_t i = 0; i < group; ++i) visit(p + i);
    }
  }

  [[gnu::always_inline]] void locate_cells(const Engine& engine, const ProbeColumns& probes,
                                           std::size_t count) {
    const Cells& cells = engine.grid_.cells();
    for (std::size_t p = 0; p < count; p += group) {
      const auto rows = lines_around(read<Words>(probes.line[1] + p), engine.grid_.layout().y.cells);
      for (std::size_t i = 0; i < 3; ++i)
        write(middles_[i] + p, rows[i] * cells.row_length() + read<Words>(probes.line[0] + p) + 1);
    }
    for (std::size_t p = 0; engine.prefetching_ && p < count; ++p) {
      for (const auto& middles : middles_) cells.prefetch_three(middles[p]);
    }
  }

  [[gnu::noinline]] void list_neighbours(const Cells& cells, std::size_t count) {
    const Cells::Reader reader = cells.reader();
    for (std::size_t p = 0; p < count; ++p) {
      Slot* list = lists_ + p * list_length;
      std::size_t found = reader.copy_block(middles_[0][p], middles_[1][p], middles_[2][p], list);
      if (found >= list_length) [[unlikely]] {
        found = 0;  // Without the ball itself, the search is unsure.
      }
      for (std::size_t i = 0; i < list_length; i += group) write(list + found + i, Words{} + Cell::empty);
      lengths_[p] = static_cast<std::uint32_t>(found);
    }
  }

  /// Gives false if one is spoilt.
  [[gnu::always_inline]] bool measure_blocks(const Blocks::Block* blocks, std::size_t count) {
    std::uint32_t any = 0;
    for_each_row(count, [&](std::size_t p) { any |= lengths_[p] = blocks[blocks_[p]].count; });
    return any < Blocks::spoilt;
  }

  [[gnu::noinline]] void mend_blocks(Grid& grid, std::size_t count) const {
    for (std::size_t p = 0; p < count; ++p) {
      if (grid.blocks().data()[blocks_[p]].count == Blocks::spoilt && lengths_[p] > 0)
        grid.mend_block(blocks_[p], {lists_ + p * list_length, lengths_[p]});
    }
  }

  static const Shadow* shadow_of(const Shadow* all, Slot slot) {
    return all + static_cast<std::int32_t>(slot);
  }
  static const Shadow* shadow_of(const Shadow* all, Blocks::Entry entry) {
    return reinterpret_cast<const Shadow*>(reinterpret_cast<const char*>(all - 1) +
                                           entry * (sizeof(Shadow) / 2));
  }

  template <bool FromBlocks, bool Alike>
  [[gnu::noinline]] void rank_all(Engine& engine, ProbeColumns& probes, std::size_t fresh,
                                  std::size_t count) {
    const Shadows& shadows = engine.shadows_;
    typename Lanes::Ints row{};
    for (std::size_t i = 0; i < group; ++i) row[i] = static_cast<std::int32_t>(i);
    for (std::size_t p = 0; p < count; p += group) {
      const Seekers one = seekers<Alike>(shadows, probes, p);
      const Words touching = 1 - Words(row < static_cast<std::int32_t>(fresh));
      row += group;
      const Floats exit = leave_boxes(engine.grid_.frame(), probes, p, p + group <= fresh, one);
      Lists<std::conditional_t<FromBlocks, Blocks::Entry, Slot>> lists;
      for (std::size_t i = 0; i < group; ++i) {
        if constexpr (FromBlocks) {
          lists.of[i] = engine.grid_.blocks().data()[blocks_[p + i]].entries;
        } else {
          lists.of[i] = lists_ + (p + i) * list_length;
        }
      }
      lists.longest = Lanes::greatest(read<Words>(lengths_ + p));
      rank_group<Alike>(shadows, probes, p, touching, one, exit, lists);
    }
    for (std::size_t p = 0; p < count; p += group) {
      const Words entry = read<Words>(probes.nearest + p);
      const Words slot = FromBlocks ? entry / 2 - 1 : entry;  // See `Blocks::Entry`.
      const auto none = slot == Cell::empty;
      write(probes.partner + p, none ? read<Words>(probes.partner + p) : slot);
      write(probes.nearest + p, none ? read<Words>(probes.ball + p) : slot);
      write(probes.exit + p, none ? read<Floats>(probes.exit + p) : Floats{} - 1);
    }
  }

  template <bool Alike>
  [[gnu::always_inline]] static Seekers seekers(const Shadows& shadows, const ProbeColumns& probes,
                                                std::size_t p) {
    const Projection& projection = shadows.projection();
    const auto since_origin = [&](std::size_t q) __attribute__((always_inline)) {
      return ((read<Doubles>(probes.now_high + q) - projection.origin.high) +
              (read<Doubles>(probes.now_low + q) - projection.origin.low)) *
             projection.rate;
    };
    const ShadowLanes<Lanes> shadow =
        Lanes::load_shadows([&](std::size_t i) { return probes.shadow + p + i; });
    return {shadow, Lanes::narrow(since_origin(p), since_origin(p + width)),
            Alike ? shadows.common_radius() - Floats{} : shadow.add_radius(Floats{})};
  }

  /// `Grid::exit`, from the present. Sets the partners to the crossings.
  [[gnu::always_inline]] static Floats leave_boxes(const Grid::Frame& frame, ProbeColumns& probes,
                                                   std::size_t p, bool fresh, const Seekers& one) {
    const Floats zero{};
    Doubles places[2][2];
    for (std::size_t half = 0; half < 2; ++half) {
      const std::size_t q = p + half * width;
      places[0][half] = read<Doubles>(probes.x + q);
      places[1][half] = read<Doubles>(probes.y + q);
      if (fresh) continue;
      const Doubles age = (read<Doubles>(probes.now_high + q) - read<Doubles>(probes.high + q)) +
                          (read<Doubles>(probes.now_low + q) - read<Doubles>(probes.low + q));
      places[0][half] += read<Doubles>(probes.vx + q) * age;
      places[1][half] += read<Doubles>(probes.vy + q) * age;
    }
    const Floats room = frame.rough.leeway - one.radius;
    const Floats slack = room > 0 ? room : zero;
    const Floats speeds[] = {one.shadow.vx, one.shadow.vy};
    Floats waits[2];
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const auto off_centre = [&](std::size_t half) __attribute__((always_inline)) {
        const Doubles centre = Lanes::widen(probes.line[axis] + p + half * width) + 0.5;
        const Doubles folds =
            places[axis][half] * frame.inverse_period[axis] - centre * frame.inverse_cells[axis];
        return folds - nearest_wholes(folds);
      };
      const Floats off = Lanes::narrow(off_centre(0), off_centre(1)) * frame.rough.period[axis];
      // With the sign of the speed, so that a speed of 0 of either sign gives a wait of infinity.
      const auto ahead =
          Floats((Words(speeds[axis]) & sign_bit) | Words(slack + frame.rough.half_side[axis]));
      waits[axis] = (ahead - off) / speeds[axis];
    }
    const Floats first = waits[1] < waits[0] ? waits[1] : waits[0];  // It keeps a NaN in vx.
    const auto step = [&](std::size_t axis) __attribute__((always_inline)) {
      const auto left = Floats(Words((waits[axis] - first) * speeds[axis]) & ~sign_bit);
      return Words(left <= static_cast<float>(Grid::early) * slack) & (Words(speeds[axis] < 0) | 1);
    };
    const Words rows = step(1);
    write(probes.partner + p, no_partner + step(0) + rows + rows + rows);
    const Floats wait = first > 0 ? first : zero;
    write(probes.exit + p, wait);
    return wait;
  }

  /// So many shadows in each list are known to touch: the ball's own, and that of the ball it has just met.
  template <bool Alike, class Entry>
  [[gnu::always_inline]] void rank_group(const Shadows& shadows, ProbeColumns& probes, std::size_t p,
                                         Words touching, const Seekers& one, Floats exit,
                                         const Lists<Entry>& lists) {
    const Floats zero{};
    const Shadow* const all = shadows.data();
    const Floats reach = one.radius + Shadows::blur;
    const Floats step_x = shadows.step(0) - zero;
    const Floats step_y = shadows.step(1) - zero;
    for (std::size_t place = 0; place < lists.longest; ++place) {
      const ShadowLanes<Lanes> other =
          Lanes::load_shadows([&](std::size_t i) { return shadow_of(all, lists.of[i][place]); });
      const Floats ux = other.vx - one.shadow.vx;
      const Floats uy = other.vy - one.shadow.vy;
      const Floats rx = Lanes::multiply_add(ux, one.now, as_floats<Lanes>(other.x - one.shadow.x) * step_x);
      const Floats ry = Lanes::multiply_add(uy, one.now, as_floats<Lanes>(other.y - one.shadow.y) * step_y);
      const Floats s = Alike ? reach + one.radius : other.add_radius(reach);
      const Floats contact = Lanes::multiply_add(s, s, zero + Shadows::squared_blur);
      const Floats gap = Lanes::multiply_add(ry, ry, Lanes::multiply_add(rx, rx, -contact));
      const Floats b = Lanes::multiply_add(rx, ux, ry * uy);
      rough_[place] = {gap, b, Lanes::multiply_add(-gap, Lanes::multiply_add(ux, ux, uy * uy), b * b)};
    }

    // As unsigned numbers, the negative waits and the NaNs of the shadows that are never met come last. The
    // exit takes the place after the last neighbour.
    Words second = Words(zero + Shadows::longest_wait) | lists.longest;
    Words best = (Words(exit) & ~place_bits) | lists.longest;
    best = best < second ? best : second;
    Words apart{};
    Words place{};
    for (const Rough& pair : std::span(rough_, lists.longest)) {
      const Words wait = (Words(pair.gap / (Lanes::sqrt(pair.discriminant) - pair.b)) & ~place_bits) | place;
      apart -= Words(pair.gap > 0);
      const Words loser = best > wait ? best : wait;
      second = loser < second ? loser : second;
      best = wait < best ? wait : best;
      place += 1;
    }
    write(probes.bound + p, apart + touching == lists.longest
                                ? Floats(second) * (1 - 0x1p-15F)
                                : zero - std::numeric_limits<float>::infinity());
    write(places_ + p, best & place_bits);
    for (std::size_t i = 0; i < group; ++i) probes.nearest[p + i] = lists.of[i][places_[p + i]];
  }

  Column<std::uint32_t> blocks_;
  Column<std::uint32_t> middles_[3];  ///< Of the three rows of cells.
  Column<std::uint32_t> lengths_;
  Column<std::uint32_t> places_;

  Rough rough_[list_length];
  alignas(64) Slot lists_[ProbeColumns::most * list_length + Cells::spare];
};

}  // namespace carom::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/random.hpp"
#include "carom/scene.hpp"

namespace carom::detail {

/// Rows of sites that span a table. Each site has room for a disc of diameter `spacing`, clear of the
/// other sites and, unless the table is periodic, of the table's edges.
struct Lattice {
  double spacing = 0;
  std::uint64_t rows = 0;
  std::uint64_t columns = 0;
  Vec2 origin{};
  Vec2 pitch{};                 ///< From column to column, and from row to row.
  double shift = 0;             ///< Of each odd row; on a periodic table, of each row against the last.
  bool short_odd_rows = false;  ///< Odd rows lack their last site.
  bool upright = false;         ///< x and y are swapped, so that the rows run up the table.

  [[nodiscard]] std::uint64_t sites() const { return rows * columns - (short_odd_rows ? rows / 2 : 0); }

  /// Tight fits such as 64 balls on a table of 8 by 8 count, although rounding may be against them.
  [[nodiscard]] bool holds(double diameter) const { return spacing >= diameter * (1 - 1e-12); }
};

/// The square, hexagonal or in-between lattice of at least `sites` sites with the widest spacing.
Lattice widest_lattice(const Table& table, std::size_t sites);

/// The widest lattice or, if that cannot hold balls of this diameter, the best of a longer search.
Lattice lattice_for(const Table& table, std::size_t balls, double diameter);

/// Puts the balls on sites chosen at random, row by row, each at a random place within its site's room.
void place_on(const Lattice& lattice, const Table& table, std::span<Ball> balls, Random& random);

}  // namespace carom::detail

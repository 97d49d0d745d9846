#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "carom/vec2.hpp"

namespace carom::detail {

/// Two balls, by their numbers in a solver. A number past the last stands for something immovable.
struct Edge {
  std::uint32_t one = 0;
  std::uint32_t other = 0;
  Vec2 normal{};  ///< From the one to the other.
};

/// Factors a mass matrix with springs along some of its edges as L D Lᵀ, in blocks of 2 by 2, and solves with
/// it. The rows go up-looking, as in Davis, "Direct Methods for Sparse Linear Systems" (2006). The order of
/// all sums is fixed, so that the bits are the same everywhere.
class BlockLdl {
 public:
  /// Orders the balls by nested dissection of their places, and finds where L can have blocks.
  BlockLdl(std::span<const Vec2> places, std::span<const Edge> edges);

  /// With a stiffness for each edge, which may be 0.
  void factor(std::span<const double> masses, std::span<const Edge> edges, std::span<const double> stiffness);
  /// Replaces momenta by velocities.
  void solve(std::span<Vec2> vectors);

  [[nodiscard]] std::size_t blocks() const { return blocks_.size(); }

 private:
  using Index = std::uint32_t;
  struct Block {
    Vec2 left, right;  ///< Its columns.
  };
  /// A diagonal block, factored in turn.
  struct Pivot {
    double below = 0;
    Vec2 inverse;
  };
  struct Neighbour {
    Index ball, edge;
  };

  [[nodiscard]] std::span<const Neighbour> neighbours(Index ball) const {
    return std::span(neighbours_)
        .subspan(first_neighbour_[ball], first_neighbour_[ball + 1] - first_neighbour_[ball]);
  }
  void dissect(std::span<const Vec2> places, std::span<Index> part, std::vector<Index>& side, Index& sides);
  void find_pattern();

  Index size_;
  std::vector<Index> first_neighbour_;
  std::vector<Neighbour> neighbours_;
  std::vector<Index> order_;  ///< The ball of each row.
  std::vector<Index> row_of_;
  std::vector<Index> first_column_;  ///< Of each row.
  std::vector<Index> columns_;
  std::vector<Index> first_block_;  ///< Of each column.
  std::vector<Index> last_block_;   ///< One past the last that is not 0.
  std::vector<Index> block_rows_;
  std::vector<Block> blocks_;
  std::vector<Pivot> pivots_;
  std::vector<Block> row_;
  std::vector<Vec2> ordered_;
};

}  // namespace carom::detail

#include "engine/contact/block_ldl.hpp"

#include <algorithm>
#include <numeric>

namespace carom::detail {

BlockLdl::BlockLdl(std::span<const Vec2> places, std::span<const Edge> edges)
    : size_(static_cast<Index>(places.size())),
      first_neighbour_(size_ + 3),
      neighbours_(2 * edges.size()),
      order_(size_),
      row_of_(size_ + 1, size_),
      pivots_(size_),
      row_(size_),
      ordered_(size_) {
  for (const Edge& edge : edges) {
    ++first_neighbour_[edge.one + 2];
    ++first_neighbour_[edge.other + 2];
  }
  std::partial_sum(first_neighbour_.begin(), first_neighbour_.end(), first_neighbour_.begin());
  for (Index i = 0; i < edges.size(); ++i) {
    neighbours_[first_neighbour_[edges[i].one + 1]++] = {edges[i].other, i};
    neighbours_[first_neighbour_[edges[i].other + 1]++] = {edges[i].one, i};
  }
  std::iota(order_.begin(), order_.end(), 0);
  std::vector<Index> side(size_ + 1);
  Index sides = 0;
  dissect(places, order_, side, sides);
  for (Index row = 0; row < size_; ++row) row_of_[order_[row]] = row;
  find_pattern();
}

/// Cuts the part across its longer extent, and puts the balls along the cut after both halves.
// NOLINTNEXTLINE(misc-no-recursion)
void BlockLdl::dissect(std::span<const Vec2> places, std::span<Index> part, std::vector<Index>& side,
                       Index& sides) {
  if (part.size() <= 4) return;
  Vec2 mean;
  for (const Index ball : part) mean = mean + places[ball];
  mean = mean / static_cast<double>(part.size());
  double wider = 0;
  for (const Index ball : part) {
    const Vec2 off = places[ball] - mean;
    wider += off.x * off.x - off.y * off.y;
  }
  const auto axis = wider > 0 ? &Vec2::x : &Vec2::y;
  const Index low = sides + 1;
  const Index high = sides + 2;
  const Index cut = sides += 3;
  for (const Index ball : part) side[ball] = places[ball].*axis < mean.*axis ? low : high;
  for (const Index ball : part) {
    for (const Neighbour& next : neighbours(ball)) {
      if (side[ball] != low || side[next.ball] != high) continue;
      side[neighbours(next.ball).size() > 2 * neighbours(ball).size() ? next.ball : ball] = cut;
    }
  }
  const auto on = [&](Index wanted) { return [&side, wanted](Index ball) { return side[ball] == wanted; }; };
  const auto middle = std::stable_partition(part.begin(), part.end(), on(low));
  const auto end = std::stable_partition(middle, part.end(), on(high));
  for (const auto half :
       {part.first(middle - part.begin()), part.subspan(middle - part.begin(), end - middle)}) {
    if (half.size() < part.size()) dissect(places, half, side, sides);
  }
}

/// A row has a block in each column on the way up the elimination tree from its neighbours.
void BlockLdl::find_pattern() {
  std::vector<Index> parent(size_, size_);
  std::vector<Index> seen_by(size_, size_);
  first_column_.assign(1, 0);
  first_block_.assign(size_ + 1, 0);
  for (Index row = 0; row < size_; ++row) {
    for (const Neighbour& next : neighbours(order_[row])) {
      const std::size_t start = columns_.size();
      for (Index column = row_of_[next.ball]; column < row && seen_by[column] != row;
           column = parent[column]) {
        seen_by[column] = row;
        parent[column] = std::min(parent[column], row);
        columns_.push_back(column);
        ++first_block_[column + 1];
      }
      std::reverse(columns_.begin() + static_cast<std::ptrdiff_t>(start), columns_.end());
    }
    // Now every column comes after those below it in the tree.
    std::reverse(columns_.begin() + first_column_.back(), columns_.end());
    first_column_.push_back(static_cast<Index>(columns_.size()));
  }
  std::partial_sum(first_block_.begin(), first_block_.end(), first_block_.begin());
  block_rows_.resize(columns_.size());
  blocks_.resize(columns_.size());
}

void BlockLdl::factor(std::span<const double> masses, std::span<const Edge> edges,
                      std::span<const double> stiffness) {
  last_block_ = first_block_;
  for (Index row = 0; row < size_; ++row) {
    const double mass = masses[order_[row]];
    Block diagonal{{mass, 0}, {0, mass}};
    for (const Neighbour& next : neighbours(order_[row])) {
      if (stiffness[next.edge] == 0) continue;
      const Vec2 normal = edges[next.edge].normal;
      const Block spring{normal * (stiffness[next.edge] * normal.x),
                         normal * (stiffness[next.edge] * normal.y)};
      diagonal = {diagonal.left + spring.left, diagonal.right + spring.right};
      if (const Index column = row_of_[next.ball]; column < row)
        row_[column] = {row_[column].left - spring.left, row_[column].right - spring.right};
    }
    for (Index i = first_column_[row]; i < first_column_[row + 1]; ++i) {
      const Index column = columns_[i];
      const Vec2 left = row_[column].left;
      const Vec2 right = row_[column].right - left * pivots_[column].below;
      if (left == Vec2{} && right == Vec2{}) continue;
      row_[column] = {};
      const auto take = [&](Block& from, const Block& by) {
        from.left = from.left - (left * by.left.x + right * by.right.x);
        from.right = from.right - (left * by.left.y + right * by.right.y);
      };
      const Index end = last_block_[column]++;
      for (Index place = first_block_[column]; place < end; ++place)
        take(row_[block_rows_[place]], blocks_[place]);
      block_rows_[end] = row;
      blocks_[end] = {left * pivots_[column].inverse.x, right * pivots_[column].inverse.y};
      take(diagonal, blocks_[end]);
    }
    // No true pivot is less than the mass.
    const double first = std::max(diagonal.left.x, mass);
    const double below = diagonal.left.y / first;
    pivots_[row] = {below, {1 / first, 1 / std::max(diagonal.right.y - below * diagonal.left.y, mass)}};
  }
}

void BlockLdl::solve(std::span<Vec2> vectors) {
  for (Index row = 0; row < size_; ++row) ordered_[row] = vectors[order_[row]];
  for (Index column = 0; column < size_; ++column) {
    const Pivot& pivot = pivots_[column];
    const Vec2 known{ordered_[column].x, ordered_[column].y - pivot.below * ordered_[column].x};
    for (Index place = first_block_[column]; place < last_block_[column]; ++place) {
      Vec2& rest = ordered_[block_rows_[place]];
      rest = rest - (blocks_[place].left * known.x + blocks_[place].right * known.y);
    }
    ordered_[column] = {known.x * pivot.inverse.x, known.y * pivot.inverse.y};
  }
  for (Index column = size_; column-- > 0;) {
    Vec2 sum = ordered_[column];
    for (Index place = first_block_[column]; place < last_block_[column]; ++place) {
      const Vec2 known = ordered_[block_rows_[place]];
      sum = sum - Vec2{dot(blocks_[place].left, known), dot(blocks_[place].right, known)};
    }
    vectors[order_[column]] = ordered_[column] = {sum.x - pivots_[column].below * sum.y, sum.y};
  }
}

}  // namespace carom::detail

#include "engine/broadphase/overlap_index.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/bits.hpp"
#include "base/periodic.hpp"

namespace carom::detail {
namespace {

int octave_of(double radius) { return static_cast<int>(bits_of(radius) >> 52U); }

}  // namespace

std::int64_t OverlapIndex::Axis::index(double x) const {
  const auto whole = static_cast<std::int64_t>(std::floor(x / cell));
  return count > 0 ? std::min(whole, count - 1) : whole;
}

std::int64_t OverlapIndex::Axis::step(std::int64_t index, int by) const {
  const std::int64_t next = index + by;
  if (count == 0) return next;
  return next < 0 ? count - 1 : next == count ? 0 : next;
}

std::size_t OverlapIndex::Level::bucket(std::int64_t column, std::int64_t row) const {
  // Rows start anywhere, but cells side by side stay side by side in memory.
  const std::uint64_t row_start = (static_cast<std::uint64_t>(row) * 0x9e37'79b9'7f4a'7c15U) >> 32U;
  return static_cast<std::size_t>((row_start + static_cast<std::uint64_t>(column)) & (ends.size() - 1));
}

OverlapIndex::OverlapIndex(const Table& table, LazyList<Disc> discs)
    : table_(table), discs_(std::move(discs)) {
  struct Octave {
    std::size_t count = 0;
    double max_radius = 0;
  };
  std::map<int, Octave> octaves;
  double extent = table.boundary == Boundary::periodic ? std::max(table.width, table.height) : 0;
  for (std::size_t i = 0; i < discs_.size(); ++i) {
    const Disc disc = discs_[i];
    const Vec2 centre = on_table(disc.centre, table);
    extent = std::max({extent, std::abs(centre.x), std::abs(centre.y)});
    if (disc.radius == 0) continue;
    Octave& octave = octaves[octave_of(disc.radius)];
    ++octave.count;
    octave.max_radius = std::max(octave.max_radius, disc.radius);
  }
  for (const auto& [number, octave] : octaves) {
    levels_.emplace_back().max_radius = octave.max_radius;
    // Cells stay wide enough for rounding not to put a disc in the wrong one.
    fill(levels_.back(), number, octave.count, extent * 0x1p-44);
  }
}

void OverlapIndex::fill(Level& level, int octave, std::size_t count, double min_cell) const {
  const double cell = std::max(2.02 * level.max_radius, min_cell);
  const auto axis = [&](double length) -> Axis {
    if (table_.boundary != Boundary::periodic) return {cell, 0};
    const double cells = length < 3 * cell ? 1 : std::floor(length / cell);
    return {length / cells, static_cast<std::int64_t>(cells)};
  };
  level.x = axis(table_.width);
  level.y = axis(table_.height);

  std::size_t buckets = 1;
  while (4 * buckets < 3 * count) buckets *= 2;
  level.ends.assign(buckets, 0);
  level.members.resize(count);
  const auto for_each_member = [&](auto action) {
    for (std::size_t i = 0; i < discs_.size(); ++i) {
      const Disc disc = discs_[i];
      if (disc.radius == 0 || octave_of(disc.radius) != octave) continue;
      const Vec2 centre = on_table(disc.centre, table_);
      action(static_cast<std::uint32_t>(i),
             level.ends[level.bucket(level.x.index(centre.x), level.y.index(centre.y))]);
    }
  };
  for_each_member([](std::uint32_t, std::uint32_t& size) { ++size; });
  std::uint32_t before = 0;
  for (std::uint32_t& size : level.ends) {
    const std::uint32_t start = before;
    before += std::exchange(size, start);
  }
  for_each_member([&](std::uint32_t disc, std::uint32_t& end) { level.members[end++] = disc; });
}

void OverlapIndex::for_each_pair(const Visitor& visit) const {
  for (std::size_t i = 0; i < discs_.size(); ++i) {
    const Disc disc = discs_[i];
    const double radius = disc.radius;
    for (const Level& level : levels_) {
      if (level.max_radius < radius) continue;
      const bool own = radius > 0 && octave_of(radius) == octave_of(level.max_radius);
      if (!visit_level(i, disc, level, own, visit)) return;
    }
  }
}

bool OverlapIndex::visit_level(std::size_t index, Disc disc, const Level& level, bool own,
                               const Visitor& visit) const {
  const Vec2 centre = on_table(disc.centre, table_);
  const std::int64_t home_column = level.x.index(centre.x);
  const std::int64_t home_row = level.y.index(centre.y);
  const int reach_x = level.x.count == 1 ? 0 : 1;
  const int reach_y = level.y.count == 1 ? 0 : 1;
  for (int dy = -reach_y; dy <= reach_y; ++dy) {
    for (int dx = -reach_x; dx <= reach_x; ++dx) {
      const std::int64_t column = level.x.step(home_column, dx);
      const std::int64_t row = level.y.step(home_row, dy);
      const std::size_t bucket = level.bucket(column, row);
      for (std::uint32_t k = bucket > 0 ? level.ends[bucket - 1] : 0; k < level.ends[bucket]; ++k) {
        const std::size_t other = level.members[k];
        if (own && other <= index) continue;
        const Disc neighbour = discs_[other];
        const Vec2 there = on_table(neighbour.centre, table_);
        const Vec2 offset = offset_between(centre, there, table_);
        const double contact = disc.radius + neighbour.radius;
        if (dot(offset, offset) > contact * contact) continue;
        // Two of the nine cells may share a bucket.
        if (level.x.index(there.x) != column || level.y.index(there.y) != row) continue;
        if (!(index < other ? visit(index, other, offset) : visit(other, index, -offset))) return false;
      }
    }
  }
  return true;
}

}  // namespace carom::detail

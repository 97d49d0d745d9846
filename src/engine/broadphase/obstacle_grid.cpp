#include "engine/broadphase/obstacle_grid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace carom::detail {
namespace {

Vec2 lower(Vec2 a, Vec2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
Vec2 upper(Vec2 a, Vec2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }
Vec2 both(double value) { return {value, value}; }
double longer_side(Vec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); }

struct Bounds {
  Vec2 low = both(infinity);
  Vec2 high = both(-infinity);
};

/// On a walled table, only the part that a ball could touch.
Bounds box_around(const Piece& piece, const Table& table) {
  const Capsule hull = bounds_of(piece);
  const Vec2 reach = both(hull.radius + piece.solid().clearance);
  const Bounds whole{lower(hull.from, hull.to()) - reach, upper(hull.from, hull.to()) + reach};
  if (table.boundary != Boundary::walls) return whole;
  const auto on_table = [&](Vec2 v) { return lower(upper(v, {}), {table.width, table.height}); };
  return {on_table(whole.low), on_table(whole.high)};
}

/// Narrows [enter, leave] to the times at which x + v t is within [low, high].
void clip(double x, double v, double low, double high, double& enter, double& leave) {
  if (v == 0) {
    if (x < low || x > high) leave = -1;
    return;
  }
  enter = std::max(enter, ((v > 0 ? low : high) - x) / v);
  leave = std::min(leave, ((v > 0 ? high : low) - x) / v);
}

}  // namespace

std::int64_t ObstacleGrid::Axis::index(double x) const {
  const double place = (x - origin) / side;
  if (!periodic) return static_cast<std::int64_t>(std::clamp(place, 0.0, static_cast<double>(cells - 1)));
  const auto whole = static_cast<std::int64_t>(std::clamp(place, -0x1p62, 0x1p62));
  return whole - (static_cast<double>(whole) > place ? 1 : 0);
}

std::int64_t ObstacleGrid::Axis::lap(std::int64_t index) const {
  if (index >= 0 && index < cells) return 0;
  return index >= 0 ? index / cells : (index + 1) / cells - 1;
}

std::size_t ObstacleGrid::cell(std::int64_t column, std::int64_t row) const {
  return static_cast<std::size_t>((row - y_.lap(row) * y_.cells) * x_.cells + column -
                                  x_.lap(column) * x_.cells);
}

void ObstacleGrid::build(std::span<const Piece> pieces, const Table& table, double least_side) {
  *this = {};
  table_ = table;
  if (pieces.empty()) return;
  const bool periodic = table.boundary == Boundary::periodic;
  Bounds region{{}, {table.width, table.height}};
  if (!periodic) {
    region = {};
    for (const Piece& piece : pieces) {
      const Bounds bounds = box_around(piece, table);
      region = {lower(region.low, bounds.low), upper(region.high, bounds.high)};
    }
    const Vec2 room = both(longer_side(region.high - region.low) / 16 + pieces.front().solid().clearance);
    region = {region.low - room, region.high + room};
  }
  const Vec2 size = region.high - region.low;
  const double cells = 4.0 * static_cast<double>(pieces.size()) + 256;
  const double side =
      std::max({std::sqrt(size.x / cells) * std::sqrt(size.y), longer_side(size) / cells, least_side});
  const auto axis = [&](double origin, double length) {
    const double count = std::max(std::floor(length / side), 1.0);
    return Axis{origin, length / count, static_cast<std::int64_t>(count), periodic};
  };
  x_ = axis(region.low.x, size.x);
  y_ = axis(region.low.y, size.y);
  margin_ = std::min(x_.side, y_.side) * 0x1p-10;
  heads_.assign(static_cast<std::size_t>(x_.cells * y_.cells), none);
  clearance_.assign(heads_.size(), most_clearance);
  planned_ = inserted_ = pieces.size();
  // From coarse to fine: row by row, each piece would lower the clearances of all the empty space ahead.
  for (std::size_t stride = std::size_t{1} << 30U; stride > 0; stride /= 2) {
    for (std::size_t i = stride - 1; i < pieces.size(); i += 2 * stride)
      insert(pieces[i], static_cast<std::uint32_t>(i));
  }
}

bool ObstacleGrid::covers(const Piece& piece) const {
  const Bounds bounds = box_around(piece, table_);
  return x_.periodic || (bounds.low.x >= x_.origin && bounds.low.y >= y_.origin &&
                         bounds.high.x <= x_.end() && bounds.high.y <= y_.end());
}

void ObstacleGrid::extend(std::span<const Piece> pieces, double least_side) {
  for (; inserted_ < pieces.size(); ++inserted_) {
    if (pieces.size() > 2 * planned_ || !covers(pieces[inserted_]))
      return build(pieces, Table(table_), least_side);
    insert(pieces[inserted_], static_cast<std::uint32_t>(inserted_));
  }
}

void ObstacleGrid::insert(const Piece& piece, std::uint32_t number) {
  if (piece.removed) return;
  const Capsule hull = bounds_of(piece);
  const double reach = hull.radius + 2 * piece.solid().clearance + margin_;
  const Vec2 low = lower(hull.from, hull.to());
  const Vec2 high = upper(hull.from, hull.to());
  for (std::int64_t row = y_.index(low.y - reach); row <= y_.index(high.y + reach); ++row) {
    // The stretch of the piece that comes within reach of this row.
    const double bottom = y_.origin + y_.side * static_cast<double>(row);
    double enter = 0;
    double leave = hull.length;
    clip(hull.from.y, hull.along.y, bottom - reach, bottom + y_.side + reach, enter, leave);
    if (leave < enter) continue;
    const double x1 = hull.from.x + hull.along.x * enter;
    const double x2 = hull.from.x + hull.along.x * leave;
    const std::int64_t last = x_.index(std::max(x1, x2) + reach);
    for (std::int64_t column = x_.index(std::min(x1, x2) - reach); column <= last; ++column) {
      std::uint32_t& head = heads_[cell(column, row)];
      nodes_.push_back(
          {number, head, static_cast<std::int16_t>(x_.lap(column)), static_cast<std::int16_t>(y_.lap(row))});
      head = static_cast<std::uint32_t>(nodes_.size() - 1);
      mark_occupied(column, row);
    }
  }
}

/// Lowers the clearances around the cell, ring by ring until one changes nothing.
void ObstacleGrid::mark_occupied(std::int64_t column, std::int64_t row) {
  bool changed = true;
  for (int ring = 0; ring < most_clearance && changed; ++ring) {
    changed = false;
    for (std::int64_t y = row - ring; y <= row + ring; ++y) {
      if (!y_.periodic && (y < 0 || y >= y_.cells)) continue;
      std::uint8_t* const line = &clearance_[cell(0, y)];
      const int stride = y == row - ring || y == row + ring ? 1 : 2 * ring;
      for (std::int64_t x = column - ring; x <= column + ring; x += stride) {
        const bool inside = x >= 0 && x < x_.cells;
        if (!inside && !x_.periodic) continue;
        std::uint8_t& clearance = line[inside ? x : x - x_.lap(x) * x_.cells];
        if (clearance <= ring) continue;
        clearance = static_cast<std::uint8_t>(ring);
        changed = true;
      }
    }
  }
}

template <class Visit>
void ObstacleGrid::for_each_piece(Vec2 low, Vec2 high, Visit visit) const {
  const std::int64_t first_column = x_.index(low.x);
  const std::int64_t last_column = x_.index(high.x);
  const std::int64_t last_row = y_.index(high.y);
  for (std::int64_t row = y_.index(low.y); row <= last_row; ++row) {
    for (std::int64_t column = first_column; column <= last_column; ++column) {
      for (std::uint32_t i = heads_[cell(column, row)]; i != none; i = nodes_[i].next) {
        const Node& node = nodes_[i];
        visit(PieceImage{node.piece,
                         {static_cast<double>(node.lap_x - x_.lap(column)),
                          static_cast<double>(node.lap_y - y_.lap(row))}});
      }
    }
  }
}

Event ObstacleGrid::first_contact(std::span<const Piece> pieces, const Body& body, double age,
                                  Event event) const {
  const double speed = longer_side(body.velocity);
  if (heads_.empty() || speed == 0) return event;
  const auto time_left = [&] { return event.time == never ? infinity : event.time - body.time; };
  const Vec2 here = body.position + body.velocity * age;
  const double reach = body.radius + margin_ + 0x1p-44 * (longer_side(here) + longer_side(body.position));

  // Times count from where the ball enters the grid, so that a step always makes a difference.
  double enter = 0;
  double leave = infinity;
  if (!x_.periodic) {
    clip(here.x, body.velocity.x, x_.origin - reach, x_.end() + reach, enter, leave);
    clip(here.y, body.velocity.y, y_.origin - reach, y_.end() + reach, enter, leave);
  }
  const Vec2 start = here + body.velocity * enter;
  const auto end = [&] { return std::min(leave, time_left() - age) - enter + margin_ / speed; };
  const double side = std::min(x_.side, y_.side);
  for (double walked = 0, last = end(); walked <= last;) {
    const Vec2 from = start + body.velocity * walked;
    const double free = (clearance_[cell(x_.index(from.x), y_.index(from.y))] - 1) * side - reach;
    if (free > side / 4) {
      walked += free / speed;
      continue;
    }
    const double step = std::max(side, reach) / speed;
    const Vec2 to = start + body.velocity * std::min(walked + step, last);
    for_each_piece(lower(from, to) - both(reach), upper(from, to) + both(reach), [&](const PieceImage& seen) {
      const Piece& piece = pieces[seen.piece];
      if (piece.removed) return;
      event.consider(contact_time(body, piece, seen.image, table_), first_piece + seen.piece);
    });
    walked += step;
    last = end();
  }
  return event;
}

Event ObstacleGrid::first_contact(std::span<const Piece> pieces, const Path& path, double age,
                                  Event event) const {
  const Vec2 acceleration = path.curve.acceleration;
  const double pull = longer_side(acceleration);
  if (heads_.empty() || (pull == 0 && path.body.velocity == Vec2{})) return event;
  const double side = std::min(x_.side, y_.side);
  std::array<std::uint32_t, 16> tried{};  // A long piece is in many cells, and a quartic is dear.
  tried.fill(none);

  for (double walked = age; true;) {
    const double last = event.time == never ? infinity : event.time - path.body.time;
    const Vec2 here = path.position_after(walked);
    const Vec2 velocity = path.velocity_after(walked);
    const double speed = longer_side(velocity);
    const double rounding =
        0x1p-44 * (longer_side(here) + longer_side(path.body.position) + (speed + pull * walked) * walked);
    const double reach = path.body.radius + margin_ + rounding;
    double free = (clearance_[cell(x_.index(here.x), y_.index(here.y))] - 1) * side - reach;
    if (!x_.periodic) {
      const Vec2 below = Vec2{x_.origin, y_.origin} - here - both(reach);
      const Vec2 above = here - Vec2{x_.end(), y_.end()} - both(reach);
      const auto leaves = [](double out, double v, double a) { return out > 0 && v >= 0 && a >= 0; };
      if (leaves(above.x, velocity.x, acceleration.x) || leaves(below.x, -velocity.x, -acceleration.x) ||
          leaves(above.y, velocity.y, acceleration.y) || leaves(below.y, -velocity.y, -acceleration.y)) {
        return event;
      }
      free = std::max({free, below.x, below.y, above.x, above.y});
    }

    const double stride = free > side / 4 ? free : side;
    const double step = 2 * std::max(stride, rounding) /
                        (speed + std::sqrt(speed * speed + 2 * pull * std::max(stride, rounding)));
    if (free <= side / 4) {
      const double span = std::clamp(last - walked, 0.0, step);
      const Vec2 there = path.position_after(walked + span);
      const Vec2 room = both(reach + pull * span * span / 8);  // With the most that the arc bulges.
      for_each_piece(lower(here, there) - room, upper(here, there) + room, [&](const PieceImage& seen) {
        std::uint32_t& memo = tried[seen.piece % tried.size()];
        if (pieces[seen.piece].removed || (memo == seen.piece && !x_.periodic)) return;
        memo = seen.piece;
        event.consider(contact_time(path, pieces[seen.piece], seen.image, table_), first_piece + seen.piece);
      });
    }
    walked += step;
    if (!(walked <= last && walked < forever)) return event;
  }
}

std::vector<ObstacleGrid::PieceImage> ObstacleGrid::near(std::span<const Piece> pieces, Vec2 point,
                                                         double distance) const {
  std::vector<PieceImage> found;
  if (heads_.empty()) return found;
  Vec2 reach = both(distance + margin_);
  if (x_.periodic) reach = lower(reach, {table_.width, table_.height});
  for_each_piece(point - reach, point + reach, [&](const PieceImage& seen) {
    if (!pieces[seen.piece].removed) found.push_back(seen);
  });
  const auto key = [](const PieceImage& seen) {
    return std::make_tuple(seen.piece, seen.image.y, seen.image.x);
  };
  std::sort(found.begin(), found.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
  const auto same = [&](const auto& a, const auto& b) { return key(a) == key(b); };
  found.erase(std::unique(found.begin(), found.end(), same), found.end());
  return found;
}

}  // namespace carom::detail

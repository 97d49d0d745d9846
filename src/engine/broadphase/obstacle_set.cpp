#include "engine/broadphase/obstacle_set.hpp"

#include <algorithm>
#include <utility>

namespace carom::detail {

ObstacleSet::ObstacleSet(const Table& table, std::vector<Entry> entries, double ball_diameter)
    : table_(table), ball_diameter_(ball_diameter) {
  for (Entry& entry : entries) append(std::move(entry));
  grid_.build(pieces_, table_, ball_diameter_);
}

void ObstacleSet::append(Entry entry) {
  entry.first_piece = pieces_.size();
  take_apart(entry.obstacle, static_cast<std::uint32_t>(entries_.size()), entry.since, table_, pieces_);
  largest_radius_ = std::max(largest_radius_, pieces_.back().solid().radius);
  entries_.push_back(std::move(entry));
}

void ObstacleSet::add(Entry entry) {
  append(std::move(entry));
  grid_.extend(pieces_, ball_diameter_);
}

bool ObstacleSet::remove(ObstacleHandle handle) {
  const auto entry = std::partition_point(entries_.begin(), entries_.end(),
                                          [&](const Entry& each) { return each.handle.id < handle.id; });
  if (entry == entries_.end() || entry->handle != handle || handle.generation == 0) return false;
  entry->handle.generation = 0;
  const std::size_t end = entry + 1 == entries_.end() ? pieces_.size() : entry[1].first_piece;
  for (std::size_t i = entry->first_piece; i < end; ++i) pieces_[i].removed = true;
  removed_pieces_ += end - entry->first_piece;

  if (2 * removed_pieces_ > pieces_.size()) {
    *this = ObstacleSet(table_, entries(), ball_diameter_);
  } else if (largest_radius_ > 0 && pieces_[entry->first_piece].solid().radius == largest_radius_) {
    const double before = std::exchange(largest_radius_, 0);
    for (std::size_t i = pieces_.size(); i-- > 0 && largest_radius_ < before;) {
      if (!pieces_[i].removed) largest_radius_ = std::max(largest_radius_, pieces_[i].solid().radius);
    }
  }
  return true;
}

void ObstacleSet::suit(double ball_diameter) {
  if (ball_diameter <= 2 * ball_diameter_ && ball_diameter_ <= 2 * ball_diameter) return;
  ball_diameter_ = ball_diameter;
  grid_.build(pieces_, table_, ball_diameter_);
}

std::vector<ObstacleSet::Entry> ObstacleSet::entries() const {
  std::vector<Entry> present;
  for (const Entry& entry : entries_) {
    if (entry.handle.generation != 0) present.push_back(entry);
  }
  return present;
}

std::vector<ObstacleSet::Touch> ObstacleSet::near(Vec2 position, double distance) const {
  std::vector<Touch> touches;
  for (const ObstacleGrid::PieceImage& seen : grid_.near(pieces_, position, distance)) {
    touches.push_back({seen.piece, offset_to(pieces_[seen.piece], position, seen.image, table_)});
  }
  return touches;
}

ObstacleSet::Overlap ObstacleSet::deepest_overlap(Vec2 position, double radius) const {
  Overlap deepest;
  if (empty()) return deepest;
  for (const Touch& touch : near(on_table(position, table_), radius)) {
    const double depth = overlap_depth(touch.offset, radius + pieces_[touch.piece].solid().radius);
    if (depth > deepest.depth) deepest = {depth, owner(touch.piece).handle.id};
  }
  return deepest;
}

}  // namespace carom::detail

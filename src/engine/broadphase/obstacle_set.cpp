#include "engine/broadphase/obstacle_set.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "engine/broadphase/obstacle_search.hpp"
#include "engine/broadphase/tuner.hpp"

namespace carom::detail {

ObstacleSet::ObstacleSet(const Table& table, std::vector<Entry> entries) : table_(table) {
  for (Entry& entry : entries) append(std::move(entry));
  tree_.extend(pieces_);
}

void ObstacleSet::append(Entry entry) {
  entry.first_piece = pieces_.size();
  take_apart(entry.obstacle, static_cast<std::uint32_t>(entries_.size()), entry.since, table_, pieces_);
  largest_radius_ = std::max(largest_radius_, pieces_.back().solid().radius);
  entries_.push_back(std::move(entry));
}

void ObstacleSet::add(Entry entry) {
  append(std::move(entry));
  tree_.extend(pieces_);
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
    *this = ObstacleSet(table_, entries());
  } else if (largest_radius_ > 0 && pieces_[entry->first_piece].solid().radius == largest_radius_) {
    const double before = std::exchange(largest_radius_, 0);
    for (std::size_t i = pieces_.size(); i-- > 0 && largest_radius_ < before;) {
      if (!pieces_[i].removed) largest_radius_ = std::max(largest_radius_, pieces_[i].solid().radius);
    }
  }
  return true;
}

std::vector<ObstacleSet::Entry> ObstacleSet::entries() const {
  std::vector<Entry> present;
  for (const Entry& entry : entries_) {
    if (entry.handle.generation != 0) present.push_back(entry);
  }
  return present;
}

template <class AnyPath>
Event ObstacleSet::first_contact(const AnyPath& ball, double age, Event event, Tuner* tuner,
                                 std::span<const Partner> ignored) const {
  constexpr bool curved = std::is_same_v<AnyPath, Path>;
  const Path path{ball};
  if (path.body.velocity == Vec2{} && path.curve.acceleration == Vec2{}) return event;
  const auto until = [&] {
    return std::min(event.time == never ? infinity : event.time - path.body.time, path.curve.duration);
  };
  const auto visit = [&](std::uint32_t number, Vec2 image) {
    if (!pieces_[number].removed && !is_among(first_piece + number, ignored))
      event.consider(contact_time(ball, pieces_[number], image, table_), first_piece + number);
    return until();
  };
  ObstacleSearch<curved, decltype(visit)> walk(tree_, path.body, path.curve.acceleration, visit);
  const std::uint64_t steps = walk.run(table_, age, until());
  if (tuner != nullptr) tuner->note_other_work(steps * (curved ? 8 : 4));
  return event;
}

template Event ObstacleSet::first_contact(const Body&, double, Event, Tuner*, std::span<const Partner>) const;
template Event ObstacleSet::first_contact(const Path&, double, Event, Tuner*, std::span<const Partner>) const;

bool ObstacleSet::may_touch(Vec2 position, double radius, Partner except) const {
  const Body ball{
      position, {}, {}, radius + 4 * touch_tolerance * (wall_scale(radius, table_) + largest_radius_)};
  bool touches = false;
  const auto visit = [&](std::uint32_t number, Vec2 image) {
    const Piece& piece = pieces_[number];
    if (piece.removed || first_piece + number == except) return 0.0;
    const double gap =
        length(offset_to(piece, position, image, table_)) - piece.solid().contact_distance(radius);
    touches |= gap <= 2 * touch_tolerance * piece.solid().scale(radius, table_) + 0x1p-48 * length(position);
    return 0.0;
  };
  ObstacleSearch<false, decltype(visit)>(tree_, ball, {}, visit).run(table_, 0, 0);
  return touches;
}

std::vector<ObstacleSet::Touch> ObstacleSet::near(Vec2 position, double distance) const {
  if (table_.boundary == Boundary::periodic) distance = std::min(distance, table_.width + table_.height);
  const Body ball{position, {}, {}, distance};
  std::vector<Touch> found;
  const auto visit = [&](std::uint32_t number, Vec2 image) {
    if (!pieces_[number].removed)
      found.push_back({number, offset_to(pieces_[number], position, image, table_)});
    return 0.0;
  };
  ObstacleSearch<false, decltype(visit)>(tree_, ball, {}, visit).run(table_, 0, 0);
  const auto in_order = [](const Touch& a, const Touch& b) { return a.piece < b.piece; };
  if (found.size() > 1) std::stable_sort(found.begin(), found.end(), in_order);  // It would allocate for one.
  return found;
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

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "carom/world.hpp"
#include "engine/broadphase/obstacle_tree.hpp"
#include "engine/event.hpp"

namespace carom::detail {

class Tuner;

/// The obstacles of a table, in the order of their ids, with their pieces and the tree that finds those.
class ObstacleSet {
 public:
  struct Entry {
    ObstacleHandle handle;  ///< Of generation 0 once removed.
    Obstacle obstacle;
    Time since;
    std::size_t first_piece = 0;
  };

  /// A piece that a ball overlaps or nearly touches.
  struct Touch {
    std::uint32_t piece = 0;
    Vec2 offset;  ///< From the ball's centre to the piece.
  };

  ObstacleSet() = default;
  ObstacleSet(const Table& table, std::vector<Entry> entries);

  /// Its id is higher than all before.
  void add(Entry entry);
  /// Gives false for a stale handle. The numbers of pieces may change.
  bool remove(ObstacleHandle handle);
  /// Makes searches quicker after many calls of `add`.
  void consolidate() { tree_.consolidate(pieces_); }

  [[nodiscard]] bool empty() const { return pieces_.size() == removed_pieces_; }
  [[nodiscard]] std::vector<Entry> entries() const;
  [[nodiscard]] const Piece& piece(std::uint32_t number) const { return pieces_[number]; }
  [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }
  [[nodiscard]] const Entry& owner(std::uint32_t piece) const { return entries_[pieces_[piece].obstacle]; }
  [[nodiscard]] std::uint32_t first_piece_of(ObstacleId id) const {
    const auto before = [&](const Entry& each) { return each.handle.id < id; };
    return static_cast<std::uint32_t>(
        std::partition_point(entries_.begin(), entries_.end(), before)->first_piece);
  }
  [[nodiscard]] double largest_radius() const { return largest_radius_; }

  /// The earlier of `event` and the first contact of a `Body` or a `Path` with a piece that is not `ignored`.
  /// `age` is the time since its anchor. The `tuner` is told of the work.
  template <class AnyPath>
  [[nodiscard]] Event first_contact(const AnyPath& ball, double age, Event event, Tuner* tuner = nullptr,
                                    std::span<const Partner> ignored = {}) const;
  /// Whether a ball may touch any piece but one. It errs towards yes.
  [[nodiscard]] bool may_touch(Vec2 position, double radius, Partner except) const;
  /// At least the pieces within `distance` of a position on the table, in order.
  [[nodiscard]] std::vector<Touch> near(Vec2 position, double distance) const;

  /// How deep a ball is in an obstacle, as a fraction of their contact distance.
  struct Overlap {
    double depth = 0;
    ObstacleId obstacle = 0;
  };
  [[nodiscard]] Overlap deepest_overlap(Vec2 position, double radius) const;

 private:
  void append(Entry entry);

  Table table_;
  std::vector<Entry> entries_;
  std::vector<Piece> pieces_;
  std::size_t removed_pieces_ = 0;
  double largest_radius_ = 0;
  ObstacleTree tree_;
};

}  // namespace carom::detail

#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "carom/world.hpp"
#include "engine/broadphase/obstacle_grid.hpp"

namespace carom::detail {

/// The obstacles of a table, in the order of their ids, with their pieces and the grid that finds those.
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
  ObstacleSet(const Table& table, std::vector<Entry> entries, double ball_diameter);

  /// Its id is higher than all before.
  void add(Entry entry);
  /// Gives false for a stale handle. The numbers of pieces may change.
  bool remove(ObstacleHandle handle);
  /// Plans the grid anew if it was made for balls of quite another size.
  void suit(double ball_diameter);

  [[nodiscard]] bool empty() const { return pieces_.size() == removed_pieces_; }
  [[nodiscard]] std::vector<Entry> entries() const;
  [[nodiscard]] const Piece& piece(std::uint32_t number) const { return pieces_[number]; }
  [[nodiscard]] const Entry& owner(std::uint32_t piece) const { return entries_[pieces_[piece].obstacle]; }
  [[nodiscard]] double largest_radius() const { return largest_radius_; }

  [[nodiscard]] Event first_contact(const Body& body, double age, const Event& event) const {
    return grid_.first_contact(pieces_, body, age, event);
  }
  [[nodiscard]] Event first_contact(const Path& path, double age, const Event& event) const {
    return grid_.first_contact(pieces_, path, age, event);
  }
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
  double ball_diameter_ = 0;
  std::vector<Entry> entries_;
  std::vector<Piece> pieces_;
  std::size_t removed_pieces_ = 0;
  double largest_radius_ = 0;
  ObstacleGrid grid_;
};

}  // namespace carom::detail

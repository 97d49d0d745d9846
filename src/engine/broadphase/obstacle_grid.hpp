#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/event.hpp"
#include "physics/paths/path.hpp"
#include "physics/shapes/piece.hpp"

namespace carom::detail {

/// A grid of the pieces of obstacles. They never move, so a ball's first contact is found by walking its
/// path through the cells. Each cell knows how far the nearest piece is, and empty space goes by in strides.
class ObstacleGrid {
 public:
  /// One image of a piece.
  struct PieceImage {
    std::uint32_t piece = 0;
    Vec2 image;
  };

  /// Cells are no narrower than `least_side`: a typical ball's diameter.
  void build(std::span<const Piece> pieces, const Table& table, double least_side);
  /// Takes in the pieces that were appended since. Removed ones stay, and are passed over.
  void extend(std::span<const Piece> pieces, double least_side);

  /// The earlier of `event` and the ball's first contact with a piece. `age` is the time since its anchor.
  [[nodiscard]] Event first_contact(std::span<const Piece> pieces, const Body& body, double age,
                                    Event event) const;

  [[nodiscard]] Event first_contact(std::span<const Piece> pieces, const Path& path, double age,
                                    Event event) const;

  /// At least the pieces within `distance` of the point, each image once, sorted.
  [[nodiscard]] std::vector<PieceImage> near(std::span<const Piece> pieces, Vec2 point,
                                             double distance) const;

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  static constexpr int most_clearance = 32;

  struct Axis {
    double origin = 0;
    double side = 1;
    std::int64_t cells = 1;
    bool periodic = false;

    [[nodiscard]] double end() const { return origin + side * static_cast<double>(cells); }
    /// Counts on beyond a periodic table; elsewhere the nearest cell.
    [[nodiscard]] std::int64_t index(double x) const;
    [[nodiscard]] std::int64_t lap(std::int64_t index) const;
  };
  struct Node {
    std::uint32_t piece = 0;
    std::uint32_t next = none;
    std::int16_t lap_x = 0;
    std::int16_t lap_y = 0;
  };

  [[nodiscard]] std::size_t cell(std::int64_t column, std::int64_t row) const;
  [[nodiscard]] bool covers(const Piece& piece) const;
  void insert(const Piece& piece, std::uint32_t number);
  void mark_occupied(std::int64_t column, std::int64_t row);
  template <class Visit>
  void for_each_piece(Vec2 low, Vec2 high, Visit visit) const;

  Table table_;
  Axis x_;
  Axis y_;
  double margin_ = 0;
  std::size_t planned_ = 0;
  std::size_t inserted_ = 0;
  std::vector<std::uint32_t> heads_;
  std::vector<Node> nodes_;
  std::vector<std::uint8_t>
      clearance_;  ///< In cells, along the farther axis, to the nearest that has a piece.
};

}  // namespace carom::detail

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/column.hpp"
#include "base/scene_view.hpp"
#include "formats/record.hpp"

namespace carom::formats {

/// Records, with a column for each of their words.
template <class Item>
class RecordList {
 public:
  [[nodiscard]] std::size_t size() const { return columns_.front().size(); }
  [[nodiscard]] std::uint64_t word(std::size_t index, std::size_t column) const {
    return columns_[column][index];
  }

  Item operator[](std::size_t index) const {
    Item record;
    for (std::size_t i = 0; i < words; ++i) record[i] = columns_[i][index];
    return record;
  }

  void push_back(const Item& record) {
    for (std::size_t i = 0; i < words; ++i) columns_[i].push_back(record[i]);
  }

  /// For a last reading, with each index in turn.
  void discard_before(std::size_t index) {
    if (index == 0 || index % detail::items_between_discards != 0) return;
    for (auto& column : columns_) column.discard_first(index);
  }

 private:
  static constexpr std::size_t words = std::tuple_size_v<Item>;

  std::array<detail::Column<std::uint64_t>, words> columns_;
};

/// The long lists of a scene while it is read. What all balls share takes no memory, so a gas takes 32 bytes
/// a ball.
class PackedLists {
 public:
  void add(const Ball& ball) { balls_.push_back(to_record(ball, species_)); }
  void add(const Anchor& anchor) { anchors_.push_back(to_record(anchor, anchors_.size())); }
  void add(const CurvedAnchor& curve) { curves_.push_back(to_record(curve)); }

  [[nodiscard]] std::size_t balls() const { return balls_.size(); }
  [[nodiscard]] std::size_t anchors() const { return anchors_.size(); }
  [[nodiscard]] std::size_t curves() const { return curves_.size(); }
  [[nodiscard]] Anchor anchor(std::size_t index) const { return to_anchor(anchors_[index], index); }
  [[nodiscard]] detail::SceneView view(const Scene& outline) const;

  /// For one last reading of each ball and its curve, in order, which gives back their memory on the way.
  [[nodiscard]] detail::SceneView last_view(const Scene& outline);

  /// Moves the lists into the scene, and gives back their memory on the way.
  void unpack_into(Scene& outline);

 private:
  RecordList<BallRecord> balls_;
  RecordList<AnchorRecord> anchors_;
  RecordList<CurveRecord> curves_;
  detail::SpeciesNames species_;
};

}  // namespace carom::formats

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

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

  [[nodiscard]] detail::SceneView view(const Scene& outline) const {
    const auto disc = [this](std::size_t i) {
      const auto number = [&](std::size_t column) { return detail::double_of(balls_.word(i, column)); };
      return detail::Disc{{number(x_word), number(y_word)}, number(radius_word)};
    };
    return {outline,
            {balls(), [this](std::size_t i) { return to_ball(balls_[i], species_.names()); }},
            {balls(), disc},
            {anchors(), [this](std::size_t i) { return anchor(i); }},
            {curves(), [this](std::size_t i) { return to_curve(curves_[i]); }}};
  }

  /// For one last reading of each ball and its curve, in order, which gives back their memory on the way.
  [[nodiscard]] detail::SceneView last_view(const Scene& outline) {
    detail::SceneView lists = view(outline);
    lists.balls = {balls(), [this](std::size_t i) {
                     balls_.discard_before(i);
                     curves_.discard_before(i);
                     return to_ball(balls_[i], species_.names());
                   }};
    return lists;
  }

  /// Moves the lists into the scene, and gives back their memory on the way.
  void unpack_into(Scene& outline) {
    const detail::SceneView lists = view(outline);
    if (outline.resume) {
      outline.resume->anchors = unpacked(lists.anchors, anchors_);
      outline.resume->curves = unpacked(lists.curves, curves_);
    }
    anchors_ = {};
    curves_ = {};
    outline.balls = unpacked(lists.balls, balls_);
  }

 private:
  /// `items` reads from `records`.
  template <class Item, class Records>
  static std::vector<Item> unpacked(const detail::LazyList<Item>& items, Records& records) {
    std::vector<Item> all;
    all.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      records.discard_before(i);
      all.push_back(items[i]);
    }
    records = {};
    return all;
  }

  RecordList<BallRecord> balls_;
  RecordList<AnchorRecord> anchors_;
  RecordList<CurveRecord> curves_;
  detail::SpeciesNames species_;
};

}  // namespace carom::formats

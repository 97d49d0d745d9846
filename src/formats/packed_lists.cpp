#include "formats/packed_lists.hpp"

#include <vector>

namespace carom::formats {
namespace {

/// `items` reads from `records`.
template <class Item, class Records>
std::vector<Item> unpacked(const detail::LazyList<Item>& items, Records& records) {
  std::vector<Item> all;
  all.reserve(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    records.discard_before(i);
    all.push_back(items[i]);
  }
  records = {};
  return all;
}

}  // namespace

detail::SceneView PackedLists::view(const Scene& outline) const {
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

detail::SceneView PackedLists::last_view(const Scene& outline) {
  detail::SceneView lists = view(outline);
  lists.balls = {balls(), [this](std::size_t i) {
                   balls_.discard_before(i);
                   curves_.discard_before(i);
                   return to_ball(balls_[i], species_.names());
                 }};
  return lists;
}

void PackedLists::unpack_into(Scene& outline) {
  const detail::SceneView lists = view(outline);
  if (outline.resume) {
    outline.resume->anchors = unpacked(lists.anchors, anchors_);
    outline.resume->curves = unpacked(lists.curves, curves_);
  }
  anchors_ = {};
  curves_ = {};
  outline.balls = unpacked(lists.balls, balls_);
}

}  // namespace carom::formats

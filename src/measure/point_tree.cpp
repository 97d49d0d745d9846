#include "measure/point_tree.hpp"

#include "base/periodic.hpp"

namespace carom::measure {

PointTree::PointTree(std::span<const Vec2> positions, const Table& table) {
  if (positions.empty()) return;
  points_.reserve(positions.size());
  for (const Vec2 position : positions)
    points_.push_back({detail::on_table(position, table), points_.size()});
  build(0, points_.size());

  detail::for_each_image({}, table,
                         [&](Vec2 image) { shifts_.push_back(detail::image_shift(image, table)); });
  std::swap(shifts_.front(),
            shifts_[shifts_.size() / 2]);  // The table itself first: it narrows a search most.
}

void PointTree::build(std::size_t begin, std::size_t end) {
  constexpr std::size_t leaf_size = 16;
  Vec2 low = points_[begin].position;
  Vec2 high = low;
  for (std::size_t i = begin; i < end; ++i) {
    const Vec2 position = points_[i].position;
    low = {std::min(low.x, position.x), std::min(low.y, position.y)};
    high = {std::max(high.x, position.x), std::max(high.y, position.y)};
  }
  const std::size_t index = nodes_.size();
  nodes_.push_back({low, high, begin, end});
  if (end - begin <= leaf_size) return;

  const double Vec2::* axis = high.x - low.x > high.y - low.y ? &Vec2::x : &Vec2::y;
  const std::size_t middle = begin + (end - begin) / 2;
  std::nth_element(points_.data() + begin, points_.data() + middle, points_.data() + end,
                   [axis](const Point& a, const Point& b) { return a.position.*axis < b.position.*axis; });
  build(begin, middle);
  nodes_[index].second_child = nodes_.size();
  build(middle, end);
}

}  // namespace carom::measure

#include "engine/broadphase/obstacle_tree.hpp"

namespace carom::detail {
namespace {

using Bounds = ObstacleTree::Bounds;

struct Leaf {
  std::array<Vec2, 2> ends;
  double radius = 0;  ///< With a margin for the piece's clearance and the rounding of its coordinates.
  std::uint32_t piece = 0;
  Bounds bounds{};
};

/// The box lies along the chord between the outermost ends, unless the upright one is smaller.
ObstacleTree::OrientedBox box_around(std::span<const Leaf> leaves, const Bounds& upright) {
  const Vec2 size = upright.high - upright.low;
  const auto longer = size.x > size.y ? &Vec2::x : &Vec2::y;
  Vec2 first = leaves.front().ends[0];
  Vec2 last = first;
  for (const Leaf& leaf : leaves) {
    for (const Vec2 end : leaf.ends) {
      if (end.*longer < first.*longer) first = end;
      if (end.*longer > last.*longer) last = end;
    }
  }
  ObstacleTree::OrientedBox box;
  if (const double chord = length(last - first); chord > 0x1p-400) box.axis = (last - first) / chord;
  for (const Leaf& leaf : leaves) {
    for (const Vec2 end : leaf.ends) box.bounds.add(box.turned(end), leaf.radius);
  }
  const Vec2 sides = box.bounds.high - box.bounds.low;
  return sides.x * sides.y < size.x * size.y ? box : ObstacleTree::OrientedBox{.bounds = upright};
}

/// Of the four edges of the leaves' bounds, cuts the one that varies most in the middle. This parts large
/// pieces from small ones, as well as near from far. Gives the number that it has moved to the front.
std::size_t split(std::span<Leaf> leaves) {
  Bounds lows;
  Bounds highs;
  for (const Leaf& leaf : leaves) {
    lows.add(leaf.bounds.low);
    highs.add(leaf.bounds.high);
  }
  const auto edges = [](Vec2 low, Vec2 high) { return std::array{low.x, low.y, high.x, high.y}; };
  const auto spread = edges(lows.high - lows.low, highs.high - highs.low);
  const auto edge = static_cast<std::size_t>(std::max_element(spread.begin(), spread.end()) - spread.begin());
  const double middle = edges(lows.low, highs.low)[edge] + spread[edge] / 2;
  const auto is_below = [&](const Leaf& leaf) {
    return edges(leaf.bounds.low, leaf.bounds.high)[edge] < middle;
  };
  const auto below = std::partition(leaves.begin(), leaves.end(), is_below) - leaves.begin();
  return below > 0 ? static_cast<std::size_t>(below) : leaves.size() / 2;
}

/// Appends a node and all below it. Each cut halves a spread, so the precision of a double limits the depth.
Bounds build(std::span<Leaf> leaves, std::vector<ObstacleTree::Node>& nodes) {
  std::array<std::span<Leaf>, ObstacleTree::width> parts{leaves};
  const std::size_t count = std::min(parts.size(), leaves.size());
  for (std::size_t i = 1; i < count; ++i) {
    auto& most =
        *std::max_element(parts.begin(), parts.end(), [](auto a, auto b) { return a.size() < b.size(); });
    parts[i] = most.subspan(split(most));
    most = most.first(most.size() - parts[i].size());
  }
  const std::size_t number = nodes.size();
  nodes.emplace_back();
  Bounds whole;
  for (std::size_t i = 0; i < count; ++i) {
    const bool alone = parts[i].size() == 1;
    const auto child =
        alone ? ObstacleTree::leaf + parts[i][0].piece : static_cast<std::uint32_t>(nodes.size());
    const Bounds bounds = alone ? parts[i][0].bounds : build(parts[i], nodes);
    ObstacleTree::Node& node = nodes[number];
    node.left[i] = float(bounds.low.x);
    node.bottom[i] = float(bounds.low.y);
    node.right[i] = float(bounds.high.x);
    node.top[i] = float(bounds.high.y);
    node.children[i] = child;
    node.bits[i] = 1U << i;
    node.boxes[i] = box_around(parts[i], bounds);
    for (const Vec2 corner : {bounds.low, bounds.high}) whole.add(corner);
  }
  return whole;
}

}  // namespace

void ObstacleTree::extend(std::span<const Piece> pieces) {
  if (pieces.size() == pieces_) return;
  Root root{static_cast<std::uint32_t>(nodes_.size()), pieces_};
  pieces_ = static_cast<std::uint32_t>(pieces.size());
  for (; !roots_.empty() && root.first - roots_.back().first <= 2 * (pieces_ - root.first); roots_.pop_back())
    root = roots_.back();

  std::vector<Leaf> leaves;
  for (std::uint32_t i = root.first; i < pieces_; ++i) {
    const Capsule hull = bounds_of(pieces[i]);
    Leaf added{{hull.from, hull.to()}, hull.radius * (1 + 0x1p-40) + 2 * pieces[i].solid().clearance, i};
    for (const Vec2 end : added.ends) added.bounds.add(end, added.radius);
    leaves.push_back(added);
  }
  nodes_.resize(root.node);
  roots_.push_back({root.node, root.first, build(leaves, nodes_)});
}

void ObstacleTree::consolidate(std::span<const Piece> pieces) {
  if (roots_.size() < 2 || pieces_ - roots_[1].first < pieces_ / 32) return;
  *this = {};
  extend(pieces);
}

}  // namespace carom::detail

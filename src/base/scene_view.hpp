#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "base/lazy_list.hpp"
#include "carom/scene.hpp"

namespace carom::detail {

struct Disc {
  Vec2 centre;
  double radius = 0;
};

/// A scene whose long lists may be kept elsewhere: in a world, or packed as a file is read. A `Scene` with
/// resume data takes 176 bytes a ball, which is more than the world that runs it.
struct SceneView {
  const Scene& outline;  ///< All but the lists below; its own are not looked at.
  LazyList<Ball> balls{};
  LazyList<Disc> discs{};  ///< The balls again, quicker to read.
  LazyList<Anchor> anchors{};
  LazyList<CurvedAnchor> curves{};
  std::shared_ptr<const Scene> owned{};                     ///< The outline, if nothing else keeps it.
  const std::map<std::string, std::string>* job = nullptr;  ///< A `JobState` to save with it.
};

inline LazyList<Disc> discs_of(std::span<const Ball> balls) {
  return {balls.size(),
          [first = balls.data()](std::size_t i) { return Disc{first[i].position, first[i].radius}; }};
}

inline SceneView view_of(const Scene& scene) {
  if (!scene.resume) return {scene, scene.balls, discs_of(scene.balls)};
  return {scene, scene.balls, discs_of(scene.balls), scene.resume->anchors, scene.resume->curves};
}

}  // namespace carom::detail

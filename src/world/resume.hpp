#pragma once

#include "base/scene_view.hpp"
#include "carom/scene.hpp"
#include "engine/motion.hpp"
#include "world/ball_registry.hpp"

// Between a scene and the state of a world.

namespace carom::detail {

/// The generation of the handles to a scene's own balls.
inline constexpr std::uint32_t first_generation = 1;

struct Contents {
  Motion motion;
  BallRegistry registry;
};

/// The scene has no problems, and `resumes` is what `resumes_exactly` says of it. Each ball and curve is read
/// once, in order.
Contents contents_of(const SceneView& scene, bool resumes);
inline Contents contents_of(const Scene& scene) {
  return contents_of(view_of(scene), resumes_exactly(scene));
}
/// Empties the scene as it goes, so that no ball is in memory twice.
Contents take_contents(Scene& scene, bool resumes);

Scene scene_of(const Motion& motion, const BallRegistry& registry);
/// The same with no copy of the balls. It is good until the motion or the registry changes.
SceneView view_of(const Motion& motion, const BallRegistry& registry);

}  // namespace carom::detail

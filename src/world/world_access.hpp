#pragma once

#include <functional>

#include "base/scene_view.hpp"
#include "carom/world.hpp"

namespace carom::detail {

struct Marks;

/// For files, which pass in and out of a world with no `Scene` of all its balls in between. What it gives
/// is good until the world changes.
struct WorldAccess {
  /// The first two are as for `contents_of`. `on_read` is called once the view is no longer needed, to make
  /// room for the grid.
  static World make(const SceneView& scene, bool resumes, const std::function<void()>& on_read);
  /// As `World::scene`.
  static SceneView view(const World& world);

  /// For a meter: `World::advance`, which also takes stock at the marks.
  static Outcome advance(World& world, const Advance& how_far, Marks* marks);
};

}  // namespace carom::detail

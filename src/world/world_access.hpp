#pragma once

#include <functional>
#include <span>

#include "base/scene_view.hpp"
#include "carom/world.hpp"

namespace carom::detail {

struct Marks;
struct NewPath;

using OnNewPaths = std::function<void(std::span<const NewPath>)>;

/// For files, which pass in and out of a world with no `Scene` of all its balls in between. What it gives
/// is good until the world changes.
struct WorldAccess {
  /// The first two are as for `contents_of`. `on_read` is called once the view is no longer needed, to make
  /// room for the grid.
  static World make(const SceneView& scene, bool resumes, const std::function<void()>& on_read);
  /// As `World::scene`.
  static SceneView view(const World& world);

  /// `World::advance`, which also takes stock at the marks for a meter, and tells of new paths for trails.
  /// Those come before the collisions and transitions of their batch.
  static Outcome advance(World& world, const Advance& how_far, Marks* marks,
                         const OnNewPaths& on_new_paths = {});
};

}  // namespace carom::detail

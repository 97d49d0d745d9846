#include "world/world_access.hpp"

#include "base/subnormals.hpp"
#include "world/advance.hpp"
#include "world/world_state.hpp"

namespace carom::detail {

World WorldAccess::make(const SceneView& scene, bool resumes, const std::function<void()>& on_read) {
  Contents contents = contents_of(scene, resumes);
  on_read();
  return World(std::make_unique<World::State>(std::move(contents), first_generation));
}

SceneView WorldAccess::view(const World& world) {
  return view_of(world.state().motion(), world.state().registry);
}

Outcome WorldAccess::advance(World& world, const Advance& how_far, Marks* marks) {
  const KeepSubnormals subnormals;
  World::State& state = world.state_to_change();
  check(how_far, world.time());
  struct Advancing {
    bool& flag;
    ~Advancing() { flag = false; }
  } const advancing{state.advancing = true};
  return detail::advance(state.engine, state.registry, how_far, marks);
}

}  // namespace carom::detail

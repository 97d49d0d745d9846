#include "formats/csv_losses.hpp"

#include "world/world_access.hpp"

namespace carom::formats {
namespace {

std::vector<std::string> losses_of(const detail::SceneView& view) {
  const Scene& scene = view.outline;
  std::vector<std::string> lost;
  if (scene.table.boundary == Boundary::periodic) lost.emplace_back("that the table is periodic");
  if (scene.table.boundary == Boundary::open) lost.emplace_back("that the table is open");
  if (view.balls.any([](const Ball& ball) { return ball.fixed; })) lost.emplace_back("which balls are fixed");
  if (view.balls.any([](const Ball& ball) { return !ball.species.empty(); })) {
    lost.emplace_back("the balls' species");
  }
  if (view.balls.any([](const Ball& ball) { return ball.spin != Spin{}; })) {
    lost.emplace_back("the balls' spin");
  }
  if (scene.gravity != Vec2{}) lost.emplace_back("the gravity");
  if (scene.cloth) lost.emplace_back("the cloth");
  if (!scene.pockets.empty()) lost.emplace_back("the pockets");
  if (!scene.obstacles.empty()) lost.emplace_back("the obstacles");
  if (scene.piston) lost.emplace_back("the piston");
  if (scene.restitution != 1) lost.emplace_back("the scene's restitution");
  if (scene.wall_restitution != 1) lost.emplace_back("the walls' restitution");
  return lost;
}

}  // namespace

std::vector<std::string> csv_losses(const Scene& scene) { return losses_of(detail::view_of(scene)); }

std::vector<std::string> csv_losses(const World& world) {
  return losses_of(detail::WorldAccess::view(world));
}

}  // namespace carom::formats

#include "cli/forces.hpp"

#include <fmt/format.h>

#include <ostream>

#include "carom/atomic_file.hpp"
#include "carom/event_log.hpp"
#include "carom/text.hpp"

namespace carom::cli {

void write_forces(const std::filesystem::path& path, std::span<const ContactForce> forces) {
  AtomicFile file(path);
  file.stream() << "kind,ball,other,wall,x,y,normal_x,normal_y,force\n";
  for (const auto& [kind, wall, ball, other, point, normal, force] : forces) {
    const bool at_wall = kind == Collision::Kind::wall || kind == Collision::Kind::piston;
    // Adding 0 turns -0 into 0.
    file.stream() << fmt::format("{},{},{},{},{},{},{},{},{}\n", name(kind), ball,
                                 at_wall ? "" : fmt::to_string(other),
                                 at_wall ? wall_names.at(static_cast<std::size_t>(wall)) : "", point.x + 0.0,
                                 point.y + 0.0, normal.x + 0.0, normal.y + 0.0, force);
  }
  file.commit();
}

}  // namespace carom::cli

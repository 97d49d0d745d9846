#pragma once

#include <string>
#include <vector>

#include "carom/scene.hpp"
#include "carom/world.hpp"

namespace carom::formats {

/// What a save as CSV leaves out, beyond the table's size and the time, in words such as "the obstacles".
std::vector<std::string> csv_losses(const Scene& scene);
/// The same with no copy of the balls.
std::vector<std::string> csv_losses(const World& world);

}  // namespace carom::formats

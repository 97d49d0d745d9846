#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "base/scene_view.hpp"

namespace carom::formats {

// Each takes memory for a block of the file, however many balls there are.

void put_json(std::ostream& output, const detail::SceneView& view);
/// Gives what the file leaves out, in words such as "the obstacles".
std::vector<std::string> put_csv(std::ostream& output, const detail::SceneView& view);
void put_checkpoint(std::ostream& output, const detail::SceneView& view);

}  // namespace carom::formats

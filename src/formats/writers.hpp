#pragma once

#include <iosfwd>

#include "base/scene_view.hpp"

namespace carom::formats {

// Each takes memory for a block of the file, however many balls there are.

void put_json(std::ostream& output, const detail::SceneView& view);
void put_csv(std::ostream& output, const detail::SceneView& view);
void put_checkpoint(std::ostream& output, const detail::SceneView& view);

}  // namespace carom::formats

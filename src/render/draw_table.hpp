#pragma once

#include "carom/camera.hpp"
#include "render/display_list.hpp"
#include "render/moment.hpp"
#include "render/style.hpp"

namespace carom::render {

/// Adds all that lies under the balls: the table, its walls, the obstacles and the piston.
void draw_table(DisplayList& frame, const Moment& moment, const Camera& camera, const Style& style);

}  // namespace carom::render

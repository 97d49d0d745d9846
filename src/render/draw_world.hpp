#pragma once

#include <cstddef>

#include "carom/camera.hpp"
#include "render/display_list.hpp"
#include "render/moment.hpp"
#include "render/style.hpp"

namespace carom::render {

/// Adds the table, trails, balls and arrows to the frame, within the camera's viewport.
void draw_world(DisplayList& frame, const Moment& moment, const Camera& camera, Style style);

/// Adds a ring around one ball, in every place where it shows.
void draw_ring(DisplayList& frame, const Moment& moment, std::size_t index, const Camera& camera,
               double density, Color color);

}  // namespace carom::render

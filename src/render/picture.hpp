#pragma once

#include "carom/picture.hpp"
#include "render/display_list.hpp"

namespace carom::render {

/// Throws `Error` for a size that cairo cannot hold.
void check_size(Size size);

DisplayList compose(const Still& still, const Picture& picture);

}  // namespace carom::render

#pragma once

#include <iosfwd>
#include <string>

#include "render/display_list.hpp"

namespace carom::render {

/// Text of any bytes as the content of an element.
std::string xml_text(const std::string& text);

/// Writes balls as circles and labels as text, so that a drawing program can edit them. Cairo would turn both
/// into outlines.
void write_svg(std::ostream& output, const DisplayList& frame);

}  // namespace carom::render

#include "window/pen.hpp"

#include <cairo.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/text.hpp"

namespace carom::window {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

cairo_t* context_of(render::Image& image) {
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(image.pixels.data()), CAIRO_FORMAT_RGB24, image.size.width,
      image.size.height, 4 * image.size.width);
  cairo_t* cairo = cairo_create(surface);
  cairo_surface_destroy(surface);  // The context holds it.
  // Grey edges, because a screenshot does not know the screen that it will be shown on.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_set_font_options(cairo, options);
  cairo_font_options_destroy(options);
  return cairo;
}

/// Where the character after the one at `start` begins.
std::size_t next_character(std::string_view text, std::size_t start) {
  while (++start < text.size() && (static_cast<unsigned char>(text[start]) & 0xc0) == 0x80) {
  }
  return start;
}

}  // namespace

Pen::Pen(render::Image& image, double density)
    : size_(image.size), density_(density), cairo_(context_of(image), cairo_destroy) {}

void Pen::fill(Color color, double opacity) {
  cairo_set_source_rgba(cairo_.get(), color.red / 255.0, color.green / 255.0, color.blue / 255.0, opacity);
  cairo_fill(cairo_.get());
}

void Pen::clip(const render::Rect& rect) {
  cairo_rectangle(cairo_.get(), rect.left * density_, rect.top * density_, rect.width() * density_,
                  rect.height() * density_);
  cairo_clip(cairo_.get());
}

void Pen::box(const render::Rect& rect, Color color, double corner, double opacity) {
  const auto snap = [this](double points) { return std::round(points * density_); };
  const double radius = corner * density_;
  const auto centers =
      render::Rect{snap(rect.left), snap(rect.top), snap(rect.right), snap(rect.bottom)}.grown(-radius);
  cairo_arc(cairo_.get(), centers.right, centers.bottom, radius, 0, quarter_turn);
  cairo_arc(cairo_.get(), centers.left, centers.bottom, radius, quarter_turn, 2 * quarter_turn);
  cairo_arc(cairo_.get(), centers.left, centers.top, radius, 2 * quarter_turn, 3 * quarter_turn);
  cairo_arc(cairo_.get(), centers.right, centers.top, radius, 3 * quarter_turn, 4 * quarter_turn);
  fill(color, opacity);
}

void Pen::dot(Vec2 center, double radius, Color color) {
  line(center, center, 2 * radius, 2 * radius, color);
}

void Pen::line(Vec2 from, Vec2 to, double from_width, double to_width, Color color) {
  // Cairo's coordinates have 24 bits, which a deep zoom would overflow.
  const render::Rect reach = render::Rect{}.grown(1e6 / density_);
  if (!reach.contains(from) || !reach.contains(to)) return;
  const double angle = std::atan2(to.y - from.y, to.x - from.x);
  cairo_arc(cairo_.get(), to.x * density_, to.y * density_, to_width * density_ / 2, angle - quarter_turn,
            angle + quarter_turn);
  cairo_arc(cairo_.get(), from.x * density_, from.y * density_, from_width * density_ / 2,
            angle + quarter_turn, angle + 3 * quarter_turn);
  fill(color);
}

void Pen::arrow(Vec2 from, Vec2 to, double width, Color color) {
  const double whole = render::length(to - from);
  if (whole == 0 || !render::Rect{}.grown(1e6 / density_).contains(to)) return;
  const Vec2 head = (to - from) * std::min(5.5 * width / whole, 0.7);
  const Vec2 side = Vec2{head.y, -head.x} * 0.425;
  line(from, to - head * 0.7, width, width, color);
  for (const Vec2 corner : {to, to - head + side, to - head - side}) {
    cairo_line_to(cairo_.get(), corner.x * density_, corner.y * density_);
  }
  fill(color);
}

void Pen::text(Vec2 at, std::string_view text, double size, Color color, Align align, bool bold) {
  const double share = align == Align::left ? 0 : align == Align::center ? 0.5 : 1;
  const double left = at.x - share * width_of(text, size, bold);  // This also chooses the font.
  cairo_set_source_rgb(cairo_.get(), color.red / 255.0, color.green / 255.0, color.blue / 255.0);
  cairo_move_to(cairo_.get(), std::round(left * density_), std::round(at.y * density_));
  cairo_show_text(cairo_.get(), printable(text).c_str());
  cairo_new_path(cairo_.get());
}

double Pen::width_of(std::string_view text, double size, bool bold) {
  cairo_select_font_face(cairo_.get(), "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                         bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cairo_.get(), std::max(std::round(size * density_), 1.0));
  cairo_text_extents_t extents;
  cairo_text_extents(cairo_.get(), printable(text).c_str(), &extents);
  return extents.x_advance / density_;
}

std::vector<std::string> Pen::lines_of(std::string_view text, double size, double width,
                                       std::size_t most_lines) {
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < most_lines) {
    const bool last = lines.size() + 1 == most_lines;
    const std::string_view paragraph = text.substr(0, text.find('\n'));
    std::size_t end = 0;
    for (double used = last ? size : 0; end < paragraph.size();) {
      const std::size_t next = next_character(paragraph, end);
      used += width_of(paragraph.substr(end, next - end), size);
      if (used > width && end > 0) break;
      end = next;
    }
    const std::size_t space = paragraph.rfind(' ', end);
    if (end < paragraph.size() && !last && space != std::string_view::npos && space > 0) end = space;
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(" \n", end), text.size()));
    if (last && !text.empty()) lines.back() += "…";
  }
  return lines;
}

}  // namespace carom::window

#include <cairo.h>

#include <numbers>
#include <stdexcept>
#include <string>

#include "carom/text.hpp"
#include "render/plot_drawing.hpp"
#include "render/raster.hpp"

namespace carom::render {
namespace {

constexpr int magnification = 2;  // About 300 dots an inch in a column of a journal.

void choose(cairo_t* cairo, Color color, double opacity) {
  constexpr double full = 255;
  cairo_set_source_rgba(cairo, color.red / full, color.green / full, color.blue / full, opacity);
}

void draw_path(cairo_t* cairo, const Path& path, const Rect& clip) {
  cairo_save(cairo);
  if (path.clipped) {
    cairo_rectangle(cairo, clip.left, clip.top, clip.width(), clip.height());
    cairo_clip(cairo);
  }
  for (const Polyline& piece : path.pieces) {
    cairo_move_to(cairo, piece.front().x, piece.front().y);
    for (const Vec2 point : piece) cairo_line_to(cairo, point.x, point.y);
  }
  choose(cairo, path.color, path.opacity);
  cairo_set_line_width(cairo, path.width);
  cairo_set_dash(cairo, &path.dash, path.dash > 0 ? 1 : 0, 0);
  path.width > 0 ? cairo_stroke(cairo) : cairo_fill(cairo);
  cairo_restore(cairo);
}

void draw_label(cairo_t* cairo, const Label& label, double angle) {
  const std::string text = printable(label.text);
  cairo_save(cairo);
  cairo_translate(cairo, label.at.x, label.at.y);
  cairo_rotate(cairo, angle);
  const auto weight = label.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL;
  cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, weight);
  cairo_set_font_size(cairo, label.size);
  cairo_text_extents_t extents;
  cairo_text_extents(cairo, text.c_str(), &extents);
  const double share = label.align == Align::left ? 0 : label.align == Align::center ? 0.5 : 1;
  cairo_move_to(cairo, -share * extents.x_advance, 0);
  choose(cairo, label.color, 1);
  // As outlines, which no screen's hinting or subpixel order can alter.
  cairo_text_path(cairo, text.c_str());
  cairo_fill(cairo);
  cairo_restore(cairo);
}

}  // namespace

void carom_write_png(std::ostream& output, const Drawing& drawing) {
  const Size size{magnification * drawing.size.width, magnification * drawing.size.height};
  Image image;
  paint({size, drawing.background}, image);
  cairo_surface_t* surface =
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels.data()),
                                          CAIRO_FORMAT_RGB24, size.width, size.height, 4 * size.width);
  cairo_t* cairo = cairo_create(surface);
  cairo_scale(cairo, magnification, magnification);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  for (const Path& path : drawing.paths) draw_path(cairo, path, drawing.area.grown(1));
  for (const Label& label : drawing.labels) draw_label(cairo, label, 0);
  draw_label(cairo, drawing.upright, -std::numbers::pi / 2);
  const cairo_status_t status = cairo_status(cairo);
  cairo_destroy(cairo);
  cairo_surface_destroy(surface);
  if (status != CAIRO_STATUS_SUCCESS) {
    throw std::runtime_error(std::string("cannot draw the plot: ") + cairo_status_to_string(status));
  }
  write_png(output, image);
}

}  // namespace carom::render

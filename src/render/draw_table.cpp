#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <variant>

#include "base/overloaded.hpp"
#include "render/draw.hpp"

namespace carom::render {
namespace {

constexpr double wall_width = 4;  // In pixels, at a density of 1.

/// Dashes that fill the visible part of a thin rectangle.
void draw_dashes(Layer& layer, const Rect& line, double dash, Color color) {
  const Rect seen = line.within(layer.clip);
  if (seen.empty()) return;
  const bool level = line.width() > line.height();
  const double hidden = level ? seen.left - line.left : seen.top - line.top;
  const double first = (level ? seen.left : seen.top) - std::fmod(hidden, 2 * dash);
  for (int i = 0; first + 2 * dash * i < (level ? seen.right : seen.bottom); ++i) {
    const double at = first + 2 * dash * i;
    const Rect piece =
        level ? Rect{at, seen.top, at + dash, seen.bottom} : Rect{seen.left, at, seen.right, at + dash};
    layer.boxes.push_back({piece.within(seen), color});
  }
}

void draw_edges(const Canvas& canvas) {
  const auto& [frame, moment, camera, theme, density] = canvas;
  const Table& table = moment.table;
  Layer& layer = canvas.add_layer();
  const Rect edges = camera.edges(table);
  const Rect near = layer.clip.grown(16 * density);  // Keeps the numbers small at any zoom.
  if (table.boundary == Boundary::walls) {
    const double wall = canvas.pixels((moment.cloth ? 2.25 : 1) * wall_width);
    layer.boxes.push_back({edges.grown(wall).within(near), theme.wall, wall});
  }
  layer.boxes.push_back({edges.within(near), theme.table});
  if (table.boundary == Boundary::periodic) {
    const Rect out = edges.grown(canvas.pixels(1.5));
    for (const Rect& side :
         {Rect{out.left, out.top, out.right, edges.top}, Rect{out.left, edges.bottom, out.right, out.bottom},
          Rect{out.left, out.top, edges.left, out.bottom},
          Rect{edges.right, out.top, out.right, out.bottom}}) {
      draw_dashes(layer, side, canvas.pixels(7), theme.wall);
    }
  }
}

/// No ball gets inside the `cushions`, so they are filled.
void draw_obstacles(const Canvas& canvas, std::span<const Polygon> cushions) {
  const Moment& moment = canvas.moment;
  const Table& table = moment.table;
  const Camera& camera = canvas.camera;
  // What sticks out beyond a wall is never hit.
  Layer& circles = canvas.add_layer(table.boundary != Boundary::open);
  Layer& lines = canvas.add_layer(table.boundary != Boundary::open);
  // A line has no thickness, so among many it is drawn thin enough to leave the gaps open.
  const double width = std::clamp(canvas.spacing(moment.obstacles.size()) / 10, 1.0, 3 * canvas.density);
  const std::size_t most_pieces = 8 + 20'000 / moment.obstacles.size();

  for (const Obstacle& obstacle : moment.obstacles) {
    const Color color = obstacle.color ? visible(*obstacle.color, canvas.theme) : canvas.theme.obstacle;
    const auto draw_line = [&](Vec2 start, Vec2 end) {
      for_each_piece(table, start, end, most_pieces, [&](Vec2 from, Vec2 to, double, double) {
        const Vec2 half = camera.to_pixel_offset(to - from) / 2;
        canvas.for_each_image(lines, (from + to) / 2, length(half) + width, [&](Vec2 middle) {
          if (Rect::between(middle - half, middle + half).grown(width).within(lines.clip).empty()) return;
          lines.strokes.push_back({middle - half, middle + half, width, width, color, true});
        });
      });
    };
    const auto draw_segment = [&](const Segment& segment) { draw_line(segment.from, segment.to); };
    const auto draw_polygon = [&](const Polygon& polygon) {
      const auto& points = polygon.points;
      if (std::ranges::find(cushions, polygon) != cushions.end()) {
        Patch& patch = lines.patches.emplace_back(Patch{.color = obstacle.color.value_or(color)});
        for (const Vec2 point : points) patch.points.push_back(camera.to_pixel(point));
        return;
      }
      for (std::size_t i = 0; i < points.size(); ++i) draw_line(points[i], points[(i + 1) % points.size()]);
    };
    const auto draw_circle = [&](const Circle& circle) {
      const double radius = std::max(circle.radius * camera.pixels_per_unit, width / 2);
      canvas.for_each_image(circles, detail::on_table(circle.center, table), radius, [&](Vec2 center) {
        circles.discs.push_back({center, radius, color});
        if (radius > 2 * width)
          circles.discs.push_back({center, radius - width, inside(color, canvas.theme)});
      });
    };
    std::visit(detail::Overloaded{draw_segment, draw_polygon, draw_circle}, obstacle.shape);
  }
}

/// The head, with a rod in the space that it has shut off, and dashes where it will stop.
void draw_piston(const Canvas& canvas, const Piston& piston) {
  const Theme& theme = canvas.theme;
  const Rect edges = canvas.camera.edges(canvas.moment.table);
  Layer& layer = canvas.add_layer();
  const bool upright = piston.wall == Wall::left || piston.wall == Wall::right;
  const double outwards = piston.wall == Wall::right || piston.wall == Wall::bottom ? 1 : -1;
  const auto pixel_at = [&](double position) {
    const Vec2 pixel = canvas.camera.to_pixel({position, position});
    return std::round(upright ? pixel.x : pixel.y);
  };
  const double wall =
      upright ? (outwards > 0 ? edges.right : edges.left) : (outwards > 0 ? edges.bottom : edges.top);
  const double middle = std::round(upright ? edges.center().y : edges.center().x);
  const auto band = [&](double from, double to, double half_breadth = HUGE_VAL) {
    const Rect whole = upright ? Rect::between({from, middle - half_breadth}, {to, middle + half_breadth})
                               : Rect::between({middle - half_breadth, from}, {middle + half_breadth, to});
    const double rim = canvas.pixels(wall_width);
    return whole.within(upright ? Rect{edges.left - rim, edges.top, edges.right + rim, edges.bottom}
                                : Rect{edges.left, edges.top - rim, edges.right, edges.bottom + rim});
  };
  const auto add = [&](const Rect& rect, Color color) {
    layer.boxes.push_back({rect.within(layer.clip), color});
  };

  const double face = pixel_at(piston.position);
  add(band(face, wall), theme.background);
  add(band(face, wall, canvas.pixels(5)), theme.wall);
  if (piston.speed != 0 && piston.end != piston.position) {
    const double end = pixel_at(piston.end);
    draw_dashes(layer, band(end, end + outwards * canvas.pixels(1)), canvas.pixels(7), theme.wall);
  }
  add(band(face, face + outwards * canvas.pixels(12)), theme.obstacle);
}

}  // namespace

void draw_table(const Canvas& canvas) {
  const Moment& moment = canvas.moment;
  const std::optional<pool::Geometry> regulation = pool::find_geometry(moment.table, moment.pockets);
  regulation ? draw_rails(canvas, *regulation) : draw_edges(canvas);
  if (!moment.pockets.empty()) draw_pockets(canvas);
  if (moment.piston) draw_piston(canvas, *moment.piston);
  if (!moment.obstacles.empty())
    draw_obstacles(canvas, regulation ? regulation->cushions : std::span<const Polygon>());
}

}  // namespace carom::render

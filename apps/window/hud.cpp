#include "window/hud.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "render/coloring.hpp"
#include "render/draw_world.hpp"
#include "render/text.hpp"

namespace carom::window {
namespace {

using namespace render;

// Lengths in this file are in points: pixels at a density of 1.
constexpr double top_bar = 62;
constexpr double bottom_bar = 34;
constexpr double margin = 20;

using Row = std::pair<std::string, std::string>;

struct HelpColumn {
  const char* title;
  std::vector<Row> rows;
};

std::array<HelpColumn, 4> help_columns() {
  return {{{"Time",
            {{"Space", "Pause or go on"},
             {"→  or  N", "Step to the next collision"},
             {"↑  ↓", "Faster, slower"},
             {"B", "Reverse all velocities"},
             {"R", "Reset"}}},
           {"Balls",
            {{"Click", "Add a ball, or select one"},
             {"Right click", "Remove a ball"},
             {"Drag a ball", "Pull back, release to strike"},
             {"+  −", "More, fewer"}}},
           {"View",
            {{"Wheel, drag", "Zoom, pan"},
             {"0", "Show the whole table"},
             {"V,  T", "Velocity arrows, trails"},
             {"C", "Colour: ball, speed, mass, psi6"},
             {"L,  F", "Light or dark, full screen"}}},
           {"Files",
            {{"Drop a file", "Open it"},
             {"S", "Save the scene"},
             {"I", "Save a screenshot"},
             {"P", "Print the balls to the terminal"},
             {"Q", "Quit"}}}}};
}

/// Draws on a frame in points.
class Pen {
 public:
  Pen(Frame& frame, double density) : layer_(frame.add_layer(frame.bounds())), density_(density) {}

  [[nodiscard]] double width() const { return layer_.clip.right / density_; }
  [[nodiscard]] double height() const { return layer_.clip.bottom / density_; }
  Layer& layer() { return layer_; }

  void text(Vec2 at, std::string text, double size, Color color, Align align = Align::left,
            bool bold = false) {
    layer_.labels.push_back({at * density_, std::move(text), size * density_, color, align, bold});
  }
  void box(const Rect& rect, Color color, double corner = 0, double opacity = 1) {
    const auto snap = [this](double points) { return std::round(points * density_); };
    layer_.boxes.push_back({{snap(rect.left), snap(rect.top), snap(rect.right), snap(rect.bottom)},
                            color,
                            corner * density_,
                            opacity});
  }

 private:
  Layer& layer_;
  double density_;
};

std::string number(double value) { return fmt::format("{:.5g}", value + 0.0); }

std::string factor(double speed) {
  return (speed >= 1000 && speed < 1e9 ? grouped(std::llround(speed)) : fmt::format("{:.3g}", speed)) + "×";
}

void draw_figures(Frame& frame, const Sight& sight, const Hud& hud, const Style& style) {
  const Theme& theme = *style.theme;
  const Moment& moment = sight.moment;
  struct Figure {
    std::string caption;
    std::string value;
    Color color;
  };
  const bool jammed = !moment.jammed.empty();
  const std::array<Figure, 6> figures{{
      {jammed         ? "Time · jammed"
       : sight.paused ? "Time · paused"
                      : "Time",
       clock_text(moment.time, std::min(sight.speed, sight.scales.speed) / 50),
       jammed         ? theme.warning
       : sight.paused ? theme.accent
                      : theme.text},
      {hud.target ? "Balls → " + grouped(*hud.target) : "Balls", grouped(moment.balls.size()),
       hud.target ? theme.accent : theme.text},
      {"Collisions", grouped(moment.collisions), theme.text},
      {moment.gravity == Vec2{} ? "Kinetic energy" : "Total energy", fmt::format("{:.7g}", sight.energy),
       theme.text},
      {"Energy drift", sight.drift == 0 ? "0" : fmt::format("{:+.1e}", sight.drift), theme.text},
      {sight.slowed_to ? "Slowed from " + factor(sight.speed) : "Speed",
       factor(sight.slowed_to.value_or(sight.speed)), sight.slowed_to ? theme.warning : theme.text},
  }};

  // A narrow window takes two rows of smaller figures.
  Pen pen(frame, style.density);
  const bool narrow = pen.width() < 720;
  const std::size_t columns = narrow ? 3 : 6;
  const double column = std::min((pen.width() - 2 * margin) / static_cast<double>(columns), 190.0);
  const double left = std::max((pen.width() - column * static_cast<double>(columns)) / 2, margin);
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Figure& figure = figures[i];
    const double x = left + column * (static_cast<double>(i % columns) + 0.5);
    const double y = !narrow ? 25 : i < columns ? 14 : 44;
    const auto fitted = [&](const std::string& text, double size) {
      return std::min(size, (column - 4) / text_width(text, 1));
    };
    pen.text({x, y}, figure.caption, fitted(figure.caption, narrow ? 10 : 12),
             figure.color == theme.text ? theme.faint_text : figure.color, Align::center);
    pen.text({x, y + (narrow ? 14 : 24)}, figure.value, fitted(figure.value, narrow ? 13 : 19), figure.color,
             Align::center);
  }
}

std::string what_was_hit(const Collision& contact) {
  constexpr std::array walls{"left", "right", "bottom", "top"};
  switch (contact.kind) {
    case Collision::Kind::ball: return fmt::format("ball {}", contact.other);
    case Collision::Kind::obstacle: return fmt::format("obstacle {}", contact.other);
    case Collision::Kind::piston: return "the piston";
    case Collision::Kind::pocket: return fmt::format("pocket {}", contact.other);
    case Collision::Kind::wall: break;
  }
  return fmt::format("the {} wall", walls[static_cast<std::size_t>(contact.wall)]);
}

std::string status_of(const Sight& sight, const Hud& hud) {
  if (hud.aim) return "Release to strike at speed " + number(length(hud.aim->velocity)) + ". Esc cancels.";
  if (!sight.moment.jammed.empty())
    return "Jammed: the ringed balls are blocked at both ends. Remove one, or reset.";
  if (sight.slowed_to) return "This scene is too heavy for the chosen speed, so simulated time runs slower.";
  if (const auto& contact = sight.contact) {
    if (contact->kind == Collision::Kind::pocket)
      return fmt::format("Ball {} drops into {}.", contact->ball, what_was_hit(*contact));
    return fmt::format("Ball {} meets {}, with impulse {}.", contact->ball, what_was_hit(*contact),
                       number(contact->impulse));
  }
  if (sight.paused) return "Paused. Space goes on; → steps to the next collision.";
  return "Click to add a ball. Drag back from a ball to strike it.";
}

void draw_status(Frame& frame, const Sight& sight, const Hud& hud, const Style& style) {
  const Theme& theme = *style.theme;
  Pen pen(frame, style.density);
  const double baseline = pen.height() - 14;
  double right = pen.width() - margin;
  pen.text({right, baseline}, "H  help", 13, theme.accent, Align::right);
  right -= 72;
  right -= draw_color_key(pen.layer(), style, Vec2{right, baseline} * style.density) / style.density;
  const bool trouble = sight.slowed_to || !sight.moment.jammed.empty();
  if (right < margin + 80) return;
  for (std::string& line : wrap(status_of(sight, hud), 13, right - margin, 1)) {
    pen.text({margin, baseline}, std::move(line), 13, trouble ? theme.warning : theme.faint_text);
  }
}

void draw_notice(Frame& frame, const Notice& notice, const Style& style) {
  Pen pen(frame, style.density);
  std::vector<std::string> lines = wrap(notice.text, 14, std::min(pen.width() - 4 * margin, 760.0), 6);
  double width = 0;
  for (const std::string& line : lines) width = std::max(width, text_width(line, 14));
  const double middle = pen.width() / 2;
  const double bottom = pen.height() - bottom_bar - 1.5 * margin;
  double y = bottom - 20 * static_cast<double>(lines.size()) - 16;
  pen.box({middle - width / 2 - 16, y, middle + width / 2 + 16, bottom}, style.theme->panel, 8, 0.96);
  const Color color = notice.kind == Notice::Kind::warning ? style.theme->warning : style.theme->text;
  for (std::string& line : lines)
    pen.text({middle, (y += 20) + 3}, std::move(line), 14, color, Align::center);
}

void draw_ball_card(Frame& frame, const Moment& moment, std::size_t index, const Camera& camera,
                    const Style& style) {
  const Ball& ball = moment.balls[index];
  const auto pair = [](Vec2 v) { return fmt::format("{:.4g}, {:.4g}", v.x + 0.0, v.y + 0.0); };
  std::vector<Row> rows{{"Position", pair(ball.position)},
                        {"Velocity", pair(ball.velocity)},
                        {"Speed", number(length(ball.velocity))},
                        {"Radius", number(ball.radius)},
                        {"Mass", number(ball.mass)},
                        {"Energy", number(kinetic_energy(ball))}};
  if (const auto [x, y, z] = ball.spin; moment.cloth)
    rows.emplace_back("Spin", fmt::format("{:.3g}, {:.3g}, {:.3g}", x + 0.0, y + 0.0, z + 0.0));
  for (std::string& line : wrap(ball.species, 13, 140, 1)) rows.emplace_back("Species", std::move(line));

  const Theme& theme = *style.theme;
  Pen pen(frame, style.density);
  const double right = pen.width() - 1.5 * margin;
  const double top = top_bar + margin;
  Rect card{right - 250, top, right, top + 46 + 20 * static_cast<double>(rows.size())};
  if (card.contains(camera.to_pixel(ball.position) / style.density)) {
    card = {pen.width() - card.right, card.top, pen.width() - card.left, card.bottom};
  }
  pen.box(card, theme.panel, 8, 0.92);
  double y = top + 26;
  pen.text({card.left + 14, y}, fmt::format("Ball {}{}", moment.ids[index], ball.fixed ? ", fixed" : ""), 14,
           theme.text, Align::left, true);
  y += 4;
  for (Row& row : rows) {
    pen.text({card.left + 14, y += 20}, std::move(row.first), 13, theme.faint_text);
    pen.text({card.right - 14, y}, std::move(row.second), 13, theme.text, Align::right);
  }
}

void draw_help(Frame& frame, const Style& style) {
  constexpr Vec2 whole{720, 380};
  const Theme& theme = *style.theme;
  const Rect bounds = frame.bounds();
  Pen pen(frame, std::min({style.density, bounds.right / (whole.x + 16), bounds.bottom / (whole.y + 16)}));
  const Vec2 corner = (Vec2{pen.width(), pen.height()} - whole) / 2;
  pen.box({0, 0, pen.width(), pen.height()}, theme.background, 0, 0.6);
  pen.box({corner.x, corner.y, corner.x + whole.x, corner.y + whole.y}, theme.panel, 12);
  constexpr std::array<Vec2, 4> places{{{32, 44}, {372, 44}, {32, 220}, {372, 220}}};
  const auto columns = help_columns();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Vec2 at = corner + places[i];
    pen.text(at, columns[i].title, 15, theme.text, Align::left, true);
    at.y += 4;
    for (const Row& row : columns[i].rows) {
      at.y += 24;
      pen.text(at, row.first, 14, theme.accent);
      pen.text(at + Vec2{104, 0}, row.second, 14, theme.text);
    }
  }
}

/// The line of centres of a contact, and the pull of a strike with the way that the ball will go.
void draw_guides(Layer& layer, const Sight& sight, const Hud& hud, const Camera& camera, const Style& style) {
  const Theme& theme = sight.moment.cloth ? dark_theme : *style.theme;
  const double point = style.density;
  if (const auto& contact = sight.contact; contact && contact->kind != Collision::Kind::pocket) {
    const Vec2 at = camera.to_pixel(contact->point);
    const Vec2 normal = Vec2{contact->normal.x, -contact->normal.y} * (30 * point);
    draw_arrow(layer, at, at + normal, 2 * point, theme.text);
    draw_arrow(layer, at, at - normal, 2 * point, theme.text);
    layer.discs.push_back({at, 4 * point, theme.text});
  }
  if (const auto& aim = hud.aim) {
    layer.strokes.push_back({aim->hand, aim->ball, 5 * point, 1.5 * point, theme.faint_text, true});
    draw_arrow(layer, aim->ball, aim->ball + (aim->ball - aim->hand), 2.5 * point, theme.accent);
  }
}

}  // namespace

Camera whole_table(const Table& table, Size size, double density) {
  const Rect viewport{0, std::round(top_bar * density), static_cast<double>(size.width),
                      size.height - std::round(bottom_bar * density)};
  Camera camera = Camera::fitting(
      table, {margin * density / 2, viewport.top, viewport.right - margin * density / 2, viewport.bottom},
      margin * density / 2);
  camera.viewport = viewport;
  return camera;
}

Frame compose(const Sight& sight, const Hud& hud, const Camera& camera, const Style& style, Size size) {
  const Moment& moment = sight.moment;
  Frame frame{.size = size, .background = style.theme->background};
  draw_world(frame, moment, camera, style);
  draw_guides(frame.add_layer(camera.viewport), sight, hud, camera, style);
  if (hud.selected) {
    if (const auto index = index_of(moment.ids, *hud.selected)) {
      draw_ring(frame, moment, *index, camera, style.density, style.theme->text);
      if (!hud.aim) draw_ball_card(frame, moment, *index, camera, style);
    }
  }
  draw_figures(frame, sight, hud, style);
  draw_status(frame, sight, hud, style);
  if (hud.notice) draw_notice(frame, *hud.notice, style);
  if (hud.help) draw_help(frame, style);
  return frame;
}

}  // namespace carom::window

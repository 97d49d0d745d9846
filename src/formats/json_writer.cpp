#include "formats/writers.hpp"

#include <fmt/format.h>

#include <ostream>
#include <utility>

#include "base/ball_parts.hpp"
#include "base/overloaded.hpp"
#include "carom/version.hpp"
#include "formats/color.hpp"
#include "formats/job_section.hpp"
#include "formats/json_format.hpp"
#include "formats/output.hpp"

namespace carom::formats {
namespace {

/// A JSON list with one item a line.
template <typename List, typename PutItem>
void put_list(Output& out, std::string_view indent, const List& items, PutItem put_item) {
  out.put("[");
  for (std::size_t i = 0; i < items.size() && out.pass_on_if_full(); ++i) {
    out.put(i > 0 ? ",\n  " : "\n  ", indent);
    put_item(out, items[i]);
  }
  if (!items.empty()) out.put("\n", indent);
  out.put("]");
}

/// A JSON list on one line.
template <typename Item>
void put_row(Output& out, const std::vector<Item>& items) {
  out.put("[");
  for (std::size_t i = 0; i < items.size() && out.pass_on_if_full(); ++i)
    out.put(i > 0 ? ", " : "", items[i]);
  out.put("]");
}

/// Negative zero differs from zero here, so that it is written and reads back.
template <class Value>
bool same_bits(const Value& a, const Value& b) {
  return a == b;
}
bool same_bits(double a, double b) { return detail::bits_of(a) == detail::bits_of(b); }
bool same_bits(Vec2 a, Vec2 b) { return same_bits(a.x, b.x) && same_bits(a.y, b.y); }
bool same_bits(Spin a, Spin b) { return same_bits(a.x, b.x) && same_bits(a.y, b.y) && same_bits(a.z, b.z); }

template <class Value>
bool is_plain_zero(Value value) {
  return same_bits(value, Value{});
}

void put_value(Output& out, double number) { out.put(number); }
void put_value(Output& out, bool flag) { out.put(flag ? "true" : "false"); }
void put_value(Output& out, Vec2 vector) { out.put(vector); }
void put_value(Output& out, Spin spin) { out.put("[", spin.x, ", ", spin.y, ", ", spin.z, "]"); }
void put_value(Output& out, Color color) { out.put(JsonText{to_hex(color)}); }
void put_value(Output& out, const std::string& text) { out.put(JsonText{text}); }
template <class Value>
void put_value(Output& out, const std::optional<Value>& value) {
  return value ? put_value(out, *value) : out.put("null");
}

void put_ball(Output& out, const Ball& ball) {
  const Ball defaults;
  std::string_view before = "{\"";
  detail::for_each_field([&](const auto& field) {
    if (field.role != FieldRole::required && same_bits(ball.*field.member, defaults.*field.member)) return;
    out.put(std::exchange(before, ", \""), field.name, "\": ");
    put_value(out, ball.*field.member);
  });
  out.put("}");
}

void put_obstacle(Output& out, const Obstacle& obstacle) {
  out.put(R"({"type": )", JsonText{shape_names.at(obstacle.shape.index())});
  std::visit(detail::Overloaded{[&](const Segment& segment) {
                                  out.put(R"(, "from": )", segment.from, R"(, "to": )", segment.to);
                                },
                                [&](const Circle& circle) {
                                  out.put(R"(, "center": )", circle.center, R"(, "radius": )", circle.radius);
                                },
                                [&](const Polygon& polygon) {
                                  out.put(R"(, "points": )");
                                  put_row(out, polygon.points);
                                }},
             obstacle.shape);
  if (obstacle.restitution) out.put(R"(, "restitution": )", *obstacle.restitution);
  if (obstacle.color) out.put(R"(, "color": ")", to_hex(*obstacle.color), "\"");
  out.put("}");
}

void put_piston(Output& out, const Piston& piston) {
  out.put(R"({"wall": )", JsonText{wall_names.at(static_cast<std::size_t>(piston.wall))}, R"(, "position": )",
          piston.position, R"(, "end": )", piston.end, R"(, "speed": )", piston.speed, "}");
}

/// With the defaults too, so that a file shows what there is to set.
void put_cloth(Output& out, const Cloth& cloth) {
  std::string_view before = "{";
  for (const auto& [name, field] : cloth_keys)
    out.put(std::exchange(before, ", "), JsonText{name}, ": ", cloth.*field);
  out.put("}");
}

void put_pocket(Output& out, const Pocket& pocket) {
  out.put(R"({"center": )", pocket.center, R"(, "radius": )", pocket.radius, "}");
}

void put_curve(Output& out, const CurvedAnchor& curve) {
  const bool spins = !is_plain_zero(curve.spin);
  out.put("[", curve.velocity.x, ", ", curve.velocity.y, ", ", curve.acceleration.x, ", ",
          curve.acceleration.y);
  if (curve.duration) out.put(", ", *curve.duration);
  if (spins)
    out.put(curve.duration ? ", " : ", null, ", curve.spin.x, ", ", curve.spin.y, ", ", curve.spin.z);
  out.put("]");
}

void put_anchor(Output& out, const Anchor& anchor) {
  out.put("[", anchor.id, ", ", anchor.time.high, ", ", anchor.time.low, ", ", anchor.position.x, ", ",
          anchor.position.y);
  if (anchor.laps_x != 0 || anchor.laps_y != 0 || anchor.rapid_contacts != 0)
    out.put(", ", anchor.laps_x, ", ", anchor.laps_y);
  if (anchor.rapid_contacts != 0) out.put(", ", anchor.rapid_contacts);
  out.put("]");
}

void put_obstacle_anchor(Output& out, const ObstacleAnchor& anchor) {
  out.put("[", anchor.id, ", ", anchor.time.high, ", ", anchor.time.low, "]");
}

void put_terms(Output& out, std::string_view key, const std::vector<double>& terms) {
  if (terms.empty()) return;
  out.put(",\n    \"", key, "\": ");
  put_row(out, terms);
}

void put_pair(Output& out, std::pair<BallId, BallId> pair) {
  out.put("[", pair.first, ", ", pair.second, "]");
}

std::string hexadecimal(std::uint64_t number) { return fmt::format("\"0x{:016x}\"", number); }

void put_resume(Output& out, const Resume& resume, const detail::SceneView& view) {
  const bool is_exact = resume.collisions <= largest_exact_integer;
  out.put("{\n    \"time\": [", resume.time.high, ", ", resume.time.low, "]");
  out.put(",\n    \"collisions\": ",
          is_exact ? std::to_string(resume.collisions) : hexadecimal(resume.collisions));
  out.put(",\n    \"next_id\": ", resume.next_id);
  out.put(",\n    \"checksum\": ", hexadecimal(resume.checksum));
  put_terms(out, "energy_lost", resume.energy_lost);
  put_terms(out, "energy_added", resume.energy_added);
  put_terms(out, "piston_work", resume.piston_work);
  if (resume.piston_time != Time{})
    out.put(",\n    \"piston_time\": [", resume.piston_time.high, ", ", resume.piston_time.low, "]");
  if (!is_plain_zero(resume.piston_position)) out.put(",\n    \"piston_position\": ", resume.piston_position);
  if (resume.next_obstacle_id != 0) out.put(",\n    \"next_obstacle_id\": ", resume.next_obstacle_id);
  if (!resume.obstacles.empty()) {
    out.put(",\n    \"obstacles\": ");
    put_list(out, "    ", resume.obstacles, put_obstacle_anchor);
  }
  out.put(",\n    \"just_met\": ");
  put_list(out, "    ", resume.just_met, put_pair);
  out.put(",\n    \"anchors\": ");
  put_list(out, "    ", view.anchors, put_anchor);
  if (!view.curves.empty()) {
    out.put(",\n    \"curves\": ");
    put_list(out, "    ", view.curves, put_curve);
  }
  out.put("\n  }");
}

}  // namespace

void put_json(std::ostream& output, const detail::SceneView& view) {
  const Scene& scene = view.outline;
  const Table& table = scene.table;
  Output out(output);
  out.put("{\n  \"format\": ", JsonText{json_format});
  out.put(",\n  \"version\": ", json_version);
  out.put(",\n  \"physics_revision\": ", std::uint32_t{physics_revision});
  out.put(",\n  \"table\": {\"width\": ", table.width, ", \"height\": ", table.height,
          ", \"boundary\": ", JsonText{boundary_names.at(static_cast<std::size_t>(table.boundary))}, "}");
  if (!is_plain_zero(scene.time)) out.put(",\n  \"time\": ", scene.time);
  if (scene.restitution != 1) out.put(",\n  \"restitution\": ", scene.restitution);
  if (scene.wall_restitution != 1) out.put(",\n  \"wall_restitution\": ", scene.wall_restitution);
  if (scene.gravity != Vec2{}) out.put(",\n  \"gravity\": ", scene.gravity);
  if (scene.cloth) {
    out.put(",\n  \"cloth\": ");
    put_cloth(out, *scene.cloth);
  }
  if (!scene.pockets.empty()) {
    out.put(",\n  \"pockets\": ");
    put_list(out, "  ", scene.pockets, put_pocket);
  }
  if (scene.piston) {
    out.put(",\n  \"piston\": ");
    put_piston(out, *scene.piston);
  }
  if (!scene.obstacles.empty()) {
    out.put(",\n  \"obstacles\": ");
    put_list(out, "  ", scene.obstacles, put_obstacle);
  }
  out.put(",\n  \"balls\": ");
  put_list(out, "  ", view.balls, put_ball);
  if (scene.resume) {
    out.put(",\n  \"resume\": ");
    put_resume(out, *scene.resume, view);
  }
  if (view.job != nullptr) {
    out.put(",\n  \"job\": ");
    put_job(out, *view.job);
  }
  out.put("\n}\n");
  out.pass_on();
}

}  // namespace carom::formats

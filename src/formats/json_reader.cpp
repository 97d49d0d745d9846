// The scene format as a tree of rules. A new key is one more line in its object, and one in
// json_writer.cpp. The keys of a ball come from `ball_fields`.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "base/ball_parts.hpp"
#include "base/overloaded.hpp"
#include "carom/error.hpp"
#include "carom/version.hpp"
#include "formats/color.hpp"
#include "formats/job_section.hpp"
#include "formats/json_format.hpp"
#include "formats/json_rule.hpp"
#include "formats/json_source.hpp"
#include "formats/limits.hpp"
#include "formats/readers.hpp"
#include "formats/suggest.hpp"
#include "formats/text.hpp"

namespace carom::formats {
namespace {

constexpr bool required = true;

JsonRule rule_for(double& target) {
  return {.expected = "a number", .on_number = [&target](double value) { target = value; }};
}

JsonRule rule_for(std::optional<double>& target) {
  return {.expected = "a number", .on_number = [&target](double value) { target = value; }, .nullable = true};
}

JsonRule rule_for(std::optional<Color>& target) {
  return {.expected = R"(a colour such as "#d33" or "tomato")",
          .on_text =
              [&target](std::string_view text) {
                target = parse_color(text);
                if (!target && !text.empty()) throw Error(not_a_color(text));
              },
          .nullable = true};
}

/// One of `names`, stored as its index.
template <typename Index>
JsonRule choice(Index& target, std::string_view what, std::span<const std::string_view> names) {
  return {.expected = fmt::format("one of \"{}\"", fmt::join(names, "\", \"")),
          .on_text = [&target, what, names](std::string_view text) {
            const auto found = std::find(names.begin(), names.end(), lower_case(trim(text)));
            if (found == names.end()) {
              std::string advice = did_you_mean(text, names);
              if (advice.empty()) advice = fmt::format("; write one of {}", fmt::join(names, ", "));
              throw Error(fmt::format("unknown {} {}{}", what, quote(text), advice));
            }
            target = static_cast<Index>(found - names.begin());
          }};
}

std::uint64_t to_whole(double value, std::uint64_t least, std::uint64_t most) {
  if (value < static_cast<double>(least) || value > static_cast<double>(most) || value != std::floor(value)) {
    throw Error(fmt::format("expected a whole number from {} to {}, but found {}", least, most, value));
  }
  return static_cast<std::uint64_t>(value);
}

JsonRule whole(std::uint32_t& target) {
  return {.expected = "a whole number", .on_number = [&target](double value) {
            target =
                static_cast<std::uint32_t>(to_whole(value, 0, std::numeric_limits<std::uint32_t>::max()));
          }};
}

JsonRule whole(std::int32_t& target) {
  return {.expected = "a whole number", .on_number = [&target](double value) {
            if (value < -0x1p31 || value >= 0x1p31 || value != std::floor(value))
              throw Error(fmt::format("expected a whole number of 32 bits, but found {}", value));
            target = static_cast<std::int32_t>(value);
          }};
}

JsonRule whole(std::uint64_t& target) {
  return {.expected = "a whole number, or one in hexadecimal text",
          .on_number = [&target](double value) { target = to_whole(value, 0, largest_exact_integer); },
          .on_text =
              [&target](std::string_view text) {
                const char* end = text.data() + text.size();
                if (text.starts_with("0x")) {
                  const auto result = std::from_chars(text.data() + 2, end, target, 16);
                  if (result.ec == std::errc{} && result.ptr == end) return;
                }
                throw Error("expected 0x and up to 16 hexadecimal digits, but found " + quote(text));
              }};
}

JsonRule tuple(std::string expected, std::vector<JsonRule> items, std::function<void(Place)> on_end = {}) {
  return {.expected = std::move(expected), .items = std::move(items), .on_end = std::move(on_end)};
}

JsonRule rule_for(Vec2& target) {
  return tuple("two numbers such as [1, 2.5]", {rule_for(target.x), rule_for(target.y)});
}

JsonRule rule_for(Spin& target) {
  return tuple("three numbers such as [0, 20, 0]",
               {rule_for(target.x), rule_for(target.y), rule_for(target.z)});
}

JsonRule rule_for(bool& target) {
  return {.expected = "true or false", .on_boolean = [&target](bool value) { target = value; }};
}

JsonRule rule_for(std::string& target) {
  return {.expected = "a name in double quotes",
          .on_text = [&target](std::string_view text) { target = text; },
          .nullable = true};
}

JsonRule list_of(JsonRule item) {
  return {.expected = "a list in [ ]", .items = {std::move(item)}, .any_length = true};
}

JsonRule object(std::vector<JsonKey> keys, std::function<void(Place)> on_end = {}) {
  return {.expected = "an object in { }", .keys = std::move(keys), .on_end = std::move(on_end)};
}

JsonRule nullable(JsonRule rule) {
  rule.nullable = true;
  return rule;
}

void check_room(std::size_t items) {
  if (items == max_list_items)
    throw Error(fmt::format("the list is longer than the limit of {}", max_list_items));
}

template <typename Item>
void append(std::vector<Item>& list, Item item) {
  check_room(list.size());
  list.push_back(std::move(item));
}

JsonRule numbers(std::vector<double>& target) {
  return list_of({.expected = "a number", .on_number = [&target](double value) { append(target, value); }});
}

JsonRule two_words(Time& target) {
  return tuple("[high, low]", {rule_for(target.high), rule_for(target.low)});
}

void check_format(std::string_view format) {
  if (format != json_format) {
    throw Error(
        fmt::format("this is a {} file, not a scene, whose format is \"{}\"", quote(format), json_format));
  }
}

void check_version(double version) {
  if (version > json_version) {
    throw Error(fmt::format(
        "the file has format version {}, which is newer than this carom reads (up to {}); upgrade carom",
        version, json_version));
  }
  if (version < 1) throw Error(fmt::format("there is no format version {}; write {}", version, json_version));
}

/// The keys of all shapes, since "type" may come last.
struct ObstacleKeys {
  std::size_t type = 0;
  std::optional<Vec2> from{};
  std::optional<Vec2> to{};
  std::optional<Vec2> center{};
  std::optional<double> radius{};
  std::optional<std::vector<Vec2>> points{};
  Obstacle obstacle{};
};

template <class... Shapes>
void choose_shape(std::variant<Shapes...>& shape, std::size_t type) {
  shape = std::array<std::variant<Shapes...>, sizeof...(Shapes)>{Shapes{}...}[type];
}

Obstacle to_obstacle(ObstacleKeys keys) {
  std::vector<std::string_view> own;
  std::optional<std::string> remedy;
  const auto take = [&](std::string_view key, auto& given, auto& target) {
    own.push_back(key);
    if (given) target = std::move(*given);
    if (!given && !remedy) remedy = "add the key " + quote(key);
  };
  choose_shape(keys.obstacle.shape, keys.type);
  std::visit(detail::Overloaded{[&](Segment& segment) {
                                  take("from", keys.from, segment.from);
                                  take("to", keys.to, segment.to);
                                },
                                [&](Circle& circle) {
                                  take("center", keys.center, circle.center);
                                  take("radius", keys.radius, circle.radius);
                                },
                                [&](Polygon& polygon) { take("points", keys.points, polygon.points); }},
             keys.obstacle.shape);
  const auto refuse_foreign = [&](std::string_view key, const auto& given) {
    if (given && std::count(own.begin(), own.end(), key) == 0)
      remedy = "change the type or remove the key " + quote(key);
  };
  refuse_foreign("from", keys.from);
  refuse_foreign("to", keys.to);
  refuse_foreign("center", keys.center);
  refuse_foreign("radius", keys.radius);
  refuse_foreign("points", keys.points);
  if (remedy)
    throw Error(
        fmt::format("a {} has \"{}\"; {}", shape_names[keys.type], fmt::join(own, "\" and \""), *remedy));
  return std::move(keys.obstacle);
}

/// The rules, and the parts that they fill in.
class SceneReader {
 public:
  explicit SceneReader(Draft& draft) : draft_(draft) {}

  void read() {
    parse_json(draft_.input, scene());
    if (revision_ == physics_revision) return;
    const bool older = revision_ < physics_revision;
    draft_.notice(
        {},
        fmt::format("saved with physics revision {}, {} than this carom's {}; the scene is whole, but may "
                    "run differently from here on{}",
                    revision_, older ? "older" : "newer", physics_revision,
                    older ? "" : " unless you upgrade carom"));
  }

 private:
  JsonRule scene() {
    JsonRule root = object({
        {.name = "format",
         .rule = {.expected = quote(json_format), .on_text = check_format},
         .decisive = true},
        {.name = "version",
         .rule = {.expected = "a whole number", .on_number = check_version},
         .decisive = true},
        {"physics_revision", whole(revision_)},
        {"table", table(), !draft_.options.table_size},
        {"balls", list_of(ball())},
        {"time", rule_for(draft_.scene.time)},
        {"resume", nullable(resume())},
        {"job", list_of(job_piece())},
        {"obstacles", list_of(obstacle())},
        {"restitution", rule_for(draft_.scene.restitution)},
        {"wall_restitution", rule_for(draft_.scene.wall_restitution)},
        {"piston", nullable(piston())},
        {"gravity", nullable(gravity())},
        {"cloth", nullable(cloth())},
        {"pockets", list_of(pocket())},
    });
    root.expected = R"(a scene such as {"table": {"width": 10, "height": 5}, "balls": [...]})";
    return root;
  }

  JsonRule gravity() {
    JsonRule rule = rule_for(draft_.scene.gravity);
    rule.expected = "two numbers such as [0, -9.81]";
    rule.on_end = [this](Place place) { draft_.gravity_place = place; };
    return rule;
  }

  JsonRule cloth() {
    JsonRule rule = object({}, [this](Place place) {
      draft_.scene.cloth = cloth_;
      draft_.cloth_place = place;
    });
    for (const auto& [name, field] : cloth_keys) rule.keys.push_back({name, rule_for(cloth_.*field)});
    rule.expected = R"(an object such as {"sliding_friction": 0.2, "rolling_friction": 0.01}, or {})";
    return rule;
  }

  JsonRule pocket() {
    return object(
        {{"center", rule_for(pocket_.center), required}, {"radius", rule_for(pocket_.radius), required}},
        [this](Place place) {
          append(draft_.scene.pockets, pocket_);
          draft_.pocket_places.push_back(place);
        });
  }

  JsonRule table() {
    Table& target = draft_.scene.table;
    const bool needs_size = !draft_.options.table_size;
    JsonRule rule = object(
        {
            {"width", rule_for(target.width), needs_size},
            {"height", rule_for(target.height), needs_size},
            {"boundary", choice(target.boundary, "boundary", boundary_names)},
        },
        [this](Place place) { draft_.table_place = place; });
    rule.expected = R"(an object such as {"width": 10, "height": 5})";
    return rule;
  }

  JsonRule ball() {
    JsonRule rule = object({}, [this](Place place) {
      if (draft_.lists.balls() == max_balls)
        throw Error(fmt::format("there are more balls than the limit of {}", max_balls));
      draft_.add(std::exchange(ball_, {}), place);
    });
    detail::for_each_field([&](const auto& field) {
      rule.keys.push_back({field.name, rule_for(ball_.*field.member), field.role == FieldRole::required});
    });
    return rule;
  }

  JsonRule point(std::function<void(Vec2)> take) {
    JsonRule rule = rule_for(point_);
    rule.on_end = [this, take = std::move(take)](Place) { take(point_); };
    return rule;
  }

  JsonRule obstacle() {
    JsonRule points = list_of(point([this](Vec2 corner) {
      if (++corners_read_ > max_list_items)
        throw Error(fmt::format("the polygons have more points than the limit of {}", max_list_items));
      corners_.push_back(corner);
    }));
    points.expected = "a list of points such as [[0, 0], [2, 0], [1, 1]]";
    points.on_end = [this](Place) { obstacle_.points = std::exchange(corners_, {}); };
    return object(
        {
            {"type", choice(obstacle_.type, "type", shape_names), required},
            {"from", point([this](Vec2 from) { obstacle_.from = from; })},
            {"to", point([this](Vec2 to) { obstacle_.to = to; })},
            {"center", point([this](Vec2 center) { obstacle_.center = center; })},
            {"radius", rule_for(obstacle_.radius)},
            {"points", points},
            {"restitution", rule_for(obstacle_.obstacle.restitution)},
            {"color", rule_for(obstacle_.obstacle.color)},
        },
        [this](Place place) {
          append(draft_.scene.obstacles, to_obstacle(std::exchange(obstacle_, {})));
          draft_.obstacle_places.push_back(place);
        });
  }

  JsonRule piston() {
    return object(
        {
            {"wall", choice(piston_.wall, "wall", wall_names), required},
            {"position", rule_for(piston_.position), required},
            {"end", rule_for(piston_.end), required},
            {"speed", rule_for(piston_.speed), required},
        },
        [this](Place place) {
          draft_.scene.piston = piston_;
          draft_.piston_place = place;
        });
  }

  JsonRule job_piece() {
    return tuple(
        "[name, text]",
        {rule_for(job_part_), {.expected = "text in double quotes", .on_text = [this](std::string_view text) {
                                 add_job_piece(draft_.job, job_part_, text);
                               }}});
  }

  JsonRule resume() {
    JsonRule anchor =
        tuple("[id, time high, time low, x, y], and perhaps laps in x, laps in y and rapid contacts",
              {whole(anchor_.id), rule_for(anchor_.time.high), rule_for(anchor_.time.low),
               rule_for(anchor_.position.x), rule_for(anchor_.position.y), whole(anchor_.laps_x),
               whole(anchor_.laps_y), whole(anchor_.rapid_contacts)},
              [this](Place) {
                check_room(draft_.lists.anchors());
                draft_.lists.add(std::exchange(anchor_, {}));
              });
    anchor.optional_items = 3;
    JsonRule curve =
        tuple("[vx, vy, ax, ay], and perhaps a duration and three numbers of spin",
              {rule_for(curve_.velocity.x), rule_for(curve_.velocity.y), rule_for(curve_.acceleration.x),
               rule_for(curve_.acceleration.y), rule_for(curve_.duration), rule_for(curve_.spin.x),
               rule_for(curve_.spin.y), rule_for(curve_.spin.z)},
              [this](Place) {
                check_room(draft_.lists.curves());
                draft_.lists.add(std::exchange(curve_, {}));
              });
    curve.optional_items = 4;
    const JsonRule obstacle_anchor = tuple("[id, time high, time low]",
                                           {whole(obstacle_anchor_.id), rule_for(obstacle_anchor_.time.high),
                                            rule_for(obstacle_anchor_.time.low)},
                                           [this](Place) { append(resume_.obstacles, obstacle_anchor_); });
    const JsonRule pair = tuple("[id, id]", {whole(pair_.first), whole(pair_.second)},
                                [this](Place) { append(resume_.just_met, pair_); });
    return object(
        {
            {"time", two_words(resume_.time)},
            {"collisions", whole(resume_.collisions)},
            {"next_id", whole(resume_.next_id)},
            {"checksum", whole(resume_.checksum)},
            {"just_met", list_of(pair)},
            {"anchors", list_of(anchor)},
            {"next_obstacle_id", whole(resume_.next_obstacle_id)},
            {"obstacles", list_of(obstacle_anchor)},
            {"piston_time", two_words(resume_.piston_time)},
            {"piston_position", rule_for(resume_.piston_position)},
            {"energy_lost", numbers(resume_.energy_lost)},
            {"piston_work", numbers(resume_.piston_work)},
            {"energy_added", numbers(resume_.energy_added)},
            {"curves", list_of(curve)},
        },
        [this](Place) { draft_.scene.resume = std::move(resume_); });
  }

  Draft& draft_;
  std::uint32_t revision_ = physics_revision;
  Ball ball_;
  Resume resume_;
  std::string job_part_;
  Vec2 point_;
  ObstacleKeys obstacle_;
  std::vector<Vec2> corners_;
  std::size_t corners_read_ = 0;
  Piston piston_;
  Cloth cloth_;
  Pocket pocket_;
  Anchor anchor_;
  CurvedAnchor curve_;
  ObstacleAnchor obstacle_anchor_;
  std::pair<BallId, BallId> pair_;
};

}  // namespace

bool looks_like_json(std::string_view start) {
  start = skip_json_space(start);
  if (start.starts_with("```"))
    start = skip_json_space(start.substr(std::min(start.find('\n'), start.size())));
  if (!start.starts_with('[')) return start.starts_with('{');
  // A list is no scene, but deserves JSON's message; a title in brackets may head a CSV file.
  return skip_json_space(start.substr(1)).find_first_of("{[]") == 0;
}

void read_json(Draft& draft) { SceneReader(draft).read(); }

}  // namespace carom::formats

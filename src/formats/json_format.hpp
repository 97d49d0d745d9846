#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "carom/text.hpp"
#include "validate/checks.hpp"

namespace carom::formats {

inline constexpr std::string_view json_format = "carom-scene";

/// Raised only when an older carom would misread a newer file; it refuses keys that it does not know.
inline constexpr std::uint64_t json_version = 1;

/// JavaScript and jq round whole numbers above this, so those are written as hexadecimal text.
inline constexpr std::uint64_t largest_exact_integer = (std::uint64_t{1} << 53) - 1;

/// In the order of `Obstacle::shape`.
inline constexpr std::array<std::string_view, 3> shape_names{"segment", "circle", "polygon"};
static_assert(shape_names.size() == std::variant_size_v<decltype(Obstacle::shape)>);

/// Calls `visit(name, member)` for each key of a plain object, for reading and writing alike. A new shape
/// does not compile without its own.
template <class AnyObject, class Visit>
void for_each_key(AnyObject& object, const Visit& visit) {
  using Object = std::remove_const_t<AnyObject>;
  if constexpr (std::is_same_v<Object, Table>) {
    visit("width", object.width);
    visit("height", object.height);
    visit("boundary", object.boundary);
  } else if constexpr (std::is_same_v<Object, Piston>) {
    visit("wall", object.wall);
    visit("position", object.position);
    visit("end", object.end);
    visit("speed", object.speed);
  } else if constexpr (std::is_same_v<Object, Cloth>) {
    for (const auto& [name, field] : detail::cloth_fields) visit(name, object.*field);
  } else if constexpr (std::is_same_v<Object, Segment>) {
    visit("from", object.from);
    visit("to", object.to);
  } else if constexpr (std::is_same_v<Object, Circle> || std::is_same_v<Object, Pocket>) {
    visit("center", object.center);
    visit("radius", object.radius);
  } else {
    static_assert(std::is_same_v<Object, Polygon>, "for_each_key needs the keys of this type");
    visit("points", object.points);
  }
}

}  // namespace carom::formats

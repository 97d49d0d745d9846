#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text_input.hpp"

namespace carom::formats {

/// Some neighbouring columns of extended XYZ, such as the three of "pos".
struct XyzProperty {
  std::string name;
  std::size_t first = 0;
  std::size_t columns = 0;
  bool used = false;
};

/// The second line of a frame of extended XYZ: key=value pairs, one of which names the columns.
class XyzHeader {
 public:
  XyzHeader(const TextInput& input, std::string_view line, Place where);

  /// Keys are in lower case here, and in any case in the file.
  [[nodiscard]] std::optional<std::string_view> value(const std::string& key) const;
  /// The first of these properties that is there, which must have from `least` to `most` columns.
  const XyzProperty* use(std::initializer_list<std::string_view> names, std::size_t least, std::size_t most);
  /// The names of the properties that were not asked for.
  [[nodiscard]] std::vector<std::string> unused() const;

  Place place;
  std::size_t columns = 0;

 private:
  const TextInput& input_;
  std::map<std::string, std::string> values_;
  std::vector<XyzProperty> properties_;
};

}  // namespace carom::formats

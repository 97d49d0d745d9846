#include "formats/row.hpp"

#include <algorithm>

#include "formats/text.hpp"

namespace carom::formats {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

}  // namespace

bool is_comment(std::string_view line) {
  line = trim(line);
  return line.starts_with('#') || line.starts_with("//") || line.starts_with("```");
}

bool Row::split(std::string_view line, char separator) {
  separator_ = separator;
  text_.clear();
  cells_.clear();
  return scan(separator == ' ' ? trim(line) : line, false);
}

bool Row::resume(std::string_view line) {
  text_ += '\n';
  return scan(line, true);
}

std::size_t Row::filled() const {
  std::size_t count = size();
  while (count > 0 && (*this)[count - 1].empty()) --count;
  return count;
}

std::string_view Row::operator[](std::size_t cell) const {
  if (cell >= size()) return {};
  return trim(std::string_view(text_).substr(cells_[cell].begin, cells_[cell].size));
}

std::optional<std::string_view> Row::quoted(std::size_t cell) const {
  if (cell >= size() || !cells_[cell].quoted) return std::nullopt;
  return std::string_view(text_).substr(cells_[cell].begin, cells_[cell].size);
}

bool Row::scan(std::string_view rest, bool in_quotes) {
  for (;; in_quotes = false) {
    if (!in_quotes) {
      while (!rest.empty() && is_blank(rest[0]) && (rest[0] != separator_ || separator_ == ' '))
        rest.remove_prefix(1);
      in_quotes = rest.starts_with('"');
      if (in_quotes) rest.remove_prefix(1);
    }
    if (in_quotes && !take_quoted(rest)) return false;
    const std::size_t length =
        separator_ == ' '
            ? static_cast<std::size_t>(std::find_if(rest.begin(), rest.end(), is_blank) - rest.begin())
            : rest.find(separator_);
    const std::string_view tail = rest.substr(0, length);
    if (!in_quotes || !trim(tail).empty()) text_ += tail;
    const std::size_t begin = cells_.empty() ? 0 : cells_.back().begin + cells_.back().size;
    cells_.push_back({begin, text_.size() - begin, in_quotes});
    if (length >= rest.size()) return true;
    rest.remove_prefix(length + 1);
  }
}

/// Takes the text up to the closing quote, and tells whether there is one.
bool Row::take_quoted(std::string_view& rest) {
  for (;;) {
    const std::size_t length = rest.find('"');
    text_ += rest.substr(0, length);
    if (length == std::string_view::npos) return false;
    rest.remove_prefix(length + 1);
    if (!rest.starts_with('"')) return true;
    text_ += '"';
    rest.remove_prefix(1);
  }
}

}  // namespace carom::formats

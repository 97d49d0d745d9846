#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::formats {

/// Whether a line is a remark, after # or //, or the fence of a Markdown code block.
bool is_comment(std::string_view line);

/// The cells of one row, trimmed and with their quotes removed as in RFC 4180.
class Row {
 public:
  /// A space as the separator stands for any run of spaces and tabs. Gives false if a quote is left open;
  /// `resume` then takes the next line.
  bool split(std::string_view line, char separator);
  bool resume(std::string_view line);

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  /// The size without the empty cells at the end.
  [[nodiscard]] std::size_t filled() const;
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }
  /// Empty beyond the last cell.
  [[nodiscard]] std::string_view operator[](std::size_t cell) const;
  /// What stood between the cell's quotes, untrimmed, if it has any.
  [[nodiscard]] std::optional<std::string_view> quoted(std::size_t cell) const;

 private:
  struct Cell {
    std::size_t begin = 0;  ///< In `text_`.
    std::size_t size = 0;
    bool quoted = false;
  };

  bool scan(std::string_view rest, bool in_quotes);
  bool take_quoted(std::string_view& rest);

  char separator_ = ',';
  std::string text_;  ///< All cells, end to end.
  std::vector<Cell> cells_;
};

}  // namespace carom::formats

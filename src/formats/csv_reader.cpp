#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/color.hpp"
#include "formats/csv_header.hpp"
#include "formats/limits.hpp"
#include "formats/number_reader.hpp"
#include "formats/readers.hpp"
#include "formats/row.hpp"
#include "formats/text.hpp"

namespace carom::formats {
namespace {

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), lower_case(text)) != words.end();
}

bool is_missing_value(std::string_view text) {
  return is_one_of(text,
                   {"na", "n/a", "null", "none", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?"});
}

bool starts_with_number(std::string_view line) {
  return is_number(line.substr(0, line.find_first_of(",;\t| ")));
}

/// The header, and the first row if it had to be read to be sure of that.
struct Top {
  Header header;
  std::optional<std::string> first_row{};
};

/// Passes over titles and comments. The last comment may itself be the header, as NumPy writes it.
Top find_header(Draft& draft) {
  TextInput& input = draft.input;
  std::optional<Header> likeliest;
  std::optional<std::pair<std::string, Place>> last_comment;
  std::optional<Place> first_numbers;
  std::size_t titles = 0;
  const auto commented_header = [&]() -> std::optional<Header> {
    if (!last_comment) return std::nullopt;
    Header header(last_comment->first, last_comment->second);
    last_comment.reset();
    if (header.complete()) return header;
    return std::nullopt;
  };

  while (const auto whole_line = input.take_line()) {
    const std::string_view line = trim(*whole_line);
    if (line.find_first_not_of(",;\t| \"") == std::string_view::npos) continue;
    // A lone # is also a usual title for a column of row numbers.
    const bool numbered = line.size() > 1 && line[0] == '#' && line.find_first_of(",;\t|") == 1;
    if (is_comment(line) && !numbered) {
      last_comment = {std::string(line.substr(line.starts_with("//") ? 2 : 1)), input.line()};
      continue;
    }
    Header header(*whole_line, input.line());
    if (header.complete()) {
      if (first_numbers) draft.notice(*first_numbers, "ignored the numbers above the header");
      return {std::move(header)};
    }
    if (auto commented = commented_header()) return {std::move(*commented), std::string(*whole_line)};
    if (!first_numbers && starts_with_number(line)) first_numbers = input.line();
    if (header.known() > (likeliest ? likeliest->known() : 1)) likeliest = std::move(header);
    if (++titles > max_title_lines) break;
  }

  if (auto commented = commented_header()) return {std::move(*commented)};
  if (likeliest) return {std::move(*likeliest)};
  if (first_numbers) {
    input.fail(*first_numbers,
               "no header above these numbers says which is which; add a line such as x,y,vx,vy,radius,mass "
               "(or, for the algs4 format, one with the number of balls)");
  }
  if (titles == 0) input.fail({}, "the file is empty; give a scene in JSON, CSV, extended XYZ or algs4");
  input.fail({},
             "this is not a scene: JSON starts with {, CSV has a header that names x, y and radius, and "
             "extended XYZ and algs4 start with the number of balls");
}

/// Something that may recur on many rows, and gets one notice.
struct Tally {
  std::size_t count = 0;
  Place first{};

  void add(Place place) {
    if (count++ == 0) first = place;
  }

  void report(Draft& draft, std::string_view text) const {
    if (count == 0) return;
    draft.notice(first, count == 1 ? std::string(text)
                                   : fmt::format("{} (and on {} more line{})", text, count - 1,
                                                 count == 2 ? "" : "s"));
  }
};

class RowReader {
 public:
  RowReader(Draft& draft, Header header)
      : draft_(draft), header_(std::move(header)), numbers_(draft, header_.separator == ';') {}

  void read(std::string_view line) {
    place_ = draft_.input.line();
    if (trim(line).empty()) return;
    const bool closed = row_.split(line, header_.separator);
    if (is_comment(line) && skips_as_comment()) return;
    if (!closed) read_to_closing_quote();
    if (row_.filled() == 0 || skips_as_units() || skips_as_totals()) return;
    check_width();
    draft_.add(read_ball(), place_);
  }

  void finish() const {
    numbers_.finish();
    commented_.report(draft_, "skipped a row that is commented out");
    totals_.report(draft_, "skipped a row of totals");
    for (const Field field : {Field::vx, Field::vy, Field::mass}) {
      empty_[static_cast<std::size_t>(field)].report(
          draft_, fmt::format("{} is empty, so it is {}", name(field), field == Field::mass ? 1 : 0));
    }
    if (other_ids_.count > 0) {
      draft_.notice(other_ids_.first,
                    "the ids are not kept; balls are numbered 0, 1, 2, ... in the order of the rows");
    }
    if (draft_.lists.balls() == 0) draft_.notice(header_.place, "there are no balls below the header");
  }

 private:
  [[noreturn]] void fail(std::string_view text) const { draft_.input.fail(place_, text); }

  [[nodiscard]] std::string_view cell(Field field) const {
    const auto index = header_.find(field);
    return index ? row_[*index] : std::string_view{};
  }

  /// A first cell may start with # too: a colour, a label such as #cue, or a spreadsheet's error.
  bool skips_as_comment() {
    const std::string_view first = row_[0];
    if (header_.find(Field::color) == 0 && parse_color(first)) return false;
    if (row_.size() < header_.columns.size()) return true;
    if (is_missing_value(first)) return false;
    const bool holds_ball = is_number(cell(header_.find(Field::y) == 0 ? Field::x : Field::y));
    if (!holds_ball) return true;
    const std::string_view rest = first.substr(std::min(first.find_first_not_of("#/"), first.size()));
    if (!rest.empty() && rest[0] != ' ' && !is_number(rest)) return false;
    commented_.add(place_);
    return true;
  }

  void read_to_closing_quote() {
    for (;;) {
      const auto line = draft_.input.take_line();
      if (!line || row_.bytes() > max_token_bytes)
        fail("a quote opens here and never closes; close or remove it");
      if (row_.resume(*line)) return;
    }
  }

  /// A row of units, or of dashes, may follow the header.
  bool skips_as_units() {
    if (!std::exchange(first_row_, false)) return false;
    const auto is_unit = [&](Field field) {
      const std::string_view text = cell(field);
      return !is_number(text) && !is_missing_value(text) &&
             text.substr(0, 2).find_first_of("0123456789") == std::string_view::npos;
    };
    const auto fields = {Field::x,      Field::y,        Field::vx,  Field::vy,
                         Field::radius, Field::diameter, Field::mass};
    if (cell(Field::x).empty() || !std::all_of(fields.begin(), fields.end(), is_unit)) return false;
    for (std::size_t i = 0; i < header_.columns.size(); ++i) {
      std::string unit(row_[i]);
      std::erase_if(unit, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; });
      if (header_.columns[i].unit.empty()) header_.columns[i].unit = unit;
    }
    header_.check_units(draft_);
    draft_.notice(place_, "skipped this row, which has no numbers, as a row of units");
    return true;
  }

  bool skips_as_totals() {
    std::string_view label = row_[0];
    if (label.empty() || label[0] < 'A') return false;
    if (label.ends_with(':')) label.remove_suffix(1);
    if (!is_one_of(label, {"total", "totals", "grand total", "sum", "mean", "average"})) return false;
    totals_.add(place_);
    return true;
  }

  void check_width() const {
    const std::size_t width = header_.columns.size();
    if (row_.size() > width && row_.filled() > width) {
      fail(fmt::format("this row has {} cells but the header has {}; {}", row_.filled(), width,
                       header_.separator == ','
                           ? "if commas are decimal marks too, that is ambiguous: use decimal points, or "
                             "semicolons between cells"
                           : "name every column, and quote text that holds the separator"));
    }
    if (row_.size() >= width) return;
    // People leave out a last colour or remark, but a missing number shifts or loses something.
    const bool lacks_number =
        std::any_of(header_.columns.begin() + static_cast<std::ptrdiff_t>(row_.size()), header_.columns.end(),
                    [](const Column& column) { return column.field && *column.field <= Field::blue; });
    const bool cut_short = draft_.input.stopped_in_line();
    if (!lacks_number && !cut_short) return;
    fail(fmt::format("this row has only {} of the header's {} cells; {}", row_.size(), width,
                     cut_short ? "the file seems cut short" : "fill in the rest, with the same separator"));
  }

  double number(Field field) { return numbers_.read(cell(field), name(field), place_); }

  double number_or(Field field, double otherwise) {
    if (!cell(field).empty()) return number(field);
    if (header_.find(field)) empty_[static_cast<std::size_t>(field)].add(place_);
    return otherwise;
  }

  double read_radius() {
    if (!header_.find(Field::diameter)) return number(Field::radius);
    if (cell(Field::radius).empty()) return number(Field::diameter) / 2;
    const double radius = number(Field::radius);
    if (!cell(Field::diameter).empty() &&
        std::abs(number(Field::diameter) - 2 * radius) > touch_tolerance * std::abs(radius)) {
      fail(fmt::format("radius {} and diameter {} disagree; keep one of the two columns",
                       quote(cell(Field::radius)), quote(cell(Field::diameter))));
    }
    return radius;
  }

  [[nodiscard]] bool read_fixed() const {
    const std::string_view text = cell(Field::fixed);
    if (text.empty() || is_one_of(text, {"false", "no", "f", "n", "0", "0.0", "0,0"})) return false;
    if (is_one_of(text, {"true", "yes", "t", "y", "x", "1", "1.0", "1,0"})) return true;
    fail("fixed is " + quote(text) + "; write true or false");
  }

  std::optional<Color> read_color() {
    if (!cell(Field::red).empty() || !cell(Field::green).empty() || !cell(Field::blue).empty()) {
      const auto part = [&](Field field) {
        return numbers_.read_color_part(cell(field), name(field), place_);
      };
      return Color{part(Field::red), part(Field::green), part(Field::blue)};
    }
    const std::string_view text = cell(Field::color);
    if (text.empty()) return std::nullopt;
    const auto color = parse_color(text);
    if (!color) fail(not_a_color(text));
    return color;
  }

  Ball read_ball() {
    const fmt::format_int id(draft_.lists.balls());
    if (header_.find(Field::id) && cell(Field::id) != std::string_view(id.data(), id.size()))
      other_ids_.add(place_);
    return {.position = {number(Field::x), number(Field::y)},
            .velocity = {number_or(Field::vx, 0), number_or(Field::vy, 0)},
            .radius = read_radius(),
            .mass = number_or(Field::mass, 1),
            .fixed = read_fixed(),
            .color = read_color(),
            .species = std::string(cell(Field::species)),
            .restitution =
                cell(Field::restitution).empty() ? std::nullopt : std::optional(number(Field::restitution))};
  }

  Draft& draft_;
  Header header_;
  NumberReader numbers_;
  Row row_;
  Place place_;
  bool first_row_ = true;
  std::array<Tally, field_count> empty_{};
  Tally commented_;
  Tally totals_;
  Tally other_ids_;
};

}  // namespace

void read_csv(Draft& draft) {
  Top top = find_header(draft);
  top.header.check(draft);
  top.header.check_units(draft);
  if (!draft.options.table_size) {
    draft.input.fail({},
                     "a CSV file does not say how large the table is; give its size with --table WxH, such "
                     "as --table 10x5");
  }
  RowReader rows(draft, std::move(top.header));
  if (top.first_row) rows.read(*top.first_row);
  while (const auto line = draft.input.take_line()) rows.read(*line);
  rows.finish();
}

}  // namespace carom::formats

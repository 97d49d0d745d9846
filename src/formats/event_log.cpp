#include "carom/event_log.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <locale>
#include <sstream>
#include <utility>

#include "formats/growing_file.hpp"
#include "formats/json_format.hpp"

namespace carom {
namespace {

/// One line of CSV. `to_chars` gives the shortest digits that read back as the same double.
class LogRow {
 public:
  void add(std::string_view text) { end_field(std::ranges::copy(text, end_).out); }
  void add(double number) { end_field(std::to_chars(end_, end_ + widest_field, number + 0.0).ptr); }  // no -0
  void add(BallId id) { end_field(std::to_chars(end_, end_ + widest_field, id).ptr); }

  void append_to(std::string& text) {
    end_[-1] = '\n';
    text.append(bytes_.data(), end_);
    end_ = bytes_.data();
  }

 private:
  void end_field(char* end) {
    *end = ',';
    end_ = end + 1;
  }

  static constexpr std::size_t widest_field = 31;
  static constexpr std::size_t most_fields = 16;
  std::array<char, (widest_field + 1) * most_fields> bytes_{};
  char* end_ = bytes_.data();
};

}  // namespace

std::string_view name(Collision::Kind kind) {
  constexpr std::array<std::string_view, 5> kind_names{"ball", "obstacle", "piston", "wall", "pocket"};
  return kind_names.at(static_cast<std::size_t>(kind));
}

struct EventLog::State {
  void rewind() {
    if (std::exchange(must_rewind, false)) file->rewind();
  }

  std::unique_ptr<formats::GrowingFile> file;
  bool must_rewind = false;
  std::string text;  ///< Of one batch, kept for its memory.
};

EventLog::EventLog(const std::filesystem::path& path, std::string_view saved)
    : state_(std::make_unique<State>()) {
  if (saved.empty()) {
    state_->file = std::make_unique<formats::GrowingFile>(path);
    state_->file->append("time,time_low,kind,ball,other,wall,x,y,normal_x,normal_y,impulse\n");
    return;
  }
  std::istringstream words{std::string(saved)};
  words.imbue(std::locale::classic());
  state_->file = std::make_unique<formats::GrowingFile>(path, words);
  state_->must_rewind = true;
}

EventLog::~EventLog() = default;

void EventLog::write(std::span<const Collision> collisions) {
  state_->rewind();
  std::string& text = state_->text;
  text.clear();
  LogRow row;
  for (const Collision& collision : collisions) {
    const bool with_wall =
        collision.kind == Collision::Kind::wall || collision.kind == Collision::Kind::piston;
    row.add(collision.time.high);
    row.add(collision.time.low);
    row.add(name(collision.kind));
    row.add(collision.ball);
    with_wall ? row.add("") : row.add(collision.other);
    row.add(with_wall ? wall_names.at(static_cast<std::size_t>(collision.wall)) : "");
    for (const double number :
         {collision.point.x, collision.point.y, collision.normal.x, collision.normal.y, collision.impulse}) {
      row.add(number);
    }
    row.append_to(text);
  }
  state_->file->append(text);
}

void EventLog::commit() {
  state_->rewind();
  state_->file->sync();
}

std::string EventLog::save() {
  state_->rewind();
  std::ostringstream words;
  words.imbue(std::locale::classic());
  state_->file->save(words);
  return words.str();
}

}  // namespace carom

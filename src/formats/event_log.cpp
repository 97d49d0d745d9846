#include "carom/event_log.hpp"

#include <array>
#include <locale>
#include <sstream>

#include "carom/text.hpp"
#include "formats/growing_file.hpp"
#include "formats/output.hpp"

namespace carom {

std::string_view name(Collision::Kind kind) {
  constexpr std::array<std::string_view, 5> kind_names{"ball", "obstacle", "piston", "wall", "pocket"};
  return kind_names.at(static_cast<std::size_t>(kind));
}

struct EventLog::State : formats::GrowingFile {
  using GrowingFile::GrowingFile;
};

EventLog::EventLog(const std::filesystem::path& path, std::string_view saved) {
  if (saved.empty()) {
    state_ = std::make_unique<State>(path);
    state_->append("time,time_low,kind,ball,other,wall,x,y,normal_x,normal_y,impulse\n");
  } else {
    std::istringstream words{std::string(saved)};
    words.imbue(std::locale::classic());
    state_ = std::make_unique<State>(path, words);
  }
}

EventLog::~EventLog() = default;

void EventLog::write(std::span<const Collision> collisions) {
  formats::Output out;
  for (const Collision& hit : collisions) {
    // Adding 0 turns -0 into 0.
    out.put(hit.time.high + 0.0, ",", hit.time.low + 0.0, ",", name(hit.kind), ",", hit.ball, ",");
    if (hit.kind == Collision::Kind::wall || hit.kind == Collision::Kind::piston) {
      out.put(",", wall_names.at(static_cast<std::size_t>(hit.wall)));
    } else {
      out.put(hit.other, ",");
    }
    for (const double number : {hit.point.x, hit.point.y, hit.normal.x, hit.normal.y, hit.impulse})
      out.put(",", number + 0.0);
    out.put("\n");
  }
  state_->rewind();
  state_->append(out.take());
}

void EventLog::commit() {
  state_->rewind();
  state_->sync();
}

std::string EventLog::save() {
  state_->rewind();
  std::ostringstream words;
  words.imbue(std::locale::classic());
  state_->save(words);
  return words.str();
}

}  // namespace carom

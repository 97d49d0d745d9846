#include "cli/console.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "carom/text.hpp"

namespace carom::cli {
namespace {

bool status_shown = false;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_terminal(int descriptor) { return isatty(descriptor) == 1 && environment("TERM") != "dumb"; }

bool write_to(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

void print_message(std::string_view kind, std::string_view message) {
  show_status("");
  std::string text = fmt::format("carom: {}: ", kind);
  for (std::size_t start = 0; start <= message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size());
    text += printable(message.substr(start, end - start)) + '\n';
    start = end + 1;
  }
  write_to(stderr, text);
}

std::string in_style(int code, std::string_view text) {
  return styled() ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

}  // namespace

void reserve_standard_streams() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, so that using it still fails.
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

void print(std::string_view text) {
  if (!write_to(stdout, text)) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_notice(std::string_view message) { print_message("notice", message); }
void print_error(std::string_view message) { print_message("error", message); }

int status_columns() {
  if (!is_terminal(STDERR_FILENO)) return 0;
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  if (foreground > 0 && foreground != getpgrp()) return 0;
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void show_status(std::string_view text) {
  if (text.empty() && !status_shown) return;
  write_to(stderr, fmt::format("\r{}\x1b[K", text));
  status_shown = !text.empty();
}

bool locale_is_utf8() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const std::string_view locale = environment(name);
    if (!locale.empty()) return locale.ends_with("UTF-8") || locale.ends_with("utf8");
  }
  return false;
}

bool styled() { return is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty(); }
std::string bold(std::string_view text) { return in_style(1, text); }
std::string faint(std::string_view text) { return in_style(2, text); }

std::string listed_balls(std::span<const std::size_t> balls) {
  if (balls.size() < 2) return fmt::format("ball {}", fmt::join(balls, ""));
  const auto first = balls.first(std::min<std::size_t>(balls.size() - 1, 20));
  const std::size_t rest = balls.size() - first.size();
  return fmt::format("balls {} and {}", fmt::join(first, ", "),
                     rest == 1 ? std::to_string(balls.back()) : grouped(rest) + " more");
}

std::string describe(std::size_t balls, const Table& table) {
  const std::string_view kind = table.boundary == Boundary::walls      ? "a walled"
                                : table.boundary == Boundary::periodic ? "a periodic"
                                                                       : "an open";
  return fmt::format("{} on {} table, {:.6g} x {:.6g}", counted(balls, "ball"), kind, table.width,
                     table.height);
}

std::string table_arguments(const Table& table) {
  const std::string_view boundary = table.boundary == Boundary::periodic ? " --boundary periodic"
                                    : table.boundary == Boundary::open   ? " --boundary open"
                                                                         : "";
  return fmt::format("--table {}x{}{}", table.width, table.height, boundary);
}

}  // namespace carom::cli

#pragma once

#include <uv.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace carom::cli {

/// Another program, started without a shell, that reads what we write. Ctrl-C does not reach it. SIGPIPE must
/// be ignored, as it is under `SignalHandlers`.
class Process {
 public:
  /// Looks for the first argument on the PATH. Throws `std::runtime_error` if it cannot be started.
  explicit Process(std::vector<std::string> arguments);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Ends the program, unless it has finished.
  ~Process();

  /// Waits while the program is behind. False if it has stopped reading.
  [[nodiscard]] bool write(std::span<const std::byte> bytes);
  /// Ends its input and waits for it. Gives how it ended, unless that was with exit status 0.
  std::optional<std::string> finish();
  /// What it has written to its standard output and its standard error.
  [[nodiscard]] const std::string& printed() const { return printed_; }

 private:
  void close();

  uv_loop_t loop_{};
  uv_process_t process_{};
  uv_pipe_t input_{};
  uv_pipe_t output_{};
  uv_pipe_t errors_{};
  bool running_ = true;
  std::optional<std::string> failure_;
  std::string printed_;
  std::vector<char> buffer_ = std::vector<char>(4096);
};

}  // namespace carom::cli

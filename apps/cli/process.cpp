#include "cli/process.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>

namespace carom::cli {
namespace {

uv_stream_t* stream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

void close_once(uv_handle_t* handle, void* = nullptr) {
  if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
}

Process& owner(const auto* handle) { return *static_cast<Process*>(handle->loop->data); }

}  // namespace

Process::Process(std::vector<std::string> arguments) {
  const auto refuse = [&arguments](int error) {
    throw std::runtime_error("cannot start " + arguments.front() + ": " + uv_strerror(error));
  };
  if (const int error = uv_loop_init(&loop_)) refuse(error);
  loop_.data = this;
  const auto connect = [this](uv_pipe_t& pipe, int direction) {
    uv_pipe_init(&loop_, &pipe, 0);
    return uv_stdio_container_t{static_cast<uv_stdio_flags>(UV_CREATE_PIPE | direction), {stream(pipe)}};
  };
  std::array streams{connect(input_, UV_READABLE_PIPE), connect(output_, UV_WRITABLE_PIPE),
                     connect(errors_, UV_WRITABLE_PIPE)};
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();

  uv_process_options_t options{};
  options.file = words.front();
  options.args = words.data();
  options.flags = UV_PROCESS_DETACHED;
  options.stdio = streams.data();
  options.stdio_count = streams.size();
  options.exit_cb = [](uv_process_t* process, std::int64_t status, int signal) {
    owner(process).running_ = false;
    if (status != 0) owner(process).failure_ = "exit status " + std::to_string(status);
    if (signal != 0) owner(process).failure_ = "signal " + std::to_string(signal);
  };
  if (const int error = uv_spawn(&loop_, &process_, &options)) {
    close();
    refuse(error);
  }

  const auto lend = [](uv_handle_t* from, std::size_t, uv_buf_t* room) {
    *room = uv_buf_init(owner(from).buffer_.data(), static_cast<unsigned>(owner(from).buffer_.size()));
  };
  const auto keep = [](uv_stream_t* from, ssize_t count, const uv_buf_t* room) {
    if (count > 0) owner(from).printed_.append(room->base, static_cast<std::size_t>(count));
    if (count < 0) uv_read_stop(from);
  };
  for (uv_pipe_t* pipe : {&output_, &errors_}) uv_read_start(stream(*pipe), lend, keep);
}

Process::~Process() {
  if (running_) uv_process_kill(&process_, SIGKILL);
  while (running_) uv_run(&loop_, UV_RUN_ONCE);
  close();
}

bool Process::write(std::span<const std::byte> bytes) {
  std::optional<int> status;
  uv_write_t request{};
  request.data = &status;
  const uv_buf_t content = uv_buf_init(const_cast<char*>(reinterpret_cast<const char*>(bytes.data())),
                                       static_cast<unsigned>(bytes.size()));
  const auto done = [](uv_write_t* sent, int error) {
    *static_cast<std::optional<int>*>(sent->data) = error;
  };
  if (uv_write(&request, stream(input_), &content, 1, done) != 0) return false;
  while (!status) uv_run(&loop_, UV_RUN_ONCE);
  return status == 0;
}

std::optional<std::string> Process::finish() {
  close_once(reinterpret_cast<uv_handle_t*>(&input_));
  uv_run(&loop_, UV_RUN_DEFAULT);
  return failure_;
}

void Process::close() {
  uv_walk(&loop_, close_once, nullptr);
  uv_run(&loop_, UV_RUN_DEFAULT);
  uv_loop_close(&loop_);
}

}  // namespace carom::cli

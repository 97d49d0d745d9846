#include "carom/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <optional>
#include <random>
#include <string>
#include <system_error>
#include <utility>

#include "formats/crc32.hpp"
#include "formats/text.hpp"

namespace carom {

/// Writes to a file descriptor, which it owns. Unlike `std::filebuf`, it remembers why a write failed.
class DescriptorBuffer : public std::streambuf {
 public:
  DescriptorBuffer() { setp(bytes_.data(), bytes_.data() + bytes_.size()); }
  DescriptorBuffer(const DescriptorBuffer&) = delete;
  DescriptorBuffer& operator=(const DescriptorBuffer&) = delete;
  ~DescriptorBuffer() override {
    if (descriptor >= 0) ::close(descriptor);
  }

  int descriptor = -1;
  int error = 0;

 protected:
  int sync() override {
    for (const char* next = pbase(); next < pptr() && error == 0;) {
      const ssize_t written = ::write(descriptor, next, static_cast<std::size_t>(pptr() - next));
      if (written >= 0) {
        next += written;
      } else if (errno != EINTR) {
        error = errno;
      }
    }
    setp(pbase(), epptr());
    return error == 0 ? 0 : -1;
  }

  int_type overflow(int_type byte) override {
    if (sync() != 0) return traits_type::eof();
    if (byte != traits_type::eof()) sputc(traits_type::to_char_type(byte));
    return traits_type::not_eof(byte);
  }

 private:
  std::array<char, 65536> bytes_{};
};

namespace {

namespace fs = std::filesystem;

/// The N of /dev/fd/N, where /dev/stdout leads. Opening such a path anew would lose the shell's offset.
std::optional<int> own_descriptor(const fs::path& path) {
  std::error_code ignored;
  if (!fs::equivalent(path.parent_path(), "/dev/fd", ignored)) return std::nullopt;
  const auto number = formats::whole_number(path.filename().string());
  return number && *number <= INT_MAX ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

/// Returns 0 or the reason for failure. Some file systems cannot sync, which is not one.
int sync_to_disk(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return errno;
  const int error = ::fsync(descriptor) == 0 ? 0 : errno;
  ::close(descriptor);
  return error == EINVAL || error == ENOTSUP ? 0 : error;
}

/// Tells the temporaries of one file from those of others. The name itself may leave no room for more.
std::string temporary_prefix(const fs::path& target) {
  return ".carom-" + std::to_string(formats::crc32(target.filename().string())) + "-";
}

}  // namespace

fs::path AtomicFile::target_of(const fs::path& path) {
  constexpr int longest_chain = 40;
  fs::path target = fs::absolute(path);
  for (int links = 0; links < longest_chain && !own_descriptor(target); ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(target, not_a_link);
    if (not_a_link) break;
    target = target.parent_path() / next;
  }
  return target;
}

void AtomicFile::remove_leftovers(const fs::path& path) {
  const fs::path target = target_of(path);
  const std::string prefix = temporary_prefix(target);
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(target.parent_path(), ignored)) {
    if (entry.path().filename().string().starts_with(prefix)) ::unlink(entry.path().c_str());
  }
}

struct AtomicFile::State {
  ~State() {
    if (replacing) ::unlink(temporary.c_str());
  }

  [[noreturn]] void fail(int error) const {
    throw std::system_error(error, std::generic_category(), "cannot write " + printable(given.string()));
  }

  void create_temporary(mode_t mode) {
    constexpr std::size_t longest_extension = 16;
    const std::string extension = given.extension().string().substr(0, longest_extension);
    std::random_device random;
    do {
      temporary = target.parent_path() / (temporary_prefix(target) + std::to_string(random()) + extension);
      buffer.descriptor = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (buffer.descriptor < 0 && errno == EEXIST);
    replacing = buffer.descriptor >= 0;
  }

  fs::path given;
  fs::path target;
  fs::path temporary;
  bool replacing = false;  ///< Whether `temporary` is a file of ours that waits to be renamed.
  std::optional<struct stat> earlier;
  DescriptorBuffer buffer;
  std::ostream stream{&buffer};
};

AtomicFile::AtomicFile(const fs::path& path) : state_(std::make_unique<State>()) {
  State& file = *state_;
  file.given = path;
  if (path.empty()) file.fail(ENOENT);
  file.temporary = file.target = target_of(path);

  struct stat status{};
  if (const auto descriptor = own_descriptor(file.target)) {
    file.buffer.descriptor = ::fcntl(*descriptor, F_DUPFD_CLOEXEC, 0);
  } else if (::stat(file.target.c_str(), &status) != 0) {
    if (errno != ENOENT) file.fail(errno);
    file.create_temporary(0666);
  } else if (S_ISREG(status.st_mode)) {
    // A rename would replace even a file that its owner has protected.
    if (::access(file.target.c_str(), W_OK) != 0) file.fail(errno);
    file.earlier = status;
    file.create_temporary(0600);
  } else {
    file.buffer.descriptor = ::open(file.target.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY);
  }
  if (file.buffer.descriptor < 0) file.fail(errno);
}

AtomicFile::~AtomicFile() = default;

std::ostream& AtomicFile::stream() { return state_->stream; }

const fs::path& AtomicFile::temporary_path() const { return state_->temporary; }

const fs::path& AtomicFile::target_path() const { return state_->target; }

void AtomicFile::commit() {
  State& file = *state_;
  if (!file.stream.flush()) file.fail(file.buffer.error != 0 ? file.buffer.error : EIO);
  if (::close(std::exchange(file.buffer.descriptor, -1)) != 0 && errno != EINTR) file.fail(errno);
  if (!file.replacing) return;

  // By name, since another program may have put a new file there.
  const char* temporary = file.temporary.c_str();
  if (const int error = sync_to_disk(file.temporary)) file.fail(error);
  if (file.earlier) {
    // Only root may give a file away, and some file systems have no modes; neither should lose a save.
    [[maybe_unused]] const bool same_owner =
        ::chown(temporary, file.earlier->st_uid, file.earlier->st_gid) == 0 ||
        ::chown(temporary, static_cast<uid_t>(-1), file.earlier->st_gid) == 0;
    ::chmod(temporary, file.earlier->st_mode & 0777);
  }
  if (::rename(temporary, file.target.c_str()) != 0) file.fail(errno);
  file.replacing = false;
  sync_to_disk(file.target.parent_path());
}

}  // namespace carom

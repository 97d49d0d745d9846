#include "formats/growing_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <istream>
#include <iterator>
#include <ostream>
#include <system_error>
#include <utility>

#include "carom/error.hpp"
#include "formats/crc32.hpp"
#include "formats/text.hpp"

namespace carom::formats {
namespace {

constexpr std::uint64_t bytes_in_read = 1 << 20;

/// Returns 0 or the reason for failure.
int write_all(int descriptor, std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::pwrite(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return errno;
    bytes.remove_prefix(static_cast<std::size_t>(written));
    offset += static_cast<std::uint64_t>(written);
  }
  return 0;
}

bool exchange_names([[maybe_unused]] const char* a, [[maybe_unused]] const char* b) {
#if defined(RENAME_EXCHANGE) && defined(__linux__)
  return ::renameat2(AT_FDCWD, a, AT_FDCWD, b, RENAME_EXCHANGE) == 0;
#else
  return false;
#endif
}

}  // namespace

void GrowingFile::Descriptor::reset(int next) {
  if (number >= 0) ::close(number);
  number = next;
}

GrowingFile::GrowingFile(const std::filesystem::path& path)
    : given_(path), draft_(std::make_unique<AtomicFile>(path)) {
  target_ = draft_->target_path();
  if (draft_->temporary_path() == target_) return;
  descriptor_.reset(::open(draft_->temporary_path().c_str(), O_RDWR | O_CLOEXEC));
  if (!seekable()) fail(errno);
}

GrowingFile::GrowingFile(const std::filesystem::path& path, std::istream& saved)
    : given_(path), target_(AtomicFile::target_of(path)), must_rewind_(true) {
  std::size_t count = 0;
  saved >> size_ >> count;
  for (std::uint64_t begin = 0; count > 0 && saved >> begin; --count) {
    Checksum& checksum = checksums_[begin];
    saved >> checksum.end >> checksum.crc;
    if (checksum.end > size_) saved.setstate(std::ios::failbit);
  }
  if (!saved || checksums_.empty()) refuse("what was saved about it is damaged");

  struct stat status{};
  if (::stat(target_.c_str(), &status) != 0) errno == ENOENT ? refuse("it is missing") : fail(errno);
  if (!S_ISREG(status.st_mode)) refuse("it is not a regular file");
  if (static_cast<std::uint64_t>(status.st_size) < size_)
    refuse("it had " + std::to_string(size_) + " bytes, and has " + std::to_string(status.st_size));
  descriptor_.reset(::open(target_.c_str(), O_RDWR | O_CLOEXEC));
  if (!seekable()) fail(errno);
  for (const auto& [begin, expected] : checksums_) {
    Checksum found{begin};
    extend(found, expected.end);
    if (found.crc != expected.crc) refuse("its content has changed");
  }
}

void GrowingFile::fail(int error) const {
  throw std::system_error(error, std::generic_category(), "cannot write " + printable(given_.string()));
}

void GrowingFile::refuse(std::string_view cause) const {
  throw Error(printable(given_.string()) + " does not match the checkpoint: " + std::string(cause));
}

void GrowingFile::rewind() {
  if (must_rewind_ && ::ftruncate(descriptor_.number, static_cast<off_t>(size_)) != 0) fail(errno);
  must_rewind_ = false;
}

void GrowingFile::append(std::string_view bytes) {
  if (seekable()) {
    write_at(size_, bytes);
  } else if (draft_->stream().write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
    size_ += bytes.size();
  } else {
    draft_->commit();  // throws, with the cause
  }
}

void GrowingFile::write_at(std::uint64_t offset, std::string_view bytes) {
  if (const int error = write_all(descriptor_.number, offset, bytes)) {
    [[maybe_unused]] const int ignored = ::ftruncate(descriptor_.number, static_cast<off_t>(size_));
    fail(error);
  }
  size_ = std::max(size_, offset + bytes.size());
}

std::string GrowingFile::read_at(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  const ssize_t got = ::pread(descriptor_.number, bytes.data(), count, static_cast<off_t>(offset));
  if (got != static_cast<ssize_t>(count)) fail(got < 0 ? errno : EIO);
  return bytes;
}

void GrowingFile::publish() {
  if (!seekable() || !draft_) return;
  draft_->commit();
  draft_.reset();
}

void GrowingFile::sync() {
  publish();
  // The twin too, since it will have the name after the next frame.
  for (const int descriptor : {descriptor_.number, twin_descriptor_.number}) {
    if (descriptor >= 0 && ::fsync(descriptor) != 0 && errno != EINVAL && errno != ENOTSUP) fail(errno);
  }
}

void GrowingFile::extend(Checksum& checksum, std::uint64_t end) const {
  while (checksum.end < end) {
    const std::string bytes = read_at(checksum.end, std::min(bytes_in_read, end - checksum.end));
    checksum = {checksum.end + bytes.size(), crc32(bytes, checksum.crc)};
  }
}

void GrowingFile::add_checksums(Range range) {
  while (range.begin < range.end) {
    const auto here = checksums_.try_emplace(range.begin, Checksum{range.begin}).first;
    const auto next = std::next(here);
    range.begin = next == checksums_.end() ? range.end : std::min(range.end, next->first);
    extend(here->second, range.begin);
  }
}

void GrowingFile::save(std::ostream& saved, std::span<const Range> unsettled) {
  if (!seekable())
    throw Error(printable(given_.string()) + ": a pipe or a device cannot be resumed; give a regular file");
  sync();
  std::uint64_t begin = 0;
  for (const Range& range : unsettled) add_checksums({std::exchange(begin, range.end), range.begin});
  add_checksums({begin, size_});
  saved << size_ << ' ' << checksums_.size();
  for (const auto& [start, checksum] : checksums_)
    saved << ' ' << start << ' ' << checksum.end << ' ' << checksum.crc;
}

void GrowingFile::append_whole(std::string_view bytes) {
  const std::uint64_t end = size_;
  const bool wants_twin = !draft_ && end + bytes.size() <= max_twin_bytes;
  if (wants_twin && !std::exchange(tried_twin_, true)) make_twin();
  if (twin_ && wants_twin && write_all(twin_descriptor_.number, end, bytes) == 0 && trade_with_twin()) {
    size_ += bytes.size();
    if (write_all(twin_descriptor_.number, end, bytes) != 0) drop_twin();
  } else {
    drop_twin();
    append(bytes);
  }
}

void GrowingFile::make_twin() {
  try {
    twin_ = std::make_unique<AtomicFile>(target_);
    twin_descriptor_.reset(::open(twin_->temporary_path().c_str(), O_RDWR | O_CLOEXEC));
    const int twin = twin_descriptor_.number;
    struct stat status{};
    if (twin < 0 || ::fstat(descriptor_.number, &status) != 0 ||
        ::fchown(twin, status.st_uid, status.st_gid) != 0 || ::fchmod(twin, status.st_mode & 0777) != 0) {
      fail(errno);
    }
    for (std::uint64_t at = 0; at < size_; at += bytes_in_read) {
      if (const int error = write_all(twin, at, read_at(at, std::min(bytes_in_read, size_ - at))))
        fail(error);
    }
    // A checkpoint may already vouch for these bytes.
    if (!checksums_.empty()) sync();
  } catch (const std::system_error&) {
    drop_twin();  // The file can do without.
  }
}

bool GrowingFile::trade_with_twin() {
  // Someone may have moved the file, linked it, or put another in its place.
  struct stat named{};
  struct stat ours{};
  if (::lstat(target_.c_str(), &named) != 0 || ::fstat(descriptor_.number, &ours) != 0 ||
      named.st_dev != ours.st_dev || named.st_ino != ours.st_ino || ours.st_nlink != 1 ||
      !exchange_names(twin_->temporary_path().c_str(), target_.c_str())) {
    return false;
  }
  std::swap(descriptor_.number, twin_descriptor_.number);
  return true;
}

void GrowingFile::drop_twin() {
  twin_.reset();
  twin_descriptor_.reset();
}

}  // namespace carom::formats

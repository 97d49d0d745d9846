#include "cli/job_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "carom/atomic_file.hpp"
#include "carom/error.hpp"

namespace carom::cli {

JobLock::JobLock(const std::filesystem::path& scene) : path_(AtomicFile::target_of(scene)) {
  constexpr std::size_t longest_name = 240;
  path_.replace_filename(".carom-" + path_.filename().string().substr(0, longest_name) + ".lock");
  while (true) {
    descriptor_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor_ < 0)
      throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
    // Some file systems of clusters have no locks, and a job has to run there too.
    const bool taken = ::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    struct stat status{};
    const bool just_removed = ::fstat(descriptor_, &status) == 0 && status.st_nlink == 0;
    if (!taken && !just_removed) return;
    ::close(descriptor_);
    if (taken)
      throw Error("the job in " + scene.string() + " is still running; wait for it, or stop it first");
  }
}

JobLock::~JobLock() {
  ::unlink(path_.c_str());
  ::close(descriptor_);
}

}  // namespace carom::cli

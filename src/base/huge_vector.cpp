#include "base/huge_vector.hpp"

#include <new>

#include "base/pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace carom::detail {
namespace {

constexpr std::align_val_t cache_line{64};

#ifdef __linux__
constexpr std::size_t huge_page = std::size_t{1} << 21U;
constexpr std::size_t least_huge_block = huge_page / 4;

std::size_t whole_pages(std::size_t bytes) { return (bytes + huge_page - 1) / huge_page * huge_page; }

/// Straight from the system: memory that malloc recycles is already backed by small pages.
void* map_huge_pages(std::size_t bytes) {
  const std::size_t size = whole_pages(bytes);
  void* mapped = mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const auto address = reinterpret_cast<std::size_t>(mapped);
  const std::size_t skipped = whole_pages(address) - address;
  char* block = static_cast<char*>(mapped) + skipped;
  if (skipped > 0) munmap(mapped, skipped);
  munmap(block + size, huge_page - skipped);
  // The last page is mostly empty. A small block needs it huge all the same.
  madvise(block, size > 2 * huge_page ? bytes / huge_page * huge_page : size, MADV_HUGEPAGE);
  return block;
}
#endif

}  // namespace

void* allocate_block(std::size_t bytes) {
#ifdef __linux__
  if (bytes >= least_huge_block) return map_huge_pages(bytes);
#endif
  return ::operator new(bytes, cache_line);
}

void free_block(void* block, [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef __linux__
  if (bytes >= least_huge_block) return static_cast<void>(munmap(block, whole_pages(bytes)));
#endif
  ::operator delete(block, cache_line);
}

void discard_pages([[maybe_unused]] void* first, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (std::align(page, page, first, bytes) != nullptr) madvise(first, bytes / page * page, MADV_DONTNEED);
#endif
}

}  // namespace carom::detail

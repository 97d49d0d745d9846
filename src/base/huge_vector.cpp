#include "base/huge_vector.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace carom::detail {
namespace {

constexpr std::size_t cache_line = 64;

}  // namespace

#ifdef __linux__

namespace {

constexpr std::size_t huge_page = std::size_t{1} << 21U;
constexpr std::size_t least_huge_block = huge_page / 4;

std::size_t whole_pages(std::size_t bytes) { return (bytes + huge_page - 1) / huge_page * huge_page; }

}  // namespace

void* allocate_block(std::size_t bytes) {
  if (bytes < least_huge_block) return ::operator new(bytes, std::align_val_t{cache_line});
  // Straight from the system: memory that malloc recycles is already backed by small pages.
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

void free_block(void* block, std::size_t bytes) noexcept {
  if (bytes < least_huge_block) {
    ::operator delete(block, std::align_val_t{cache_line});
  } else {
    munmap(block, whole_pages(bytes));
  }
}

#else

void* allocate_block(std::size_t bytes) { return ::operator new(bytes, std::align_val_t{cache_line}); }

void free_block(void* memory, std::size_t /*bytes*/) noexcept {
  ::operator delete(memory, std::align_val_t{cache_line});
}

#endif

}  // namespace carom::detail

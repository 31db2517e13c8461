#include "platform/buffer.hpp"

#include <bit>
#include <cstdint>

#include "platform/cache.hpp"
#include "platform/mix.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace carom::detail {
namespace {

constexpr std::size_t page = 4096;

}  // namespace

void prefer_huge_pages([[maybe_unused]] std::byte* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t worthwhile = std::size_t{4} << 20U;
  if (bytes < worthwhile) return;
  const std::size_t to_page = page - std::bit_cast<std::uintptr_t>(block) % page;
  madvise(block + to_page, bytes - page, MADV_HUGEPAGE);  // Only advice: failure is harmless.
#endif
}

Allocation::Allocation(std::size_t bytes) {
  // Large blocks all start at the same offset in a page. Columns read side by side would then
  // share one cache set, so each starts a different number of lines into its block.
  const std::size_t offsets = bytes < page ? 1 : page / cache_line_bytes;
  const std::size_t total = bytes + 2 * buffer_padding + offsets * cache_line_bytes;
  block_.reset(::operator new(total));

  auto* const block = static_cast<std::byte*>(block_.get());
  const auto address = std::bit_cast<std::uintptr_t>(block);
  const std::size_t to_line = cache_line_bytes - address % cache_line_bytes;
  prefer_huge_pages(block, total);
  data_ = block + to_line + buffer_padding + mix(address) % offsets * cache_line_bytes;
}

}  // namespace carom::detail

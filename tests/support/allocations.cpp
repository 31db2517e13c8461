#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::uint64_t> count = 0;
std::atomic<std::int64_t> successes_left = -1;

void* allocate(std::size_t bytes) {
  ++count;
  return successes_left-- == 0 ? nullptr : std::malloc(std::max<std::size_t>(bytes, 1));
}

void* or_throw(void* block) { return block != nullptr ? block : throw std::bad_alloc(); }

}  // namespace

std::uint64_t carom::test::allocations() { return count; }
void carom::test::fail_allocation_after(std::int64_t successes) { successes_left = successes; }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept { return allocate(bytes); }
void* operator new(std::size_t bytes) { return or_throw(operator new(bytes, std::nothrow)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  // Windows has no `aligned_alloc`. The block's own address goes just before the aligned one.
  const auto step = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
  auto* const block = static_cast<std::byte*>(operator new(bytes + step));
  void* const aligned = block + step - reinterpret_cast<std::uintptr_t>(block) % step;
  static_cast<void**>(aligned)[-1] = block;
  return aligned;
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
void operator delete(void* aligned, std::align_val_t) noexcept {
  if (aligned != nullptr) std::free(static_cast<void**>(aligned)[-1]);
}
void operator delete(void* aligned, std::size_t, std::align_val_t alignment) noexcept {
  operator delete(aligned, alignment);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

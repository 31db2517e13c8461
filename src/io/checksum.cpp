#include "io/checksum.hpp"

// The analyser finds null pointers in its code that no caller passes.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#define XXH_NO_XXH3
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

namespace carom::detail {

struct Checksum::State {
  XXH64_state_t hash;
};

Checksum::Checksum(std::uint64_t seed) : state_(new State, [](State* own) { delete own; }) {
  XXH64_reset(&state_->hash, seed);
}

Checksum& Checksum::add(std::span<const std::byte> bytes) {
  XXH64_update(&state_->hash, bytes.data(), bytes.size());
  bytes_ += bytes.size();
  return *this;
}

std::uint64_t Checksum::value() const { return XXH64_digest(&state_->hash); }

}  // namespace carom::detail

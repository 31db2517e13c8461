#pragma once

#include <concepts>
#include <cstdint>

#include <carom/collider.hpp>
#include <carom/particle.hpp>

namespace carom::python {

template <class T>
concept AnyId = std::same_as<T, ParticleId> || std::same_as<T, ColliderId>;

/// In Python an id is one number, with the index in its low half. So 0 names nothing.
constexpr std::uint64_t packed(AnyId auto id) {
  return std::uint64_t{id.generation} << 32U | id.index;
}

template <AnyId Id>
constexpr Id unpacked(std::uint64_t number) {
  return Id{static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32U)};
}

}  // namespace carom::python

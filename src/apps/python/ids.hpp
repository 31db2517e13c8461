#pragma once

#include <concepts>
#include <cstdint>

#include <carom/collider.hpp>
#include <carom/particle.hpp>

namespace carom::python {

template <class T>
concept AnyId = std::same_as<T, ParticleId> || std::same_as<T, ColliderId>;

/// In Python an id is one number, with the index in its low half. So 0 names nothing. It is signed,
/// as NumPy turns a mix of unsigned ones and Python's integers into floats.
using IdNumber = std::int64_t;

constexpr IdNumber packed(AnyId auto id) {
  return static_cast<IdNumber>(std::uint64_t{id.generation} << 32U | id.index);
}

template <AnyId Id>
constexpr Id unpacked(IdNumber number) {
  return Id{static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32U)};
}

}  // namespace carom::python

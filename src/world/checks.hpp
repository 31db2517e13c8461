#pragma once

// Validation of what callers give a world.

#include <optional>
#include <string_view>

#include <carom/scatter.hpp>
#include <carom/world.hpp>

#include "disks/links.hpp"
#include "platform/fault.hpp"

namespace carom::detail {

/// Such a name is never read as a number or a formula, and needs no quotes in a table.
bool is_material_name(std::string_view name);
inline constexpr std::string_view material_name_rule =
    "a letter, then up to 63 letters, digits, spaces, _, - or .";

std::optional<Fault> find_fault(const WorldOptions& options);

/// `options` must have no fault themselves.
std::optional<Fault> find_fault(const Particle& particle, const WorldOptions& options);

std::optional<Fault> find_fault(const Source& source, const WorldOptions& options);
std::optional<Fault> find_fault(const StoredLink& link, const WorldOptions& options);
std::optional<Fault> find_fault(const ScatterOptions& scatter, const World& world);

/// Throws `Error` unless it is finite, and not negative.
void check_time_step(float dt);
/// Throws `Error` if a step of that length would let a disk fall beyond float32's range.
void check_fall(Vec2 gravity, float dt);

}  // namespace carom::detail

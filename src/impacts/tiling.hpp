#pragma once

// Where the borders between tiles lie.

#include <cstdint>

#include "impacts/area.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// How many tiles suit that many disks and threads.
std::uint32_t tile_count(std::uint32_t disks, int threads);

/// Cuts the plane into that many areas, which hold about as many of the bounds' centres each: first
/// into bands, and then each band. The outer ones have no end. Bands run along the grid's lines, so
/// a thread's tiles have the rows that it has sorted.
void cut_plane(std::uint32_t count, const Circles& bounds, std::uint32_t rows, Vec2 period,
               bool is_transposed, Buffer<Vec2>& samples, Buffer<Area>& areas);

}  // namespace carom::detail

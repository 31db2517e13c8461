// Compiled once for each instruction set: see platform/lanes.hpp.

#include "dynamics/rounds/impact_kernels.hpp"

#include "dynamics/motion/box_lanes.hpp"
#include "dynamics/motion/impulse.hpp"
#include "grid/cell_lanes.hpp"
#include "platform/dispatch.hpp"
#include "platform/quads.hpp"

namespace carom::detail {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::load;
using lanes::width;

constexpr float infinity = __builtin_inff();

/// Disks are stuck if they overlap by more than this share of their radii, and their own motion
/// would not part them in this many steps.
constexpr float least_overlap = 0.001F;
constexpr float stuck_steps = 8;

/// A path in each lane.
struct Paths {
  Floats x, y, vx, vy, radius, mass, since, key;
};

/// `at(lane)` points at that lane's path.
template <class At>
Paths load_paths(const At& at) {
  const auto [x, y, vx, vy] = lanes::load_quads([&](std::uint32_t lane) { return &at(lane)->x; });
  const auto [radius, mass, since, key] =
      lanes::load_quads([&](std::uint32_t lane) { return &at(lane)->radius; });
  return {x, y, vx, vy, radius, mass, since, key};
}

template <class At>
void store_paths(const At& at, const Paths& paths) {
  lanes::store_quads([&](std::uint32_t lane) { return &at(lane)->x; },
                     {paths.x, paths.y, paths.vx, paths.vy});
  lanes::store_quads([&](std::uint32_t lane) { return &at(lane)->radius; },
                     {paths.radius, paths.mass, paths.since, paths.key});
}

/// Calls `body(batch, first, live)` for each batch of the items. The last is filled up with copies
/// of the last item, of which only `live` count.
template <class Item, class Body>
void for_each_batch(const Item* items, std::size_t count, const Body& body) {
  Item filled[width];
  for (std::size_t first = 0; first < count; first += width) {
    const Item* batch = items + first;
    const auto live = static_cast<std::uint32_t>(lanes::min<std::size_t>(count - first, width));
    if (live < width) {
      for (std::uint32_t lane = 0; lane < width; ++lane)
        filled[lane] = batch[lanes::min(lane, live - 1)];
      batch = filled;
    }
    body(batch, first, live);
  }
}

/// The CPU can overlap the long chains of several batches only if each loop is short. So a kernel
/// takes a stretch of items through one stage after the other.
constexpr std::size_t stretch = 128;
constexpr std::size_t word_bits = 64;

/// Calls `body(items, first, count)` for each stretch.
template <class Item, class Body>
void for_each_stretch(const Item* items, std::size_t count, const Body& body) {
  for (std::size_t first = 0; first < count; first += stretch) {
    body(items + first, first, lanes::min(stretch, count - first));
  }
}

/// Centred on the middle of the way that is left. Where that would be too large, it is cut short.
template <class F>
void store_reach(const Part& part, F x, F y, F vx, F vy, F radius, F since, CircleOutput out,
                 std::size_t at) {
  const F half = (F(part.duration) - since) * F(0.5F);
  const F way_x = vx * half;
  const F way_y = vy * half;
  // The sum is larger than the length, and stands in for it where the squares overflow.
  const F way = lanes::min(lanes::square_root(way_x * way_x + way_y * way_y),
                           lanes::abs(way_x) + lanes::abs(way_y));
  F covered = half;
  if (const auto is_cut = radius + way > F(part.largest_reach); lanes::bits(is_cut) != 0) {
    covered =
        lanes::select(is_cut, half * lanes::divide(F(part.largest_reach) - radius, way), half);
  }
  lanes::store(out.x + at, x + vx * (since + covered));
  lanes::store(out.y + at, y + vy * (since + covered));
  lanes::store(out.radius + at, lanes::min(radius + way, F(part.largest_reach)));
}

/// The same for the paths of a batch of rows. Returns their keys.
Ints store_reaches(const Part& part, const Path* paths, const std::uint32_t* rows, CircleOutput out,
                   std::size_t at) {
  const Paths path = load_paths([&](std::uint32_t lane) { return paths + rows[lane]; });
  store_reach(part, path.x, path.y, path.vx, path.vy, path.radius, path.since, out, at);
  return __builtin_bit_cast(Ints, path.key);
}

[[gnu::flatten]] void reach_of_rows(const Part& shared_part, const float* x, const float* y,
                                    const float* vx, const float* vy, const float* radius,
                                    std::uint32_t count, CircleOutput out) {
  const Part part = shared_part;
  lanes::for_each(0, count, [&]<class F>(F, std::uint32_t row) {
    store_reach(part, load<F>(x + row), load<F>(y + row), load<F>(vx + row), load<F>(vy + row),
                load<F>(radius + row), F(0.0F), out, row);
  });
}

[[gnu::flatten]] void reach_of_paths(const Part& shared_part, const Path* paths,
                                     const std::uint32_t* rows, std::uint32_t count,
                                     CircleOutput out) {
  const Part part = shared_part;
  for_each_batch(rows, count, [&](const std::uint32_t* batch, std::size_t first, std::uint32_t) {
    store_reaches(part, paths, batch, out, first);
  });
}

[[gnu::flatten]] std::uint32_t renew(const Part& shared_part, const Cells& shared_cells,
                                     const Path* paths, const std::uint32_t* rows,
                                     std::uint32_t count, CircleOutput out, CircleOutput by_row,
                                     std::uint32_t* doubtful) {
  const Part part = shared_part;
  const Cells cells = shared_cells;
  std::uint32_t doubts = 0;
  for_each_stretch(
      rows, count, [&](const std::uint32_t* some, std::size_t done, std::size_t length) {
        Ints keys[stretch / width];
        for_each_batch(some, length,
                       [&](const std::uint32_t* batch, std::size_t first, std::uint32_t) {
                         keys[first / width] = store_reaches(part, paths, batch, out, done + first);
                       });
        for (std::size_t first = done; first < done + length; first += width) {
          const auto x = load<Floats>(out.x + first);
          const auto y = load<Floats>(out.y + first);
          const auto radius = load<Floats>(out.radius + first);
          const std::uint32_t found = is_near_cell(cells.lattice, x, y, Floats(cells.room) - radius,
                                                   keys[(first - done) / width]) &
                                      is_inside(cells.inside, x, y, radius);
          lanes::for_each_bit(found ^ ((1U << width) - 1), [&](std::uint32_t lane) {
            if (first + lane < count) doubtful[doubts++] = static_cast<std::uint32_t>(first) + lane;
          });
        }
#pragma GCC unroll 4
        for (std::size_t at = done; at < done + length; ++at) {
          const std::size_t row = rows[at];
          const Ball reach{out.x[at], out.y[at], out.radius[at]};
          by_row.x[row] = reach.x;
          by_row.y[row] = reach.y;
          by_row.radius[row] = reach.radius;
        }
      });
  return doubts;
}

[[gnu::flatten]] void begin_paths(const DiskPointers& shared_disks, Range rows, const Key* keys,
                                  Path* paths) {
  const DiskPointers disks = shared_disks;
  std::size_t row = rows.begin;
  for (; row + width <= rows.end; row += width) {
    const auto from = [row](const float* column) { return load<Floats>(column + row); };
    store_paths(
        [&](std::uint32_t lane) { return paths + row + lane; },
        {from(disks.x), from(disks.y), from(disks.vx), from(disks.vy), from(disks.radius),
         from(disks.mass), Floats(0.0F), __builtin_bit_cast(Floats, load<Ints>(keys + row))});
  }
  for (; row < rows.end; ++row) {
    paths[row] = {disks.x[row],
                  disks.y[row],
                  disks.vx[row],
                  disks.vy[row],
                  disks.radius[row],
                  disks.mass[row],
                  0,
                  keys[row]};
  }
}

[[gnu::flatten]] void end_paths(const Path* paths, Range rows, const DiskPointers& shared_disks) {
  const DiskPointers disks = shared_disks;
  const auto write = [&](std::size_t row, auto x, auto y, auto vx, auto vy) {
    lanes::store(disks.x + row, x);
    lanes::store(disks.y + row, y);
    lanes::store(disks.vx + row, vx);
    lanes::store(disks.vy + row, vy);
  };
  std::size_t row = rows.begin;
  for (; row + width <= rows.end; row += width) {
    const Paths path = load_paths([&](std::uint32_t lane) { return paths + row + lane; });
    write(row, path.x, path.y, path.vx, path.vy);
  }
  for (; row < rows.end; ++row)
    write(row, paths[row].x, paths[row].y, paths[row].vx, paths[row].vy);
}

[[gnu::flatten]] std::uint32_t near_walls(const Part& shared_part, const float* x, const float* y,
                                          const float* radius, std::uint32_t count,
                                          std::uint32_t* found) {
  const Part part = shared_part;
  const auto clear_of = [&](const Axis& axis) {
    const float fall = axis.gravity * part.duration * part.duration / 2;
    return axis.boundary == Boundary::walls
               ? Vec2{lanes::max(0.0F, -fall), axis.extent - lanes::max(0.0F, fall)}
               : Vec2{-infinity, infinity};
  };
  const Vec2 along_x = clear_of(part.physics.x);
  const Vec2 along_y = clear_of(part.physics.y);
  const Bounds clear{along_x.x, along_y.x, along_x.y, along_y.y};
  std::uint32_t total = 0;
  for (std::uint32_t first = 0; first < count; first += width) {
    const std::uint32_t inside = is_inside(clear, load<Floats>(x + first), load<Floats>(y + first),
                                           load<Floats>(radius + first));
    lanes::for_each_bit(inside ^ ((1U << width) - 1), [&](std::uint32_t lane) {
      if (first + lane < count) found[total++] = first + lane;
    });
  }
  return total;
}

/// The time from which a pair is searched, now that `a` has been struck.
///
/// Both paths are true from the later of the two last hits. But if that is `b`'s, `a` could run
/// into or through `b` unseen before it. So where `b` is the slower one, and its path cannot be off
/// by more than the two radii, that path stands in for the earlier time too.
Floats search_start(const Paths& a, const Paths& b, Floats per_length) {
  const Floats blind = lanes::max(Floats(0.0F), b.since - a.since) * per_length;
  const auto travel_squared = [&](const Paths& path) {
    const Floats x = path.vx * blind;
    const Floats y = path.vy * blind;
    return x * x + y * y;
  };
  const auto is_nearly_true = travel_squared(b) < lanes::min(travel_squared(a), Floats(1.0F));
  return lanes::select(is_nearly_true, a.since, lanes::max(a.since, b.since));
}

/// b's way as a sees it. Lengths are in sums of the radii and times in parts, so that fourth powers
/// stay within float32's range in any units.
struct Approach {
  Floats x, y, vx, vy;
  /// The time of that offset.
  Floats start;
  /// A slower approach is none.
  Floats slowest;
};

template <bool a_is_struck>
Approach approach_of(const Part& part, const Paths& a, const Paths& b) {
  const Floats per_length = lanes::divide(Floats(1.0F), a.radius + b.radius);
  const Floats per_speed = per_length * Floats(part.duration);
  const Floats start = a_is_struck ? search_start(a, b, per_length) : Floats(0.0F);
  const auto offset = [&](const Axis& axis, Floats at_zero, Floats velocity) {
    if (axis.period != 0) {
      // The image that is nearest half way is the only one within reach.
      const Floats middle = at_zero + velocity * ((start + Floats(part.duration)) * Floats(0.5F));
      at_zero = at_zero - nearest_period(axis, middle);
    }
    return a_is_struck ? at_zero + velocity * start : at_zero;
  };
  const Floats speeds =
      (lanes::abs(a.vx) + lanes::abs(a.vy)) + (lanes::abs(b.vx) + lanes::abs(b.vy));
  return {offset(part.physics.x, b.x - a.x, b.vx - a.vx) * per_length,
          offset(part.physics.y, b.y - a.y, b.vy - a.vy) * per_length,
          (b.vx - a.vx) * per_speed,
          (b.vy - a.vy) * per_speed,
          start,
          speeds * per_speed * Floats(speed_rounding)};
}

/// When the disks next touch while they approach, or infinity, or `Hit::stuck`.
template <bool a_is_struck>
Floats time_of_impact(const Part& part, const Approach& approach) {
  const auto [x, y, vx, vy, start, slowest] = approach;
  const Touch<Floats> touch = first_touch(x, y, vx, vy);
  const auto meet = (touch.approach > slowest) && (touch.discriminant > Floats(0.0F)) &&
                    (touch.speed < Floats(infinity));
  const Floats time =
      lanes::select(meet, start + touch.time * Floats(part.duration), Floats(infinity));
  if (a_is_struck) return time;

  const Floats overlap = (Floats(1.0F) - (x * x + y * y)) * Floats(0.5F);
  const Floats travel =
      (lanes::abs(vx) + lanes::abs(vy)) * Floats(stuck_steps * part.dt / part.duration);
  return lanes::select(overlap > travel + Floats(least_overlap), Floats(Hit::stuck), time);
}

/// Returns the end of the hits that it wrote.
template <bool are_struck>
Hit* foresee_stretch(const Part& part, const Path* paths, const Pair* pairs, std::size_t count,
                     Hit* next) {
  Approach approaches[stretch / width];
  float crossings[stretch];
  for_each_batch(pairs, count, [&](const Pair* batch, std::size_t first, std::uint32_t) {
    const Paths a = load_paths([&](std::uint32_t lane) { return paths + batch[lane].a; });
    const Paths b = load_paths([&](std::uint32_t lane) { return paths + batch[lane].b; });
    approaches[first / width] = approach_of<are_struck>(part, a, b);
    const Floats speed = lanes::abs(b.vx - a.vx) + lanes::abs(b.vy - a.vy);
    lanes::store(crossings + first,
                 lanes::divide(Floats(2.0F) * lanes::min(a.radius, b.radius), speed));
  });

  float times[stretch];
  std::uint64_t in_time[stretch / word_bits];
  for (std::size_t word = 0; word * word_bits < count; ++word) {
    const std::size_t length = lanes::min(word_bits, count - word * word_bits);
    std::uint64_t mask = 0;
    for (std::size_t bit = 0; bit < length; bit += width) {
      const std::size_t first = word * word_bits + bit;
      const Floats time = time_of_impact<are_struck>(part, approaches[first / width]);
      lanes::store(times + first, time);
      mask |= std::uint64_t{lanes::bits(time <= Floats(part.duration))} << bit;
    }
    in_time[word] = mask & ~std::uint64_t{0} >> (word_bits - length);
  }
  for (std::size_t first = 0; first < count; first += word_bits) {
    lanes::for_each_bit(in_time[first / word_bits], [&](std::uint32_t lane) {
      *next++ = {times[first + lane], pairs[first + lane], crossings[first + lane]};
    });
  }
  return next;
}

[[gnu::flatten]] std::size_t foresee(const Part& shared_part, const Path* paths, const Pair* pairs,
                                     std::size_t count, bool are_struck, Hit* hits) {
  const Part part = shared_part;
  Hit* next = hits;
  for_each_stretch(pairs, count, [&](const Pair* some, std::size_t, std::size_t length) {
    next = are_struck ? foresee_stretch<true>(part, paths, some, length, next)
                      : foresee_stretch<false>(part, paths, some, length, next);
  });
  return static_cast<std::size_t>(next - hits);
}

/// Returns each hit's virial.
Floats strike_batch(const Part& part, const DiskPointers& disks, const Hit* hits, Path* paths) {
  const auto rows = [&](std::uint32_t lane) { return hits[lane].rows; };
  const auto first = [&](std::uint32_t lane) { return paths + rows(lane).a; };
  const auto second = [&](std::uint32_t lane) { return paths + rows(lane).b; };
  Paths a = load_paths(first);
  Paths b = load_paths(second);
  const Floats time = lanes::load_quads([&](std::uint32_t lane) { return &hits[lane].time; }).first;

  Floats vx = b.vx - a.vx;
  Floats vy = b.vy - a.vy;
  const auto offset = [&](const Axis& axis, Floats at_zero, Floats velocity) {
    return (at_zero - nearest_period(axis, at_zero + velocity * time)) + velocity * time;
  };
  Floats x = offset(part.physics.x, b.x - a.x, vx);
  Floats y = offset(part.physics.y, b.y - a.y, vy);
  const auto surface = surfaces_between<Floats>(part.physics.surfaces, disks, rows);
  auto impulse = normal_impulse(x, y, vx, vy, a.mass, b.mass, surface.restitution);

  // At speeds that leave float32 no digits for the offset, there is no normal, and so no impulse.
  const auto is_sound =
      (impulse.on_a + impulse.on_b) * (lanes::abs(x) + lanes::abs(y)) < Floats(infinity);
  if (lanes::bits(is_sound) != (1U << width) - 1) [[unlikely]] {
    x = lanes::select(is_sound, x, a.radius);
    Floats* const others[] = {&y, &vx, &vy, &impulse.on_a, &impulse.on_b, &impulse.virial_per_mass};
    for (Floats* const value : others) *value = lanes::select(is_sound, *value, Floats(0.0F));
  }

  const auto kick = [&](Paths& path, Floats change_x, Floats change_y) {
    path.vx = path.vx + change_x;
    path.vy = path.vy + change_y;
    path.x = path.x - change_x * time;
    path.y = path.y - change_y * time;
    path.since = time;
  };
  kick(a, -impulse.on_a * x, -impulse.on_a * y);
  kick(b, impulse.on_b * x, impulse.on_b * y);
  if (part.physics.surfaces.has_friction) {
    const auto rub = rub_rows(x, y, vx, vy, a, b, impulse, surface.friction, disks, rows);
    kick(a, -rub.on_a * y, rub.on_a * x);
    kick(b, rub.on_b * y, -rub.on_b * x);
  }
  store_paths(first, a);
  store_paths(second, b);
  return impulse.virial_per_mass * a.mass;
}

[[gnu::flatten]] double strike(const Part& shared_part, const DiskPointers& shared_disks,
                               const Hit* hits, std::size_t count, Path* paths) {
  const Part part = shared_part;
  const DiskPointers disks = shared_disks;
  double virial = 0;
  for_each_stretch(hits, count, [&](const Hit* some, std::size_t, std::size_t length) {
    float virials[stretch];
    for_each_batch(some, length, [&](const Hit* batch, std::size_t first, std::uint32_t) {
      lanes::store(virials + first, strike_batch(part, disks, batch, paths));
    });
    virial += lanes::sum(virials, length);
  });
  return virial;
}

constexpr ImpactKernels table{reach_of_rows, reach_of_paths, renew,   begin_paths,
                              end_paths,     near_walls,     foresee, strike};

}  // namespace

template <>
const ImpactKernels& compiled_kernels<ImpactKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail

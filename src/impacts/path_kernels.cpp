// Compiled once for each instruction set: see platform/lanes.hpp.

#include "impacts/path_kernels.hpp"

#include <limits>

#include "impacts/history_lanes.hpp"
#include "impacts/swept_bound.hpp"
#include "motion/box_lanes.hpp"
#include "platform/compiler.hpp"
#include "platform/dispatch.hpp"
#include "platform/quads.hpp"
#include "response/response.hpp"
#include "response/touch.hpp"

namespace carom::detail {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::load;
using lanes::width;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr std::uint32_t all_lanes = (1U << width) - 1;

/// Disks will not part by themselves if they overlap by more than this share of their radii, beyond
/// what they move in this many steps.
constexpr float least_overlap = 0.001F;
constexpr float steps_to_part = 8;

/// A path in each lane.
struct Paths {
  Floats x, y, vx, vy, radius, mass, since, spin;
};

/// Points at a disk for each lane.
class Picked {
 public:
  Picked(TileDisk* disks, const auto& row_of) {
    CAROM_UNROLL(16)
    for (std::uint32_t lane = 0; lane < width; ++lane) each_[lane] = disks + row_of(lane);
  }
  TileDisk* operator()(std::uint32_t lane) const { return each_[lane]; }

 private:
  TileDisk* each_[width];
};

/// `at(lane)` points at that lane's disk.
template <class At>
Paths load_paths(const At& at) {
  const auto [x, y, vx, vy] =
      lanes::load_quads([&](std::uint32_t lane) { return &at(lane)->path.x; });
  const auto [radius, mass, since, spin] =
      lanes::load_quads([&](std::uint32_t lane) { return &at(lane)->path.radius; });
  return {x, y, vx, vy, radius, mass, since, spin};
}

template <class At>
void store_paths(const At& at, const Paths& paths) {
  lanes::store_quads([&](std::uint32_t lane) { return &at(lane)->path.x; },
                     {paths.x, paths.y, paths.vx, paths.vy});
  lanes::store_quads([&](std::uint32_t lane) { return &at(lane)->path.radius; },
                     {paths.radius, paths.mass, paths.since, paths.spin});
}

/// The two halves of their histories.
auto places_of(const auto& at) {
  return [&](std::uint32_t lane) { return &at(lane)->history.home_x; };
}
auto counts_of(const auto& at) {
  return [&](std::uint32_t lane) { return reinterpret_cast<float*>(&at(lane)->history.digest); };
}

/// Calls `body(batch, first, live)` for each batch of the items. The last is filled up with copies
/// of the last item, and `live` has a bit for each lane that is no copy.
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
    body(batch, static_cast<std::uint32_t>(first), all_lanes >> (width - live));
  }
}

CAROM_FLATTEN void first_bounds(const Part& shared_part, const float* x, const float* y,
                                const float* vx, const float* vy, const float* radius,
                                std::uint32_t count, CircleOutput bounds) {
  const Part part = shared_part;
  lanes::for_each(0, count, [&]<class F>(F, std::uint32_t row) {
    const Bound<F> bound =
        swept_bound(part, load<F>(x + row), load<F>(y + row), load<F>(vx + row), load<F>(vy + row),
                    load<F>(radius + row), F(0.0F), F(part.duration));
    lanes::store(bounds.x + row, bound.x);
    lanes::store(bounds.y + row, bound.y);
    lanes::store(bounds.radius + row, bound.radius);
  });
}

CAROM_FLATTEN void copy_disks(const DiskPointers& shared_disks, const Circles& shared_bounds,
                              Range rows, TileDisk* copies) {
  const DiskPointers disks = shared_disks;
  const Circles bounds = shared_bounds;
  const Floats none(0.0F);
  for (std::size_t row = rows.begin; row < rows.end; row += width, copies += width) {
    const auto from = [row](const float* column) { return load<Floats>(column + row); };
    const auto own = [&](const float* column) { return load<Floats>(column + (row - rows.begin)); };
    const auto at = [copies](std::uint32_t lane) { return copies + lane; };
    store_paths(at,
                {from(disks.x), from(disks.y), from(disks.vx), from(disks.vy), from(disks.radius),
                 from(disks.mass), none, disks.spin != nullptr ? from(disks.spin) : none});
    lanes::store_quads(places_of(at), {own(bounds.x), own(bounds.y), own(bounds.radius), none});
    lanes::store_quads(counts_of(at), {none, none, none, none});
  }
}

CAROM_FLATTEN std::uint32_t bound(const Part& shared_part, TileDisk* disks, Queries& queries,
                                  std::uint32_t* too_large) {
  const Part part = shared_part;
  const std::uint32_t count = queries.count;
  std::uint32_t found = 0;
  const auto bound_batch = [&](const std::uint32_t* rows, std::uint32_t first, std::uint32_t live) {
    const Picked at(disks, [rows](std::uint32_t lane) { return rows[lane]; });
    const Paths path = load_paths(at);
    const auto [home_x, home_y, range, trail] = lanes::load_quads(places_of(at));
    const auto [x, y, radius] = swept_bound(part, path.x, path.y, path.vx, path.vy, path.radius,
                                            path.since, Floats(part.duration));
    lanes::store(queries.x + first, x);
    lanes::store(queries.y + first, y);
    lanes::store(queries.radius + first,
                 lanes::min(Floats(2 * part.largest_bound), radius + trail));

    const Floats away = lanes::max(lanes::abs(x - home_x), lanes::abs(y - home_y));
    lanes::store_quads(places_of(at), {home_x, home_y, lanes::max(range, away + radius), trail});
    lanes::store(queries.home_x + first, home_x);
    lanes::store(queries.home_y + first, home_y);
    lanes::for_each_bit(lanes::bits(radius == Floats(part.largest_bound)) & live,
                        [&](std::uint32_t lane) { too_large[found++] = first + lane; });
  };
  for_each_batch(queries.row, count, bound_batch);
  return found;
}

/// Lengths are in sums of the radii and times in parts, so that fourth powers stay within float32's
/// range in any units.
struct Approach {
  Relative<Floats> other;
  /// The time of that offset, from which both paths are true.
  Floats start;
  /// A slower approach is none.
  Floats slowest;
  Floats growth;
};

template <bool grow>
Approach approach_of(const Part& part, const Paths& a, const Paths& b, Floats growth) {
  const Floats start = lanes::max(a.since, b.since);
  Floats radii = a.radius + b.radius;
  if constexpr (grow) radii = radii - growth * (Floats(part.duration) - start);
  const Floats per_length = lanes::divide(Floats(1.0F), radii);
  const Floats per_speed = per_length * Floats(part.duration);
  const auto offset = [&](const Axis& axis, Floats at_zero, Floats velocity) {
    if (axis.period != 0) {
      // The image that is nearest half way is the only one within reach.
      const Floats middle = at_zero + velocity * ((start + Floats(part.duration)) * Floats(0.5F));
      at_zero = at_zero - nearest_period(axis, middle);
    }
    return (at_zero + velocity * start) * per_length;
  };
  const Floats speeds =
      (lanes::abs(a.vx) + lanes::abs(a.vy)) + (lanes::abs(b.vx) + lanes::abs(b.vy));
  return {{offset(part.physics.x, b.x - a.x, b.vx - a.vx),
           offset(part.physics.y, b.y - a.y, b.vy - a.vy), (b.vx - a.vx) * per_speed,
           (b.vy - a.vy) * per_speed},
          start,
          speeds * per_speed * Floats(speed_rounding),
          grow ? growth * per_speed : growth};
}

/// When the disks next touch while they approach, or infinity.
template <bool grow>
Floats time_of_impact(const Part& part, const Approach& approach) {
  const auto [x, y, vx, vy] = approach.other;
  const Touch<Floats> touch =
      grow ? first_touch(x, y, vx, vy, approach.growth) : first_touch(x, y, vx, vy);
  const auto meet = (touch.approach > approach.slowest) && (touch.discriminant > Floats(0.0F)) &&
                    (touch.speed < Floats(infinity));
  const Floats time = approach.start + lanes::max(touch.time, Floats(tick)) * Floats(part.duration);
  return lanes::select(meet, time, Floats(infinity));
}

std::uint32_t will_not_part(const Part& part, const Approach& approach) {
  const auto [x, y, vx, vy] = approach.other;
  const Floats overlap = (Floats(1.0F) - (x * x + y * y)) * Floats(0.5F);
  const Floats travel =
      (lanes::abs(vx) + lanes::abs(vy)) * Floats(steps_to_part * part.dt / part.duration);
  return lanes::bits(overlap > travel + Floats(least_overlap));
}

/// The CPU can overlap the long chains of several batches only if each loop is short. So pairs go
/// through one stage after the other, this many at a time.
constexpr std::size_t stretch = 64;

/// `load_side(pairs, side)` gives the paths of a batch, and `flag(a, b, approach)` a bit for each
/// that is to be flagged.
template <bool grow, class LoadSide, class Flag>
void predict_stretch(const Part& part, const Pair* pairs, const float* growths, std::size_t count,
                     const LoadSide& load_side, const Flag& flag, PairOutput& output) {
  Approach approaches[stretch / width];
  std::uint64_t flagged = 0;
  for_each_batch(pairs, count, [&](const Pair* batch, std::uint32_t first, std::uint32_t live) {
    const Paths a = load_side(batch, &Pair::a);
    const Paths b = load_side(batch, &Pair::b);
    const auto growth = lanes::collect<Floats>([&](std::uint32_t lane) {
      return grow ? growths[lanes::min<std::size_t>(first + lane, count - 1)] : 0.0F;
    });
    approaches[first / width] = approach_of<grow>(part, a, b, growth);
    flagged |= std::uint64_t{flag(a, b, approaches[first / width]) & live} << first;
  });

  if (count == 0) return;
  float times[stretch];
  std::uint64_t in_time = 0;
  for (std::size_t first = 0; first < count; first += width) {
    const Floats time = time_of_impact<grow>(part, approaches[first / width]);
    lanes::store(times + first, time);
    in_time |= std::uint64_t{lanes::bits(time <= Floats(part.duration))} << first;
  }
  lanes::for_each_bit(in_time & ~std::uint64_t{0} >> (stretch - count),
                      [&](std::uint32_t at) { *output.hits++ = {times[at], pairs[at]}; });
  lanes::for_each_bit(flagged, [&](std::uint32_t at) { *output.flagged++ = pairs[at]; });
}

PairOutput predict_all(const Part& part, PairInput input, const auto& load_side, const auto& flag,
                       PairOutput output) {
  for (std::size_t first = 0; first < input.count; first += stretch) {
    const std::size_t count = lanes::min(stretch, input.count - first);
    if (input.growths == nullptr) [[likely]] {
      predict_stretch<false>(part, input.pairs + first, nullptr, count, load_side, flag, output);
    } else {
      predict_stretch<true>(part, input.pairs + first, input.growths + first, count, load_side,
                            flag, output);
    }
  }
  return output;
}

CAROM_FLATTEN PairOutput predict_first(const Part& shared_part, const DiskPointers& shared_disks,
                                       PairInput input, PairOutput output) {
  const Part part = shared_part;
  const DiskPointers disks = shared_disks;
  const auto load_side = [&](const Pair* batch, std::uint32_t Pair::* side) {
    const auto from = [&](const float* column) {
      return lanes::collect<Floats>([&](std::uint32_t lane) { return column[batch[lane].*side]; });
    };
    const Floats none(0.0F);
    return Paths{from(disks.x),      from(disks.y), from(disks.vx), from(disks.vy),
                 from(disks.radius), none,          none,           none};
  };
  const auto flag = [&](const Paths&, const Paths&, const Approach& approach) {
    return will_not_part(part, approach);
  };
  return predict_all(part, input, load_side, flag, output);
}

CAROM_FLATTEN PairOutput predict(const Part& shared_part, const TileDisk* disks, float opening,
                                 PairInput input, PairOutput output) {
  const Part part = shared_part;
  const auto load_side = [&](const Pair* batch, std::uint32_t Pair::* side) {
    return load_paths([&](std::uint32_t lane) { return disks + batch[lane].*side; });
  };
  const auto flag = [&](const Paths& a, const Paths& b, const Approach&) {
    return lanes::bits(lanes::min(a.since, b.since) >= Floats(opening));
  };
  return predict_all(part, input, load_side, flag, output);
}

/// At speeds that leave float32 no digits for the offset, there is no normal, and so no impulse.
void cancel_unless_finite(Response<Floats>& response, const Paths& a, const Paths& b) {
  const auto size = [](const Kick<Floats>& kick) {
    return (lanes::abs(kick.x) + lanes::abs(kick.y)) + lanes::abs(kick.spin);
  };
  const auto is_finite = size(response.a) + size(response.b) < Floats(infinity);
  if (lanes::bits(is_finite) == all_lanes) [[likely]]
    return;
  Floats* const changes[] = {&response.a.x,
                             &response.a.y,
                             &response.b.x,
                             &response.b.y,
                             &response.virial_per_mass,
                             &response.twist_per_mass};
  for (Floats* const change : changes) *change = lanes::select(is_finite, *change, Floats(0.0F));
  response.a.spin = lanes::select(is_finite, response.a.spin, a.spin);
  response.b.spin = lanes::select(is_finite, response.b.spin, b.spin);
}

Paths kicked(const Paths& path, const Kick<Floats>& kick, Floats time) {
  return {path.x - kick.x * time,
          path.y - kick.y * time,
          path.vx + kick.x,
          path.vy + kick.y,
          path.radius,
          path.mass,
          time,
          kick.spin};
}

/// Enters the hit in the histories. Returns a bit for each disk that collapses, or has had all its
/// hits.
std::uint32_t enter(const Picked& at, const Arrival<Floats>& hit, float opening, Floats virial) {
  const auto [digest_bits, count_bits, pair_hits, virials] = lanes::load_quads(counts_of(at));
  auto digest = std::bit_cast<Ints>(digest_bits);
  auto counts = std::bit_cast<Ints>(count_bits);
  const auto trail_of = [&](std::uint32_t lane) -> float& { return at(lane)->history.trail; };
  auto trail = lanes::collect<Floats>(trail_of);
  count_hit(hit, opening, digest, counts, trail);
  lanes::hand_out(trail, trail_of);
  lanes::store_quads(counts_of(at), {std::bit_cast<Floats>(digest), std::bit_cast<Floats>(counts),
                                     pair_hits + Floats(1.0F), virials + virial});
  return lanes::bits((counts >> 16) > Ints(collapse_streak - 1)) |
         lanes::bits((counts & Ints(0xffff)) == Ints(most_own_hits));
}

CAROM_FLATTEN std::uint32_t resolve(const Part& shared_part, bool has_materials, float opening,
                                    const Queries& queries, HitBatch& batch, TileDisk* disks,
                                    std::uint32_t* unusual) {
  const Part part = shared_part;
  const Physics& physics = part.physics;
  const std::uint32_t count = batch.count;
  const bool is_answered = batch.is_answered;
  std::uint32_t found = 0;
  for (std::uint32_t first = 0; first < count; first += width) {
    // The lanes beyond the last hit repeat it.
    const auto hit = [&](std::uint32_t lane) {
      return std::size_t{lanes::min(first + lane, count - 1)};
    };
    const Picked of_a(disks, [&](std::uint32_t lane) { return queries.row[2 * hit(lane)]; });
    const Picked of_b(disks, [&](std::uint32_t lane) { return queries.row[2 * hit(lane) + 1]; });
    const Paths a = load_paths(of_a);
    const Paths b = load_paths(of_b);
    const auto time = load<Floats>(batch.time + first);

    const auto offset = [&](const Axis& axis, Floats at_zero, Floats velocity) {
      return (at_zero - nearest_period(axis, at_zero + velocity * time)) + velocity * time;
    };
    const Relative<Floats> other{offset(physics.x, b.x - a.x, b.vx - a.vx),
                                 offset(physics.y, b.y - a.y, b.vy - a.vy), b.vx - a.vx,
                                 b.vy - a.vy};
    const auto surface =
        coefficients<Floats>(physics.surfaces, has_materials, [&](std::uint32_t lane) {
          return has_materials ? batch.surfaces[hit(lane)] : physics.surfaces.between(0, 0);
        });
    const auto given = [&](const float* column) {
      return lanes::collect<Floats>([&](std::uint32_t lane) { return column[hit(lane)]; });
    };
    const auto given_kick = [&](const HitBatch::Kicks& kicks) {
      return Kick<Floats>{given(kicks.x), given(kicks.y), given(kicks.spin)};
    };
    Response<Floats> response =
        is_answered ? Response<Floats>{given_kick(batch.kicks[0]), given_kick(batch.kicks[1]),
                                       given(batch.virial), given(batch.twist)}
                    : respond<Floats>(other, {a.radius, a.mass, a.spin}, {b.radius, b.mass, b.spin},
                                      surface);
    cancel_unless_finite(response, a, b);
    store_paths(of_a, kicked(a, response.a, time));
    store_paths(of_b, kicked(b, response.b, time));

    const Floats virial = response.virial_per_mass * a.mass;
    lanes::store(batch.offset_x + first, other.x);
    lanes::store(batch.offset_y + first, other.y);
    lanes::store(batch.virial + first, virial);
    lanes::store(batch.twist + first, response.twist_per_mass * a.mass);

    const auto may_recur = load<Floats>(batch.may_recur + first);
    const auto enter_for = [&](const Paths& own, const Paths& partner, const Picked& at) {
      return enter(
          at,
          {own.vx, own.vy, own.radius, own.since, time, lanes::abs(other.vx) + lanes::abs(other.vy),
           lanes::select(own.radius <= partner.radius, may_recur, Floats(0.0F))},
          opening, virial * lanes::max(Floats(0.0F), part.speed_left(time)));
    };
    lanes::for_each_bit(
        enter_for(a, b, of_a) | enter_for(b, a, of_b) | lanes::bits(may_recur == Floats(0.0F)),
        [&](std::uint32_t lane) {
          if (first + lane < count) unusual[found++] = first + lane;
        });
  }
  return found;
}

constexpr PathKernels table{first_bounds, copy_disks, bound, predict_first, predict, resolve};

}  // namespace

template <>
const PathKernels& compiled_kernels<PathKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail

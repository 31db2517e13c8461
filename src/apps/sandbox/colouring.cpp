#include "apps/sandbox/colouring.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "apps/sandbox/sample.hpp"
#include "apps/sandbox/words.hpp"
#include "world/inspector.hpp"

namespace carom::sandbox {
namespace {

using Ramp = std::array<Colour, 3>;
constexpr Ramp of_densities{{{158, 209, 252}, {41, 115, 230}, {10, 28, 97}}};
constexpr Ramp of_speeds{{{37, 78, 178}, {230, 61, 107}, {255, 186, 36}}};
constexpr Ramp of_forces{{{203, 218, 237}, {251, 176, 92}, {190, 18, 60}}};

constexpr std::array<Swatch, 3> of_strips{{{{37, 99, 235}, "a strip: one task's disks"},
                                           {{245, 158, 11}, "the next"},
                                           {{16, 185, 129}, "the third"}}};
constexpr Swatch of_awake{{249, 115, 22}, "awake"};
constexpr Swatch of_asleep{{125, 156, 201}, "asleep"};

Colour between(Colour from, Colour to, float fraction) {
  const auto mix = [&](float first, float second) {
    return static_cast<std::uint8_t>(std::lround(first + (second - first) * fraction));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

/// `value_of` takes a row. If the range has no width, all get the middle colour.
template <class ValueOf>
void shade(const Ramp& ramp, std::string_view quantity, Uniform range, const ValueOf& value_of,
           std::span<Colour> colours, Legend& legend) {
  constexpr std::size_t half = 32;
  std::array<Colour, 2 * half> shades{};
  for (std::size_t at = 0; at < shades.size(); ++at)
    shades[at] =
        between(ramp[at / half], ramp[at / half + 1], static_cast<float>(at % half) / half);

  const float scale = range.max > range.min ? shades.size() / (range.max - range.min) : 0;
  const float first = scale > 0 ? 0 : half;
  for (std::size_t row = 0; row < colours.size(); ++row) {
    // In this order, these take a NaN to the top.
    const float place = std::max(
        0.0F, std::min(float{shades.size() - 1}, first + (value_of(row) - range.min) * scale));
    colours[row] = shades[static_cast<std::size_t>(place)];
  }
  legend.ramp.assign(ramp.begin(), ramp.end());
  legend.low = rounded(range.min);
  legend.quantity = quantity;
  legend.high = rounded(range.max);
}

}  // namespace

void Loads::measure(const World& world) {
  contacts = world.contacts();
  of_disks.assign(world.index_limit(), 0);
  for (const LastingContact& contact : contacts) {
    of_disks[contact.first.index] += contact.normal_force;
    if (contact.second.is_particle())
      of_disks[contact.second.particle.index] += contact.normal_force;
  }
  std::vector<float> borne;
  std::ranges::copy_if(of_disks, std::back_inserter(borne), [](float load) { return load > 0; });
  if (borne.empty()) return;
  const auto high = borne.begin() + static_cast<std::ptrdiff_t>(borne.size() * 49 / 50);
  std::ranges::nth_element(borne, high);
  top = steadied(top, *high);
}

bool has_strips(const World& world) { return world.size() > detail::Inspector::strip_rows(world); }

void colour_disks(const World& world, Colouring colouring, const Plots& plots, const Loads& loads,
                  std::vector<Colour>& colours, Legend& legend) {
  const ConstParticleSpans all = world.particles();
  colours.resize(all.size());
  switch (colouring) {
    case Colouring::density: {
      const auto density = [&](std::size_t row) {
        return density_of({.radius = all.radius[row], .mass = all.mass[row]});
      };
      shade(of_densities, "density", plots.densities, density, colours, legend);
      break;
    }
    case Colouring::speed: {
      const auto speed = [&](std::size_t row) {
        return speed_of({.velocity = {all.vx[row], all.vy[row]}});
      };
      shade(of_speeds, "speed", {0, plots.top_speed}, speed, colours, legend);
      break;
    }
    case Colouring::force: {
      const auto load = [&](std::size_t row) { return loads.of_disks[all.index[row]]; };
      shade(of_forces, "sum of contact forces", {0, loads.top > 0 ? loads.top : 1}, load, colours,
            legend);
      break;
    }
    case Colouring::strip: {
      const std::size_t rows = detail::Inspector::strip_rows(world);
      for (std::size_t row = 0; row < all.size(); ++row)
        colours[row] = of_strips[row / rows % of_strips.size()].colour;
      for (const Swatch& swatch : of_strips) legend.add(swatch);
      break;
    }
    case Colouring::sleep:
      for (std::size_t row = 0; row < all.size(); ++row) {
        const bool is_asleep = detail::Inspector::is_asleep(world, all.index[row]);
        colours[row] = is_asleep ? of_asleep.colour : of_awake.colour;
      }
      legend.add(of_awake);
      legend.add(of_asleep);
  }
}

}  // namespace carom::sandbox

// The calls that measure a world.

#include <cmath>

#include "c/call.hpp"

using namespace carom;
using namespace carom::c;

carom_status carom_kinetic_energy(const carom_world* world, double* result) {
  return answer(result, [&] { return kinetic_energy(at(world)); });
}

carom_status carom_potential_energy(const carom_world* world, double* result) {
  return answer(result, [&] { return potential_energy(at(world)); });
}

carom_status carom_momentum(const carom_world* world, carom_vec2d* result) {
  return answer(result, [&] { return momentum(at(world)); });
}

carom_status carom_angular_momentum(const carom_world* world, double* result) {
  return answer(result, [&] { return angular_momentum(at(world)); });
}

carom_status carom_temperature(const carom_world* world, double* result) {
  return answer(result, [&] { return temperature(at(world)); });
}

carom_status carom_temperature_of(const carom_world* world, uint32_t material, double* result) {
  return answer(result, [&] { return temperature_of(at(world), material); });
}

carom_status carom_world_area_fraction(const carom_world* world, double* result) {
  return answer(result, [&] { return at(world).area_fraction().value_or(NAN); });
}

carom_status carom_worst_overlap(const carom_world* world, double* result) {
  return answer(result, [&] { return worst_overlap(at(world)); });
}

carom_status carom_longest_pair_distance(const carom_world* world, float* result) {
  return answer(result, [&] { return longest_pair_distance(at(world)); });
}

carom_status carom_speed_distribution(const carom_world* world, float max_speed, size_t bins,
                                      double* values) {
  return guarded([&] {
    std::ranges::copy(speed_distribution(at(world), max_speed, bins).values, &at(values, "values"));
  });
}

carom_status carom_radial_distribution(const carom_world* world, float max_distance, size_t bins,
                                       double* values) {
  return guarded([&] {
    std::ranges::copy(radial_distribution(at(world), max_distance, bins).values,
                      &at(values, "values"));
  });
}

carom_status carom_meter_create(carom_meter** meter) {
  return answer(meter, [] { return new carom_meter(); });
}

void carom_meter_destroy(carom_meter* meter) { delete meter; }

carom_status carom_meter_watch(const carom_world* world) {
  return guarded([&] { Meter::watch(at(world)); });
}

carom_status carom_meter_record(carom_meter* meter, const carom_world* world) {
  return guarded([&] { at(meter, "meter").record(at(world)); });
}

carom_status carom_meter_totals(const carom_meter* meter, carom_statistics* totals, size_t size) {
  return guarded([&] { give(at(meter, "meter").totals(), totals, size); });
}

carom_status carom_meter_pressure(const carom_meter* meter, double* pressure) {
  return answer(pressure, [&] { return at(meter, "meter").pressure().value_or(NAN); });
}

carom_status carom_meter_collision_rate(const carom_meter* meter, double* rate) {
  return answer(rate, [&] { return at(meter, "meter").collision_rate(); });
}

carom_status carom_meter_pressure_of(const carom_meter* meter, uint32_t material,
                                     double* pressure) {
  return answer(pressure, [&] { return at(meter, "meter").pressure_of(material).value_or(NAN); });
}

carom_status carom_meter_stress(const carom_meter* meter, carom_stress* stress) {
  return answer(stress,
                [&] { return at(meter, "meter").stress().value_or(Stress{NAN, NAN, NAN}); });
}

carom_status carom_meter_force_on_wall(const carom_meter* meter, int32_t wall, carom_vec2d* force) {
  return answer(force, [&] {
    return at(meter, "meter").force_on(to_enum<Wall>(wall, "wall")).value_or(Vec2d{NAN, NAN});
  });
}

carom_status carom_meter_force_on(const carom_meter* meter, carom_collider_id obstacle,
                                  carom_vec2d* force) {
  return answer(force, [&] {
    return at(meter, "meter").force_on(as<ColliderId>(obstacle)).value_or(Vec2d{NAN, NAN});
  });
}

carom_status carom_meter_heat_from_wall(const carom_meter* meter, int32_t wall, double* heat) {
  return answer(heat, [&] {
    return at(meter, "meter").heat_from(to_enum<Wall>(wall, "wall")).value_or(NAN);
  });
}

carom_status carom_meter_heat_from(const carom_meter* meter, carom_collider_id obstacle,
                                   double* heat) {
  return answer(
      heat, [&] { return at(meter, "meter").heat_from(as<ColliderId>(obstacle)).value_or(NAN); });
}

carom_status carom_profile_create(int32_t axis, size_t bins, carom_profile** profile) {
  return answer(profile, [&] {
    return new carom_profile{Profile(to_enum<ProfileAxis>(axis, "axis"), bins)};
  });
}

void carom_profile_destroy(carom_profile* profile) { delete profile; }

carom_status carom_profile_watch(const carom_world* world) {
  return guarded([&] { Profile::watch(at(world)); });
}

carom_status carom_profile_record(carom_profile* profile, const carom_world* world) {
  return guarded([&] { at(profile, "profile").record(at(world)); });
}

carom_status carom_profile_slabs(const carom_profile* profile, carom_list* slabs) {
  return guarded([&] { fill(slabs, at(profile, "profile").slabs()); });
}

carom_status carom_displacement_create(const carom_world* world,
                                       carom_displacement** displacement) {
  return answer(displacement, [&] { return new carom_displacement{Displacement(at(world))}; });
}

void carom_displacement_destroy(carom_displacement* displacement) { delete displacement; }

carom_status carom_displacement_mean_squared(const carom_displacement* displacement,
                                             const carom_world* world, double* result) {
  return answer(result, [&] { return at(displacement, "displacement").mean_squared(at(world)); });
}

carom_status carom_displacement_mean_squared_of(const carom_displacement* displacement,
                                                const carom_world* world, uint32_t material,
                                                double* result) {
  return answer(result, [&] {
    return at(displacement, "displacement").mean_squared_of(at(world), material);
  });
}

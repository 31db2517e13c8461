// The calls that add, remove, read, change and find a world's disks.

#include "c/call.hpp"

using namespace carom;
using namespace carom::c;

namespace {

std::span<const ParticleId> disks_of(const carom_particle_id* ids, size_t count) {
  return span_of<ParticleId>(ids, count, "ids");
}

std::vector<Particle> particles_of(const carom_particle* given, size_t size, size_t count,
                                   const auto& base) {
  std::vector particles = all_of<Particle>(given, size, count, base);
  for (Particle& one : particles) {
    if (one.mass == CAROM_UNSET) one.mass = Particle{.radius = one.radius}.mass;
  }
  return particles;
}

constexpr Particle blank_disk{.mass = CAROM_UNSET};

}  // namespace

carom_status carom_particle_init(carom_particle* particle, size_t size) {
  return init(blank_disk, particle, size);
}

carom_status carom_scatter_options_init(carom_scatter_options* options, size_t size) {
  return init(ScatterOptions{}, options, size);
}

carom_status carom_world_add(carom_world* world, const carom_particle* particles, size_t size,
                             size_t count, carom_particle_id* ids) {
  return guarded([&] {
    hand_out(at(world).add(particles_of(particles, size, count, [](size_t) { return blank_disk; })),
             ids);
  });
}

carom_status carom_scatter(carom_world* world, const carom_scatter_options* options, size_t size,
                           carom_particle_id* ids) {
  return guarded([&] { hand_out(scatter(at(world), over(ScatterOptions{}, options, size)), ids); });
}

carom_status carom_world_remove(carom_world* world, const carom_particle_id* ids, size_t count) {
  return guarded([&] { at(world).remove(disks_of(ids, count)); });
}

carom_status carom_world_size(const carom_world* world, size_t* count) {
  return answer(count, [&] { return at(world).size(); });
}

carom_status carom_world_contains(const carom_world* world, carom_particle_id id,
                                  carom_bool* result) {
  return answer(result, [&] { return at(world).contains(as<ParticleId>(id)); });
}

carom_status carom_world_id(const carom_world* world, uint32_t index, carom_particle_id* id) {
  return answer(id, [&] { return at(world).id(index); });
}

carom_status carom_world_index_limit(const carom_world* world, size_t* limit) {
  return answer(limit, [&] { return at(world).index_limit(); });
}

carom_status carom_world_ids(const carom_world* world, carom_layers layers, carom_list* ids) {
  return guarded([&] { fill(ids, at(world).ids(layers)); });
}

carom_status carom_world_get(const carom_world* world, carom_particle_id id,
                             carom_particle* particle, size_t size) {
  return guarded([&] { give(at(world).get(as<ParticleId>(id)), particle, size); });
}

carom_status carom_world_set(carom_world* world, const carom_particle_id* ids,
                             const carom_particle* particles, size_t size, size_t count) {
  return guarded([&] {
    const std::span all = disks_of(ids, count);
    at(world).set(all, particles_of(particles, size, count,
                                    [&](size_t place) { return world->get(all[place]); }));
  });
}

carom_status carom_world_unwrapped_position(const carom_world* world, carom_particle_id id,
                                            carom_vec2d* position) {
  return answer(position, [&] { return at(world).unwrapped_position(as<ParticleId>(id)); });
}

carom_status carom_world_apply_impulse(carom_world* world, const carom_particle_id* ids,
                                       const carom_vec2* impulses, size_t count) {
  return guarded([&] {
    at(world).apply_impulse(disks_of(ids, count), span_of<Vec2>(impulses, count, "impulses"));
  });
}

carom_status carom_world_particles(carom_world* world, carom_particle_spans* spans, size_t size) {
  return guarded([&] { give(at(world).particles(), spans, size); });
}

carom_status carom_world_set_radii(carom_world* world, const float* radii, size_t count) {
  return guarded([&] { at(world).set_radii(span_of<float>(radii, count, "radii")); });
}

carom_status carom_world_scale_velocities(carom_world* world, float factor) {
  return guarded([&] { at(world).scale_velocities(factor); });
}

carom_status carom_world_query(const carom_world* world, const carom_shape* shape,
                               carom_layers layers, carom_particle_filter filter, void* context,
                               carom_list* ids) {
  return guarded([&] {
    fill(ids, at(world).query(at(shape), layers, filter_of<ParticleId>(filter, context)));
  });
}

carom_status carom_world_nearest(const carom_world* world, carom_vec2 point, carom_layers layers,
                                 float max_distance, carom_particle_filter filter, void* context,
                                 carom_particle_id* id) {
  return answer(id, [&] {
    return at(world)
        .nearest(as<Vec2>(point), layers, max_distance, filter_of<ParticleId>(filter, context))
        .value_or(ParticleId{});
  });
}

carom_status carom_world_cast(const carom_world* world, const carom_shape* shape, carom_vec2 motion,
                              carom_layers layers, carom_particle_filter filter, void* context,
                              carom_particle_cast_hit* hit, size_t size) {
  return guarded([&] {
    const auto found =
        at(world).cast(at(shape), as<Vec2>(motion), layers, filter_of<ParticleId>(filter, context));
    give(found.value_or(ParticleCastHit{}), hit, size);
  });
}

carom_status carom_world_cast_all(const carom_world* world, const carom_shape* shape,
                                  carom_vec2 motion, carom_layers layers,
                                  carom_particle_filter filter, void* context, carom_list* hits) {
  return guarded([&] {
    fill(hits, at(world).cast_all(at(shape), as<Vec2>(motion), layers,
                                  filter_of<ParticleId>(filter, context)));
  });
}

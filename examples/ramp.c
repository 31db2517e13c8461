// The scene of ramp.toml, in C.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <carom/carom.h>

static void check(carom_status status) {
  if (status == CAROM_OK) return;
  fprintf(stderr, "carom: %s\n", carom_error());
  abort();
}

int main(void) {
  carom_world_options options;
  check(carom_world_options_init(&options, sizeof options));
  options.size = (carom_vec2){400, 300};
  options.gravity.y = -500;
  options.restitution = 0.3F;
  options.friction = 0.2F;
  carom_world* world;
  check(carom_world_create(&options, sizeof options, &world));

  carom_collider ramp;
  check(carom_collider_init(&ramp, sizeof ramp));
  ramp.shape = (carom_shape){.kind = CAROM_SEGMENT, .numbers = {0, 200, 250, 100}};
  carom_space* obstacles;
  check(carom_world_obstacles(world, &obstacles));
  check(carom_space_add(obstacles, &ramp, sizeof ramp, 1, NULL));

  carom_scatter_options grains;
  check(carom_scatter_options_init(&grains, sizeof grains));
  grains.count = 300;
  grains.radius = (carom_uniform){2, 3};
  grains.region = (carom_rect){0, 220, 200, 80};
  check(carom_scatter(world, &grains, sizeof grains, NULL));

  for (int step = 0; step < 200; ++step) check(carom_world_step(world, 1.0F / 64));

  carom_particle_spans disks;
  size_t count;
  check(carom_world_particles(world, &disks, sizeof disks));
  check(carom_world_size(world, &count));
  int below = 0;
  for (size_t row = 0; row < count; ++row) below += disks.y[row] < 100;

  uint64_t hash;
  check(carom_world_state_hash(world, &hash));
  printf("%d grains have left the ramp, and the state hash is %016" PRIx64 "\n", below, hash);
  carom_world_destroy(world);
  return 0;
}

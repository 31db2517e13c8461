// The calls that make, end and read a world's links.

#include "c/call.hpp"

using namespace carom;
using namespace carom::c;

carom_status carom_link_init(carom_link* link, size_t size) { return init(Link{}, link, size); }

carom_status carom_world_link(carom_world* world, const carom_link* links, size_t size,
                              size_t count, carom_link_id* ids) {
  return guarded([&] {
    hand_out(at(world).link(all_of<Link>(links, size, count, [](size_t) { return Link{}; })), ids);
  });
}

carom_status carom_world_unlink(carom_world* world, const carom_link_id* ids, size_t count) {
  return guarded([&] { at(world).unlink(span_of<LinkId>(ids, count, "ids")); });
}

carom_status carom_world_has_link(const carom_world* world, carom_link_id id, carom_bool* result) {
  return answer(result, [&] { return at(world).has_link(as<LinkId>(id)); });
}

carom_status carom_world_links(const carom_world* world, carom_list* ids) {
  return guarded([&] { fill(ids, at(world).links()); });
}

carom_status carom_world_get_link(const carom_world* world, carom_link_id id, carom_link* link,
                                  size_t size) {
  return guarded([&] { give(at(world).get_link(as<LinkId>(id)), link, size); });
}

carom_status carom_world_link_force(const carom_world* world, carom_link_id id, float* force) {
  return answer(force, [&] { return at(world).link_force(as<LinkId>(id)); });
}

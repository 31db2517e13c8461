// The calls on a space.

#include "c/call.hpp"
#include "space/colliders.hpp"

using namespace carom;
using namespace carom::c;

namespace {

ColliderId from_id(carom_collider_id id) { return as<ColliderId>(id); }

std::span<const ColliderId> colliders_of(const carom_collider_id* ids, size_t count) {
  return span_of<ColliderId>(ids, count, "ids");
}

ColliderFilter test_of(carom_collider_filter filter, void* context) {
  return filter_of<ColliderId>(filter, context);
}

SlideOptions slide_options_of(const carom_slide_options* given, size_t size,
                              carom_collider_filter filter, void* context) {
  auto options = options_of<SlideOptions>(given, size);
  options.filter = test_of(filter, context);
  return options;
}

/// What can fail comes before the move.
carom_status slid(carom_slide_result* result, size_t size, carom_list* hits,
                  detail::FunctionRef<SlideResult()> move) {
  return guarded([&] {
    constexpr std::size_t usual_hits = 256;
    std::byte* const bytes = bytes_of<SlideResult>(result, size);
    if (hits != nullptr) reserve<SlideContact>(hits, usual_hits);
    const SlideResult found = move();
    if (hits != nullptr) fill(hits, found.hits);
    write(found, bytes, size);
  });
}

}  // namespace

carom_status carom_space_options_init(carom_space_options* options, size_t size) {
  return init(SpaceOptions{}, options, size);
}

carom_status carom_collider_init(carom_collider* collider, size_t size) {
  return init(Collider{}, collider, size);
}

carom_status carom_slide_options_init(carom_slide_options* options, size_t size) {
  return init(SlideOptions{}, options, size);
}

carom_status carom_space_create(const carom_space_options* options, size_t size,
                                carom_space** space) {
  return answer(space, [&] {
    return reinterpret_cast<carom_space*>(new Space(options_of<SpaceOptions>(options, size)));
  });
}

void carom_space_destroy(carom_space* space) {
  const auto* const own = reinterpret_cast<Space*>(space);
  if (own != nullptr && detail::space::Tenancy::inside(*own)->tracker().holder() == nullptr)
    delete own;
}

carom_status carom_space_get_options(const carom_space* space, carom_space_options* options,
                                     size_t size) {
  return guarded([&] { give(at(space).options(), options, size); });
}

carom_status carom_space_set_options(carom_space* space, const carom_space_options* options,
                                     size_t size) {
  return guarded([&] { at(space).set_options(over(at(space).options(), options, size)); });
}

carom_status carom_space_set_parallel_for(carom_space* space,
                                          const carom_parallel_for* parallel_for) {
  return guarded([&] { set_parallel_for(at(space), parallel_for); });
}

carom_status carom_space_add(carom_space* space, const carom_collider* colliders, size_t size,
                             size_t count, carom_collider_id* ids) {
  return guarded([&] {
    hand_out(
        at(space).add(all_of<Collider>(colliders, size, count, [](size_t) { return Collider{}; })),
        ids);
  });
}

carom_status carom_space_remove(carom_space* space, const carom_collider_id* ids, size_t count) {
  return guarded([&] {
    count == 1 ? at(space).remove(colliders_of(ids, 1)[0])
               : at(space).remove(colliders_of(ids, count));
  });
}

carom_status carom_space_size(const carom_space* space, size_t* count) {
  return answer(count, [&] { return at(space).size(); });
}

carom_status carom_space_contains(const carom_space* space, carom_collider_id id,
                                  carom_bool* result) {
  return answer(result, [&] { return at(space).contains(from_id(id)); });
}

carom_status carom_space_id(const carom_space* space, uint32_t index, carom_collider_id* id) {
  return answer(id, [&] { return at(space).id(index); });
}

carom_status carom_space_index_limit(const carom_space* space, size_t* limit) {
  return answer(limit, [&] { return at(space).index_limit(); });
}

carom_status carom_space_ids(const carom_space* space, carom_layers layers, carom_list* ids) {
  return guarded([&] { fill(ids, at(space).ids(layers)); });
}

carom_status carom_space_get(const carom_space* space, carom_collider_id id,
                             carom_collider* collider, size_t size) {
  return guarded([&] {
    give(at(space).get(from_id(id)), collider, size);
    // That copy's mask or points are gone.
    if (size >= sizeof(carom_shape))
      collider->shape = to_c(detail::space::Tenancy::inside(at(space))->given_shape(id.index));
  });
}

carom_status carom_space_set(carom_space* space, carom_collider_id id,
                             const carom_collider* collider, size_t size) {
  return guarded(
      [&] { at(space).set(from_id(id), over(at(space).get(from_id(id)), collider, size)); });
}

// For one collider, the call on many would take a pass over all indices.

carom_status carom_space_move_to(carom_space* space, const carom_collider_id* ids,
                                 const carom_vec2* positions, size_t count) {
  return guarded([&] {
    const std::span all = colliders_of(ids, count);
    const std::span to = span_of<Vec2>(positions, count, "positions");
    count == 1 ? at(space).move_to(all[0], to[0]) : at(space).move_to(all, to);
  });
}

carom_status carom_space_move_by(carom_space* space, const carom_collider_id* ids,
                                 const carom_vec2* offsets, size_t count) {
  return guarded([&] {
    const std::span all = colliders_of(ids, count);
    const std::span by = span_of<Vec2>(offsets, count, "offsets");
    count == 1 ? at(space).move_by(all[0], by[0]) : at(space).move_by(all, by);
  });
}

carom_status carom_space_query(const carom_space* space, const carom_shape* shape,
                               carom_layers layers, carom_collider_filter filter, void* context,
                               carom_list* ids) {
  return guarded([&] { fill(ids, at(space).query(at(shape), layers, test_of(filter, context))); });
}

carom_status carom_space_query_from(const carom_space* space, carom_collider_id id,
                                    carom_layers layers, carom_collider_filter filter,
                                    void* context, carom_list* ids) {
  return guarded(
      [&] { fill(ids, at(space).query(from_id(id), layers, test_of(filter, context))); });
}

carom_status carom_space_pairs(const carom_space* space, carom_layers first, carom_layers second,
                               carom_collider_pair_filter filter, void* context,
                               carom_list* pairs) {
  return guarded([&] {
    fill(pairs, at(space).pairs(first, second, filter_of<ColliderId, ColliderId>(filter, context)));
  });
}

carom_status carom_space_consume(carom_space* space, carom_layers first, carom_layers second,
                                 carom_collider_pair_filter filter, void* context,
                                 carom_list* pairs) {
  return guarded([&] {
    reserve<ColliderPair>(pairs, at(space).size());
    fill(pairs,
         at(space).consume(first, second, filter_of<ColliderId, ColliderId>(filter, context)));
  });
}

carom_status carom_space_cast(const carom_space* space, const carom_shape* shape, carom_vec2 motion,
                              carom_layers layers, carom_collider_filter filter, void* context,
                              carom_collider_cast_hit* hit, size_t size) {
  return guarded([&] {
    const auto found =
        at(space).cast(at(shape), as<Vec2>(motion), layers, test_of(filter, context));
    give(found.value_or(ColliderCastHit{}), hit, size);
  });
}

carom_status carom_space_cast_from(const carom_space* space, carom_collider_id id,
                                   carom_vec2 motion, carom_layers layers,
                                   carom_collider_filter filter, void* context,
                                   carom_collider_cast_hit* hit, size_t size) {
  return guarded([&] {
    const auto found =
        at(space).cast(from_id(id), as<Vec2>(motion), layers, test_of(filter, context));
    give(found.value_or(ColliderCastHit{}), hit, size);
  });
}

carom_status carom_space_cast_all(const carom_space* space, const carom_shape* shape,
                                  carom_vec2 motion, carom_layers layers,
                                  carom_collider_filter filter, void* context, carom_list* hits) {
  return guarded([&] {
    fill(hits, at(space).cast_all(at(shape), as<Vec2>(motion), layers, test_of(filter, context)));
  });
}

carom_status carom_space_cast_all_from(const carom_space* space, carom_collider_id id,
                                       carom_vec2 motion, carom_layers layers,
                                       carom_collider_filter filter, void* context,
                                       carom_list* hits) {
  return guarded([&] {
    fill(hits, at(space).cast_all(from_id(id), as<Vec2>(motion), layers, test_of(filter, context)));
  });
}

carom_status carom_space_move_and_slide(carom_space* space, carom_collider_id id, carom_vec2 motion,
                                        const carom_slide_options* options, size_t options_size,
                                        carom_collider_filter filter, void* context,
                                        carom_slide_result* result, size_t result_size,
                                        carom_list* hits) {
  return slid(result, result_size, hits, [&] {
    return at(space).move_and_slide(from_id(id), as<Vec2>(motion),
                                    slide_options_of(options, options_size, filter, context));
  });
}

carom_status carom_world_move_and_slide(carom_world* world, carom_collider_id id, carom_vec2 motion,
                                        const carom_slide_options* options, size_t options_size,
                                        carom_layers solid_disks, carom_collider_filter filter,
                                        void* context, carom_slide_result* result,
                                        size_t result_size, carom_list* hits) {
  return slid(result, result_size, hits, [&] {
    return at(world).move_and_slide(from_id(id), as<Vec2>(motion),
                                    slide_options_of(options, options_size, filter, context),
                                    solid_disks);
  });
}

carom_status carom_space_carve(carom_space* space, carom_collider_id id, const carom_shape* shape) {
  return guarded([&] { at(space).carve(from_id(id), at(shape)); });
}

carom_status carom_space_fill(carom_space* space, carom_collider_id id, const carom_shape* shape) {
  return guarded([&] { at(space).fill(from_id(id), at(shape)); });
}

carom_status carom_space_slide(const carom_space* space, const carom_shape* shape,
                               carom_vec2 motion, const carom_slide_options* options,
                               size_t options_size, carom_collider_filter filter, void* context,
                               carom_slide_result* result, size_t result_size, carom_list* hits) {
  return guarded([&] {
    std::byte* const bytes = bytes_of<SlideResult>(result, result_size);
    const SlideResult found = at(space).slide(
        at(shape), as<Vec2>(motion), slide_options_of(options, options_size, filter, context));
    if (hits != nullptr) fill(hits, found.hits);
    write(found, bytes, result_size);
  });
}

#include "apps/python/holder.hpp"
#include "world/inspector.hpp"

namespace carom::python {
namespace {

using ColliderIds = const std::vector<ColliderId>&;
using ColliderFields = const Keywords<Collider>&;

/// A `Kind` of shape for each row of the arrays.
template <class Kind, class... Parts>
std::vector<ColliderId> add_many(Space& space, Many<Parts>... arrays, ColliderFields fields) {
  std::vector<Collider> colliders(CommonLength().of(arrays...), fields.over());
  for (std::size_t at = 0; at < colliders.size(); ++at)
    colliders[at].shape = Kind{arrays.repeated(colliders.size())[at]...};
  return space.add(colliders);
}

void set_collider(Space& space, ColliderId id, const std::optional<Shape>& shape,
                  ColliderFields fields) {
  Collider collider = fields.over(space.get(id));
  if (shape) collider.shape = *shape;
  space.set(id, collider);
}

void bind_colliders(Class<Space>& bound) {
  bound.def("add(shape, **fields)", "Adds a collider, and returns its id.",
            [](Space& space, const Shape& shape, ColliderFields fields) {
              return space.add(fields.over({shape}));
            });
  bound.def("add_circles(centre, radius, **fields)", "Adds a circle for each row.",
            &add_many<Circle, Vec2, float>);
  bound.def("add_rects(rects, **fields)", "Adds one for each row (x, y, width, height).",
            &add_many<Rect, Rect>);
  bound.def("add_segments(start, end, **fields)", "Adds a segment for each row.",
            &add_many<Segment, Vec2, Vec2>);
  bound.def("remove(ids)", "Removes one collider, or many. None may come twice.",
            [](Space& space, ColliderIds ids) { space.remove(ids); });
  bound.def("carve(id, shape)",
            "Clears the pixels of a mask collider whose centres lie in the shape.", &Space::carve);
  bound.def("fill(id, shape)", "Sets them.", &Space::fill);
  bound.def("posed_shape(id)", "A collider's shape, where its angle and oscillation put it.",
            [](const Space& space, ColliderId id) { return posed_shape(space.get(id)); });
  bound.def("get(id)", "A copy of a collider.", &Space::get);
  bound.def("set(id, *, shape=None, **fields)", "Changes the fields that are given.",
            &set_collider);
  bound.def(
      "position(ids)", "Where a collider is, as for `position_of`.",
      [](const Space& space, One<ColliderId> id) { return position_of(space.get(id).shape); });
  bound.def("position(ids) -> Floats", "Or each of many.", [](const Space& space, ColliderIds ids) {
    return columns_of(ids, [&](ColliderId id) { return position_of(space.get(id).shape); });
  });
}

void bind_moves(Class<Space>& bound) {
  using Options = const Keywords<SlideOptions>&;
  bound.def("move_to(ids, position)",
            "Puts a collider in a new place. To a world's disks, that is a jump.",
            [](Space& space, One<ColliderId> id, Vec2 to) { space.move_to(id, to); });
  bound.def("move_to(ids, position)", "Or many.", [](Space& space, ColliderIds ids, Many<Vec2> to) {
    space.move_to(ids, to.for_each_of(ids));
  });
  bound.def("move_by(ids, offset)",
            "Moves a collider. A world's next step pushes the disks on that way.",
            [](Space& space, One<ColliderId> id, Vec2 by) { space.move_by(id, by); });
  bound.def("move_by(ids, offset)", "Or many.", [](Space& space, ColliderIds ids, Many<Vec2> by) {
    space.move_by(ids, by.for_each_of(ids));
  });
  bound.def(
      "move_and_slide(id, motion, **options)",
      "Moves a rectangle, circle or capsule until it meets something solid, and then along that.",
      [](Space& space, ColliderId id, Vec2 motion, Options options) {
        return space.move_and_slide(id, motion, options.over());
      });
  bound.def("slide(shape, motion, **options)", "Where that would take a shape. It moves nothing.",
            [](const Space& space, const Shape& shape, Vec2 motion, Options options) {
              return space.slide(shape, motion, options.over());
            });
}

nb::object find_pairs(Many<float> x, Many<float> y, Many<float> radius,
                      const Keywords<PairFinderOptions>& keywords) {
  // Fresh buffers would take about as long as the search. The interpreter's lock guards these.
  constexpr std::size_t most_circles_kept = 1'000'000;
  static auto* const kept = new PairFinder();
  const std::size_t count = CommonLength().of(x, y, radius);
  PairFinder fresh(keywords.over());
  PairFinder& finder = count <= most_circles_kept ? *kept : fresh;
  finder.set_options(fresh.options());
  return columns_of(finder.find(x.repeated(count), y.repeated(count), radius.repeated(count)),
                    [](Pair pair) { return TwoIndices{pair.a, pair.b}; });
}

}  // namespace

void bind_space(Module& module) {
  using Options = const Keywords<SpaceOptions>&;
  auto bound = bind_class<Space>(module, R"(Colliders that you move: detection with no response.

A search takes `layers`, and finds the colliders that have any of them. It starts from a shape, or
from a collider's id. A call that changes many colliders changes all of them, or none.)");
  bind_ids<Space, ColliderId>(bound);
  bind_searches<Space, ColliderId, One<ColliderId>>(bound);
  bind_searches<Space, ColliderId, Shape>(bound);
  bind_colliders(bound);
  bind_moves(bound);
  bound.def("__init__(**options)", "An empty space.", [](Bound<Space>* self, Options options) {
    new (self) Guarded(Space(options.over()), "space");
  });
  bound.def(
      "set_options(**changes)", "Changes the options that are given.",
      [](Space& space, Options changes) { space.set_options(changes.over(space.options())); });
  bound.def("pairs(first, second, *, filter=None)",
            "Each pair that overlaps, once, with a collider from each set of layers, in order.",
            &Space::pairs);
  bound.def("consume(first, second, *, filter=None)",
            "Removes each collider of `first` at its first pair, and returns those pairs.",
            &Space::consume);
  bound.def("to_svg(*, y_up=False, **options)", "A picture of the colliders.",
            [](const Space& space, bool y_up, const Keywords<DrawOptions>& options) {
              return to_svg(space.draw(options.over()), {.y_up = y_up});
            });
  bound.def("__repr__()", "", [](const Space& space) {
    return join("<carom.Space of ", space.size(), " colliders>");
  });
  bind_pickling(
      bound,
      [](const Space& space) {
        return state_of(detail::Inspector::snapshot(space), space.options().threads);
      },
      [](const nb::dict& state) {
        const SpaceOptions machine{.threads = saved<int>(state, "threads")};
        return Guarded(detail::Inspector::restored_space(saved<Bytes>(state, "snapshot"), machine),
                       "space");
      });

  module.def("find_pairs(x, y, radius, **options) -> Ids",
             R"(Each pair of circles that touch or overlap, as rows (a, b) of indices with a < b.

The values are rounded to float32, and one may stand for all. The rows are not sorted, but the same
input gives the same order.)",
             &find_pairs);
}

}  // namespace carom::python

// The methods of a world for its links.

#include "apps/python/bound_world.hpp"
#include "apps/python/holder.hpp"

namespace carom::python {
namespace {

using LinkIds = const std::vector<LinkId>&;

nb::object link_disks(World& world, const nb::object& first, const nb::object& second,
                      const Keywords<Link>& fields) {
  fields.given["first"] = first;
  fields.given["second"] = second;
  std::vector<Link> links(1);
  CommonLength length;
  bool are_many = false;
  fields.for_each([&]<class T>(T Link::* member, Argument given) {
    Many<std::conditional_t<AnyId<T>, T, float>> values{given.name, {}};
    if constexpr (AnyId<T>) {
      read(given, values.rows);
      values.is_array = !is_one(given.value.ptr());
    } else {
      if (given.value.is_none()) return;
      read(given, values);
    }
    are_many |= values.is_array;
    if (length.of(values) != links.size()) links.resize(length.rows, Link(links.front()));
    for (std::size_t row = 0; const auto value : values.repeated(links.size()))
      links[row++].*member = value;
  });
  return are_many ? to_python(world.link(links)) : to_python(world.link(links.front()));
}

}  // namespace

void bind_links(Class<World>& bound) {
  bound.def("link(first: Id, second: Id, **fields: float | None) -> int",
            "Links two disks, by default with a rod, and returns the link's id.", &link_disks);
  bound.def("link(first: AnyIds, second: AnyIds, **fields: ArrayLike | None) -> Ids",
            "Or many. Each value is one for all, or has a row for each.", &link_disks);
  bound.def("unlink(ids)", "Ends one link, or many. None may come twice.",
            [](World& world, LinkIds ids) { world.unlink(ids); });
  bound.def("links()", "The ids of all, in order of index.", &World::links);
  bound.def("has_link(ids)", "Whether the id names a link that still lasts.",
            [](const World& world, One<LinkId> id) { return world.has_link(id); });
  bound.def("has_link(ids) -> Flags", "Or each of many.", [](const World& world, LinkIds ids) {
    return columns_of(ids, [&](LinkId id) { return world.has_link(id); });
  });
  bound.def("get_link(id)", "A copy of one link.", &World::get_link);
  bound.def("link_force(ids)", "How hard it pulled as the last step ended. Negative if it pushed.",
            [](const World& world, One<LinkId> id) { return world.link_force(id); });
  bound.def("link_force(ids) -> Floats", "Or each of many.", [](const World& world, LinkIds ids) {
    return columns_of(ids, [&](LinkId id) { return world.link_force(id); });
  });
  bound.def("link_ends(ids) -> Ids", "The ids of each link's two disks, with the shape (n, 2).",
            [](const World& world, LinkIds ids) {
              return columns_of(ids, [&](LinkId id) {
                const Link link = world.get_link(id);
                return TwoIndices{packed(link.first), packed(link.second)};
              });
            });
}

}  // namespace carom::python

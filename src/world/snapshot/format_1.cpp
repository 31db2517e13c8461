// Format 1 had the values of format 2 one after the other, with no tags. This file is its
// definition, and names only plain types, so that it holds however the library's own change.

#include "world/snapshot/format_1.hpp"

#include <array>
#include <string>
#include <tuple>

#include "platform/sections.hpp"
#include "world/snapshot/contact_forces.hpp"

namespace carom::detail {
namespace format_1 {
namespace {

using U8 = std::uint8_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;
using Bytes = std::vector<std::byte>;
template <class T>
using List = std::vector<T>;

template <class... Types>
struct Row {
  std::tuple<Types...> values;
};
template <class... Types>
void fields(Loader& loader, Row<Types...>& row) {
  std::apply([&](auto&... values) { loader(values...); }, row.values);
}
template <class... Types>
void fields(Saver& saver, const Row<Types...>& row) {
  std::apply([&](const auto&... values) { saver(values...); }, row.values);
}

using Vector = Row<float, float>;

/// Copies values of those types.
template <class... Types>
void carry(Loader& old, Saver& saver) {
  (saver(old.next<Types>()), ...);
}

/// The same, as a section.
template <class... Types>
void carry(Loader& old, SectionSaver& section, std::string_view tag) {
  section.with(tag, [&](Saver& saver) { carry<Types...>(old, saver); });
}

/// A section that holds the sections which `list` writes.
void group(SectionSaver& outer, std::string_view tag, const auto& list) {
  outer.with(tag, [&](Saver& saver) { sections(saver, list); });
}

/// A list of rows, each of which becomes the group that `list` writes.
void carry_groups(Loader& old, Saver& saver, const auto& list) {
  const auto count = old.next<U32>();
  saver(count);
  for (U32 done = 0; done < count; ++done) sections(saver, list);
}

void carry_material_pairs(Loader& old, Saver& saver) {
  carry_groups(old, saver, [&](SectionSaver& section) {
    carry<U32, U32>(old, section, "between");
    carry<std::optional<float>>(old, section, "restitution");
    carry<std::optional<float>>(old, section, "friction");
  });
}

void carry_kinds(Loader& old, Saver& saver) {
  carry_groups(old, saver, [&](SectionSaver& section) {
    for (const char* const tag : {"layer", "collides_with"}) carry<U32>(old, section, tag);
    for (const char* const tag : {"sensor", "removed_on_hit"}) carry<bool>(old, section, tag);
  });
  carry<List<U32>>(old, saver);
}

void carry_options(Loader& old, SectionSaver& section) {
  carry<Vector>(old, section, "size");
  carry<U8, U8>(old, section, "boundary");
  carry<Vector>(old, section, "gravity");
  carry<float>(old, section, "restitution");
  carry<std::optional<float>>(old, section, "wall_restitution");
  carry<float>(old, section, "friction");
  carry<float>(old, section, "drag");
  carry<U8>(old, section, "solver");
  section.with("material_pairs", [&](Saver& saver) { carry_material_pairs(old, saver); });
  carry<std::optional<U32>>(old, section, "wall_material");
  carry<List<std::string>>(old, section, "material_names");
  carry<U32>(old, section, "report_hits");
  carry<U32>(old, section, "report_sensors");
  carry<U8>(old, section, "broadphase");
  carry<U64>(old, section, "max_pairs");
}

/// Returns the generations.
List<U32> carry_ids(Loader& old, SectionSaver& section) {
  auto generations = old.next<List<U32>>();
  section("ids", generations, old.next<List<U32>>());
  return generations;
}

/// The columns that the contacts' forces depend on.
struct Disks {
  List<float> mass;
  List<U32> index;
};

void carry_columns(Loader& old, SectionSaver& section, Disks& disks) {
  const auto [has_wraps, has_spin, has_material, has_kind] =
      old.next<Row<bool, bool, bool, bool>>().values;
  const auto words = [&](std::initializer_list<const char*> tags) {
    for (const char* const tag : tags) carry<List<U32>>(old, section, tag);
  };
  words({"x", "y", "vx", "vy", "radius"});
  old(disks.mass, disks.index);
  section("mass", disks.mass);
  section("index", disks.index);
  if (has_wraps) words({"wraps_x", "wraps_y"});
  if (has_spin) words({"spin"});
  if (has_material) words({"material"});
  if (has_kind) words({"kind", "layer"});
}

/// An obstacle had 4 sides, where it has 32 in format 2.
U32 migrated_partner(U32 partner) {
  const U32 side = ~0U - 1 - partner;
  if (partner < 1U << 31U || side < 4 || partner == ~0U) return partner;
  return ~0U - 1 - (4 + (side - 4) / 4 * 32 + side % 4);
}

/// The solver's state had the contacts' forces in its middle, as accelerations. The rest of it is a
/// cache, and is dropped.
void carry_solver(Loader& old, SectionSaver& section, const Disks& disks, std::size_t index_limit) {
  std::ignore = old.next<Row<double, float>>();
  const auto constrained = old.next<List<Row<U32, float, float>>>();
  if (old.next<U32>() != constrained.size()) fail_as_damaged("a contact is of no disk");
  List<Row<U32, U32, float, float>> accelerations;
  for (const auto& disk : constrained) {
    for (auto left = old.next<U8>(); left > 0; --left) {
      const auto [other, normal, tangent] = old.next<Row<U32, float, float>>().values;
      accelerations.push_back(
          {{std::get<0>(disk.values), migrated_partner(other), normal, tangent}});
    }
  }
  std::ignore = old.next<List<U32>>();
  const auto removed = old.next<List<U32>>();
  ContactForces contacts;
  const auto stiffness_time = old.next<float>();
  std::ignore = old.next<Row<float, float, bool, float, float, float, float>>();

  const MassByIndex masses(disks.index, disks.mass, index_limit, removed);
  for (const auto& contact : accelerations) {
    const auto [disk, other, normal, tangent] = contact.values;
    contacts.add(masses, disk, other, {normal, tangent, 0}, stiffness_time);
  }
  section("contacts", contacts);
}

/// `masks` counts those that have come with their pixels.
void carry_shape(Loader& old, Saver& saver, U32& masks) {
  const auto shape = old.next<U8>();
  saver(shape);
  switch (shape) {
    case 0: carry<Vector>(old, saver); return;
    case 1: carry<Vector, float>(old, saver); return;
    case 2:
    case 3: carry<Vector, Vector>(old, saver); return;
    case 4: break;
    default: fail_as_damaged("an obstacle has no known shape");
  }
  carry<Vector, float>(old, saver);
  const auto mask = old.next<U32>();
  saver(mask);
  if (mask != masks) return;
  carry<U32, U32, List<U8>>(old, saver);
  ++masks;
}

/// It had a row for each collider, where format 2 has a section for each field.
void carry_space(Loader& old, SectionSaver& section) {
  group(section, "options", [&](SectionSaver& options) {
    carry<U8>(old, options, "touching");
    carry<float>(old, options, "cell_size");
    carry<U64>(old, options, "max_pairs");
  });
  constexpr std::array tags{"shape",         "layer",    "one_way", "sensor",
                            "collides_with", "velocity", "material"};
  std::array<Bytes, tags.size()> columns;
  U32 masks = 0;
  for (const U32 generation : carry_ids(old, section)) {
    if (generation % 2 == 0) continue;
    Saver shapes(columns[0]);
    carry_shape(old, shapes, masks);
    std::size_t at = 0;
    std::apply([&](const auto&... values) { (Saver{columns[++at]}(values), ...); },
               old.next<Row<U32, Vector, bool, U32, Vector, std::optional<U32>>>().values);
  }
  for (std::size_t at = 0; at < tags.size(); ++at) {
    section.with(tags[at], [&](Saver& saver) { saver.raw(columns[at]); });
  }
  carry<List<Row<U32, Vector>>>(old, section, "moves");
}

void carry_world(Loader& old, SectionSaver& section) {
  group(section, "options", [&](SectionSaver& options) { carry_options(old, options); });
  carry<double>(old, section, "time");
  carry<U64>(old, section, "steps");
  const std::size_t index_limit = carry_ids(old, section).size();
  carry<List<U32>>(old, section, "retired");
  section.with("kinds", [&](Saver& saver) { carry_kinds(old, saver); });
  Disks disks;
  group(section, "disks", [&](SectionSaver& columns) { carry_columns(old, columns, disks); });
  carry_solver(old, section, disks, index_limit);
  group(section, "obstacles", [&](SectionSaver& space) { carry_space(old, space); });
  using Side = Row<U32, U32, U32, U32, U32>;
  carry<List<Row<Side, Side, bool, bool, bool, Vector>>>(old, section, "overlaps");
}

Bytes migrated(Loader& old, void (*carry_all)(Loader&, SectionSaver&)) {
  Bytes bytes;
  Saver saver(bytes);
  sections(saver, [&](SectionSaver& section) { carry_all(old, section); });
  old.finish();
  return bytes;
}

}  // namespace
}  // namespace format_1

std::vector<std::byte> world_from_format_1(Loader& old) {
  return format_1::migrated(old, format_1::carry_world);
}

std::vector<std::byte> space_from_format_1(Loader& old) {
  return format_1::migrated(old, format_1::carry_space);
}

}  // namespace carom::detail

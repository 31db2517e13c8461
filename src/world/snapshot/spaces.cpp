#include "world/snapshot/spaces.hpp"

#include <functional>
#include <map>

#include "geometry/bitmap.hpp"
#include "platform/mix.hpp"
#include "space/colliders.hpp"
#include "world/snapshot/layout.hpp"
#include "world/snapshot/validation.hpp"

namespace carom::detail {
namespace {

using geometry::Bitmap;

/// Masks are numbered as they first come, and only then followed by their pixels.
using MaskNumbers = std::map<const Bitmap*, std::uint32_t>;

void save_shape(Saver& saver, const Shape& shape, MaskNumbers& numbers) {
  saver(static_cast<std::uint8_t>(shape.index()));
  std::visit(
      [&]<class Own>(const Own& own) {
        if constexpr (std::same_as<Own, PlacedMask>) {
          const Bitmap& bitmap = Bitmap::of(own.mask);
          const auto [known, is_new] = numbers.emplace(&bitmap, numbers.size());
          saver(own.corner, own.pixel_size, known->second);
          if (is_new) saver(bitmap.width, bitmap.height, bitmap.packed());
        } else {
          saver(own);
        }
      },
      shape);
}

PlacedMask load_mask(Loader& loader, std::vector<Mask>& masks) {
  PlacedMask placed;
  loader(placed.corner, placed.pixel_size);
  const auto number = loader.next<std::uint32_t>();
  if (number > masks.size()) fail_as_damaged("a mask is missing");
  if (number == masks.size()) {
    Pixel size;
    std::vector<std::uint8_t> packed;
    loader(size.x, size.y, packed);
    masks.push_back(Bitmap::unpacked(packed, size.x, size.y));
  }
  placed.mask = masks[number];
  return placed;
}

Shape load_shape(Loader& loader, std::vector<Mask>& masks) {
  static_assert(
      std::same_as<Shape,
                   std::variant<Vec2, Circle, Rect, Segment, PlacedMask, Capsule, Polygon, Arc>>);
  switch (loader.next<std::uint8_t>()) {
    case 0: return loader.next<Vec2>();
    case 1: return loader.next<Circle>();
    case 2: return loader.next<Rect>();
    case 3: return loader.next<Segment>();
    case 4: return load_mask(loader, masks);
    case 5: return loader.next<Capsule>();
    case 6: return loader.next<Polygon>();
    case 7: return loader.next<Arc>();
    default: fail_as_damaged("an obstacle has no known shape");
  }
}

void for_each_field_beside_shape(const auto& visit) {
  for_each_field<Collider>([&]<class Row>(const Row& field) {
    if constexpr (!std::same_as<typename Row::Type, Shape>) visit(field);
  });
}

/// A section for each field, with its value for each collider in turn.
void fields_beside_shape(auto& section, auto& colliders) {
  for_each_field_beside_shape([&](const auto& field) {
    section.with(field.name, [&](auto& archive) {
      for (auto& collider : colliders) archive(std::invoke(field.member, collider));
    });
  });
}

std::vector<std::uint32_t> indices_in_use(const space::ColliderIdPool& ids) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < ids.index_limit(); ++index) {
    if (ids.is_in_use(index)) indices.push_back(index);
  }
  return indices;
}

std::vector<Collider> load_colliders(SectionLoader& section, std::size_t count) {
  std::vector<Collider> colliders;
  section.with("shape", [&](Loader& shapes) {
    std::vector<Mask> masks;
    while (colliders.size() < count) colliders.push_back({load_shape(shapes, masks)});
  });
  if (colliders.size() < count) fail_as_damaged("an obstacle has no shape");
  fields_beside_shape(section, colliders);
  return colliders;
}

}  // namespace

void save_space(Saver& saver, const Space& space, const void* holder) {
  // The next step puts an empty space in the place of one that was moved from.
  const space::Colliders none;
  const space::Colliders* const own = space::Tenancy::inside(space);
  const space::Colliders& all = own != nullptr ? *own : none;
  std::vector<Collider> colliders;
  for (const std::uint32_t index : indices_in_use(all.ids())) colliders.push_back(all.given(index));

  SectionSaver section(saver);
  section("options", all.options());
  section("ids", all.ids().book());
  section.with("shape", [&](Saver& shapes) {
    MaskNumbers numbers;
    for (const Collider& collider : colliders) save_shape(shapes, collider.shape, numbers);
  });
  fields_beside_shape(section, colliders);
  const space::ChangeTracker& tracker = (all.tracker().holder() == holder ? all : none).tracker();
  section("moves", tracker.changes());
  section("digs", tracker.digs);
  section("rides", tracker.rides);
  section.finish();
}

std::uint64_t hash(const Space& space) {
  const space::Colliders* const all = space::Tenancy::inside(space);
  if (all == nullptr || all->size() == 0) return 0;
  std::vector<Vec2> moves(all->ids().index_limit());
  for (const auto [index, carried] : all->tracker().changes()) moves[index] = carried;

  std::uint64_t digest = 0;
  std::vector<std::byte> bytes;
  for (const std::uint32_t index : indices_in_use(all->ids())) {
    bytes.clear();
    Saver saver(bytes);
    saver(index, moves[index]);
    const Collider collider = all->given(index);
    MaskNumbers own;  // Equal masks hash alike, whether or not they share their pixels.
    save_shape(saver, collider.shape, own);
    for_each_field_beside_shape([&](const auto& field) { saver(collider.*field.member); });
    bytes.resize((bytes.size() + 7) / 8 * 8);
    for (std::size_t at = 0; at < bytes.size(); at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, &bytes[at], sizeof word);
      digest = mix(digest ^ word);
    }
  }
  return digest;
}

Space load_space(Loader& loader, const SpaceOptions& machine, const void* holder, Vec2 period) {
  auto options = on_machine<SpaceOptions>(machine_of(machine));
  SectionLoader section(loader);
  IdBook book;
  section("options", options);
  section("ids", book);
  check_ids(book, {});
  Space space(options);
  space::Colliders& all = *space::Tenancy::inside(space);
  all.adopt(space::ColliderIdPool(std::move(book)));
  const std::uint32_t limit = all.ids().index_limit();
  all.tracker().grant(holder, period, limit);

  const std::vector<std::uint32_t> indices = indices_in_use(all.ids());
  const std::vector<Collider> colliders = load_colliders(section, indices.size());
  std::vector<space::ChangeTracker::Change> moves;
  section("moves", moves);
  section("digs", all.tracker().digs);
  section("rides", all.tracker().rides);
  section.finish();

  for (std::size_t at = 0; at < indices.size(); ++at) {
    space::check_collider(colliders[at], all.tracker());
    all.insert(indices[at], colliders[at]);
  }
  for (const auto [index, carried] : moves) {
    if (index >= limit || !is_finite(carried)) fail_as_damaged("a move is of no obstacle");
    all.tracker().carried(index, carried);
  }
  for (const auto& dig : all.tracker().digs) {
    if (dig.index >= limit) fail_as_damaged("a dig is in no obstacle");
  }
  ColliderId last;
  for (const auto& [rider, ground, foot, layers, followed] : all.tracker().rides) {
    if (!all.ids().contains(rider) || !all.ids().contains(ground) ||
        rider <= std::exchange(last, rider) || !geometry::is_in_range(foot) ||
        !geometry::is_in_range(followed) || !space::can_slide(all[rider.index].shape)) {
      fail_as_damaged("a ride is of no character");
    }
  }
  return space;
}

}  // namespace carom::detail

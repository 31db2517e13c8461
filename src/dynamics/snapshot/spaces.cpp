#include "dynamics/snapshot/spaces.hpp"

#include <map>

#include "dynamics/snapshot/layout.hpp"
#include "dynamics/snapshot/soundness.hpp"
#include "geometry/bitmap.hpp"
#include "space/colliders.hpp"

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
  static_assert(std::same_as<Shape, std::variant<Vec2, Circle, Rect, Segment, PlacedMask>>);
  switch (loader.next<std::uint8_t>()) {
    case 0: return loader.next<Vec2>();
    case 1: return loader.next<Circle>();
    case 2: return loader.next<Rect>();
    case 3: return loader.next<Segment>();
    case 4: return load_mask(loader, masks);
    default: fail_as_damaged("an obstacle has no known shape");
  }
}

void fields_beside_shape(auto& archive, auto& collider) {
  archive(collider.layer, collider.one_way, collider.sensor, collider.collides_with,
          collider.velocity, collider.material);
}

}  // namespace

void save_space(Saver& saver, const Space& space, const void* holder) {
  // The next step puts an empty space in the place of one that was moved from.
  const space::Colliders none;
  const space::Colliders* const own = space::Tenancy::inside(space);
  const space::Colliders& all = own != nullptr ? *own : none;
  saver(all.options(), all.ids().book());
  MaskNumbers numbers;
  for (std::uint32_t index = 0; index < all.ids().index_limit(); ++index) {
    if (!all.ids().is_in_use(index)) continue;
    save_shape(saver, all[index].shape, numbers);
    fields_beside_shape(saver, all[index]);
  }
  saver(all.lease().holder() == holder ? all.lease().changes() : none.lease().changes());
}

Space load_space(Loader& loader, SpaceOptions options, const void* holder, Vec2 period) {
  IdBook book;
  loader(options, book);
  check_ids(book, {});
  Space space(options);
  space::Colliders& all = *space::Tenancy::inside(space);
  all.adopt(IdPool<ColliderId>(std::move(book)));
  const std::uint32_t limit = all.ids().index_limit();
  all.lease().grant(holder, period, limit);

  std::vector<Mask> masks;
  for (std::uint32_t index = 0; index < limit; ++index) {
    if (!all.ids().is_in_use(index)) continue;
    Collider collider{load_shape(loader, masks)};
    fields_beside_shape(loader, collider);
    space::check_collider(collider, all.lease());
    all.insert(index, collider);
  }
  for (const auto [index, carried] : loader.next<std::vector<space::Lease::Change>>()) {
    if (index >= limit || !is_finite(carried)) fail_as_damaged("a move is of no obstacle");
    all.lease().carried(index, carried);
  }
  return space;
}

}  // namespace carom::detail

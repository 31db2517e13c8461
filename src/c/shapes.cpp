// Shapes, masks and pair search.

#include "c/call.hpp"

namespace carom::c {

carom_shape to_c(const Shape& shape) {
  carom_shape result{.kind = static_cast<std::int32_t>(shape.index()),
                     .numbers = {},
                     .data = nullptr,
                     .data_count = 0};
  const auto fill_numbers = [&]<class Own>(const Own& own) {
    if constexpr (std::same_as<Own, PlacedMask>) {
      std::ranges::copy(std::array{own.corner.x, own.corner.y, own.pixel_size}, result.numbers);
      result.data = &own.mask;
    } else if constexpr (std::same_as<Own, Polygon>) {
      result.data = own.points.data();
      result.data_count = own.points.size();
    } else {
      std::memcpy(result.numbers, &own, sizeof own);
    }
  };
  std::visit(fill_numbers, shape);
  return result;
}

Shape from_c(const carom_shape& shape) {
  const auto& numbers = shape.numbers;
  const Vec2 position{numbers[0], numbers[1]};
  switch (shape.kind) {
    case CAROM_POINT: return position;
    case CAROM_CIRCLE: return Circle{position, numbers[2]};
    case CAROM_RECT: return Rect{position.x, position.y, numbers[2], numbers[3]};
    case CAROM_SEGMENT: return Segment{position, {numbers[2], numbers[3]}};
    case CAROM_MASK:
      if (numbers[2] == 0) fail("the mask's pixel size is 0: give it as the shape's third number");

      return PlacedMask{at(static_cast<const carom_mask*>(shape.data)), position, numbers[2]};
    case CAROM_CAPSULE: return Capsule{position, {numbers[2], numbers[3]}, numbers[4]};
    case CAROM_POLYGON: {
      const auto points = span_of<Vec2>(static_cast<const carom_vec2*>(shape.data),
                                        shape.data_count, "the polygon's data");
      return Polygon{{points.begin(), points.end()}};
    }
    case CAROM_ARC:
      return numbers[3] == 0 && numbers[4] == 0 ? Arc{position, numbers[2]}
                                                : Arc{position, numbers[2], numbers[3], numbers[4]};
    default:
      fail("the shape's kind is ", shape.kind, ", which carom ", version(), " does not have");
  }
}

namespace {

template <class T>
void give_if_any(const std::optional<T>& value, carom_bool* found, auto* to, std::size_t size) {
  carom_bool& has_any = at(found, "found");
  std::byte* const bytes = bytes_of<T>(to, size);
  if (value) write(*value, bytes, size);
  has_any = value ? 1 : 0;
}

template <auto make>
carom_status make_mask(const std::uint8_t* bytes, std::size_t count, Pixel size,
                       const MaskOptions& options, carom_mask** mask) {
  return answer(mask, [&] {
    return reinterpret_cast<carom_mask*>(
        new Mask(make(span_of<std::uint8_t>(bytes, count, "the image"), size.x, size.y, options)));
  });
}

}  // namespace
}  // namespace carom::c

using namespace carom;
using namespace carom::c;

carom_status carom_overlaps(const carom_shape* first, const carom_shape* second, int32_t touching,
                            carom_bool* result) {
  return answer(result,
                [&] { return overlaps(at(first), at(second), to_enum<Touching>(touching)); });
}

carom_status carom_find_contact(const carom_shape* first, const carom_shape* second,
                                int32_t touching, carom_bool* found, carom_contact* contact,
                                size_t size) {
  return guarded([&] {
    give_if_any(carom::contact(at(first), at(second), to_enum<Touching>(touching)), found, contact,
                size);
  });
}

carom_status carom_sweep(const carom_shape* moving, carom_vec2 motion, const carom_shape* other,
                         carom_bool* found, carom_sweep_hit* hit, size_t size) {
  return guarded(
      [&] { give_if_any(sweep(at(moving), as<Vec2>(motion), at(other)), found, hit, size); });
}

carom_status carom_bounding_rect(const carom_shape* shape, carom_rect* bounds) {
  return answer(bounds, [&] { return bounding_rect(at(shape)); });
}

carom_status carom_mask_from_alpha(const uint8_t* alpha, size_t byte_count, int32_t width,
                                   int32_t height, size_t stride, int32_t threshold,
                                   carom_mask** mask) {
  return make_mask<Mask::from_alpha>(alpha, byte_count, {width, height}, {stride, threshold}, mask);
}

carom_status carom_mask_from_rgba(const uint8_t* rgba, size_t byte_count, int32_t width,
                                  int32_t height, size_t stride, int32_t threshold,
                                  carom_mask** mask) {
  return make_mask<Mask::from_rgba>(rgba, byte_count, {width, height}, {stride, threshold}, mask);
}

void carom_mask_destroy(carom_mask* mask) { delete reinterpret_cast<Mask*>(mask); }

carom_status carom_mask_at(const carom_mask* mask, carom_pixel pixel, carom_bool* is_set) {
  return answer(is_set, [&] { return at(mask).at(as<Pixel>(pixel)); });
}

carom_status carom_mask_overlap_area(const carom_mask* mask, const carom_mask* other,
                                     carom_pixel offset, int32_t* area) {
  return answer(area, [&] { return at(mask).overlap_area(at(other), as<Pixel>(offset)); });
}

carom_status carom_pair_finder_options_init(carom_pair_finder_options* options, size_t size) {
  return init(PairFinderOptions{}, options, size);
}

carom_status carom_pair_finder_create(const carom_pair_finder_options* options, size_t size,
                                      carom_pair_finder** finder) {
  return answer(finder, [&] {
    return new carom_pair_finder{PairFinder(options_of<PairFinderOptions>(options, size))};
  });
}

void carom_pair_finder_destroy(carom_pair_finder* finder) { delete finder; }

carom_status carom_pair_finder_set_parallel_for(carom_pair_finder* finder,
                                                const carom_parallel_for* parallel_for) {
  return guarded([&] { set_parallel_for(at(finder, "finder"), parallel_for); });
}

carom_status carom_pair_finder_find(carom_pair_finder* finder, const float* x, const float* y,
                                    const float* radius, size_t count, const carom_pair** pairs,
                                    size_t* pair_count) {
  return answer(pair_count, [&] {
    const carom_pair*& first = at(pairs, "pairs");
    const std::span found = at(finder, "finder")
                                .find(span_of<float>(x, count, "x"), span_of<float>(y, count, "y"),
                                      span_of<float>(radius, count, "radius"));
    first = reinterpret_cast<const carom_pair*>(found.data());
    return found.size();
  });
}

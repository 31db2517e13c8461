#include "events/hit_list.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "platform/compiler.hpp"

namespace carom::detail {
namespace {

using Hit = Journal::Hit;

bool is_before(const Hit& a, const Hit& b) {
  if (a.share != b.share) return a.share < b.share;
  const auto rest = [](const Hit& hit) {
    return std::tuple(hit.first.code, hit.second.code,
                      std::bit_cast<std::array<std::uint32_t, 5>>(
                          std::array{hit.x, hit.y, hit.normal_x, hit.normal_y, hit.impulse}));
  };
  return rest(a) < rest(b);
}

}  // namespace

// A counting sort leaves about one hit to each key. The few that share one are then compared.
void HitList::write(const Executor& executor, std::span<const Hit> hits, bool are_spread,
                    const Calendar& calendar) {
  if (hits.empty()) {
    clear();
    return;
  }
  const auto count = static_cast<std::uint32_t>(hits.size());
  const Executor sized = executor.sized_for(count);
  const std::uint32_t keys = 2 * count;
  const double scale = (keys - 1.0) / (are_spread ? 1 : calendar.ids.index_limit());
  sort_.begin(count, keys);
  sized.for_each(sort_.chunks(), [&](std::size_t number) {
    const Range chunk = sort_.chunk(number);
    for (std::uint32_t at = chunk.begin; at < chunk.end; ++at) {
      const double place = are_spread ? double{hits[at].share} : hits[at].first.code;
      sort_.unsorted_keys()[at] = static_cast<Key>(place * scale);
    }
    for (std::uint32_t block = 0; block < chunk.pieces(CircleBlock::capacity); ++block) {
      sort_.count_block(chunk.piece(block, CircleBlock::capacity), {no_key, no_key});
    }
  });
  order_.resize(count);
  sort_.finish(sized, keys, [&](Range rows, const std::uint32_t* origins) {
    std::copy_n(origins, rows.size(), &order_[rows.begin]);
  });

  events_.resize(count);
  sized.for_each_piece(keys, [&](Range some_keys) {
    const Range rows{sort_.starts()[some_keys.begin], sort_.starts()[some_keys.end]};
    for (std::uint32_t at = rows.begin; at < rows.end; ++at) prefetch(&hits[order_[at]]);
    const Key* const key = sort_.keys();
    for (std::uint32_t at = rows.begin; at + 1 < rows.end; ++at) {
      if (key[at] != key[at + 1]) continue;
      const std::uint32_t end = sort_.starts()[key[at] + 1];
      std::sort(&order_[at], order_.data() + end,
                [&](std::uint32_t a, std::uint32_t b) { return is_before(hits[a], hits[b]); });
      at = end - 1;
    }
    for (std::uint32_t at = rows.begin; at < rows.end; ++at) {
      const Hit& hit = hits[order_[at]];
      events_[at] = {calendar.time(hit.share),     calendar.party(hit.first),
                     calendar.party(hit.second),   {hit.x, hit.y},
                     {hit.normal_x, hit.normal_y}, hit.impulse};
    }
  });
}

}  // namespace carom::detail

#include "contacts/patches.hpp"

namespace carom::detail {
namespace {

std::uint32_t middle(Range rows) { return rows.begin + rows.size() / 2; }

bool holds(Range rows, std::uint32_t row) { return row - rows.begin < rows.size(); }

void take_all(const Strips& strips, Buffer<Pair>& pairs) {
  for (std::size_t number = 0; number < strips.size(); ++number) {
    for (const Pair pair : strips[number].pairs) pairs.push_back(pair);
  }
}

}  // namespace

void Patches::cut(const Executor& executor, const Bodies& bodies) {
  const bool is_one = bodies.size() <= Bodies::fewest_in_a_strip;
  strips_ = is_one ? 1 : bodies.strips().size();
  if (left_over_.size() < strips_) {
    patches_.resize(2 * bodies.strips().capacity() + 1);
    left_over_.resize(bodies.strips().capacity());
  }
  executor.for_each(strips_, [&](std::size_t number) {
    Patch& own = patches_[number];
    Patch& seam = patches_[strips_ + number];
    own.bodies = is_one ? Range{0, bodies.size()} : bodies.strips()[number].rows;
    seam.bodies = {};
    own.blank = seam.blank = bodies.blank(number);
    own.pairs.clear();
    seam.pairs.clear();
    left_over_[number].clear();
    if (is_one) {
      take_all(bodies.strips(), own.pairs);
    } else {
      cut_strip(bodies, number);
    }
  });

  Patch& rest = patches_[2 * strips_];
  rest.bodies = {};
  rest.blank = bodies.blank(0);
  rest.pairs.clear();
  seam_pairs_ = 0;
  for (std::size_t number = 0; number < strips_; ++number) {
    for (const Pair pair : left_over_[number]) rest.pairs.push_back(pair);
    seam_pairs_ += patches_[strips_ + number].pairs.size();
  }
  for (Patch& patch : all()) {
    patch.storage.clear();
    patch.first_at_wall = 0;
    patch.is_hot = false;
  }
}

void Patches::cut_strip(const Bodies& bodies, std::size_t number) {
  const Strip& strip = bodies.strips()[number];
  Patch& own = patches_[number];
  Patch& seam = patches_[strips_ + number];
  const Range across{middle(strip.rows), number + 1 < strips_
                                             ? middle(bodies.strips()[number + 1].rows)
                                             : strip.rows.end};
  for (const Pair pair : strip.pairs) {
    if (holds(strip.rows, pair.b)) [[likely]] {
      own.pairs.push_back(pair);
    } else if (holds(across, pair.a) && holds(across, pair.b)) {
      seam.pairs.push_back(pair);
    } else {
      left_over_[number].push_back(pair);
    }
  }
}

void Patches::for_each(const Executor& executor, FunctionRef<void(Patch&)> task) {
  const auto between_strips = [&](Patch& patch) {
    if (!patch.pairs.empty() || !patch.storage.empty()) task(patch);
  };
  executor.for_each(strips_, [&](std::size_t number) { task(patches_[number]); });
  executor.sized_for(seam_pairs_ / 2).for_each(strips_, [&](std::size_t number) {
    between_strips(patches_[strips_ + number]);
  });
  between_strips(patches_[2 * strips_]);
}

}  // namespace carom::detail

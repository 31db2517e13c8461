// Overlap that no force explains is undone at the part's end. That moves the bodies, and gives them
// no speed: each by at most its radius in a step.

#include <atomic>

#include "contacts/contact_solver.hpp"

namespace carom::detail {
namespace {

/// One pass keeps up with the overlap that a crash leaves. `deep_overlap` gets so many.
constexpr int most_passes = 8;

}  // namespace

void ContactSolver::undo_overlap(const Cohort& cohort) {
  const float most_radii = (part_->to - part_->from) * (1 - 0x1p-10F);
  slices_.for_each_own(stage_.executor, cohort, [&](Slice& slice) {
    for (std::uint32_t body = slice.bodies.begin; body < slice.bodies.end; ++body) {
      all_.carry_x[body] = all_.motions[body].x;
      all_.carry_y[body] = all_.motions[body].y;
    }
    slice.heap.spread(all_, most_radii);
  });
  for (int pass = 0; pass < most_passes; ++pass) {
    std::atomic<float> deepest = 0;
    slices_.for_each(stage_.executor, cohort, [&](Slice& slice) {
      raise_to(deepest, kernel_->undo_overlap(cohort.substepping, slice.blocks(), pass == 0));
      raise_to(deepest, slice.links.undo_overlap(pass == 0));
    });
    slices_.for_each_own(stage_.executor, cohort, [&](Slice& slice) {
      slice.statics.undo_overlap(most_radii);
      slice.anchored.put_back(all_);
    });
    if (deepest < deep_overlap) break;
  }
}

}  // namespace carom::detail

#include "contacts/contact_solver.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "contacts/listing.hpp"
#include "contacts/most.hpp"
#include "contacts/recall.hpp"
#include "contacts/reporting.hpp"
#include "impacts/depenetration.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// A part lists its contacts at most this often.
constexpr std::uint32_t most_legs = 8;

/// Tries at impacts that a leg has to spare, for all its patches together. They let a heavy disk
/// land on a light one as a rigid one would, and cost a large pile next to nothing.
constexpr std::uint64_t spare_tries_per_leg = 8192;

/// In radii a unit of time.
float fastest_of(const Executor& executor, std::span<const std::uint32_t> rows,
                 const Columns& disks) {
  return most_over(executor, rows, [&](std::uint32_t row) {
    return (std::abs(disks.vx[row]) + std::abs(disks.vy[row])) / disks.radius[row];
  });
}

void take_rebounds(const Step& step, const Leg& leg, float now, Patch& patch) {
  const auto& kernel = kernels<ContactKernels>(step.executor.simd());
  Journal::Writer writer(*step.journal);
  patch.rebounds.take(kernel, leg, patch.blocks(), now,
                      step.journal->wants_hits() ? &writer : nullptr);
  writer.finish();
}

/// After a leg between those times, once the bodies are back in the columns.
void keep_out_of_obstacles(const Step& step, const Part& part, const Leg& leg, std::uint32_t bodies,
                           float since, float until, Columns& disks) {
  if (!step.obstacles->has_solid()) return;
  step.executor.for_each_piece(bodies, [&](Range piece) {
    Depenetration depenetration(step, *step.journal, part, disks.pointers());
    depenetration.keep_out(piece, [&](std::size_t body) {
      const Start& start = leg.bodies.starts[body];
      return Way{leg.bodies.rows[body], {start.x, start.y}, since, until, false};
    });
    depenetration.finish();
  });
}

}  // namespace

void ContactSolver::advance(const Step& whole, const Part& part,
                            std::span<const std::uint32_t> rows, const ContactMemory& last,
                            ContactMemory& next, Columns& disks, Statistics& statistics) {
  Step step = whole;
  step.physics = part.physics;
  step.executor = whole.executor.sized_for(rows.size());
  const Executor& executor = step.executor;
  const Squeeze squeeze = find_squeeze(step, part, last.squeeze, rows, disks);
  const Pace pace = choose_pace(last.pace, last.strain, step.dt, part.duration, rows.size(),
                                std::max(fastest_of(executor, rows, disks), 2 * squeeze.in_radii));
  const Brake brake = brake_for(step, part, squeeze, pace, rows, disks);
  const auto time_of = [&](std::uint32_t substeps) {
    return static_cast<float>(substeps) * pace.substep;
  };
  since_.resize(disks.size());

  for (std::uint32_t done = 0; done < pace.substeps;) {
    const std::uint32_t first = done;
    const ContactMemory& before = first == 0 ? last : next;
    bodies_.sort(step, part, time_of(pace.substeps - first), rows, disks);
    bodies_.load(step, pace.substep, first == 0, disks, before, since_.data());
    statistics.pairs += bodies_.strips().pair_count();
    const Leg leg{step.physics, step.dt, pace, bodies_.pointers(), brake};
    list(step, part, leg, time_of(first), before, disks.pointers());
    done = solve(step, part, leg, first);
    if (step.journal->wants_hits()) {
      patches_.for_each(executor, [&](Patch& patch) {
        report_new_contacts(leg, patch.blocks(), time_of(done), *step.journal);
      });
    }
    remember(executor, leg, time_of(done - first), next, statistics);
    bodies_.store(step, pace.substep, brake, done == pace.substeps, next, disks, since_.data());
    keep_out_of_obstacles(step, part, leg, bodies_.size(), time_of(first), time_of(done), disks);
  }
  next.squeeze = squeeze;
  next.force_scale = static_cast<float>(step.drag->force_scale());
  statistics.substeps += pace.substeps;
}

void ContactSolver::list(const Step& step, const Part& part, const Leg& leg, float now,
                         const ContactMemory& last, const DiskPointers& disks) {
  const Executor& executor = step.executor;
  const auto& kernel = kernels<ContactKernels>(executor.simd());
  patches_.cut(executor, bodies_);
  const std::uint64_t pairs = bodies_.strips().pair_count();
  for (Patch& patch : patches_.all()) {
    patch.rebounds.begin(spare_tries_per_leg * (patch.pairs.size() + 1) / (pairs + 1));
  }
  scratch_.resize(bodies_.size());
  patches_.for_each(executor, [&](Patch& patch) {
    warm_forces(last, bodies_.places(), patch.bodies);
    patch.footings.find(step, leg, patch.bodies, disks, part.in_step(now),
                        part.in_step(part.duration));
    list_contacts(leg, bodies_.circles(), scratch_.data(), patch);
    recall_forces(leg, last, bodies_.places(), patch.blocks());
    patch.footings.aim(leg, patch.storage.data(), part.in_step(now));
    kernel.measure(leg, patch.blocks());
  });
  patches_.for_each(executor, [&](Patch& patch) { kernel.warm_up(leg, patch.blocks()); });
}

std::uint32_t ContactSolver::solve(const Step& step, const Part& part, const Leg& leg,
                                   std::uint32_t first) {
  const Executor& executor = step.executor;
  const auto& kernel = kernels<ContactKernels>(executor.simd());
  const std::uint32_t shortest = (leg.pace.substeps + most_legs - 1) / most_legs;
  std::atomic<std::uint64_t> astray = 0;
  std::uint32_t next = first;
  do {
    const float now = static_cast<float>(next) * leg.pace.substep;
    patches_.for_each(executor, [&](Patch& patch) {
      if (next > first) add_if_any(astray, kernel.advance(leg, patch.bodies) ? 1 : 0);
      patch.footings.aim(leg, patch.storage.data(), part.in_step(now));
      patch.is_hot = kernel.solve(leg, patch.blocks());
    });
    const auto is_hot = [](const Patch& patch) { return patch.is_hot; };
    if (const auto hot = std::ranges::count_if(patches_.all(), is_hot); hot > 0) {
      patches_.for_each(hot > 1 ? executor : executor.sized_for(0), [&](Patch& patch) {
        if (patch.is_hot) take_rebounds(step, leg, now, patch);
      });
    }
    ++next;
  } while (next < leg.pace.substeps && (astray == 0 || next - first < shortest));
  return next;
}

void ContactSolver::remember(const Executor& executor, const Leg& leg, float duration,
                             ContactMemory& next, Statistics& statistics) {
  const std::span<Patch> patches = patches_.all();
  next.clear();
  next.disks.resize(bodies_.size());
  next.forces.resize(bodies_.size());
  sums_.assign(patches.size(), {});
  patches_.for_each(executor, [&](Patch& patch) {
    const auto number = static_cast<std::size_t>(&patch - patches.data());
    clear_forces(leg, duration, patch.bodies, scratch_.data(), next);
    sums_[number] = remember_forces(kernels<ContactKernels>(executor.simd()), leg, duration,
                                    patch.blocks(), scratch_.data(), next);
  });

  ContactSum total;
  for (const ContactSum& sum : sums_) {
    total.count += sum.count;
    total.strained += sum.strained;
    total.strain += sum.strain;
    total.worst_strain = std::max(total.worst_strain, sum.worst_strain);
    statistics.virial += sum.virial;
  }
  for (const Patch& patch : patches) {
    statistics.collisions += patch.rebounds.between_disks().count;
    statistics.virial += patch.rebounds.between_disks().virial;
    statistics.wall_collisions += patch.rebounds.at_walls();
  }
  statistics.contacts = total.count;
  next.pace = leg.pace;
  constexpr double highest = 1e37;
  const double mean =
      total.strain / static_cast<double>(std::max<std::uint64_t>(1, total.strained));
  next.strain = {std::min(total.worst_strain, static_cast<float>(highest)),
                 static_cast<float>(std::min(mean, highest))};
}

}  // namespace carom::detail

#pragma once

#include <cstdint>

#include "contacts/colouring.hpp"
#include "contacts/kernels.hpp"
#include "contacts/link_list.hpp"
#include "contacts/memory.hpp"
#include "contacts/substepping.hpp"
#include "platform/function_ref.hpp"

namespace carom::detail {

/// The links that one task solves, through one part. See docs/forces.md.
class SliceLinks {
 public:
  void clear();
  void add(Pair bodies, std::uint32_t entry, bool is_rigid);
  /// Takes over those of another.
  void take(SliceLinks& other);
  [[nodiscard]] std::size_t size() const { return rigid_.pairs.size() + springs_.pairs.size(); }
  [[nodiscard]] bool has_springs() const { return !springs_.pairs.empty(); }

  /// What it needs for the part, all of which must outlast that.
  struct Setting {
    const ContactKernels* kernel;
    const Substepping* cohort;
    LinkList* list;
    bool is_of_one_island;
  };
  /// Applies the impulses of the forces that the rigid ones had. Each body's `x` and `y` must hold
  /// its velocity. `softness_of(body)` is its island's. The rest is as for `Colouring`.
  void prepare(const Setting& setting, FunctionRef<float(std::uint32_t)> softness_of,
               Colouring& colouring, std::uint32_t blank, std::uint32_t* taken);

  void solve_rigid();
  void kick_springs(float share_of_substep);
  /// Lets go of those that are no longer whole.
  void let_go();
  /// By body: adds the sizes of the rigid ones' impulses, over its mass.
  void add_impulses(float* impulses) const;

  /// As the contacts' pass of that name.
  float undo_overlap(bool is_first);
  /// Keeps their forces and their loads, after a part of that duration. Returns the virial.
  double remember(float duration, Gathered* gathered, ContactMemory& next);
  /// Visits the bodies of each, with its virial over the part.
  void for_each_virial(FunctionRef<void(Pair, const Virial&)> visit) const;

 private:
  struct Group {
    Buffer<Pair> pairs;
    Buffer<std::uint32_t> entries;
    Buffer<LinkBlock> blocks;
    /// The blocks before this one hold two links of a body at most.
    std::uint32_t first_of_hubs = 0;
  };

  [[nodiscard]] LinkBlocks blocks_of(Group& group) const {
    return {group.blocks.begin(), group.blocks.end(), setting_.is_of_one_island};
  }
  [[nodiscard]] const LinkList::Entry& entry_at(const LinkBlock& block, std::uint32_t lane) const {
    return setting_.list->entries()[block.entry[lane]];
  }
  void measure(LinkBlock& block, std::uint32_t lane, FunctionRef<float(std::uint32_t)> softness_of);
  void warm_up(LinkBlock& block, std::uint32_t lane);
  [[nodiscard]] float excess_of(const LinkBlock& block, std::uint32_t lane, float distance) const;
  void note_broken(Group& group);

  Setting setting_{};
  Group rigid_;
  Group springs_;
};

}  // namespace carom::detail

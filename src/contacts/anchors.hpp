#pragma once

// Where only a patch of an island is awake, the sleepers around it are its *anchors*. They take
// part in the step, so that the patch has something to lean on, but are held still.

#include <cstdint>

#include <carom/pair_finder.hpp>

#include "contacts/memory.hpp"
#include "disks/columns.hpp"
#include "motion/physics.hpp"
#include "platform/function_ref.hpp"

namespace carom::detail {

enum class Rest : std::uint8_t { awake, anchored, asleep };

/// An anchor's contacts with sleepers and other anchors. No step changes those.
struct Anchor {
  /// The acceleration that they give it.
  Vec2 support = {};
  /// These three are as in `ContactMemory`.
  ContactMemory::Forces forces = {};
  float load = 0;
  float virial = 0;
};

/// All the anchors of a step, by their disks' indices.
class Anchors {
 public:
  /// Finds them among all the world's disks, and adds up their supports. `rest_of` goes by index.
  void weigh(const Physics& physics, const Columns& disks, const ContactMemory& memory,
             std::uint32_t index_limit, FunctionRef<Rest(std::uint32_t)> rest_of);
  void clear() { all_.clear(); }

  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] bool has(std::uint32_t index) const {
    return index < places_.size() && !empty() && places_[index] != ContactMemory::none;
  }
  [[nodiscard]] const Anchor& operator[](std::uint32_t index) const { return all_[places_[index]]; }

 private:
  /// Takes a contact that the second of the rows keeps.
  void add(const Physics& physics, const Columns& disks, Pair rows, ContactMemory::Force force);

  Buffer<Anchor> all_;
  /// By index.
  Buffer<std::uint32_t> places_;
  Buffer<std::uint32_t> rows_;
  /// What one contact adds to the support of the disk `on`. Both go by index.
  struct Term {
    std::uint32_t on;
    std::uint32_t by;
    Vec2 acceleration;
  };
  Buffer<Term> terms_;
};

}  // namespace carom::detail

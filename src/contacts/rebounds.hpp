#pragma once

#include <cstdint>

#include "contacts/kernels.hpp"
#include "events/journal.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// Takes the impacts among some blocks, substep by substep, each at its time.
///
/// It goes over the contacts that are marked until none has another, so a light disk between a
/// heavy one and the floor passes on the floor's whole answer. Pairs that would go on without end
/// become lasting contacts.
class Rebounds {
 public:
  /// Starts a leg, with that many tries to spare beyond a few for each impact.
  void begin(std::uint64_t spare_tries);
  /// `now` is the start of the substep. Contacts that had no impact lose their mark. The writer may
  /// be null.
  void take(const ContactKernels& kernel, const Leg& leg, const Blocks& blocks, float now,
            Journal::Writer* writer);

  /// Since `begin`.
  [[nodiscard]] const ImpulseSum& between_disks() const { return between_disks_; }
  [[nodiscard]] std::uint64_t at_walls() const { return at_walls_; }

 private:
  struct Contact {
    Block* block;
    std::uint32_t lane;
    bool at_wall;
    /// That of its impact in the last sweep, or 0.
    float speed;
  };

  bool spend(std::uint64_t tries);
  bool settle(const Leg& leg, const Blocks& blocks, float now);
  bool sweep(const Leg& leg, float now);
  void give_up(float speed_in_radii);

  Journal::Writer* writer_ = nullptr;
  Buffer<Contact> hot_;
  std::uint64_t spare_tries_ = 0;
  ImpulseSum between_disks_;
  std::uint64_t at_walls_ = 0;
};

}  // namespace carom::detail

#pragma once

#include <cstdint>

#include <carom/pair_finder.hpp>

#include "disks/columns.hpp"
#include "events/loads.hpp"
#include "motion/part.hpp"
#include "platform/compiler.hpp"
#include "platform/shared_log.hpp"

namespace carom::detail {

class Obstacles;

/// A `Party`, for as long as a step lasts.
struct Who {
  static constexpr std::uint32_t obstacle = 1U << 31U;
  static constexpr std::uint32_t wall = ~0U;

  /// A disk's index, an obstacle's plus `obstacle`, or `wall`.
  std::uint32_t code;
  Layers layer;
};

/// What the solvers tell of a step. Times are shares of it, unless they are said to be in the part.
class Journal {
 public:
  /// A hit that is to be reported.
  struct Hit {
    float share;
    Who first;
    Who second;
    float x;
    float y;
    float normal_x;
    float normal_y;
    float impulse;
  };

  /// Where a disk was when it had a hit, and at what time in the part.
  struct Turn {
    std::uint32_t row;
    float time;
    float x;
    float y;
  };

  struct Removal {
    std::uint32_t index;
    float share;
  };

  class Writer;

  void begin_step(const Kinds& kinds, const Obstacles& obstacles, Layers reported,
                  bool wants_turns);
  /// For another try at the step.
  void clear();
  /// The disks are in the order that the part's rows go by.
  void begin_part(const Part& part, const DiskPointers& disks);

  /// For the rest of the step.
  void want_turns() { wants_turns_ = wants_hits_ = true; }
  [[nodiscard]] bool wants_turns() const { return wants_turns_; }

  /// If not, it need not be told of any hit, but for those on sinks.
  [[nodiscard]] bool wants_hits() const { return wants_hits_; }

  SharedLog<Hit> hits;
  /// Lasting contacts that may be new. One may come many times.
  SharedLog<Hit> touches;
  /// Those of the part at hand.
  SharedLog<Turn> turns;
  SharedLog<Removal> removals;
  /// Indices, of which some may come twice.
  SharedLog<std::uint32_t> crushed;
  Loads loads;

 private:
  const Kinds* kinds_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
  Layers reported_ = 0;
  bool wants_turns_ = false;
  bool wants_hits_ = false;
  Part part_{};
  DiskPointers disks_{};
};

/// One task's way into the journal. It must have the rows to itself, as it marks those that a hit
/// removes as `gone`. Times are in the part.
class Journal::Writer {
 public:
  /// Two disks as they hit. The offset is b's centre less a's.
  struct Meeting {
    Pair rows;
    Vec2 centre;
    Vec2 offset;
    float radius_a;
    float radius_b;
  };

  /// What it is told of.
  enum Subject : std::uint8_t { impacts, lasting };

  explicit Writer(Journal& journal, Subject subject = impacts)
      : journal_(journal),
        wants_turns_(journal.wants_turns_ && subject == impacts),
        hits_(subject == impacts ? journal.hits : journal.touches),
        turns_(journal.turns),
        removals_(journal.removals) {}

  /// Impulses are along the normal, and as the solver applied them.
  void between(const Meeting& meeting, float time, float impulse);
  /// `other` is a `Who::code`.
  void against(std::uint32_t row, std::uint32_t other, float time, Vec2 centre, Vec2 normal,
               float impulse);
  /// Does nothing unless the disk is `removed_on_hit` or in a sink, and not yet gone.
  void remove(std::uint32_t row, float time, bool is_in_sink = false);

  /// For a row that it is about to be told of.
  void prefetch_row(std::uint32_t row) const {
    if (journal_.reported_ != 0) prefetch(journal_.disks_.index + row);
    if (journal_.disks_.tag != nullptr) prefetch(journal_.disks_.tag + row);
  }

  void finish();

 private:
  [[nodiscard]] const Kind& kind_at(std::uint32_t row) const {
    return (*journal_.kinds_)[journal_.disks_.tag_of(row)];
  }
  static Vec2 direction_of(Vec2 offset);
  void add(float time, Who first, Who second, Vec2 point, Vec2 normal, float impulse);

  Journal& journal_;
  bool wants_turns_;
  SharedLog<Hit>::Pen hits_;
  SharedLog<Turn>::Pen turns_;
  SharedLog<Removal>::Pen removals_;
};

}  // namespace carom::detail

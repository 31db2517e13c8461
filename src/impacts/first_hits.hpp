#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/strips.hpp"
#include "impacts/static_hits.hpp"
#include "impacts/window.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// The hits that the disks would have on the paths that they start a part with. They are predicted
/// once, strip by strip, and each tile picks out its own.
class FirstHits {
 public:
  /// Takes the strips' pairs of bounds that touch. Pairs of two constrained disks are taken out.
  void predict(const Executor& executor, const PartStart& start, Strips& strips);

  /// Appends the rows that need a lasting contact: they are stuck in something, or settle on it.
  void list_lasting(Buffer<std::uint32_t>& rows) const;
  [[nodiscard]] std::size_t size() const;
  /// Whether some bound is too large for the part.
  [[nodiscard]] bool has_too_large() const;

  /// Gives those among the window's disks, by its rows.
  void pick(const Window& window, Buffer<Prediction>& on_disks, Buffer<StaticHit>& statics) const;

 private:
  struct alignas(64) OfStrip {
    Range rows;
    PairPredictions pairs;
    Buffer<StaticHit> statics;
    Buffer<std::uint32_t> lasting;
    bool has_too_large = false;

    /// After the pairs: the static hits, and which disks settle.
    void predict_the_rest(const PartStart& start);
  };

  [[nodiscard]] std::span<const OfStrip> in_use() const { return {strips_.data(), count_}; }

  /// Those beyond `count_` keep their memory.
  std::vector<OfStrip> strips_;
  std::size_t count_ = 0;
};

}  // namespace carom::detail

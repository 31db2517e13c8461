#pragma once

#include <optional>
#include <string>

#include "apps/cli/fingerprint.hpp"
#include "apps/common/outputs.hpp"

namespace carom::cli {

/// What a run may replace with one of its results: the file that it was started over, or the one
/// that it has written since.
struct Claim {
  /// Without the folder, which may move.
  std::string name;
  /// None while the run is writing it, when it may hold either of the two.
  std::optional<Fingerprint> content;
};

void fields(auto& archive, detail::Either<Claim> auto& claim) {
  archive(claim.name, claim.content);
}

/// An output that is written whole, when the run ends or is stopped.
class ResultFile {
 public:
  /// Changes no file, and keeps `claim` up to date. A run that is carried on must have a claim to
  /// an older file, and any other makes one. Throws `Error` if the file is plainly not this run's.
  ResultFile(common::Output output, Claim& claim, bool is_carried_on);

  /// Call it before the last checkpoint that precedes `write`.
  void announce();
  /// Throws `Error`, and leaves the file as it is, if that turns out not to be this run's.
  void write(detail::Text text);

 private:
  common::Output output_;
  Claim& claim_;
  /// It has changed since the checkpoint: by another run, or by this one at its end.
  bool may_be_foreign_ = false;
};

}  // namespace carom::cli

#pragma once

#include <optional>
#include <string>

#include "apps/cli/fingerprint.hpp"
#include "apps/common/outputs.hpp"
#include "io/growing_file.hpp"

namespace carom::cli {

/// An output that gains a record at each measurement: the log, or the trajectory.
///
/// A checkpoint keeps its fingerprint. A file that begins with those bytes is the run's own, and is
/// cut back to them. A checkpoint from before the first record cannot tell, as all logs begin
/// alike. But the run will come to the same first record again, and the file is judged by that.
class Series {
 public:
  /// Changes no file. `written` is from a checkpoint; without one, an older file is emptied. Throws
  /// `Error` if the file is plainly not this run's.
  Series(common::Output output, std::string header, std::optional<Fingerprint> written);

  /// Cuts the file back or starts it, unless it may be foreign.
  void open();
  /// Throws `Error`, and leaves the file as it is, if that turns out not to be this run's.
  void add(detail::Text record);
  /// Waits for the disk, and returns what a checkpoint is to keep.
  Fingerprint flush();

  /// Whether there are any that a checkpoint could count.
  [[nodiscard]] bool has_records() const { return !is_channel_ && sum_.bytes() > header_.size(); }

 private:
  void write(detail::Text text);

  common::Output output_;
  bool is_channel_;
  std::string header_;
  /// Of what is the run's own in the file.
  detail::Checksum sum_;
  bool may_be_foreign_ = false;
  std::optional<detail::GrowingFile> file_;
};

/// Whether the file begins with those bytes, and there are some.
bool begins_with(const std::filesystem::path& file, Fingerprint written);

}  // namespace carom::cli

#include "apps/cli/series.hpp"

#include <utility>

#include "apps/cli/going_on.hpp"
#include "apps/cli/interruption.hpp"
#include "apps/common/warnings.hpp"
#include "io/file_system.hpp"

namespace carom::cli {

using detail::Text;
using detail::TextSink;

Series::Series(common::Output output, std::string header, std::optional<Fingerprint> written)
    : output_(std::move(output)),
      is_channel_(detail::is_channel(output_.file)),
      header_(std::move(header)) {
  if (!written) return;
  const bool had_records = written->bytes > 0;
  sum_ = checksum_of(output_.file, written->bytes);
  if (had_records && Fingerprint::of(sum_) == *written) return;

  sum_ = detail::Checksum();
  may_be_foreign_ = size_at_stake(output_.file) > header_.size();
  if ((had_records && may_be_foreign_) ||
      !agrees_with(output_.file, [&](TextSink sink) { sink(header_); })) {
    refuse_as_foreign(output_);
  }
  if (had_records && !is_channel_) {
    common::warn(output_.file.string() + " starts here, without the run's earlier measurements");
  }
}

void Series::open() {
  if (file_ || may_be_foreign_) return;
  file_.emplace(output_.file, sum_.bytes());
  if (sum_.bytes() == 0) write([&](TextSink sink) { sink(header_); });
}

void Series::add(Text record) {
  const auto from_the_start = [&](TextSink sink) {
    sink(header_);
    record(sink);
  };
  if (may_be_foreign_ && !agrees_with(output_.file, from_the_start)) refuse_as_foreign(output_);
  may_be_foreign_ = false;
  open();
  write(record);
}

Fingerprint Series::flush() {
  if (file_) file_->flush();
  return has_records() ? Fingerprint::of(sum_) : Fingerprint();
}

void Series::write(Text text) {
  if (!file_) return;
  try {
    file_->add([&](TextSink sink) {
      text([&](std::string_view piece) {
        sink(piece);
        sum_.add(std::as_bytes(std::span(piece)));
      });
    });
  } catch (const std::system_error&) {
    // The signal has stopped a pipe's reader too. That must not cost the run its checkpoint.
    if (!is_interrupted() || !is_channel_) throw;
  }
}

bool begins_with(const std::filesystem::path& file, Fingerprint written) {
  return written.bytes > 0 && Fingerprint::of(checksum_of(file, written.bytes)) == written;
}

}  // namespace carom::cli

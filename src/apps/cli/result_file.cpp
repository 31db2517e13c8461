#include "apps/cli/result_file.hpp"

#include <utility>

#include "apps/cli/going_on.hpp"
#include "apps/common/warnings.hpp"
#include "io/output_file.hpp"

namespace carom::cli {

ResultFile::ResultFile(common::Output output, Claim& claim, bool is_carried_on)
    : output_(std::move(output)), claim_(claim) {
  const std::string name = output_.file.filename().string();
  const Fingerprint found = Fingerprint::of(checksum_of(output_.file));
  const bool is_claimed = claim.content ? claim.content == found : claim.name == name;
  if (!is_carried_on || is_claimed || size_at_stake(output_.file) == 0) {
    claim = {name, found};
    return;
  }
  if (claim.name != name) refuse_as_foreign(output_);
  may_be_foreign_ = true;
  common::warn(output_.file.string() +
               " has changed since the checkpoint, and will not be replaced: unless it comes out "
               "the same, move it away before the run ends");
}

void ResultFile::announce() {
  if (!may_be_foreign_) claim_.content.reset();
}

void ResultFile::write(detail::Text text) {
  if (may_be_foreign_ && size_at_stake(output_.file) > 0 &&
      Fingerprint::of(checksum_of(output_.file)) != Fingerprint::of(checksum_of(text))) {
    refuse_as_foreign(output_);
  }
  detail::replace_file(output_.file, text);
  claim_.content = Fingerprint::of(checksum_of(output_.file));
}

}  // namespace carom::cli

#include "platform/sections.hpp"

#include <algorithm>

namespace carom::detail {

void SectionSaver::with(std::string_view tag, FunctionRef<void(Saver&)> save) {
  saver_(tag, std::uint64_t{0});
  const std::size_t start = saver_.size();
  save(saver_);
  saver_.overwrite(start - sizeof(std::uint64_t), std::uint64_t{saver_.size() - start});
}

void SectionSaver::finish() { saver_(std::string_view()); }

SectionLoader::SectionLoader(Loader& loader) {
  while (const auto letters = loader.next<std::uint32_t>()) {
    const std::string_view tag(reinterpret_cast<const char*>(loader.raw(letters).data()), letters);
    if (tag.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos) {
      fail_as_damaged("a section has no proper tag");
    }
    sections_.push_back({tag, loader.raw(loader.next<std::uint64_t>())});
  }
}

bool SectionLoader::has(std::string_view tag) const {
  return std::ranges::find(sections_, tag, &Section::tag) != sections_.end();
}

void SectionLoader::with(std::string_view tag, FunctionRef<void(Loader&)> load) {
  const auto section = std::ranges::find(sections_, tag, &Section::tag);
  if (section == sections_.end()) return;
  Loader loader(section->content);
  load(loader);
  if (loader.left() > 0) fail_as_damaged("its section ", tag, " is too long");
  section->is_read = true;
}

void SectionLoader::finish() const {
  const auto unread = std::ranges::find(sections_, false, &Section::is_read);
  if (unread == sections_.end()) return;
  fail("the snapshot has an unknown or repeated section ", unread->tag,
       ": it is damaged, or needs a newer carom");
}

}  // namespace carom::detail

#include "io/scene_links.hpp"

#include <vector>

#include "disks/fields.hpp"
#include "io/scene_fields.hpp"

namespace carom::detail {

void read_links(const TomlSection& section, MaterialLabels& labels, World& world) {
  Link link;
  read_keys(section, link, labels, {"between"});
  if (!section.has("between"))
    section.refuse("", "between is missing: [[links]] needs the indices of two disks");
  std::vector<ParticleId> disks;
  for (const std::uint64_t index : section.indices("between")) {
    if (index >= world.size())
      section.refuse("between", join("between has the index ", index, ", but the scene has ",
                                     world.size(), " disks, which count from 0"));
    disks.push_back(world.id(static_cast<std::uint32_t>(index)));
  }
  try {
    for (std::size_t at = 1; at < disks.size(); ++at) {
      link.first = disks[at - 1];
      link.second = disks[at];
      world.link(link);
    }
  } catch (const Error& fault) {
    section.refuse("between", fault.what());
  }
}

}  // namespace carom::detail

#include "apps/cli/contacts_file.hpp"

#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace carom::cli {
namespace {

/// Walls are numbered low before high, and x before y.
std::pair<std::string_view, std::uint32_t> other_of(const LastingContact& contact) {
  if (contact.second.is_particle()) return {"particle", contact.second.particle.index};
  if (contact.second.is_obstacle()) return {"obstacle", contact.second.obstacle.index};
  const auto [x, y] = contact.normal;
  return {"wall", (x != 0 ? 0U : 2U) + (x + y > 0 ? 0U : 1U)};
}

}  // namespace

void print_contacts(const World& world, detail::TextSink sink) {
  sink("index,other,other_index,x,y,normal_x,normal_y,normal_force,tangent_force\n");
  for (const LastingContact& contact : world.contacts()) {
    const auto [other, other_index] = other_of(contact);
    sink(fmt::format("{},{},{},{},{},{},{},{},{}\n", contact.first.index, other, other_index,
                     contact.point.x, contact.point.y, contact.normal.x, contact.normal.y,
                     contact.normal_force, contact.tangent_force));
  }
}

}  // namespace carom::cli

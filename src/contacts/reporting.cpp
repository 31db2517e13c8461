#include "contacts/reporting.hpp"

#include <algorithm>

#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// From the first body of a contact to the second.
Vec2 offset_of(const BodyPointers& bodies, const Block& block, std::uint32_t lane) {
  const Motion& a = bodies.motions[block.a[lane]];
  const Motion& b = bodies.motions[block.b[lane]];
  return {block.offset_x[lane] + (b.x - a.x), block.offset_y[lane] + (b.y - a.y)};
}

}  // namespace

void report_new_contacts(const BodyPointers& bodies, const Slice& slice, float duration,
                         Journal& journal) {
  using geometry::narrowed;
  Journal::Writer writer(journal, Journal::Writer::lasting);
  for (const Block& block : slice.storage) {
    lanes::for_each_bit(block.fresh, [&](std::uint32_t lane) {
      const bool began_touching = (block.touching >> lane & 1U) != 0;
      if (lane >= block.count || (block.normal_sum[lane] <= 0 && !began_touching)) return;
      const std::uint32_t a = block.a[lane];
      const std::uint32_t b = block.b[lane];
      writer.between({{bodies.rows[a], bodies.rows[b]},
                      narrowed(bodies.centre(a)),
                      offset_of(bodies, block, lane),
                      bodies.starts[a].radius,
                      bodies.starts[b].radius},
                     duration, block.normal_sum[lane] * block.reduced[lane] * block.mass[lane]);
    });
  }
  for (const StaticContacts::Holder& holder : slice.statics.holders()) {
    for (const StaticContacts::Contact& contact : slice.statics.contacts_of(holder)) {
      if (!contact.is_fresh || (contact.normal_sum == 0 && !contact.was_touching)) continue;
      writer.against(
          bodies.rows[holder.body],
          contact.side < ContactMemory::walls ? Who::wall : Who::obstacle + contact.near.index,
          duration, narrowed(bodies.centre(holder.body)), narrowed(contact.clearance.normal),
          static_cast<float>(contact.normal_sum) * bodies.starts[holder.body].mass);
    }
  }
  writer.finish();
}

void report_crushed(const BodyPointers& bodies, const DiskPointers& disks, const Slice& slice,
                    Journal& journal) {
  SharedLog<std::uint32_t>::Pen pen(journal.crushed);
  for (const StaticContacts::Holder& holder : slice.statics.holders()) {
    if (holder.is_crushed && (disks.tag_of(bodies.rows[holder.body]) & gone) == 0)
      pen.add(bodies.index[holder.body]);
  }
  pen.finish();
}

void report_squeezed(const BodyPointers& bodies, const DiskPointers& disks, const Slice& slice,
                     FunctionRef<bool(std::uint32_t)> is_squeezed, Journal& journal) {
  SharedLog<std::uint32_t>::Pen pen(journal.crushed);
  for (const Block& block : slice.storage) {
    for (std::uint32_t lane = 0; lane < block.count; ++lane) {
      const float first = bodies.starts[block.a[lane]].radius;
      const float second = bodies.starts[block.b[lane]].radius;
      const double overlap = first + second - length(offset_of(bodies, block, lane));
      if (block.normal_sum[lane] <= 0 || overlap <= deep * double{std::min(first, second)})
        continue;
      for (const std::uint32_t body : {block.a[lane], block.b[lane]}) {
        if (is_squeezed(body) && !bodies.is_pinned(body) &&
            (disks.tag_of(bodies.rows[body]) & gone) == 0)
          pen.add(bodies.index[body]);
      }
    }
  }
  pen.finish();
}

}  // namespace carom::detail

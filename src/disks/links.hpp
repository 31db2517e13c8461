#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <carom/link.hpp>

#include "platform/buffer.hpp"
#include "platform/id_pool.hpp"

namespace carom::detail {

using LinkIdPool = IdPool<LinkId, IdKind::link>;

/// A link as the world keeps it. Its disks are indices, and it has both lengths.
struct StoredLink {
  /// In `stiffness`, `damping` and `break_force`: the value was left out.
  static constexpr float none = -1;

  std::array<std::uint32_t, 2> disks = {};
  float min_length = 0;
  float max_length = 0;
  float stiffness = none;
  float damping = none;
  float break_force = none;
  /// As the last step ended. Positive if it pulled.
  float force = 0;

  [[nodiscard]] bool is_rigid() const { return stiffness == none && damping == none; }
  [[nodiscard]] bool is_rod() const { return is_rigid() && min_length == max_length; }
};

/// A world's links, by index, and the links of each disk.
class Links {
 public:
  Links() = default;
  /// Takes a row for each index of the pool.
  Links(LinkIdPool ids, Buffer<StoredLink> rows, std::uint32_t disk_limit);

  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] const LinkIdPool& ids() const { return ids_; }
  /// Those of indices that are not in use have no meaning.
  [[nodiscard]] std::span<const StoredLink> rows() const { return rows_; }
  /// Throws `Error` if the id is stale.
  [[nodiscard]] const StoredLink& at(LinkId id) const;
  void set_force(std::uint32_t index, float force) { rows_[index].force = force; }
  [[nodiscard]] bool has_any_of(std::uint32_t disk) const {
    return disk < first_ends_.size() && first_ends_[disk] != none;
  }

  /// After this, that many calls of `add` cannot fail, for disks with indices below the limit.
  void reserve(std::size_t more, std::uint32_t disk_limit);
  LinkId add(const StoredLink& link);
  /// Removes all of them, or none. Throws `Error` if one is stale, or comes twice.
  void remove(std::span<const LinkId> ids);
  void remove(std::uint32_t index) noexcept;
  void remove_all_of(std::uint32_t disk) noexcept;

 private:
  static constexpr std::uint32_t none = ~0U;
  /// The *ends* 2 i and 2 i + 1 are those of link i. Each is in a doubly linked list of its disk.
  struct End {
    std::uint32_t next;
    std::uint32_t previous;
  };

  void attach(std::uint32_t index);
  void detach(std::uint32_t index);

  LinkIdPool ids_;
  std::size_t count_ = 0;
  Buffer<StoredLink> rows_;
  Buffer<End> ends_;
  /// By disk.
  Buffer<std::uint32_t> first_ends_;
  /// It always has room for all.
  Buffer<std::uint32_t> ending_;
};

std::uint64_t hash(const Links& links);

}  // namespace carom::detail

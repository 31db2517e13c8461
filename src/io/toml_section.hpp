#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <carom/scatter.hpp>

#include "io/material_labels.hpp"
#include "platform/fault.hpp"

namespace carom::detail {

/// One table of a TOML file. A value of the wrong kind throws an `Error` with the file, the line
/// and the key.
class TomlSection {
 public:
  /// The top level of a file, given its text.
  static TomlSection parse(const std::filesystem::path& file, const std::string& text);

  /// Refuses any other key, and suggests the nearest of these.
  void allow_only(const std::vector<std::string_view>& keys) const;

  /// Throws at the line of the key, or at the section's first line if it has no such key.
  [[noreturn]] void refuse(std::string_view key, std::string_view message) const;

  [[nodiscard]] bool has(std::string_view key) const;
  /// `form` shows how to write it, if that is not [key].
  [[nodiscard]] std::optional<TomlSection> section(std::string_view key,
                                                   std::string_view form = {}) const;
  [[nodiscard]] std::vector<TomlSection> sections(std::string_view key) const;

  // For these, the key must be there.

  void read(std::string_view key, float& number) const;
  void read(std::string_view key, std::uint64_t& count) const;
  void read(std::string_view key, bool& flag) const;
  void read(std::string_view key, std::string& text) const;
  /// A number, or { min = ..., max = ... }.
  void read(std::string_view key, Uniform& range) const;
  void read(std::string_view key, Vec2& vector) const { vector = numbers<Vec2>(key, "x, y"); }
  void read(std::string_view key, Rect& rect) const {
    rect = numbers<Rect>(key, "x, y, width, height");
  }
  /// At least two.
  void read(std::string_view key, std::vector<Vec2>& points) const;
  /// An enumerator is written as its `name`.
  template <class Enum>
    requires std::is_enum_v<Enum>
  void read(std::string_view key, Enum& choice, std::size_t axis = 0, std::size_t axes = 1) const {
    choice = static_cast<Enum>(position_among(key, names_of<Enum>(), axis, axes));
  }
  /// One for both, or a list.
  void read(std::string_view key, Boundaries& boundaries) const {
    read(key, boundaries.x, 0, 2);
    read(key, boundaries.y, 1, 2);
  }
  /// One for all, or a list.
  void read(std::string_view key, WallTemperatures& walls) const {
    if (float all = 0; length_of(key) == 0) {
      read(key, all);
      walls = all;
    } else {
      walls = numbers<WallTemperatures>(key, "low x, high x, low y, high y");
    }
  }

  /// A list with a number for each float of a `T`, which has those `parts`.
  template <class T>
  [[nodiscard]] T numbers(std::string_view key, std::string_view parts) const {
    std::array<float, sizeof(T) / sizeof(float)> values{};
    read_numbers(key, parts, values);
    return std::bit_cast<T>(values);
  }
  /// A list of at least two whole numbers.
  [[nodiscard]] std::vector<std::uint64_t> indices(std::string_view key) const;
  /// 0 for what is no list.
  [[nodiscard]] std::size_t length_of(std::string_view key) const;
  [[nodiscard]] Layers layers(std::string_view key) const;
  /// Each is a name or a number. Several are written as a list.
  void read_materials(std::string_view key, MaterialLabels& labels,
                      std::span<Material> materials) const;

 private:
  /// Keeps toml++, which is slow to compile, out of this header.
  struct Source;
  explicit TomlSection(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

  [[noreturn]] void refuse_value(std::string_view key, std::string_view wanted) const;
  void read_numbers(std::string_view key, std::string_view parts, std::span<float> values) const;
  [[nodiscard]] std::size_t position_among(std::string_view key,
                                           const std::vector<std::string_view>& names,
                                           std::size_t axis, std::size_t axes) const;

  std::shared_ptr<const Source> source_;
};

}  // namespace carom::detail

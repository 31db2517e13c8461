#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <carom/scatter.hpp>

#include "io/input_file.hpp"
#include "io/material_labels.hpp"

namespace carom::detail {

/// One table of a TOML file. Each getter gives nothing for a key that is not there, and throws an
/// `Error` with the file, the line and the key for a value of the wrong kind.
class TomlSection {
 public:
  /// The top level of a file.
  static TomlSection parse(InputFile& input);

  /// Refuses any other key, and suggests the nearest of these.
  void allow_only(std::initializer_list<std::string_view> keys) const;

  /// Throws at the line of the key, or at the section's first line if it has no such key.
  [[noreturn]] void refuse(std::string_view key, std::string_view message) const;

  [[nodiscard]] bool has(std::string_view key) const;
  /// `form` shows how to write it, if that is not [key].
  [[nodiscard]] std::optional<TomlSection> section(std::string_view key,
                                                   std::string_view form = {}) const;
  [[nodiscard]] std::vector<TomlSection> sections(std::string_view key) const;

  [[nodiscard]] std::optional<float> number(std::string_view key) const;
  /// A whole number that is not negative.
  [[nodiscard]] std::optional<std::uint64_t> count(std::string_view key) const;
  [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
  /// A whole number of 32 bits.
  [[nodiscard]] std::optional<Layers> layers(std::string_view key) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
  /// A number, or { min = ..., max = ... }.
  [[nodiscard]] std::optional<Uniform> uniform(std::string_view key) const;
  /// A list with one number for each of `parts`.
  [[nodiscard]] std::optional<std::vector<float>> numbers(
      std::string_view key, std::initializer_list<std::string_view> parts) const;
  /// [x, y].
  [[nodiscard]] std::optional<Vec2> vector(std::string_view key) const;
  /// A list of at least two of those.
  [[nodiscard]] std::optional<std::vector<Vec2>> points(std::string_view key) const;
  /// [x, y, width, height].
  [[nodiscard]] std::optional<Rect> rect(std::string_view key) const;

  /// A name or a number.
  [[nodiscard]] std::optional<Material> material(std::string_view key,
                                                 MaterialLabels& labels) const;
  /// A list of two.
  [[nodiscard]] std::optional<MaterialPair> material_pair(std::string_view key,
                                                          MaterialLabels& labels) const;

  /// `length` of the choices, written as a list or as one for all. An enum is spelled by `name`.
  template <class Enum>
  [[nodiscard]] std::optional<std::vector<Enum>> choices(std::string_view key,
                                                         std::initializer_list<Enum> known,
                                                         std::size_t length) const {
    if (!has(key)) return std::nullopt;
    std::vector<std::string_view> names;
    for (const Enum value : known) names.push_back(name(value));
    std::vector<Enum> chosen;
    for (const std::size_t at : positions_among(key, names, length)) {
      chosen.push_back(known.begin()[at]);
    }
    return chosen;
  }

 private:
  /// Keeps toml++, which is slow to compile, out of this header.
  struct Source;
  explicit TomlSection(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

  [[noreturn]] void refuse_value(std::string_view key, std::string_view wanted) const;
  [[nodiscard]] std::vector<std::size_t> positions_among(std::string_view key,
                                                         const std::vector<std::string_view>& names,
                                                         std::size_t length) const;

  std::shared_ptr<const Source> source_;
};

}  // namespace carom::detail

#pragma once

#include <functional>
#include <vector>

#include <carom/io.hpp>

#include "support/folder.hpp"
#include "support/test.hpp"

namespace carom::test {

using Writer = std::function<void(const std::filesystem::path&)>;

/// The library's calls that write a file.
inline std::vector<Writer> writers() {
  return {[](const auto& file) { write_table(file, gas(5, {})); },
          [](const auto& file) { write_checkpoint(file, gas(5, {}), frame); },
          [](const auto& file) { Trajectory(file).add_frame(gas(5, {})); }};
}

inline std::string bytes_from(const Writer& write) {
  write("plain");
  return read_file("plain");
}

}  // namespace carom::test

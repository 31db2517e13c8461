#pragma once

// A reader may refuse its input with an `Error`. Anything else that goes wrong is a finding.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include <unistd.h>

#include <carom/carom.hpp>
#include <carom/io.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace carom::fuzz {

/// Writes a file of this process in the working directory.
inline std::filesystem::path as_file(std::string_view bytes, const std::string& extension) {
  std::filesystem::path name = "input-" + std::to_string(getpid()) + extension;
  std::filesystem::remove(name);
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void expect(bool holds) {
  if (!holds) std::abort();
}

/// A refusal must start with the file's name.
template <class Read>
void try_file(const std::filesystem::path& file, const Read& read) {
  try {
    read();
  } catch (const Error& refusal) {
    expect(std::string_view(refusal.what()).starts_with(file.string()));
  }
}

/// Whatever was read must be a world that can be saved, and that steps or refuses to.
inline void exercise(World& world, float dt) {
  World copy;
  try {
    copy.restore(world.snapshot());
  } catch (const Error&) {
    std::abort();
  }
  expect(copy.snapshot() == world.snapshot());
  try {
    world.step(dt);
  } catch (const Error&) {
    expect(copy.state_hash() == world.state_hash());
  }
}

}  // namespace carom::fuzz

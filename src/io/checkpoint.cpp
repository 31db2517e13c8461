// docs/checkpoints.md has the format.

#include "io/checkpoint.hpp"

// The analyser finds null pointers in its code that no caller passes.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#define XXH_NO_XXH3
#include <xxhash.h>

#include "dynamics/checks.hpp"
#include "dynamics/snapshot/archive.hpp"
#include "io/output_file.hpp"

namespace carom {
namespace detail {
namespace {

/// As in PNG: it is no text, and does not survive a change of line endings.
constexpr std::string_view signature =
    "\x89"
    "carom\r\n";

struct Preamble {
  std::uint32_t format = snapshot_format;
  float dt = 0;
  std::uint64_t steps = 0;
  std::uint64_t snapshot_bytes = 0;
};
constexpr std::size_t header_bytes = signature.size() + 24;

void transfer(auto& archive, auto& preamble) {
  archive(preamble.format, preamble.dt, preamble.steps, preamble.snapshot_bytes);
}

/// The preamble's hash is the seed of the snapshot's.
std::uint64_t checksum(std::span<const std::byte> preamble, std::span<const std::byte> snapshot) {
  return XXH64(snapshot.data(), snapshot.size(), XXH64(preamble.data(), preamble.size(), 0));
}

Preamble preamble_of(std::string_view bytes) {
  if (!signature.starts_with(bytes.substr(0, signature.size()))) {
    fail("this is no checkpoint, or its start is damaged");
  }
  if (bytes.size() < header_bytes)
    fail("the checkpoint is cut short, after ", bytes.size(), " bytes");
  Loader loader(std::as_bytes(std::span(bytes.substr(signature.size()))));
  Preamble preamble;
  transfer(loader, preamble);
  if (preamble.format > snapshot_format) {
    fail("the checkpoint has the format version ", preamble.format, ", but carom ", version(),
         " reads up to ", snapshot_format, ": it is damaged, or needs a newer carom");
  }
  return preamble;
}

Scene scene_of(std::string_view bytes, const Preamble& preamble) {
  Loader loader(std::as_bytes(std::span(bytes)));
  const std::span head = loader.raw(header_bytes);
  std::uint64_t stored = 0;
  if (loader.left() < sizeof stored || loader.left() - sizeof stored < preamble.snapshot_bytes) {
    fail("the checkpoint is cut short, after ", bytes.size(), " bytes");
  }
  const std::span snapshot = loader.raw(preamble.snapshot_bytes);
  loader(stored);
  if (stored != checksum(head, snapshot)) fail("the checkpoint is damaged: its checksum is wrong");
  if (loader.left() > 0) fail("the checkpoint is damaged: it goes on after its end");
  check_time_step(preamble.dt);

  Scene scene{.dt = preamble.dt, .is_checkpoint = true};
  if (preamble.steps > 0) scene.steps = preamble.steps;
  scene.world.restore(snapshot);
  return scene;
}

/// Calls `read`, and puts the file's name before what that throws.
auto naming(const InputFile& input, const auto& read) {
  try {
    return read();
  } catch (const Error& fault) {
    fail(input.name().string(), ": ", fault.what());
  }
}

}  // namespace

bool is_checkpoint(const InputFile& input) {
  return input.name().extension() == ".carom" || input.bytes().starts_with(signature.front());
}

Scene read_checkpoint(InputFile& input) {
  const Preamble preamble = naming(input, [&] { return preamble_of(input.bytes()); });
  const auto is_past_end = [&] {
    const std::size_t after_header = input.bytes().size() - header_bytes;
    return after_header > preamble.snapshot_bytes &&
           after_header - preamble.snapshot_bytes > sizeof(std::uint64_t);
  };
  while (!is_past_end() && input.read_more()) {
  }
  Scene scene = naming(input, [&] { return scene_of(input.bytes(), preamble); });
  scene.files.push_back(input.name());
  return scene;
}

}  // namespace detail

void write_checkpoint(const std::filesystem::path& file, const World& world, float dt,
                      std::uint64_t steps_left) {
  detail::check_time_step(dt);
  const std::vector<std::byte> snapshot = world.snapshot();
  const detail::Preamble preamble{.dt = dt, .steps = steps_left, .snapshot_bytes = snapshot.size()};
  std::vector<std::byte> head;
  detail::Saver saver(head);
  saver.raw(std::as_bytes(std::span(detail::signature)));
  detail::transfer(saver, preamble);
  const std::uint64_t sum = detail::checksum(head, snapshot);

  detail::OutputFile output(file);
  output.write(head);
  output.write(snapshot);
  output.write(std::as_bytes(std::span(&sum, 1)));
  output.commit();
}

Scene read_checkpoint(const std::filesystem::path& file) {
  detail::InputFile input(file);
  return detail::read_checkpoint(input);
}

}  // namespace carom

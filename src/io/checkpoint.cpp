// docs/format.md has the format.

#include "io/checkpoint.hpp"

#include "io/checksum.hpp"
#include "io/messages.hpp"
#include "io/output_file.hpp"
#include "platform/archive.hpp"
#include "world/checks.hpp"

namespace carom {
namespace detail {
namespace {

using Bytes = std::span<const std::byte>;

/// As in PNG: it is no text, and does not survive a change of line endings.
constexpr std::string_view signature =
    "\x89"
    "carom\r\n";

/// What follows the signature.
struct Header {
  std::uint32_t format = snapshot_format;
  float dt = 0;
  std::uint64_t steps = 0;
  std::uint64_t snapshot_bytes = 0;
  std::uint64_t run_bytes = 0;

  [[nodiscard]] bool can_have_run() const { return format > 1; }
  /// With the signature.
  [[nodiscard]] std::size_t size() const { return signature.size() + (can_have_run() ? 32 : 24); }
  /// Whether a file of that size holds the header, all that it announces, and a checksum.
  [[nodiscard]] bool fits_in(std::uint64_t bytes) const {
    for (const std::uint64_t part :
         std::initializer_list<std::uint64_t>{size(), snapshot_bytes, run_bytes, 8}) {
      if (part > bytes) return false;
      bytes -= part;
    }
    return true;
  }
};

void fields(auto& archive, Either<Header> auto& header) {
  archive(header.format, header.dt, header.steps, header.snapshot_bytes);
  if (header.can_have_run()) archive(header.run_bytes);
}

std::uint64_t checksum_of(Bytes header, Bytes snapshot, Bytes run) {
  return Checksum(Checksum().add(header).value()).add(snapshot).add(run).value();
}

[[noreturn]] void fail_as_cut_short(std::string_view bytes) {
  fail("the checkpoint is cut short, after ", bytes.size(), " bytes");
}

Header header_of(std::string_view bytes) {
  if (!signature.starts_with(bytes.substr(0, signature.size()))) {
    fail("this is no checkpoint, or its start is damaged");
  }
  if (bytes.size() < Header().size()) fail_as_cut_short(bytes);
  const auto header =
      Loader(std::as_bytes(std::span(bytes.substr(signature.size())))).next<Header>();
  if (header.format > snapshot_format) {
    fail("the checkpoint has the format version ", header.format, ", but carom ", version(),
         " reads up to ", snapshot_format, ": it is damaged, or needs a newer carom");
  }
  return header;
}

SceneAndRun content_of(std::string_view bytes, const Header& header) {
  if (!header.fits_in(bytes.size())) fail_as_cut_short(bytes);
  Loader loader(std::as_bytes(std::span(bytes)));
  const Bytes head = loader.raw(header.size());
  const Bytes snapshot = loader.raw(header.snapshot_bytes);
  const Bytes run = loader.raw(header.run_bytes);
  if (loader.next<std::uint64_t>() != checksum_of(head, snapshot, run)) {
    fail("the checkpoint is damaged: its checksum is wrong");
  }
  if (loader.left() > 0) fail("the checkpoint is damaged: it goes on after its end");
  check_time_step(header.dt);

  Scene scene{.dt = header.dt, .is_checkpoint = true};
  if (header.steps > 0) scene.steps = header.steps;
  scene.world.restore(snapshot);
  return {std::move(scene), {run.begin(), run.end()}};
}

}  // namespace

bool is_checkpoint(const InputFile& input) {
  return input.name().extension() == ".carom" ||
         input.bytes().starts_with(signature.substr(0, signature.find('\r')));
}

SceneAndRun read_checkpoint(InputFile& input) {
  const Header header = naming(input.name(), [&] { return header_of(input.bytes()); });
  // One byte beyond its end is enough to refuse it.
  while (!header.fits_in(input.bytes().size() - 1) && input.read_more()) {
  }
  SceneAndRun content = naming(input.name(), [&] { return content_of(input.bytes(), header); });
  content.scene.files.push_back(input.name());
  return content;
}

void write_checkpoint(const std::filesystem::path& file, const World& world, float dt,
                      std::uint64_t steps_left, Bytes run) {
  check_time_step(dt);
  const std::vector<std::byte> snapshot = world.snapshot();
  std::vector<std::byte> head;
  Saver saver(head);
  saver.raw(std::as_bytes(std::span(signature)));
  saver(Header{
      .dt = dt, .steps = steps_left, .snapshot_bytes = snapshot.size(), .run_bytes = run.size()});
  const std::uint64_t sum = checksum_of(head, snapshot, run);

  OutputFile output(file);
  for (const Bytes part : {Bytes(head), Bytes(snapshot), run}) output.write(part);
  output.write(std::as_bytes(std::span(&sum, 1)));
  output.commit();
}

}  // namespace detail

void write_checkpoint(const std::filesystem::path& file, const World& world, float dt,
                      std::uint64_t steps_left) {
  detail::write_checkpoint(file, world, dt, steps_left, {});
}

Scene read_checkpoint(const std::filesystem::path& file) {
  detail::InputFile input(file);
  return detail::read_checkpoint(input).scene;
}

}  // namespace carom

// Extended XYZ. docs/program.md describes a frame.

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <numeric>

#include <unistd.h>

#include <carom/io.hpp>

#include "io/stream.hpp"
#include "platform/join.hpp"

namespace carom {
namespace {

using detail::append;
using detail::join;

/// Readers take only chemical symbols for species. So a material is the element with its number,
/// and 0 is their placeholder.
constexpr std::string_view symbols =
    "X H HeLiBeB C N O F NeNaMgAlSiP S ClArK CaScTiV CrMnFeCoNiCuZnGaGeAsSeBrKrRbSrY ZrNbMoTcRuRhPd"
    "AgCdInSnSbTeI XeCsBaLaCePrNdPmSmEuGdTbDyHoErTmYbLuHfTaW ReOsIrPtAuHgTlPbBiPoAtRnFrRaAcThPaU Np"
    "PuAmCmBkCfEsFmMdNoLrRfDbSgBhHsMtDsRgCnNhFlMcLvTsOg";

std::string_view species_of(Material material) {
  const std::string_view symbol =
      symbols.substr(material < symbols.size() / 2 ? 2 * material : 0, 2);
  return symbol.substr(0, symbol.find(' '));
}

std::string heading_of(const World& world) {
  const WorldOptions& options = world.options();
  const ConstParticleSpans all = world.particles();
  const auto repeats = [](Boundary boundary) { return boundary == Boundary::periodic ? "T" : "F"; };
  std::string text = join(all.size(), "\n");
  if (options.size != Vec2{}) {
    text += join("Lattice=\"", options.size.x, " 0 0 0 ", options.size.y, " 0 0 0 1\" ");
  }
  text += join("Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:id:I:1",
               all.spin.empty() ? "" : ":spin:R:1", all.material.empty() ? "" : ":material:I:1",
               " pbc=\"", repeats(options.boundary.x), " ", repeats(options.boundary.y),
               " F\" Time=", world.time(), " Step=", world.steps());
  // A name has no quote, no colon and no comma.
  std::string names;
  for (Material material = 0; material < options.material_names.size(); ++material) {
    const std::string& name = options.material_names[material];
    if (!name.empty()) names += join(names.empty() ? "" : ",", material, ":", name);
  }
  if (!names.empty()) text += join(" Materials=\"", names, "\"");
  return text + '\n';
}

void append_row(std::string& text, const ConstParticleSpans& all, std::size_t row) {
  const auto add = [&](auto... values) { ((text += ' ', append(text, values)), ...); };
  text += species_of(all.material.empty() ? 0 : all.material[row]);
  add(all.x[row], all.y[row], 0, all.vx[row], all.vy[row], 0, all.radius[row], all.index[row]);
  if (!all.spin.empty()) add(all.spin[row]);
  if (!all.material.empty()) add(all.material[row]);
  text += '\n';
}

}  // namespace

struct Trajectory::State {
  std::filesystem::path file;
  detail::Stream stream;
  /// Where the last whole frame ends.
  off_t end = 0;

  void write(std::string_view text) const {
    if (std::fwrite(text.data(), 1, text.size(), stream.get()) == text.size()) return;
    const int cause = errno;
    if (ftruncate(fileno(stream.get()), end) == 0)
      static_cast<void>(fseeko(stream.get(), end, SEEK_SET));
    detail::fail_to_write(file, cause);
  }
};

Trajectory::Trajectory(const std::filesystem::path& file) : state_(std::make_unique<State>()) {
  state_->file = file;
  state_->stream.reset(std::fopen(file.c_str(), "wb"));
  if (!state_->stream) detail::fail_to_write(file);
  static_cast<void>(std::setvbuf(state_->stream.get(), nullptr, _IONBF, 0));
}
Trajectory::Trajectory(Trajectory&& other) noexcept = default;
Trajectory& Trajectory::operator=(Trajectory&& other) noexcept = default;
Trajectory::~Trajectory() = default;

void Trajectory::add_frame(const World& world) {
  const ConstParticleSpans all = world.particles();
  std::vector<std::uint32_t> rows(all.size());
  std::iota(rows.begin(), rows.end(), 0U);
  std::ranges::sort(rows, {}, [&](std::uint32_t row) { return all.index[row]; });

  constexpr std::size_t bytes_at_once = std::size_t{1} << 20U;
  std::string text = heading_of(world);
  text.reserve(2 * bytes_at_once);
  for (const std::uint32_t row : rows) {
    append_row(text, all, row);
    if (text.size() < bytes_at_once) continue;
    state_->write(text);
    text.clear();
  }
  state_->write(text);
  state_->end = ftello(state_->stream.get());
}

}  // namespace carom

// Extended XYZ. docs/program.md describes a frame.

#include <algorithm>
#include <array>
#include <numeric>

#include <carom/io.hpp>

#include "io/digits.hpp"
#include "io/growing_file.hpp"
#include "io/writers.hpp"
#include "platform/join.hpp"

namespace carom {
namespace {

using detail::append_digits;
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

std::string lattice_of(auto width, auto height) {
  return join("Lattice=\"", width, " 0 0 0 ", height, " 0 0 0 1\" ");
}

/// OVITO reads no other key of a frame without a cell. So an unbounded plane gives the rectangle
/// around its disks.
std::string cell_of(const World& world) {
  if (const Vec2 size = world.options().size; size != Vec2{}) return lattice_of(size.x, size.y);
  const ConstParticleSpans all = world.particles();
  if (all.size() == 0) return lattice_of(1, 1);
  const double margin = std::ranges::max(all.radius);
  const auto [left, right] = std::ranges::minmax(all.x);
  const auto [bottom, top] = std::ranges::minmax(all.y);
  return join(lattice_of(double{right} - double{left} + 2 * margin,
                         double{top} - double{bottom} + 2 * margin),
              "Origin=\"", double{left} - margin, " ", double{bottom} - margin, " 0\" ");
}

std::string heading_of(const World& world) {
  const WorldOptions& options = world.options();
  const ConstParticleSpans all = world.particles();
  const auto repeats = [](Boundary boundary) { return boundary == Boundary::periodic ? "T" : "F"; };
  std::string text = join(all.size(), "\n", cell_of(world));
  text += join("Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:id:I:1",
               all.spin.empty() ? "" : ":spin:R:1", all.material.empty() ? "" : ":material:I:1",
               ":masses:R:1:momenta:R:3 pbc=\"", repeats(options.boundary.x), " ",
               repeats(options.boundary.y), " F\" Time=", world.time(), " Step=", world.steps());
  // A name has no quote, no colon and no comma.
  std::string names;
  for (Material material = 0; material < options.material_names.size(); ++material) {
    const std::string& name = options.material_names[material];
    if (!name.empty()) names += join(names.empty() ? "" : ",", material, ":", name);
  }
  if (!names.empty()) text += join(" Materials=\"", names, "\"");
  return text + '\n';
}

/// It may be beyond a float's range. Ten digits give the velocity back, to its last bit.
void append_momentum(std::string& text, float mass, float velocity) {
  text += ' ';
  append_digits(text, double{mass} * double{velocity}, 10);
}

/// OVITO takes velocities from `velo`, and ASE only from `masses` and `momenta`.
void append_row(std::string& text, const ConstParticleSpans& all, std::size_t row) {
  const auto add = [&](auto... values) { ((text += ' ', append_digits(text, values)), ...); };
  text += species_of(all.material.empty() ? 0 : all.material[row]);
  add(all.x[row], all.y[row], 0, all.vx[row], all.vy[row], 0, all.radius[row], all.index[row]);
  if (!all.spin.empty()) add(all.spin[row]);
  if (!all.material.empty()) add(all.material[row]);
  add(all.mass[row]);
  append_momentum(text, all.mass[row], all.vx[row]);
  append_momentum(text, all.mass[row], all.vy[row]);
  text += " 0\n";
}

}  // namespace

void detail::print_frame(const World& world, TextSink sink) {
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
    sink(text);
    text.clear();
  }
  sink(text);
}

struct Trajectory::State : detail::GrowingFile {
  using GrowingFile::GrowingFile;
};

Trajectory::Trajectory(const std::filesystem::path& file) : state_(std::make_unique<State>(file)) {}
Trajectory::Trajectory(Trajectory&& other) noexcept = default;
Trajectory& Trajectory::operator=(Trajectory&& other) noexcept = default;
Trajectory::~Trajectory() = default;

void Trajectory::add_frame(const World& world) {
  state_->add([&](detail::TextSink sink) { detail::print_frame(world, sink); });
}

}  // namespace carom

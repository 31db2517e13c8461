#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "apps/cli/commands.hpp"

namespace carom::cli {

void info(const InfoFlags& flags) {
  std::vector<std::string> levels;
  for (const Simd level : simd_levels()) levels.emplace_back(name(level));

  if (flags.json) {
    const nlohmann::ordered_json json{
        {"version", version()}, {"simd", levels}, {"threads", default_threads()}};
    fmt::print("{}\n", json.dump(2));
  } else {
    fmt::print("version  {}\nsimd     {}\nthreads  {}\n", version(), fmt::join(levels, " "),
               default_threads());
  }
}

}  // namespace carom::cli

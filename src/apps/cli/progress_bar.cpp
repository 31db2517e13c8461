#include "apps/cli/progress_bar.hpp"

#include <cstdio>
#include <string>

#include <fmt/format.h>
#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

namespace carom::cli {
namespace {

/// Spaces blank the line, as Windows' console may not know the code that does.
constexpr int line_width = 79;

}  // namespace

ProgressBar::ProgressBar(std::uint64_t steps)
    : steps_(steps), is_shown_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
  if (drawn_ != started_) static_cast<void>(std::fprintf(stderr, "\r%*s\r", line_width, ""));
}

void ProgressBar::advance() {
  constexpr std::chrono::milliseconds interval(100);
  constexpr std::size_t width = 30;
  ++done_;
  if (!is_shown_ || Clock::now() - drawn_ < interval) return;

  drawn_ = Clock::now();
  const double share = static_cast<double>(done_) / static_cast<double>(steps_);
  const double seconds = std::chrono::duration<double>(drawn_ - started_).count();
  const std::string bar = fmt::format("[{:<{}}] step {} of {}, {:.0f} s left",
                                      std::string(static_cast<std::size_t>(share * width), '#'),
                                      width, done_, steps_, seconds * (1 - share) / share);
  // A terminal that has hung up is no reason to end the run.
  static_cast<void>(std::fprintf(stderr, "\r%-*.*s", line_width, line_width, bar.c_str()));
}

}  // namespace carom::cli

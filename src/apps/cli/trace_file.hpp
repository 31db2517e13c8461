#pragma once

#include <filesystem>

#include "platform/trace.hpp"

namespace carom::cli {

/// A longer trace is more than its viewers open.
inline constexpr std::size_t most_traced_spans = 2'000'000;

/// In Chrome's trace event format. Throws `std::system_error` if it cannot be written.
void write_trace(const std::filesystem::path& file, const detail::Trace& trace);

}  // namespace carom::cli

#pragma once

#include "io/stream.hpp"
#include "platform/trace.hpp"

namespace carom::cli {

/// A longer trace is more than its viewers open.
inline constexpr std::size_t most_traced_spans = 2'000'000;

/// In Chrome's trace event format.
void print_trace(const detail::Trace& trace, detail::TextSink sink);

}  // namespace carom::cli

#include "apps/cli/trace_file.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

namespace carom::cli {

using detail::Trace;

void print_trace(const Trace& trace, detail::TextSink sink) {
  const auto write_name = [&](std::size_t line, const std::string& name) {
    sink(fmt::format(
        R"({}{{"ph":"M","name":"thread_name","pid":1,"tid":{},"args":{{"name":"{}"}}}})",
        line == 0 ? "" : ",\n", line, name));
  };
  const auto write_span = [&](std::size_t line, std::string_view name, Trace::Span span) {
    sink(fmt::format(
        ",\n{{\"ph\":\"X\",\"name\":\"{}\",\"pid\":1,\"tid\":{},\"ts\":{:.3f},\"dur\":{:.3f}}}",
        name, line, span.begin * 1e6, span.length() * 1e6));
  };

  sink("{\"traceEvents\":[\n");
  write_name(0, "phases");
  for (const auto& [name, span] : trace.phases) write_span(0, name, span);

  std::vector<std::thread::id> threads;
  for (const auto& [span, thread] : trace.tasks) {
    const auto number =
        static_cast<std::size_t>(std::ranges::find(threads, thread) - threads.begin());
    if (number == threads.size()) {
      threads.push_back(thread);
      write_name(number + 1, fmt::format("thread {}", number + 1));
    }
    // A task goes by the name of the phase that it is in.
    const auto phase = std::ranges::lower_bound(
        trace.phases, span.end, {}, [](const Trace::Phase& one) { return one.span.end; });
    const bool is_in_phase = phase != trace.phases.end() && phase->span.begin <= span.begin;
    write_span(number + 1, is_in_phase ? phase->name : "other", span);
  }
  sink("\n]}\n");
}

}  // namespace carom::cli

#pragma once

// What both programs do with a command line.

#include <cstdint>
#include <iostream>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include <carom/error.hpp>

#include "apps/common/count.hpp"

namespace carom::common {

inline constexpr int exit_failure = 1;
inline constexpr int exit_bad_input = 2;

inline constexpr std::uint64_t most_steps = 1'000'000'000'000'000;

/// Plain decimal digits within a range. CLI11 alone would wrap -1 around, and read 010 as eight.
inline CLI::Validator whole(std::uint64_t least, std::uint64_t most) {
  const auto check = [=](std::string& text) -> std::string {
    const std::optional<std::uint64_t> value = count_in(text);
    if (!value || *value < least || *value > most) {
      return "is \"" + text + "\", but must be a whole number from " + std::to_string(least) +
             " to " + std::to_string(most);
    }
    text = std::to_string(*value);
    return {};
  };
  return {check, ""};
}

template <class Number>
CLI::Option* add_number(CLI::App& app, const std::string& flag, Number& target,
                        const std::string& help, std::uint64_t least, std::uint64_t most) {
  return app.add_option(flag, target, help)->transform(whole(least, most))->type_name("N");
}

/// Returns the exit status if the program has no more to do: after a mistake, or a call for help.
inline std::optional<int> parse(CLI::App& app, int count, char** arguments) {
  try {
    app.parse(count, arguments);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_bad_input;
  }
}

/// Runs a program, and reports what it throws.
template <class Program>
int exit_status_of(const Program& program) {
  try {
    return program();
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    std::cerr << "out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return exit_failure;
}

}  // namespace carom::common

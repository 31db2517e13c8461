#pragma once

#include <cstdlib>
#include <string>

#include <sys/wait.h>

#include "support/folder.hpp"

namespace carom::test {

struct Outcome {
  /// Negative for death by that signal.
  int status;
  std::string out;
  std::string err;
};

/// Runs it with every signal at its default. `before` is a program that starts it, with arguments.
inline Outcome program(const std::string& arguments, const std::string& before = "") {
  const std::string command = "exec env --default-signal " + before + " '" CAROM_PROGRAM "' " +
                              arguments + " >out.txt 2>err.txt";
  // NOLINTNEXTLINE(bugprone-command-processor, concurrency-mt-unsafe)
  const int status = std::system(command.c_str());
  return {WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), read_file("out.txt"),
          read_file("err.txt")};
}

/// For `before`: the program gets the signal at that call of those in stopper.cpp.
inline std::string stopped_at(std::size_t call, int signal) {
  return "LD_PRELOAD='" CAROM_STOPPER "' STOP_AT=" + std::to_string(call) +
         " STOP_BY=" + std::to_string(signal);
}

inline void write_gas() {
  write_file("gas.toml",
             "[world]\nsize = [200, 100]\n[run]\nsteps = 10\n"
             "[[particles]]\ncount = 2500\nradius = 1\nspeed = 20\n");
}

}  // namespace carom::test

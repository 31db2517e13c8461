#pragma once

#include <cstdlib>
#include <string>

#include <sys/wait.h>

#include "support/folder.hpp"

namespace carom::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// `before` is the start of the shell's command.
inline Outcome program(const std::string& arguments, const std::string& before = "") {
  const std::string command = before + "'" CAROM_PROGRAM "' " + arguments + " >out.txt 2>err.txt";
  // NOLINTNEXTLINE(bugprone-command-processor, concurrency-mt-unsafe)
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), read_file("out.txt"), read_file("err.txt")};
}

inline void write_gas() {
  write_file("gas.toml",
             "[world]\nsize = [200, 100]\n[run]\nsteps = 10\n"
             "[[particles]]\ncount = 2500\nradius = 1\nspeed = 20\n");
}

}  // namespace carom::test

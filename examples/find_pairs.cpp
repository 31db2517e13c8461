// Detection alone, on arrays that stay the caller's.

#include <iostream>
#include <vector>

#include <carom/carom.hpp>

int main() {
  const std::vector<float> x{0, 3, 50};
  const std::vector<float> y{0, 4, 50};
  const std::vector<float> radius{2, 3, 1};

  carom::PairFinder finder;  // Keep it from frame to frame: it reuses its buffers.
  for (const auto [a, b] : finder.find(x, y, radius)) std::cout << a << " touches " << b << '\n';
}

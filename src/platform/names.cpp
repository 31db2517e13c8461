// The names of the public enumerators.

#include <carom/boundary.hpp>
#include <carom/execution.hpp>
#include <carom/shapes.hpp>

namespace carom {

std::string_view name(Simd level) {
  switch (level) {
    case Simd::best: return "best";
    case Simd::scalar: return "scalar";
    case Simd::sse2: return "sse2";
    case Simd::avx2: return "avx2";
    case Simd::avx512: return "avx512";
    case Simd::wasm: return "wasm";
    case Simd::neon: return "neon";
  }
  return "unknown";
}

std::string_view name(Broadphase broadphase) {
  switch (broadphase) {
    case Broadphase::grid: return "grid";
    case Broadphase::brute: return "brute";
  }
  return "unknown";
}

std::string_view name(Boundary boundary) {
  switch (boundary) {
    case Boundary::walls: return "walls";
    case Boundary::open: return "open";
    case Boundary::periodic: return "periodic";
  }
  return "unknown";
}

std::string_view name(Wall wall) {
  switch (wall) {
    case Wall::low_x: return "low_x";
    case Wall::high_x: return "high_x";
    case Wall::low_y: return "low_y";
    case Wall::high_y: return "high_y";
  }
  return "unknown";
}

std::string_view name(Touching touching) {
  switch (touching) {
    case Touching::ignored: return "ignored";
    case Touching::counts: return "counts";
  }
  return "unknown";
}

std::string_view version() { return CAROM_VERSION; }

}  // namespace carom

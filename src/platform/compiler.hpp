#pragma once

// All that carom asks of a compiler beyond standard C++, in MSVC's form and in that of GCC and
// Clang. The test `portable` keeps such things out of the other files.

#include <array>
#include <cstdint>

#if defined(_MSC_VER)
#include <intrin.h>
#elif defined(__x86_64__)
#include <cpuid.h>
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#define CAROM_FLATTEN [[msvc::flatten]]
#define CAROM_INLINE __forceinline
#define CAROM_NOINLINE __declspec(noinline)
#define CAROM_COLD __declspec(noinline)
#define CAROM_KEEP
#define CAROM_UNROLL(count)
#define CAROM_UNLIKELY(condition) (condition)
#else
/// Inlines all that the function calls.
#define CAROM_FLATTEN [[gnu::flatten]]
#define CAROM_INLINE [[gnu::always_inline]] inline
#define CAROM_NOINLINE [[gnu::noinline]]
/// For a function that is called only after a mistake.
#define CAROM_COLD [[gnu::cold, gnu::noinline]]
/// For one that only JavaScript calls.
#define CAROM_KEEP [[gnu::used]]
#define CAROM_PRAGMA(words) _Pragma(#words)
#define CAROM_UNROLL(count) CAROM_PRAGMA(GCC unroll count)
/// For the condition of a `do` loop, where `[[unlikely]]` has no place.
#define CAROM_UNLIKELY(condition) (__builtin_expect((condition) ? 1 : 0, 0) != 0)
#endif

/// Around declarations that the shared library exports. A DLL has a list of them instead.
#if defined(CAROM_EXPORT_C) && !defined(_WIN32)
#define CAROM_BEGIN_EXPORTS _Pragma("GCC visibility push(default)")
#define CAROM_END_EXPORTS _Pragma("GCC visibility pop")
#else
#define CAROM_BEGIN_EXPORTS
#define CAROM_END_EXPORTS
#endif

namespace carom::detail {

enum class Intent : std::uint8_t {
  read,
  read_later,  ///< Into the second cache, and not the first.
  write,
};

/// Always inlined, as GCC drops a call to a function that does nothing else.
template <Intent intent = Intent::read>
CAROM_INLINE void prefetch([[maybe_unused]] const void* address) {
#if !defined(_MSC_VER) || defined(__clang__)
  __builtin_prefetch(address, intent == Intent::write ? 1 : 0,
                     intent == Intent::read_later ? 2 : 3);
#elif defined(_M_X64)
  _mm_prefetch(static_cast<const char*>(address),
               intent == Intent::read_later ? _MM_HINT_T1 : _MM_HINT_T0);
#endif
}

#if defined(__x86_64__) || defined(_M_X64)
/// EAX, EBX, ECX and EDX.
inline std::array<std::uint32_t, 4> cpuid(std::uint32_t leaf) {
  std::array<std::uint32_t, 4> words{};
#if defined(_MSC_VER)
  __cpuidex(reinterpret_cast<int*>(words.data()), static_cast<int>(leaf), 0);
#else
  __cpuid_count(leaf, 0, words[0], words[1], words[2], words[3]);
#endif
  return words;
}

/// XCR0: the registers that the operating system saves. Ask `cpuid` first whether it can be read.
inline std::uint32_t saved_registers() {
#if defined(_MSC_VER) && !defined(__clang__)
  return static_cast<std::uint32_t>(_xgetbv(0));
#else
  std::uint32_t low = 0;
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
#endif
}
#endif

}  // namespace carom::detail

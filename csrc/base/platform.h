// Compiler guards. Every file includes this first, because exactness rests on each floating-point
// operation being rounded once, to float64, in the order written.
#pragma once

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "swept needs IEEE arithmetic: build it without -ffast-math, -Ofast or /fp:fast"
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0)
#error "swept needs float64 arithmetic without excess precision: on x86 use -msse2 -mfpmath=sse"
#endif

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#if defined(__GNUC__) || defined(__clang__)
#define INLINE static inline __attribute__((always_inline))
#define OUT_OF_LINE __attribute__((noinline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#include <intrin.h>
#define INLINE static __forceinline
#define OUT_OF_LINE __declspec(noinline)
#define RARELY(condition) (condition)
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ARCH_X86_64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define ARCH_ARM64 1
#endif

// The functions between these may use an instruction set that the build as a whole does not. MSVC
// allows its intrinsics anywhere.
#define PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define BEGIN_TARGET(name)                                                                         \
    PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define BEGIN_TARGET(name) PRAGMA(GCC push_options) PRAGMA(GCC target(name))
#define END_TARGET PRAGMA(GCC pop_options)
#else
#define BEGIN_TARGET(name)
#define END_TARGET
#endif

// Before a loop over a constant table, so that each row compiles to code of its own.
#if defined(__GNUC__) || defined(__clang__)
#define UNROLLED PRAGMA(GCC unroll 32)
#else
#define UNROLLED
#endif

#define USUALLY(condition) (!RARELY(!(condition)))

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// States a precondition or an invariant of the core. Builds without NDEBUG, such as the
// sanitizer's, check it. A release build does not evaluate it, so the condition must have no side
// effects.
#define ASSERT(condition) assert(condition)

// The index of the lowest set bit; `bits` is not 0.
INLINE int lowest_bit(unsigned bits) {
    ASSERT(bits != 0);
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_ctz(bits);
#else
    unsigned long index;
    _BitScanForward(&index, bits);
    return (int)index;
#endif
}

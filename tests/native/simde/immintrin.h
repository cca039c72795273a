// Stands in for the compiler's header, with SIMDe's portable AVX-512.
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef simde__mmask8 __mmask8;

// Some releases of SIMDe lack this one.
#if !defined(_mm512_cvtps_pd)
#define _mm512_cvtps_pd(a)                                                                         \
    _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_cvtps_pd(_mm256_castps256_ps128(a))),         \
                       _mm256_cvtps_pd(_mm256_extractf128_ps(a, 1)), 1)
#endif

// Without their target pragma, any processor can run the kernels.
#include "base/platform.h"
#undef BEGIN_TARGET
#undef END_TARGET
#define BEGIN_TARGET(name)
#define END_TARGET

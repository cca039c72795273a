// Stands in for the compiler's header, with SIMDe's portable AVX-512.
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef simde__mmask8 __mmask8;

// Without their target pragma, any processor can run the kernels.
#include "base/platform.h"
#undef BEGIN_TARGET
#undef END_TARGET
#define BEGIN_TARGET(name)
#define END_TARGET

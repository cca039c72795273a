// Which instruction sets this processor and operating system can run.
#pragma once

#include "base/platform.h"

// Among the sets that one machine has, a later one is faster.
typedef enum { ISA_SCALAR, ISA_SSE2, ISA_AVX2, ISA_AVX512, ISA_NEON, ISA_COUNT } Isa;

const char *isa_name(Isa isa);
bool isa_available(Isa isa);

#include "base/cpu.h"

const char *isa_name(Isa isa) {
    static const char *const names[ISA_COUNT] = {"scalar", "sse2", "avx2", "avx512", "neon"};
    return names[isa];
}

#if defined(ARCH_X86_64)

typedef struct {
    unsigned eax, ebx, ecx, edx;
} Registers;

#if defined(__GNUC__) || defined(__clang__)
static Registers ask_cpu(unsigned leaf) {
    Registers r;
    __asm__("cpuid" : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx) : "a"(leaf), "c"(0));
    return r;
}

static unsigned saved_register_sets(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
static Registers ask_cpu(unsigned leaf) {
    int r[4];
    __cpuidex(r, (int)leaf, 0);
    return (Registers){(unsigned)r[0], (unsigned)r[1], (unsigned)r[2], (unsigned)r[3]};
}

static unsigned saved_register_sets(void) { return (unsigned)_xgetbv(0); }
#endif

// The processor must have the feature, and the system must save its registers.
static bool has_feature(unsigned leaf7_bit, unsigned register_sets) {
    const unsigned osxsave_and_avx = 3U << 27;
    return ask_cpu(0).eax >= 7 && (ask_cpu(1).ecx & osxsave_and_avx) == osxsave_and_avx &&
           (saved_register_sets() & register_sets) == register_sets &&
           (ask_cpu(7).ebx >> leaf7_bit & 1);
}

bool isa_available(Isa isa) {
    if (isa == ISA_AVX2) return has_feature(5, 0x06);
    if (isa == ISA_AVX512) return has_feature(16, 0xE6);
    return isa != ISA_NEON;
}

#elif defined(ARCH_ARM64)
bool isa_available(Isa isa) { return isa == ISA_SCALAR || isa == ISA_NEON; }
#else
bool isa_available(Isa isa) { return isa == ISA_SCALAR; }
#endif

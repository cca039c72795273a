// Counters that several threads change at once. MSVC's C11 has no <stdatomic.h>.
#pragma once

#include "base/platform.h"

// Adds `amount`, and gives the value from before. Whatever a thread did before its call is seen by
// the threads that call later.
// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it
INLINE int64_t fetch_add(int64_t *value, int64_t amount) {
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_fetch_add(value, amount, __ATOMIC_ACQ_REL);
#else
    return _InterlockedExchangeAdd64(value, amount);
#endif
}

// Whatever a thread did before it wrote the value is seen by the thread that loads it.
// NOLINTNEXTLINE(readability-non-const-parameter): MSVC's way writes through it
INLINE int64_t load_count(int64_t *value) {
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_load_n(value, __ATOMIC_ACQUIRE);
#else
    return fetch_add(value, 0);
#endif
}

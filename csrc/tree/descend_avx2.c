#include "lanes/quad.h"
#include "tree/gather.h"

#if defined(ARCH_X86_64)
#include <immintrin.h>

BEGIN_TARGET("avx2")
#include "lanes/octet_avx2.h"

#include "tree/descend.h"

int descend_avx2(const Node *nodes, const Targets *targets, Level from, int count, Level to) {
    return descend(nodes, targets, from, count, to);
}
END_TARGET
#endif

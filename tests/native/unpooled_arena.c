// Stands in for csrc/base/arena.c, and allocates each block by itself. So every arena_take() can be
// made to fail, and AddressSanitizer sees where each block ends.
#include "base/arena.h"

struct ArenaChunk {
    ArenaChunk *next;
    double bytes[];
};

bool arena_grow(MemoryArena *arena, size_t bytes) {
    ArenaChunk *chunk = memory_new(1, sizeof *chunk + bytes);
    if (!chunk) return false;
    chunk->next = arena->first;
    *arena = (MemoryArena){chunk, chunk, (char *)chunk->bytes, bytes};
    return true;
}

void arena_release(MemoryArena *arena) {
    for (ArenaChunk *chunk = arena->first, *next; chunk; chunk = next) {
        next = chunk->next;
        memory_free(chunk);
    }
    *arena = (MemoryArena){0};
}

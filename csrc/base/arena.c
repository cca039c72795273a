#include "base/arena.h"

struct ArenaChunk {
    ArenaChunk *next;
    size_t size;
    double bytes[];
};

// Each chunk is twice the size of the last, up to a size that the C library still serves quickly.
enum { FIRST_CHUNK_SIZE = 1 << 11, LARGEST_USUAL_CHUNK = 1 << 16 };

bool arena_grow(MemoryArena *arena, size_t bytes) {
    ArenaChunk **link = arena->current ? &arena->current->next : &arena->first;
    if (!*link || (*link)->size < bytes) {
        size_t size = arena->current ? 2 * arena->current->size : FIRST_CHUNK_SIZE;
        if (size > LARGEST_USUAL_CHUNK) size = LARGEST_USUAL_CHUNK;
        if (size < bytes) size = 2 * bytes;
        ArenaChunk *chunk = memory_new(1, sizeof *chunk + size);
        if (!chunk) return false;
        chunk->next = *link;
        chunk->size = size;
        *link = chunk;
    }
    arena->current = *link;
    arena->next = (char *)arena->current->bytes;
    arena->left = arena->current->size;
    return true;
}

void arena_release(MemoryArena *arena) {
    for (ArenaChunk *chunk = arena->first, *next; chunk; chunk = next) {
        next = chunk->next;
        memory_free(chunk);
    }
    *arena = (MemoryArena){0};
}

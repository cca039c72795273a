// An arena allocator. Blocks never move, and they are freed together, or back to a mark.
#pragma once

#include "base/memory.h"

typedef struct ArenaChunk ArenaChunk;

// All zeros is an empty arena.
typedef struct {
    ArenaChunk *first, *current;
    char *next;
    size_t left; // bytes in the current chunk
} MemoryArena;

typedef struct {
    ArenaChunk *chunk;
    char *next;
    size_t left;
} ArenaMark;

// Makes a chunk with room for `bytes` the current one. False without memory.
bool arena_grow(MemoryArena *arena, size_t bytes);

// Aligned for doubles and pointers. NULL without memory.
INLINE void *arena_take(MemoryArena *arena, size_t bytes) {
    bytes = (bytes | 7) + 1; // Never 0, so that an empty block is not NULL.
    if (RARELY(bytes > arena->left) && !arena_grow(arena, bytes)) return NULL;
    void *block = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return block;
}

INLINE ArenaMark arena_mark(const MemoryArena *arena) {
    return (ArenaMark){arena->current, arena->next, arena->left};
}

// Gives back every block that was taken since the mark. The chunks are kept for reuse.
INLINE void arena_rewind(MemoryArena *arena, ArenaMark mark) {
    arena->current = mark.chunk;
    arena->next = mark.next;
    arena->left = mark.left;
}

void arena_release(MemoryArena *arena);

// Bytes that have not been put together, so that another thread can do the copying. Zero it to
// start.
#pragma once

#include "store/names/long_texts.h"

struct pieces {
    struct buffer texts; // of struct text, in order
    size_t size;         // of them all
    // What they point into.
    struct buffer blocks, long_texts;
};

// The text must last as long as the pieces do.
void pieces_add(struct pieces *pieces, struct text text);

// Each of these leaves the buffer closed. The first only looks after its bytes.
void pieces_keep(struct pieces *pieces, struct buffer *bytes);
void pieces_add_buffer(struct pieces *pieces, struct buffer *bytes);

void pieces_join(const struct pieces *pieces, char *out);
uint64_t pieces_hash(const struct pieces *pieces, uint64_t seed); // XXH3, as if they were joined
void pieces_close(struct pieces *pieces);

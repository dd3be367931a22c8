#include "store/names/pieces.h"

#include <xxhash.h>

void pieces_add(struct pieces *pieces, struct text text)
{
    BUFFER_PUSH(&pieces->texts, text);
    pieces->size += text.size;
}

void pieces_keep(struct pieces *pieces, struct buffer *bytes)
{
    BUFFER_PUSH(&pieces->blocks, bytes->data);
    *bytes = (struct buffer){0};
}

void pieces_add_buffer(struct pieces *pieces, struct buffer *bytes)
{
    pieces_add(pieces, buffer_text(bytes));
    pieces_keep(pieces, bytes);
}

void pieces_join(const struct pieces *pieces, char *out)
{
    const struct text *texts = BUFFER_ITEMS(&pieces->texts, const struct text);
    for (size_t i = 0; i < BUFFER_COUNT(&pieces->texts, struct text); i++)
        out = mempcpy(out, texts[i].data, texts[i].size);
}

uint64_t pieces_hash(const struct pieces *pieces, uint64_t seed)
{
    XXH3_state_t *state = XXH3_createState();
    if (!state)
        heap_give_up();
    XXH3_64bits_reset_withSeed(state, seed);
    const struct text *texts = BUFFER_ITEMS(&pieces->texts, const struct text);
    for (size_t i = 0; i < BUFFER_COUNT(&pieces->texts, struct text); i++)
        XXH3_64bits_update(state, texts[i].data, texts[i].size);
    uint64_t hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return hash;
}

void pieces_close(struct pieces *pieces)
{
    buffer_close(&pieces->texts);
    buffer_free_blocks(&pieces->blocks);
    buffer_close(&pieces->blocks);
    long_texts_release(&pieces->long_texts);
    pieces->size = 0;
}

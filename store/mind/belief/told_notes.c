#include "store/mind/belief/told_notes.h"

#include "store/base/dice.h"
#include "store/codec/codec.h"

#include <endian.h>

static uint32_t hash_of(const struct terms *terms, struct told_fact fact)
{
    uint64_t people = (uint64_t)terms_fingerprint(terms, fact.hearer) << 32 |
                      terms_fingerprint(terms, fact.subject);
    uint64_t claim =
        (uint64_t)terms_fingerprint(terms, fact.attr) << 32 | terms_fingerprint(terms, fact.value);
    return htole32((uint32_t)dice_with(dice_with(0, people), claim));
}

void told_notes_add(struct told_notes *notes, struct terms *terms, struct told_fact fact)
{
    if (notes->count == TOLD_NOTES_MAX) {
        notes->hashes[notes->oldest] = hash_of(terms, fact);
        notes->oldest = (notes->oldest + 1) % TOLD_NOTES_MAX;
        return;
    }
    HEAP_RESERVE(terms->heap, notes->hashes, notes->capacity, notes->count + 1);
    notes->hashes[notes->count++] = hash_of(terms, fact);
}

bool told_notes_have(const struct told_notes *notes, const struct terms *terms,
                     struct told_fact fact)
{
    uint32_t hash = hash_of(terms, fact);
    for (uint32_t i = 0; i < notes->count; i++) {
        if (notes->hashes[i] == hash)
            return true;
    }
    return false;
}

void told_notes_code(struct codec *codec, struct told_notes *notes)
{
    const size_t size = sizeof *notes->hashes;
    struct text bytes =
        codec_bytes(codec, (struct text){(const char *)notes->hashes, notes->count * size});
    codec_require(codec, bytes.size % size == 0 && bytes.size / size <= TOLD_NOTES_MAX);
    if (bytes.size / size == TOLD_NOTES_MAX)
        notes->oldest = (uint32_t)codec_uint(codec, notes->oldest, TOLD_NOTES_MAX - 1);
    if (codec_has_read(codec) && bytes.size > 0) {
        notes->count = notes->capacity = (uint32_t)(bytes.size / size);
        notes->hashes = memcpy(heap_zeroed(codec->terms->heap, bytes.size), bytes.data, bytes.size);
    }
}

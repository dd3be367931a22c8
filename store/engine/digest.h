// A hash of all of a world's state that can affect an answer, taken as one snapshot.
#pragma once

#include "store/world/world.h"

#define DIGEST_TEXT_SIZE 33

// Must stay where it is until digest_close.
struct digest {
    struct world *world;
    uint64_t sum[2]; // of the entities' hashes, so their order does not matter
    uint32_t entities_left;
    struct buffer scratch;
};

// The world must be settled. world_work then completes the digest.
void digest_begin(struct digest *digest, struct world *world);

static inline bool digest_is_done(const struct digest *digest)
{
    return digest->entities_left == 0;
}

void digest_spell(const struct digest *digest, char text[DIGEST_TEXT_SIZE]);

// May come before it is done.
void digest_close(struct digest *digest);

// A hash of all of a world's state that can affect an answer, taken as one snapshot.
#pragma once

#include "store/engine/scan.h"

#define DIGEST_TEXT_SIZE 33

// Must stay where it is until digest_close.
struct digest {
    struct world *world;
    uint64_t sum[2]; // of the entities' hashes, so their order does not matter
    struct scan scan;
    struct buffer scratch;
};

// The world must be settled.
void digest_begin(struct digest *digest, struct world *world);
enum scan_state digest_step(struct digest *digest);

void digest_spell(const struct digest *digest, char text[DIGEST_TEXT_SIZE]);

// May come before it is done.
void digest_close(struct digest *digest);

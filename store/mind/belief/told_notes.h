// Which facts an NPC has lately told to whom. A note is a hash, so it takes four bytes, and an
// erasure finds no name in it.
#pragma once

#include "store/world/profile.h"

#define TOLD_NOTES_MAX 512

// Zero it to start. Once it is full, each new note takes the place of the oldest.
struct told_notes {
    uint32_t *hashes; // little-endian
    uint32_t count, capacity, oldest;
};

// The hearer may also be a group's roster.
struct told_fact {
    term_id hearer, subject, attr, value;
};

void told_notes_add(struct told_notes *notes, struct terms *terms, struct told_fact fact);
bool told_notes_have(const struct told_notes *notes, const struct terms *terms,
                     struct told_fact fact);

struct codec;
void told_notes_code(struct codec *codec, struct told_notes *notes);

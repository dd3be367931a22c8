// A world as a checkpoint holds it: one header, and one self-contained row for each entity. Equal
// states give equal bytes, so the digest is a hash of the same encoding.
#pragma once

#include "store/world/world.h"

// Each `put` appends to `out`. Each `load` is false if the bytes are damaged, and then the world
// must be thrown away. Load the header first, into a new world.

// The clock, the rules and the episode counter.
void snapshot_put_header(struct world *world, struct buffer *out);
bool snapshot_load_header(struct world *world, struct text bytes);

// The worlds that minds have come from. Their identities are random, so the digest leaves them out.
void snapshot_put_origins(struct world *world, struct buffer *out);
bool snapshot_load_origins(struct world *world, struct text bytes);

// The timeline and each client's `seq`, which are no part of what is remembered.
void snapshot_put_senders(struct world *world, struct buffer *out);
bool snapshot_load_senders(struct world *world, struct text bytes);

void snapshot_put_entity(struct world *world, struct entity *entity, struct buffer *out);
struct entity *snapshot_load_entity(struct world *world, struct text bytes); // NULL if damaged

// Gives an entity without a mind the one in the row, whoever that was.
bool snapshot_load_into(struct world *world, struct entity *entity, struct text bytes);

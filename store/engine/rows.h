// A world as a checkpoint holds it: one header, and one row for each entity. Equal states give
// equal bytes, so the digest is a hash of the same encoding.
#pragma once

#include "store/world/world.h"

// Another thread copies a row of this size, as that would hold up the loop.
#define ROW_LARGE_BYTES ((size_t)1 << 20)

// Each `put` appends to `out`. Each `load` is false if the bytes are damaged, and then the world
// must be thrown away. Load the header first, into a new world.

// The clock, the rules and the episode counter.
void row_put_header(struct world *world, struct buffer *out);
bool row_load_header(struct world *world, struct text bytes);
int64_t row_clock_in_header(struct text bytes);

// The worlds that minds have come from. Their identities are random, so the digest leaves them out.
void row_put_origins(struct world *world, struct buffer *out);
bool row_load_origins(struct world *world, struct text bytes);

void row_put_census(struct world *world, struct buffer *out);
bool row_load_census(struct world *world, struct text bytes);

// Without what is kept only for the nights of cold minds.
void row_put_todays_census(struct world *world, struct buffer *out);

// What saves reading every mind: the totals, who may have prestige, and the nights and broadcasts
// that cold minds have yet to take. They depend on what was in memory, so the digest leaves them
// out.
void row_put_summary(struct world *world, struct buffer *out);
bool row_load_summary(struct world *world, struct text bytes);

// The timeline and each client's `seq`, which are no part of what is remembered.
void row_put_senders(struct world *world, struct buffer *out);
bool row_load_senders(struct world *world, struct text bytes);

// An entity's row has two halves, so that its truth can be read alone. The world is as it was if
// either is damaged. Loading a mind adds it to the totals.
void row_put_head(struct world *world, struct entity *entity, struct buffer *out);
bool row_load_head(struct world *world, struct entity *entity, struct text bytes);
void row_put_mind(struct world *world, struct entity *entity, struct buffer *out);
// As dictionary_finish_row_apart.
void row_put_mind_apart(struct world *world, struct entity *entity, struct buffer *out,
                        struct pieces *pieces);
bool row_load_mind(struct world *world, struct entity *entity, struct text bytes,
                   const struct buffer *long_texts);

// Makes and holds a mind's long texts, on any thread, so that row_load_mind need not copy them.
// That takes an empty buffer otherwise. `seed` is that of the world's terms.
void row_make_long_texts(uint64_t seed, struct text mind, struct buffer *long_texts);

// The same in one piece with its id, for another world, in which it is new.
void row_put_entity(struct world *world, struct entity *entity, struct buffer *out);
uint64_t row_hash_entity(struct world *world, struct entity *entity);   // the XXH3 of that row
struct entity *row_load_entity(struct world *world, struct text bytes); // NULL if damaged

// The same row without its terms' texts. `dictionary` says which they are, and where each goes.
void row_outline_entity(struct world *world, struct entity *entity, struct dictionary *dictionary,
                        struct buffer *out);

// Gives an entity without a mind the one in the row, whoever that was. The caller closes the
// dictionary, which then has the row's terms.
bool row_load_into(struct world *world, struct entity *entity, struct text bytes,
                   struct dictionary *dictionary);

// Whether a mind has that id, as one or as a value.
bool rows_mention(struct world *world, struct entity *entity, struct text id);

// Adds, at each term's id, how often the entities, the census and the senders hold it.
void rows_count_mentions(struct world *world, uint32_t *mentions);

// An exported mind: its row as a checkpoint holds it, and all that it takes to read that elsewhere.
#pragma once

#include "store/mind/episodic/renumbering.h"

// Somebody or something that the mind mentions. Either of the last two may be 0.
struct acquaintance {
    term_id id, name, kind;
};

struct mind_export {
    struct calendar calendar;
    int64_t clock;
    struct numbering numbering;
    struct acquaintance *acquaintances;
    uint32_t acquaintance_count;
    struct text row;
};

// The terms are `world`'s.
void mind_export_put(struct world *world, struct mind_export *exported, struct buffer *out);

// The terms are on loan from `world`, the row points into `bytes`, and the arrays are in `blocks`.
bool mind_export_read(struct world *world, struct text bytes, struct mind_export *exported,
                      struct buffer *blocks, struct fault *fault);

struct acquaintance *code_acquaintances(struct codec *codec, struct acquaintance *items,
                                        uint32_t *count);

// A search of the whole world that decides whether a write is accepted. The write waits for it.
#pragma once

#include "store/base/shortlist.h"
#include "store/engine/scan.h"

#define PROBE_LISTED_IDS 8

enum probe_kind {
    PROBE_KEY,         // for somebody who remembers the deed with that key, or amends for it
    PROBE_DEED_BY_KEY, // for all who remember it, and for its steps
    PROBE_DEED_BY_ID,  // likewise; it is sought in digits
    PROBE_NAME,        // for all who go by that name
};

struct probe {
    enum probe_kind kind;
    struct buffer sought;
    struct scan scan;
    bool is_awaited;
    size_t count;
    struct keymap episodes; // of a deed
    bool has_steps, counts_steps;
    struct shortlist ids; // of `struct text`: the first few
    struct buffer texts;  // blocks, for those
};

static inline bool probe_is_for(const struct probe *probe, enum probe_kind kind, struct text sought)
{
    return probe && probe->kind == kind && text_equal(buffer_text(&probe->sought), sought);
}

// NULL until it is over, so ask again. Whoever has used the result ends the probe.
struct probe *probe_request(struct world *world, enum probe_kind kind, struct text sought);
void probe_end(struct world *world);

// False if there is nothing to do, or nothing until the disk has moved on.
bool probe_work(struct world *world);

// Ends one that nobody has asked for since the last call.
void probe_age(struct world *world);

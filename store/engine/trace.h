// Who holds a belief or knows of a deed, and how it first reached them. It reads every mind, so it
// goes in steps, and writes may come in between.
#pragma once

#include "store/base/shortlist.h"
#include "store/engine/scan.h"
#include "store/mind/belief/evidence.h"

// Holders are listed by these, in this order.
struct holder_position {
    int64_t t;
    struct text npc, value;
};

struct holder {
    struct holder_position position;
    term_id npc, value;
    struct evidence first; // in truth, with its origin's NPC filled in
};

// A deed by its id or its key, or else a subject's attribute. The texts must outlast the trace.
struct trace_query {
    uint64_t episode;
    struct text key, subject, attr;
    struct text value; // no data for any
    struct holder_position after;
    size_t limit;
};

struct trace {
    struct trace_query query;
    struct scan scan;
    bool known;             // somebody remembers the deed, whomever they blame
    size_t total;           // on this page and on the others
    struct shortlist found; // of `struct holder`, with one more than `limit` if there are more
    struct buffer held;     // the terms of all that were ever on the shortlist
};

void trace_init(struct trace *trace, const struct trace_query *query);
void trace_close(struct trace *trace, struct world *world);

enum scan_state trace_step(struct trace *trace, struct world *world);

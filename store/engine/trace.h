// Who holds a belief or knows of a deed, and how it first reached them. It reads every mind, so it
// goes in steps, and writes may come in between.
#pragma once

#include "store/base/shortlist.h"
#include "store/engine/scan.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/tenure.h"

// Holders are listed by these, in this order.
struct holder_position {
    int64_t t;
    struct text npc, value;
};

// What else a mind records of its coming by one value.
struct holder_past {
    bool is_rival, is_member;
    struct tenure tenure;
    struct rumour_source closest; // of a deed, as it is believed now

    // What this value replaced, if its evidence has gone. Unless there is such, `t` is `first.t`.
    struct {
        int64_t t;
        term_id value, source;
    } before;
};

struct holder {
    struct holder_position position;
    term_id npc, value;
    struct evidence first;   // in truth, with its origin's NPC filled in
    struct holder_past past; // if the query asks for that
};

// A deed by its id or its key, or else a subject's attribute. The texts must outlast the trace.
struct trace_query {
    uint64_t episode;
    struct text key, subject, attr;
    struct text value; // no data for any
    struct holder_position after;
    size_t limit;
    bool with_past; // and so with rival values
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

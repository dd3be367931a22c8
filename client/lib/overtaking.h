// Which messages go ahead while the daemon is turning a write away: queries, and what makes room.
#pragma once

#include "client/lib/outbox.h"

// One walk over the outbox, between two tries of the held write. Zero it for none.
struct overtaking {
    bool is_open;
    bool frees_memory; // `advance`, `configure` and `retire` can help, and may still go
    bool frees_disk;   // the same for `unsave` and `drop`
    bool passed_load;
};

enum call_role overtaking_role_of(const char *method, bool is_write);

// Whether that error asks for the write to be sent again later.
// An `erase` that has been applied names its field.
bool overtaking_follows(const struct hearsay_error *trouble);

// Whether a call of that role gets through such trouble, unless an earlier one stands in its way.
bool overtaking_helps(enum call_role role, const struct hearsay_error *trouble);

// The outbox must have been rewound.
struct overtaking overtaking_begin(const struct hearsay_error *trouble);

// The next entry to send ahead, or NULL.
struct outbox_entry *overtaking_next(struct overtaking *walk, struct outbox *outbox);

// The entry's message from its method on, which for a write asks to overtake.
void overtaking_pack(struct pack *out, const struct outbox_entry *entry);

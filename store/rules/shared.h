// Equal rules are one object, however many worlds, nights and broadcasts hold them, and so are
// equal rules files. Any thread may call these.
#pragma once

#include "store/base/buffer.h"

// The first member of such an object.
struct shared {
    struct buffer key; // no other starts with it
    size_t bytes;      // about what the object takes
    _Atomic unsigned references;
};

// A new reference to the one whose key the text starts with, or NULL.
void *shared_find(struct text text);

// For one that was just made, and that nobody holds. Gives a reference to it or to its equal.
void *shared_add(struct shared *made);

// Gives back a reference. True if it was the last, and the caller is to free the object.
bool shared_release(struct shared *shared);

// Of all of them in the process.
size_t shared_total_bytes(void);

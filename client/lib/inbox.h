// Notices that wait for the game's next poll.
#pragma once

#include "client/lib/wire.h"

struct inbox_entry {
    struct inbox_entry *next;
    enum hearsay_notice_kind kind;
    uint64_t request;
    size_t size;
    char content[]; // a value or an error, packed
};

struct inbox {
    struct inbox_entry *first, *last;
    struct inbox_entry *opened; // the last one polled, whose value the game may be reading
    size_t bytes;
    bool overflowed; // and the game has yet to make room
};

// While it is full, notices that the game did not ask for are dropped, with one "overflow" for all.
bool inbox_is_full(const struct inbox *inbox);

void inbox_add(struct inbox *inbox, enum hearsay_notice_kind kind, uint64_t request,
               struct text content);
void inbox_add_error(struct inbox *inbox, enum hearsay_notice_kind kind, uint64_t request,
                     const struct hearsay_error *error);

// Takes out the entry about a request or, for 0, the first. The caller frees it. NULL if none.
struct inbox_entry *inbox_take(struct inbox *inbox, uint64_t request);

void inbox_entry_read(const struct inbox_entry *entry, struct hearsay_notice *notice);

void inbox_close(struct inbox *inbox);

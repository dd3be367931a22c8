// Notices that wait for the game's next poll.
#pragma once

#include "client/lib/wire.h"

struct letter {
    struct letter *next;
    enum hearsay_notice_kind kind;
    uint64_t request;
    size_t size;
    char content[]; // a value or an error, packed
};

struct inbox {
    struct letter *first, *last;
    struct letter *opened; // the last one polled, whose value the game may be reading
    size_t bytes;
    bool overflowed; // and the game has yet to make room
};

// While it is full, notices that the game did not ask for are dropped, with one "overflow" for all.
bool inbox_is_full(const struct inbox *inbox);

void inbox_add(struct inbox *inbox, enum hearsay_notice_kind kind, uint64_t request,
               struct text content);
void inbox_add_error(struct inbox *inbox, enum hearsay_notice_kind kind, uint64_t request,
                     const struct hearsay_error *error);

// Takes out the letter about a request or, for 0, the first. The caller frees it. NULL if none.
struct letter *inbox_take(struct inbox *inbox, uint64_t request);

void letter_read(const struct letter *letter, struct hearsay_notice *notice);

void inbox_close(struct inbox *inbox);

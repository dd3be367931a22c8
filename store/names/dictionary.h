// A stream spells each term out the first time, and refers to it by number after that.
#pragma once

#include "store/base/keymap.h"
#include "store/names/pieces.h"

// Zero it to read. To write, start it with one of the functions below.
struct dictionary {
    // Reading.
    struct buffer known;     // the terms so far, each holding a reference
    struct buffer kinds;     // a byte for each of those, which saves fetching the term to check it
    void *const *long_texts; // if it is not NULL, the terms of those that are still to come
    // Writing the journal: a term whose ticket is lower is new to it.
    uint64_t first_ticket;
    // Writing a row. Its terms are scattered over the world's memory, so it leaves gaps for their
    // texts, and fetches them all together at the end.
    struct keymap numbers;
    struct buffer gaps; // of size_t: where each text goes
    size_t list_place;  // if this is not 0, there are no gaps, and the texts go here as one list
};

// Forgets every term.
void dictionary_restart_journal(struct dictionary *dictionary, struct terms *terms);
struct dictionary dictionary_for_row(void);

// Puts the texts into the row, and closes the dictionary.
void dictionary_finish_row(struct dictionary *dictionary, struct terms *terms, struct buffer *row);

// The same, but the long texts stay where they are. If there are any, `pieces` takes the row.
void dictionary_finish_row_apart(struct dictionary *dictionary, struct terms *terms,
                                 struct buffer *row, struct pieces *pieces);

// Of those that have been read, in order: for the `long_texts` of another that reads the same
// bytes.
void dictionary_hold_long_texts(const struct dictionary *dictionary, const struct terms *terms,
                                struct buffer *held);

void dictionary_close(struct dictionary *dictionary, struct terms *terms);

// The hashes of the places, objects and keys that a world's writes have ever named. A `load` does
// not take any back. They gather here, and go to the disk many at a time.
#pragma once

#include "store/base/keymap.h"
#include "store/disk/commit.h"
#include "store/disk/sql.h"

#define NAME_LIST_FULL 65536

struct name_changes {
    struct keymap hashes;   // not yet made if `is_named` is empty
    struct buffer is_named; // a byte for each
    bool starts_afresh;     // all that came before have gone
};

// Zero it to start.
struct name_list {
    struct name_changes recent, posted;
    uint64_t row_number; // with which the last of those reach the disk
};

void name_list_close(struct name_list *list);
void name_list_note(struct name_list *list, uint64_t hash, bool is_named);
void name_list_start_afresh(struct name_list *list);

// False if only the disk can tell.
bool name_list_knows(const struct name_list *list, uint64_t hash, bool *is_named);

// The recent changes, for the caller to post and to number. NULL if there are none.
struct change *name_list_take(struct name_list *list);
void name_list_committed(struct name_list *list, uint64_t row_number);

// Blocks on the disk.
bool name_list_write(sqlite3 *db, const struct change *change, struct fault *fault);

// A mind's rumours as it keeps them and a row holds them: packed records, by episode. They lie in
// small blocks, so that one can be found and changed without reading or moving the others.
#pragma once

#include "store/base/byte_reader.h"
#include "store/base/tight_bytes.h"
#include "store/mind/belief/name_table.h"

// Saved in checkpoints. culprit.h describes them.
enum culprit_form {
    CULPRIT_IMPLIED,
    CULPRIT_WHOLE,
    CULPRIT_BRIEF,
    CULPRIT_FORM_COUNT,
};

#define CULPRIT_FORM_BITS 2

// What an NPC knows of a deed besides the episode. Only a deed that was told or heard has one. This
// is a view of its record, and its names are numbers in the mind's table of ids.
struct rumour {
    uint64_t episode;
    name_number source;
    uint16_t hops;
    uint8_t culprit_form;
    const uint8_t *culprit; // a record, unless it is implied
    const uint8_t *told;    // varints, the latest last; see rumour_note_told
    uint32_t culprit_size, told_size;
};

struct rumour_block {
    uint64_t least_episode; // no earlier block has this one or a later
    struct tight_bytes records;
    bool may_have_whole; // culprits
};

// Zero it to start. Where one block ends and the next starts is not stored, and decides nothing.
struct rumour_list {
    struct rumour_block *blocks; // none is empty
    uint32_t count, capacity;
};

// for (struct rumour_cursor at = {list}; rumour_next(&at);)
struct rumour_cursor {
    const struct rumour_list *list;
    uint32_t block, offset;
    uint32_t size; // 0 if it is at no rumour
    struct rumour rumour;
};

bool rumour_next(struct rumour_cursor *at);

// The same, but it stops only at those whose culprit is whole.
bool rumour_next_whole(struct rumour_cursor *at);

// At the episode's rumour, or else at where that would go, with an empty one.
struct rumour_cursor rumour_seek(const struct rumour_list *list, uint64_t episode);

// Both act at the cursor, and leave it fit to go on. The first packs `at->rumour`, whose parts may
// lie anywhere, and must not be read afterwards. Neither counts the uses of names.
void rumour_put(struct rumour_cursor *at, struct heap *heap);
void rumour_remove(struct rumour_cursor *at, struct heap *heap);

// Joins the blocks that have shrunk.
void rumour_list_trim(struct rumour_list *list, struct heap *heap);

// For reading a row. The first steps over a record, and checks all but its names and its culprit.
// The second fills an empty list with sound records.
struct rumour rumour_take(struct byte_reader *reader);
void rumour_list_fill(struct rumour_list *list, struct heap *heap, struct text records);

void rumour_list_for_each_block(const struct rumour_list *list, void (*visit)(void *, const void *),
                                void *context);

#include "store/mind/episodic/renumbering.h"
#include "store/mind/speech/speech.h"

#include <stdlib.h>

struct entry {
    uint64_t from, to;
    bool own;
};

static int by_old_id(const void *a, const void *b)
{
    return ORDER(((const struct entry *)a)->from, ((const struct entry *)b)->from);
}

// The id that every other holder of the deed has or will get, or 0 if there can be none.
static uint64_t shared_id(uint64_t id, const struct numbering *from, struct numbering *to)
{
    if (id_is_hashed(id) || id_is_of_a_question(id))
        return id;
    bool is_native = !id_ranges_hold(&from->imported_ids, id);
    uint64_t origin = is_native ? from->identity : from->imported_ids.origins[id_range_of(id)];
    uint64_t serial = is_native ? id : id % ID_RANGE_SIZE;
    if (origin == to->identity)
        return serial <= to->last_id ? serial : 0;
    uint32_t range = 0;
    while (range < to->imported_ids.count && to->imported_ids.origins[range] != origin)
        range++;
    if (range == ID_RANGES_MAX || serial >= ID_RANGE_SIZE)
        return 0;
    if (range == to->imported_ids.count)
        to->imported_ids.origins[to->imported_ids.count++] = origin;
    return FIRST_IMPORTED_ID + range * ID_RANGE_SIZE + serial;
}

struct buffer renumbering_plan(const struct entity *npc, const struct numbering *from,
                               struct numbering *to, bool copy)
{
    struct buffer plan = {0};
    buffer_reserve(&plan, 0);
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        struct entry entry = {head->id, shared_id(head->id, from, to), head->via == VIA_SELF};
        // Its own are all new or none is, so that each still comes after its parent.
        copy |= entry.own && entry.to == 0;
        BUFFER_PUSH(&plan, entry);
    }
    const struct speech *speech = speech_of(npc);
    for (uint32_t i = 0; i < speech->count; i++) {
        const struct saying *line = speech->lines[i].saying;
        // A copy's are all new, as their ids give the order of those that share a tick.
        struct entry entry = {line->id, shared_id(line->id, from, to), true};
        BUFFER_PUSH(&plan, entry);
    }
    struct entry *entries = BUFFER_ITEMS(&plan, struct entry);
    size_t count = BUFFER_COUNT(&plan, struct entry);
    qsort(entries, count, sizeof *entries, by_old_id);
    for (size_t i = 0; i < count; i++) {
        if (entries[i].to == 0 || (copy && entries[i].own))
            entries[i].to = ++to->last_id;
    }
    return plan;
}

uint64_t renumbering_find(const struct buffer *plan, uint64_t id)
{
    const struct entry *entry = bsearch(&(struct entry){id}, plan->data,
                                        BUFFER_COUNT(plan, struct entry), sizeof *entry, by_old_id);
    return entry ? entry->to : 0;
}

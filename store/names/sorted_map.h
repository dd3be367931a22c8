// An array of records that are each about one term, in an order that only their texts decide.
#pragma once

#include "store/names/terms.h"

// The first member of each record.
struct map_key {
    uint32_t fingerprint;
    term_id id;
};

// Zero it to start. It holds a reference to each key's term.
struct sorted_map {
    void *records;
    uint32_t count, capacity;
};

static inline struct map_key map_key_of(const struct terms *terms, term_id id)
{
    return (struct map_key){terms_fingerprint(terms, id), id};
}

static inline int map_key_compare(const struct terms *terms, struct map_key a, struct map_key b)
{
    if (a.fingerprint != b.fingerprint)
        return a.fingerprint < b.fingerprint ? -1 : 1;
    // Term 0 comes first, even before an empty text.
    return a.id && b.id ? terms_compare(terms, a.id, b.id) : (a.id != 0) - (b.id != 0);
}

// NULL if there is none.
void *sorted_map_find(const struct sorted_map *map, size_t record_size, const struct terms *terms,
                      term_id id);

// Finds the record, or adds a zeroed one. That may move the others.
void *sorted_map_open(struct sorted_map *map, size_t record_size, struct terms *terms, term_id id);

// Takes over records whose keys are new to it, with their references. It sorts `records`.
void sorted_map_add_all(struct sorted_map *map, size_t record_size, struct terms *terms,
                        void *records, uint32_t count);

void sorted_map_remove(struct sorted_map *map, size_t record_size, struct terms *terms,
                       void *record);

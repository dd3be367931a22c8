// An array of records that are each about one term, in an order that only their texts decide.
#pragma once

#include "store/world/terms.h"

// The first member of each record.
struct heading {
    uint32_t fingerprint;
    term_id id;
};

// Zero it to start. It holds a reference to each heading's term.
struct directory {
    void *records;
    uint32_t count, capacity;
};

static inline struct heading heading_of(const struct terms *terms, term_id id)
{
    return (struct heading){terms_fingerprint(terms, id), id};
}

static inline int heading_compare(const struct terms *terms, struct heading a, struct heading b)
{
    if (a.fingerprint != b.fingerprint)
        return a.fingerprint < b.fingerprint ? -1 : 1;
    // Term 0 comes first, even before an empty text.
    return a.id && b.id ? terms_compare(terms, a.id, b.id) : (a.id != 0) - (b.id != 0);
}

// NULL if there is none.
void *directory_find(const struct directory *directory, size_t record_size,
                     const struct terms *terms, term_id id);

// Finds the record, or adds a zeroed one. That may move the others.
void *directory_open(struct directory *directory, size_t record_size, struct terms *terms,
                     term_id id);

void directory_remove(struct directory *directory, size_t record_size, struct terms *terms,
                      void *record);

// Numbers the names that one mind's packed beliefs use. A number takes one byte where a term's id
// takes three, and it means the same on disk, so a row holds the packed bytes as they are.
//
// A name gets the lowest free number, and keeps it while it is used. So the numbers follow from the
// writes alone.
#pragma once

#include "store/names/terms.h"

typedef uint32_t name_number; // 0 is "none"

#define NAME_TABLE_GUESSES 32

// Zero it to start. It holds one reference to each of its terms.
struct name_table {
    term_id *terms; // by number, less one; 0 where it is free, which the last is not
    uint32_t *uses; // likewise
    uint32_t count, capacity;
    uint32_t taken_below;                // no earlier place is free
    struct name_index *index;            // only a large table has one
    uint8_t guesses[NAME_TABLE_GUESSES]; // by a term's id: the place that was last found, if small
};

static inline term_id name_table_term(const struct name_table *table, name_number number)
{
    return number ? table->terms[number - 1] : 0;
}

static inline void name_table_prefetch(const struct name_table *table)
{
    prefetch_bytes(table->terms, table->count * sizeof *table->terms);
    prefetch_bytes(table->uses, table->count * sizeof *table->uses);
}

// 0 if nothing uses it.
name_number name_table_find(const struct name_table *table, term_id id);

// Counts one more use, or one fewer. Term 0 and number 0 are not counted.
name_number name_table_look_up_and_use(struct name_table *table, struct terms *terms, term_id id);

static inline name_number name_table_use(struct name_table *table, struct terms *terms, term_id id)
{
    if (!id)
        return 0;
    uint32_t guess = table->guesses[id % NAME_TABLE_GUESSES];
    if (guess >= table->count || table->terms[guess] != id)
        return name_table_look_up_and_use(table, terms, id);
    table->uses[guess]++;
    return guess + 1;
}

void name_table_free_number(struct name_table *table, struct terms *terms, name_number number);

static inline void name_table_unuse(struct name_table *table, struct terms *terms,
                                    name_number number)
{
    assert(!number || table->uses[number - 1] > 0);
    if (number && --table->uses[number - 1] == 0)
        name_table_free_number(table, terms, number);
}

// A table that has been read has no uses. Whatever is read next counts its own with
// name_table_adopt, which gives false for a number that is not in the table.
struct codec;
void name_table_code(struct codec *codec, struct name_table *table, enum term_kind kind);

static inline bool name_table_adopt(struct name_table *table, name_number number)
{
    if (number == 0 || number > table->count)
        return number == 0;
    table->uses[number - 1]++;
    return table->terms[number - 1] != 0;
}

bool name_table_is_all_used(const struct name_table *table);

void name_table_release(const struct name_table *table, struct terms *terms);
void name_table_for_each_block(const struct name_table *table, void (*visit)(void *, const void *),
                               void *context);

#include "store/mind/belief/name_table.h"

#include "store/codec/codec.h"

#include <wchar.h>

// Reading this many in a row is as quick as a hash table is.
#define MOST_SCANNED 256

// Open addressing. A number that has been freed stays in it, and is passed over.
struct name_index {
    uint32_t mask, filled;
    name_number slots[];
};

// The first place from `from` on that holds `id`, or the count.
static uint32_t scan(const struct name_table *table, uint32_t from, term_id id)
{
    static_assert(sizeof(wchar_t) == sizeof(term_id),
                  "wmemchr is the C library's search for 32 bits");
    if (from >= table->count)
        return table->count;
    const wchar_t *all = (const wchar_t *)table->terms;
    const wchar_t *found = wmemchr(all + from, (wchar_t)id, table->count - from);
    return found ? (uint32_t)(found - all) : table->count;
}

static name_number *slot_of(const struct name_table *table, term_id id)
{
    struct name_index *index = table->index;
    for (uint32_t place = (uint32_t)(id * 0x9e3779b97f4a7c15 >> 32);; place++) {
        name_number *slot = &index->slots[place & index->mask];
        if (!*slot || (*slot <= table->count && table->terms[*slot - 1] == id))
            return slot;
    }
}

name_number name_table_find(const struct name_table *table, term_id id)
{
    if (!id)
        return 0;
    if (table->index)
        return *slot_of(table, id);
    uint32_t place = scan(table, 0, id);
    return place < table->count ? place + 1 : 0;
}

static void enter(const struct name_table *table, name_number number)
{
    if (!table->terms[number - 1])
        return;
    *slot_of(table, table->terms[number - 1]) = number;
    table->index->filled++;
}

static void index_afresh(struct name_table *table, struct heap *heap)
{
    heap_free(heap, table->index);
    table->index = NULL;
    if (table->count <= MOST_SCANNED)
        return;
    size_t size = MOST_SCANNED;
    while (size < 2 * (size_t)table->capacity)
        size *= 2;
    table->index = heap_zeroed(heap, sizeof *table->index + size * sizeof(name_number));
    table->index->mask = (uint32_t)size - 1;
    for (name_number number = 1; number <= table->count; number++)
        enter(table, number);
}

static void set_capacity(struct name_table *table, struct heap *heap, uint32_t capacity)
{
    table->capacity = capacity;
    table->terms = heap_resize(heap, table->terms, capacity * sizeof *table->terms);
    table->uses = heap_resize(heap, table->uses, capacity * sizeof *table->uses);
}

// `place` is free, or just past the end.
static void put(struct name_table *table, struct terms *terms, uint32_t place, term_id id)
{
    if (place == table->capacity)
        set_capacity(table, terms->heap, place + place / 4 + 14);
    table->count += place == table->count;
    table->terms[place] = terms_retain(terms, id);
    table->uses[place] = 0;
    if (table->index && table->index->filled < table->index->mask / 4 * 3)
        enter(table, place + 1);
    else if (table->index || table->count > MOST_SCANNED)
        index_afresh(table, terms->heap);
}

name_number name_table_look_up_and_use(struct name_table *table, struct terms *terms, term_id id)
{
    name_number number = name_table_find(table, id);
    if (!number) {
        number = table->taken_below = scan(table, table->taken_below, 0) + 1;
        put(table, terms, number - 1, id);
    }
    table->guesses[id % NAME_TABLE_GUESSES] = (uint8_t)(number - 1);
    table->uses[number - 1]++;
    return number;
}

void name_table_free_number(struct name_table *table, struct terms *terms, name_number number)
{
    terms_replace(terms, &table->terms[number - 1], 0);
    if (number <= table->taken_below)
        table->taken_below = number - 1;
    while (table->count > 0 && !table->terms[table->count - 1])
        table->count--;
    if (table->count == 0 || table->count < table->capacity / 4) {
        set_capacity(table, terms->heap, table->count);
        index_afresh(table, terms->heap);
    }
}

void name_table_code(struct codec *codec, struct name_table *table, enum term_kind kind)
{
    uint32_t count = codec_count(codec, table->count);
    if (codec_is_reading(codec))
        set_capacity(table, codec->terms->heap, count);
    for (uint32_t place = 0; place < count && !codec->failed; place++) {
        term_id id = codec_is_reading(codec) ? 0 : table->terms[place];
        id = kind == TERM_ID ? codec_erasable_id(codec, id) : codec_optional_term(codec, kind, id);
        if (!codec_is_reading(codec))
            continue;
        codec_require(codec, id ? !name_table_find(table, id) : place + 1 < count);
        if (!codec->failed)
            put(table, codec->terms, place, id);
    }
}

bool name_table_is_all_used(const struct name_table *table)
{
    for (uint32_t place = 0; place < table->count; place++) {
        if ((table->terms[place] != 0) != (table->uses[place] > 0))
            return false;
    }
    return true;
}

void name_table_release(const struct name_table *table, struct terms *terms)
{
    for (uint32_t place = 0; place < table->count; place++)
        terms_release(terms, table->terms[place]);
}

void name_table_for_each_block(const struct name_table *table, void (*visit)(void *, const void *),
                               void *context)
{
    visit(context, table->terms);
    visit(context, table->uses);
    visit(context, table->index);
}

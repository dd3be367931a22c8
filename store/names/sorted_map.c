#include "store/names/sorted_map.h"

#include "store/base/number.h"

#include <stdlib.h>

static struct map_key *record_at(const struct sorted_map *map, size_t record_size, uint32_t index)
{
    return (struct map_key *)(void *)((char *)map->records + index * record_size);
}

// Where the record is, or would go.
static uint32_t place_of(const struct sorted_map *map, size_t record_size,
                         const struct terms *terms, term_id id)
{
    struct map_key wanted = map_key_of(terms, id);
    uint32_t place;
    BISECT(place, map->count,
           map_key_compare(terms, *record_at(map, record_size, place), wanted) < 0);
    return place;
}

void *sorted_map_find(const struct sorted_map *map, size_t record_size, const struct terms *terms,
                      term_id id)
{
    uint32_t place = place_of(map, record_size, terms, id);
    if (place == map->count || record_at(map, record_size, place)->id != id)
        return NULL;
    return record_at(map, record_size, place);
}

void *sorted_map_open(struct sorted_map *map, size_t record_size, struct terms *terms, term_id id)
{
    uint32_t place = place_of(map, record_size, terms, id);
    if (place < map->count && record_at(map, record_size, place)->id == id)
        return record_at(map, record_size, place);
    if (map->count == map->capacity)
        map->records =
            heap_grow(terms->heap, map->records, &map->capacity, map->count + 1, record_size);
    array_open_gap(map->records, &map->count, place, record_size);
    struct map_key *record = memset(record_at(map, record_size, place), 0, record_size);
    *record = map_key_of(terms, terms_retain(terms, id));
    return record;
}

static int by_key(const void *a, const void *b, void *terms)
{
    return map_key_compare(terms, *(const struct map_key *)a, *(const struct map_key *)b);
}

void sorted_map_add_all(struct sorted_map *map, size_t record_size, struct terms *terms,
                        void *records, uint32_t count)
{
    if (count == 0)
        return;
    qsort_r(records, count, record_size, by_key, terms);
    struct sorted_map added = {records, count};
    uint32_t old = map->count;
    map->count += count;
    if (map->count > map->capacity)
        map->records =
            heap_grow(terms->heap, map->records, &map->capacity, map->count, record_size);
    while (added.count > 0) {
        struct map_key *last = record_at(&added, record_size, added.count - 1);
        if (old > 0 && by_key(record_at(map, record_size, old - 1), last, terms) > 0)
            last = record_at(map, record_size, --old);
        else
            added.count--;
        memcpy(record_at(map, record_size, old + added.count), last, record_size);
    }
}

void sorted_map_remove(struct sorted_map *map, size_t record_size, struct terms *terms,
                       void *record)
{
    terms_release(terms, ((struct map_key *)record)->id);
    size_t place = (size_t)((char *)record - (char *)map->records) / record_size;
    array_close_gap(map->records, &map->count, place, record_size);
}

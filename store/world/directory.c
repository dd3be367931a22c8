#include "store/world/directory.h"

static struct heading *record_at(const struct directory *directory, size_t record_size,
                                 uint32_t index)
{
    return (struct heading *)(void *)((char *)directory->records + index * record_size);
}

// Where the record is, or would go.
static uint32_t place_of(const struct directory *directory, size_t record_size,
                         const struct terms *terms, term_id id)
{
    struct heading wanted = heading_of(terms, id);
    uint32_t low = 0;
    for (uint32_t high = directory->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (heading_compare(terms, *record_at(directory, record_size, middle), wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *directory_find(const struct directory *directory, size_t record_size,
                     const struct terms *terms, term_id id)
{
    uint32_t place = place_of(directory, record_size, terms, id);
    if (place == directory->count || record_at(directory, record_size, place)->id != id)
        return NULL;
    return record_at(directory, record_size, place);
}

void *directory_open(struct directory *directory, size_t record_size, struct terms *terms,
                     term_id id)
{
    uint32_t place = place_of(directory, record_size, terms, id);
    if (place < directory->count && record_at(directory, record_size, place)->id == id)
        return record_at(directory, record_size, place);
    if (directory->count == directory->capacity)
        directory->records = heap_grow(terms->heap, directory->records, &directory->capacity,
                                       directory->count + 1, record_size);
    array_open_gap(directory->records, &directory->count, place, record_size);
    struct heading *record = memset(record_at(directory, record_size, place), 0, record_size);
    *record = heading_of(terms, terms_retain(terms, id));
    return record;
}

void directory_remove(struct directory *directory, size_t record_size, struct terms *terms,
                      void *record)
{
    terms_release(terms, ((struct heading *)record)->id);
    size_t place = (size_t)((char *)record - (char *)directory->records) / record_size;
    array_close_gap(directory->records, &directory->count, place, record_size);
}

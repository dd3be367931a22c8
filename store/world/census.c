#include "store/world/census.h"

#define MANY_VALUES 65536

static struct census_value *values_of(const struct census_edition *edition)
{
    return edition->values.records;
}

static void close_edition(struct census_edition *edition, struct terms *terms)
{
    for (uint32_t i = 0; i < edition->values.count; i++)
        terms_release(terms, values_of(edition)[i].value.id);
    heap_free(terms->heap, edition->values.records);
    edition->values = (struct sorted_map){0};
}

static void remove_tally(struct census *census, struct terms *terms, uint32_t place)
{
    struct census_tally *tally = &census->tallies[place];
    for (uint32_t i = 0; i < tally->edition_count; i++)
        close_edition(&tally->editions[i], terms);
    heap_free(terms->heap, tally->editions);
    terms_release(terms, tally->attr.id);
    array_close_gap(census->tallies, &census->count, place, sizeof *tally);
}

void census_close(struct census *census, struct terms *terms)
{
    while (census->count > 0)
        remove_tally(census, terms, census->count - 1);
    heap_free(terms->heap, census->tallies);
    *census = (struct census){0};
}

bool census_dismantle(struct census *census, struct heap *heap)
{
    if (census->count == 0) {
        census->tallies = heap_resize(heap, census->tallies, 0);
        return true;
    }
    struct census_tally *tally = &census->tallies[--census->count];
    for (uint32_t i = 0; i < tally->edition_count; i++)
        heap_free(heap, tally->editions[i].values.records);
    heap_free(heap, tally->editions);
    return false;
}

static bool is_before(const struct terms *terms, const struct census_tally *tally,
                      struct map_key attr, uint32_t kind)
{
    int order = map_key_compare(terms, tally->attr, attr);
    return order < 0 || (order == 0 && tally->kind < kind);
}

// Where it is, or would go.
static uint32_t place_of(const struct census *census, const struct terms *terms, term_id attr,
                         uint32_t kind, bool *found)
{
    struct map_key key = map_key_of(terms, attr);
    uint32_t place;
    BISECT(place, census->count, is_before(terms, &census->tallies[place], key, kind));
    *found = place < census->count && census->tallies[place].attr.id == attr &&
             census->tallies[place].kind == kind;
    return place;
}

static struct census_tally *find_tally(const struct census *census, const struct terms *terms,
                                       term_id attr, uint32_t kind)
{
    bool found;
    uint32_t place = place_of(census, terms, attr, kind, &found);
    return found ? &census->tallies[place] : NULL;
}

struct census_tally *census_open_tally(struct census *census, struct terms *terms, term_id attr,
                                       uint32_t kind)
{
    bool found;
    uint32_t place = place_of(census, terms, attr, kind, &found);
    if (found)
        return &census->tallies[place];
    if (census->count == CENSUS_MAX_TALLIES)
        return NULL;
    HEAP_RESERVE(terms->heap, census->tallies, census->capacity, census->count + 1);
    array_open_gap(census->tallies, &census->count, place, sizeof *census->tallies);
    census->tallies[place] =
        (struct census_tally){map_key_of(terms, terms_retain(terms, attr)), kind};
    return &census->tallies[place];
}

struct census_edition *census_add_edition(struct census_tally *tally, struct heap *heap,
                                          int64_t first_day)
{
    tally->editions =
        heap_resize(heap, tally->editions, (tally->edition_count + 1) * sizeof *tally->editions);
    tally->editions[tally->edition_count] = (struct census_edition){first_day};
    return &tally->editions[tally->edition_count++];
}

static struct sorted_map copy_values(const struct census_edition *edition, struct terms *terms)
{
    uint32_t count = edition->values.count;
    struct census_value *values = heap_resize(terms->heap, NULL, count * sizeof *values);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = values_of(edition)[i];
        terms_retain(terms, values[i].value.id);
    }
    return (struct sorted_map){values, count, count};
}

struct census census_copy(const struct census *census, struct terms *terms)
{
    struct census copy = {0};
    for (uint32_t i = 0; i < census->count; i++) {
        const struct census_tally *tally = &census->tallies[i];
        struct census_tally *twin = census_open_tally(&copy, terms, tally->attr.id, tally->kind);
        for (uint32_t j = 0; j < tally->edition_count; j++)
            census_add_edition(twin, terms->heap, tally->editions[j].first_day)->values =
                copy_values(&tally->editions[j], terms);
    }
    return copy;
}

// NULL if there was none yet.
static struct census_edition *edition_on(const struct census_tally *tally, int64_t day)
{
    uint32_t count = tally ? tally->edition_count : 0;
    while (count > 0 && tally->editions[count - 1].first_day > day)
        count--;
    return count > 0 ? &tally->editions[count - 1] : NULL;
}

// The latest edition, or a copy of it if a night may have read that one.
static struct census_edition *edit(struct census_tally *tally, struct terms *terms, int64_t today)
{
    struct census_edition *latest = edition_on(tally, EDITION_LATEST);
    if (!latest)
        return census_add_edition(tally, terms->heap, today + 1);
    if (latest->first_day > today)
        return latest;
    struct sorted_map values = copy_values(latest, terms);
    latest = census_add_edition(tally, terms->heap,
                                edition_start(tally->edition_count, latest->first_day, today));
    latest->values = values;
    return latest;
}

void census_count(struct census *census, struct terms *terms, struct census_change change)
{
    struct census_tally *tally = change.step > 0
                                     ? census_open_tally(census, terms, change.attr, change.kind)
                                     : find_tally(census, terms, change.attr, change.kind);
    if (!tally)
        return;
    const struct census_edition *latest = edition_on(tally, EDITION_LATEST);
    bool is_counted = latest && sorted_map_find(&latest->values, sizeof(struct census_value), terms,
                                                change.value);
    bool has_room = !latest || latest->values.count < CENSUS_MAX_VALUES;
    if (!is_counted && !(change.step > 0 && has_room))
        return;
    struct sorted_map *values = &edit(tally, terms, change.today)->values;
    struct census_value *value = sorted_map_open(values, sizeof *value, terms, change.value);
    value->count += (uint32_t)change.step;
    if (value->count == 0)
        sorted_map_remove(values, sizeof *value, terms, value);
}

void census_forget_superseded(struct census *census, struct terms *terms, int64_t day)
{
    for (uint32_t place = 0; place < census->count; place++) {
        const struct census_tally *tally = &census->tallies[place];
        for (uint32_t i = 0; census_is_superseded(tally, i, day); i++)
            close_edition(&tally->editions[i], terms);
    }
}

bool census_has_much_superseded(const struct census *census, int64_t day)
{
    size_t superseded = 0;
    for (uint32_t place = 0; place < census->count; place++) {
        const struct census_tally *tally = &census->tallies[place];
        for (uint32_t i = 0; census_is_superseded(tally, i, day); i++)
            superseded += tally->editions[i].values.count;
    }
    return superseded >= MANY_VALUES;
}

void census_drop(struct census *census, struct terms *terms, census_filter *drops, void *context)
{
    for (uint32_t place = census->count; place-- > 0;) {
        const struct census_tally *tally = &census->tallies[place];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < tally->edition_count; i++) {
            struct census_edition *edition = &tally->editions[i];
            for (uint32_t j = edition->values.count; j-- > 0;) {
                struct census_value *value = &values_of(edition)[j];
                if (drops(tally->attr.id, value->value.id, context))
                    sorted_map_remove(&edition->values, sizeof *value, terms, value);
            }
            kept += edition->values.count;
        }
        if (kept == 0)
            remove_tally(census, terms, place);
    }
}

term_id census_draw(const struct census *census, const struct terms *terms,
                    const struct census_draw *draw, double roll)
{
    const struct census_edition *edition =
        edition_on(find_tally(census, terms, draw->attr, draw->kind), draw->day);
    if (!edition)
        return 0;
    const struct census_value *values = values_of(edition);
    int64_t total = 0;
    for (uint32_t i = 0; i < edition->values.count; i++)
        total += values[i].value.id == draw->except ? 0 : values[i].count;
    int64_t left = (int64_t)(roll * (double)total);
    for (uint32_t i = 0; i < edition->values.count; i++) {
        left -= values[i].value.id == draw->except ? 0 : values[i].count;
        if (left < 0)
            return values[i].value.id;
    }
    return 0;
}

#include "store/mind/erasure/erasure_index.h"

#include "store/mind/erasure/name_words.h"

#include <xxhash.h>

uint32_t erasure_set_next(const struct erasure_set *set, uint32_t from)
{
    for (; from < ERASURES_MAX; from += 64 - from % 64) {
        uint64_t later = set->bits[from / 64] >> from % 64;
        if (later)
            return from + (uint32_t)__builtin_ctzll(later);
    }
    return ERASURES_MAX;
}

void erasure_set_join(struct erasure_set *set, const struct erasure_set *added)
{
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        set->bits[i] |= added->bits[i];
}

static struct erasure_set *open_set(struct erasure_index *index, uint64_t hash)
{
    uint32_t place = keymap_add(&index->hashes, hash);
    struct erasure_set empty = {0};
    if (place == BUFFER_COUNT(&index->sets, struct erasure_set))
        BUFFER_PUSH(&index->sets, empty);
    return BUFFER_ITEMS(&index->sets, struct erasure_set) + place;
}

static void enter(struct erasure_index *index, uint64_t hash, uint32_t number)
{
    erasure_set_add(open_set(index, hash), number);
}

// Of the words between two spaces.
static uint64_t hash_between(const char *before, const char *after)
{
    return XXH3_64bits(before, (size_t)(after - before));
}

static const char *space_before(struct text words, const char *at)
{
    return memrchr(words.data, ' ', (size_t)(at - words.data));
}

// With each of its endings, so that a search knows when to try one word more.
static void enter_name(struct erasure_index *index, struct text words, uint32_t number)
{
    const char *end = words.data + words.size - 1;
    for (const char *start = end; (start = space_before(words, start)) > words.data;)
        open_set(index, hash_between(start, end));
    enter(index, hash_between(words.data, end), number);
}

static void enter_all(struct erasure_index *index, const struct identifiers *erased,
                      uint32_t number, bool with_shared_names)
{
    enter(index, identifiers_hash(ANY_ATTRIBUTE, buffer_text(&erased->id)), number);
    for (uint32_t i = 0; i < erased->values.count; i++) {
        if (erased->flags.data[i] & VALUE_SHARED)
            open_set(index, erased->values.keys[i]);
        else
            enter(index, erased->values.keys[i], number);
    }
    for (uint32_t i = 0; i < erased->aliases.count; i++) {
        const struct alias *alias = &erased->aliases.items[i];
        // The first is the id, which counts in a key even if it is shared.
        if (i == 0 || !alias->shared || (with_shared_names && !alias->ordinary))
            enter_name(index, alias->words, number);
    }
}

struct erasure_index erasure_index_of(struct identifiers *const *erased, uint32_t count,
                                      bool with_shared_names)
{
    struct erasure_index index = {keymap_of(0)};
    for (uint32_t i = 0; i < count; i++)
        enter_all(&index, erased[i], i, with_shared_names);
    return index;
}

void erasure_index_close(struct erasure_index *index)
{
    keymap_close(&index->hashes);
    buffer_close(&index->sets);
    buffer_close(&index->words);
}

static bool look_up(const struct erasure_index *index, uint64_t hash, struct erasure_set *found)
{
    uint32_t place = keymap_find(&index->hashes, hash);
    if (place != KEYMAP_ABSENT)
        erasure_set_join(found, BUFFER_ITEMS(&index->sets, const struct erasure_set) + place);
    return place != KEYMAP_ABSENT;
}

// A value that others share may still be theirs alone as a name.
void erasure_index_find_value(const struct erasure_index *index, struct text value,
                              struct erasure_set *found)
{
    if (!look_up(index, identifiers_hash(ANY_ATTRIBUTE, value), found))
        return;
    for (size_t i = 0; i < NAME_ATTRIBUTE_COUNT; i++)
        look_up(index, identifiers_hash(text_of(name_attributes[i]), value), found);
}

void erasure_index_find(struct erasure_index *index, struct text text, struct erasure_set *found)
{
    erasure_index_find_value(index, text, found);
    struct text words = name_words(text, true, &index->words);
    const char *last = words.data + words.size - 1;
    for (const char *end = words.data; end < last;) {
        const char *start = end;
        end = memchr(start + 1, ' ', (size_t)(last - start));
        while (start && look_up(index, hash_between(start, end), found))
            start = space_before(words, start);
    }
}

#include "store/mind/speech/speech.h"

#include <stdlib.h>

#define LINES_AHEAD 8

const struct speech *speech_of(const struct entity *npc)
{
    static const struct speech none;
    return npc && npc->mind->speech ? npc->mind->speech : &none;
}

struct speech *speech_edit(struct world *world, struct entity *npc)
{
    if (!npc->mind->speech) {
        npc->mind->speech = heap_zeroed(&world->heap, sizeof *npc->mind->speech);
        npc->mind->speech->pool = &world->sayings;
    }
    return npc->mind->speech;
}

static int compare_position(const struct saying *saying, int64_t t, uint64_t id)
{
    return saying->t != t ? ORDER(saying->t, t) : ORDER(saying->id, id);
}

// Of the first line that is not before that position.
static uint32_t place_of(const struct speech *speech, int64_t t, uint64_t id)
{
    uint32_t place = speech->count;
    if (place > 0 && compare_position(speech->lines[place - 1].saying, t, id) >= 0)
        BISECT(place, speech->count, compare_position(speech->lines[place].saying, t, id) < 0);
    return place;
}

struct kept_line *speech_find_at(const struct speech *speech, int64_t t, uint64_t id)
{
    uint32_t place = place_of(speech, t, id);
    return place < speech->count && speech->lines[place].saying->id == id ? &speech->lines[place]
                                                                          : NULL;
}

static struct kept_line *find_latest(const struct speech *speech, line_test *test,
                                     const void *context)
{
    for (uint32_t i = speech->count; i-- > 0;) {
        if (test(&speech->lines[i], context))
            return &speech->lines[i];
    }
    return NULL;
}

static bool has_id(const struct kept_line *line, const void *id)
{
    return line->saying->id == *(const uint64_t *)id;
}

static bool has_key(const struct kept_line *line, const void *key)
{
    return line->saying->key_size > 0 &&
           text_equal(saying_key(line->saying), *(const struct text *)key);
}

static bool is_note_with_key(const struct kept_line *line, const void *key)
{
    return line->is_note && has_key(line, key);
}

struct kept_line *speech_find(const struct speech *speech, uint64_t id)
{
    return find_latest(speech, has_id, &id);
}

struct kept_line *speech_find_key(const struct speech *speech, struct text key)
{
    return find_latest(speech, has_key, &key);
}

struct kept_line *speech_find_note(const struct speech *speech, struct text key)
{
    return key.size > 0 ? find_latest(speech, is_note_with_key, &key) : NULL;
}

static struct kept_line hold(struct world *world, struct speech *speech, struct saying_parts parts,
                             struct kept_line line)
{
    if (speech->vector_count > 0 && parts.vector.size != speech->vector_length)
        parts.vector.size = 0;
    line.saying = sayings_hold(speech->pool, &world->heap, &parts);
    for (size_t i = 0; i < SAYING_TERM_COUNT; i++)
        terms_retain(&world->terms, parts.setting.terms[i]);
    speech->pinned_count += line.is_pinned;
    speech->hearsay_count += line.is_hearsay;
    if (parts.vector.size > 0) {
        speech->vector_count++;
        speech->vector_length = (uint32_t)parts.vector.size;
    }
    return line;
}

static void let_go(struct world *world, struct speech *speech, struct kept_line line)
{
    for (size_t i = 0; i < SAYING_TERM_COUNT; i++)
        terms_release(&world->terms, line.saying->setting.terms[i]);
    speech->pinned_count -= line.is_pinned;
    speech->hearsay_count -= line.is_hearsay;
    if (line.saying->vector_size > 0 && --speech->vector_count == 0)
        speech->vector_length = 0;
    sayings_let_go(speech->pool, &world->heap, line.saying);
}

struct kept_line *speech_add(struct world *world, struct speech *speech, struct saying_parts parts,
                             struct kept_line line)
{
    uint32_t place = place_of(speech, parts.t, parts.id);
    HEAP_RESERVE(&world->heap, speech->lines, speech->capacity, speech->count + 1);
    array_open_gap(speech->lines, &speech->count, place, sizeof line);
    speech->lines[place] = hold(world, speech, parts, line);
    return &speech->lines[place];
}

// Closes the set, which holds the lines' ids.
static void drop_exchanges_of(struct world *world, struct speech *speech, struct keymap *lost)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < speech->exchange_count; i++) {
        if (keymap_find(lost, speech->exchanges[i].line) == KEYMAP_ABSENT)
            speech->exchanges[kept++] = speech->exchanges[i];
        else
            terms_release(&world->terms, speech->exchanges[i].other);
    }
    speech->exchange_count = kept;
    keymap_close(lost);
}

uint32_t speech_remove_if(struct world *world, struct speech *speech, line_test *test,
                          const void *context)
{
    struct keymap lost = keymap_of(0);
    uint32_t before = speech->count;
    speech->count = 0;
    for (uint32_t i = 0; i < before; i++) {
        struct kept_line line = speech->lines[i];
        if (i + LINES_AHEAD < before)
            prefetch_line(speech->lines[i + LINES_AHEAD].saying);
        if (!test(&line, context)) {
            speech->lines[speech->count++] = line;
            continue;
        }
        if (speech->exchange_count > 0)
            keymap_add(&lost, line.saying->id);
        let_go(world, speech, line);
    }
    drop_exchanges_of(world, speech, &lost);
    return before - speech->count;
}

bool speech_remove(struct world *world, struct speech *speech, uint64_t id)
{
    return speech_remove_if(world, speech, has_id, &id) > 0;
}

static int by_position(const void *first, const void *second)
{
    const struct saying *other = ((const struct kept_line *)second)->saying;
    return compare_position(((const struct kept_line *)first)->saying, other->t, other->id);
}

uint32_t speech_rewrite_some(struct world *world, struct speech *speech,
                             const struct line_rewrite *rewrite, uint32_t from)
{
    struct keymap lost = keymap_of(0);
    uint32_t kept = from;
    bool has_moved = false;
    for (size_t bytes = 0; from < speech->count && bytes < rewrite->max_bytes; from++) {
        struct kept_line old = speech->lines[from];
        if (rewrite->test && !rewrite->test(&old, rewrite->context)) {
            speech->lines[kept++] = old;
            continue;
        }
        struct kept_line line = old;
        struct saying_parts parts = saying_parts_of(old.saying);
        bytes += sizeof *old.saying + parts.text.size;
        if (rewrite->edit(&parts, &line, rewrite->context))
            speech->lines[kept++] = hold(world, speech, parts, line);
        else
            keymap_add(&lost, old.saying->id);
        has_moved |= parts.id != old.saying->id || parts.t != old.saying->t;
        let_go(world, speech, old);
    }
    if (kept < from)
        memmove(speech->lines + kept, speech->lines + from,
                (speech->count - from) * sizeof *speech->lines);
    speech->count -= from - kept;
    drop_exchanges_of(world, speech, &lost);
    if (has_moved)
        qsort(speech->lines, speech->count, sizeof *speech->lines, by_position);
    return kept;
}

void speech_rewrite(struct world *world, struct speech *speech, line_editor *edit, void *context)
{
    speech_rewrite_some(world, speech, &(struct line_rewrite){edit, context, NULL, SIZE_MAX}, 0);
}

void speech_pin(struct speech *speech, struct kept_line *line, bool is_pinned)
{
    speech->pinned_count = speech->pinned_count - line->is_pinned + is_pinned;
    line->is_pinned = is_pinned;
}

struct exchange_list speech_exchanges(const struct speech *speech, uint64_t line)
{
    uint32_t place;
    BISECT(place, speech->exchange_count, speech->exchanges[place].line < line);
    struct exchange_list list = {speech->exchanges ? speech->exchanges + place : NULL};
    while (place + list.count < speech->exchange_count && list.items[list.count].line == line)
        list.count++;
    return list;
}

void speech_add_exchange(struct world *world, struct speech *speech, struct line_exchange exchange)
{
    HEAP_RESERVE(&world->heap, speech->exchanges, speech->exchange_capacity,
                 speech->exchange_count + 1);
    struct exchange_list earlier = speech_exchanges(speech, exchange.line);
    size_t place = (size_t)(earlier.items - speech->exchanges) + earlier.count;
    array_open_gap(speech->exchanges, &speech->exchange_count, place, sizeof exchange);
    speech->exchanges[place] = exchange;
    terms_retain(&world->terms, exchange.other);
}

void speech_remove_exchange(struct world *world, struct speech *speech, uint32_t place)
{
    terms_release(&world->terms, speech->exchanges[place].other);
    array_close_gap(speech->exchanges, &speech->exchange_count, place, sizeof *speech->exchanges);
}

const struct line_exchange *speech_source(const struct speech *speech, const struct kept_line *line)
{
    if (!line->is_hearsay)
        return NULL;
    struct exchange_list list = speech_exchanges(speech, line->saying->id);
    for (uint32_t i = 0; i < list.count; i++) {
        if (exchange_is_source(&list.items[i]))
            return &list.items[i];
    }
    return NULL;
}

enum grounds speech_known_to(const struct terms *terms, const struct speech *speech,
                             const struct kept_line *line, term_id other)
{
    const union setting *setting = &line->saying->setting;
    if (!other)
        return GROUNDS_NONE;
    if (other == setting->speaker || other == setting->to)
        return GROUNDS_OWN;
    if (!line->is_hearsay && term_list_has(group_members(terms, setting->audience), other))
        return GROUNDS_SAW;
    struct exchange_list list = speech_exchanges(speech, line->saying->id);
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i].other == other)
            return list.items[i].kind == LINE_TOLD ? GROUNDS_TOLD : GROUNDS_HEARD;
    }
    return GROUNDS_NONE;
}

struct episode line_as_episode(const struct entity *npc, const struct kept_line *line)
{
    const struct saying *saying = line->saying;
    const struct line_exchange *source = speech_source(speech_of(npc), line);
    bool is_own = saying->setting.speaker == npc->id;
    return (struct episode){.id = saying->id,
                            .start = saying->t,
                            .end = saying->t,
                            .heard_at = source ? source->t : 0,
                            .place = saying->setting.place,
                            .actor = is_own ? 0 : saying->setting.speaker,
                            .target = saying->setting.to,
                            .count = 1,
                            .importance = line->importance,
                            .flags = (uint16_t)((line->is_pinned ? EPISODE_PINNED : 0) |
                                                (line->is_secret ? EPISODE_SECRET : 0)),
                            .level = 1,
                            .via = is_own   ? VIA_SELF
                                   : source ? VIA_HEARD
                                            : VIA_SAW};
}

bool speech_find_episode(const struct entity *npc, uint64_t id, struct text key,
                         struct episode *found)
{
    const struct kept_line *line =
        key.data ? speech_find_key(speech_of(npc), key) : speech_find(speech_of(npc), id);
    if (line)
        *found = line_as_episode(npc, line);
    return line != NULL;
}

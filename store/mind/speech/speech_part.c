// Speech's steps as a part of a mind. Others are in speech_codec.c and speech_erasure.c.
#include "store/mind/episodic/renumbering.h"
#include "store/mind/parts.h"
#include "store/mind/speech/fading.h"

bool speech_is_present(const struct entity *npc)
{
    return npc->mind->speech != NULL;
}

// With its share of each saying.
size_t speech_bytes(const struct entity *npc)
{
    const struct speech *speech = npc->mind->speech;
    size_t total = heap_cost(speech) + heap_cost(speech->lines) + heap_cost(speech->exchanges);
    for (uint32_t i = 0; i < speech->count; i++)
        total += heap_cost(speech->lines[i].saying) / speech->lines[i].saying->holders;
    return total;
}

bool speech_night(const struct night_pass *night)
{
    struct world *world = night->world;
    struct entity *npc = night->npc;
    struct speech *speech = npc->mind->speech;
    npc->changed |= fading_pass(world, npc, night->rules, night->morning);
    npc->changed |= fading_enforce_cap(world, npc, night->rules, night->morning);
    speech->lines = heap_trim(&world->heap, speech->lines, &speech->capacity, speech->count,
                              sizeof *speech->lines);
    return false;
}

static bool rename_line(struct saying_parts *parts, struct kept_line *line, void *context)
{
    (void)line;
    const struct renaming *renaming = context;
    parts->id = renumbering_find(renaming->plan, parts->id);
    parts->setting.audience = group_replacing(&renaming->world->terms, parts->setting.audience,
                                              renaming->npc->id, renaming->new_id);
    return true;
}

void speech_rename(const struct renaming *renaming)
{
    struct world *world = renaming->world;
    struct speech *speech = renaming->npc->mind->speech;
    speech_rewrite(world, speech, rename_line, (void *)renaming);
    struct line_exchange *old = speech->exchanges;
    uint32_t count = speech->exchange_count;
    speech->exchanges = NULL;
    speech->exchange_count = speech->exchange_capacity = 0;
    for (uint32_t i = 0; i < count; i++) {
        old[i].line = renumbering_find(renaming->plan, old[i].line);
        speech_add_exchange(world, speech, old[i]);
        terms_release(&world->terms, old[i].other);
    }
    heap_free(&world->heap, old);
}

// It may come from a later hour, and what is said next here must still follow it.
static int64_t shifted(const struct shift *shift, int64_t t)
{
    return min_i64(t + shift->ticks, max_i64(shift->clock - 1, 0));
}

static bool shift_line(struct saying_parts *parts, struct kept_line *line, void *shift)
{
    (void)line;
    parts->t = shifted(shift, parts->t);
    return true;
}

void speech_move(const struct shift *shift)
{
    struct speech *speech = shift->npc->mind->speech;
    speech_rewrite(shift->world, speech, shift_line, (void *)shift);
    for (uint32_t i = 0; i < speech->exchange_count; i++)
        speech->exchanges[i].t = shifted(shift, speech->exchanges[i].t);
}

// What it was told of its own words goes, as what it heard of its own deeds does.
static bool merge_line(struct saying_parts *parts, struct kept_line *line, void *context)
{
    const struct merger *merger = context;
    union setting *setting = &parts->setting;
    term_id *ids[] = {&setting->speaker, &setting->to, &setting->place};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        *ids[i] = merged_id(merger, *ids[i]);
    setting->audience =
        group_replacing(&merger->world->terms, setting->audience, merger->id, merger->into);
    return !line->is_hearsay || setting->speaker != merger->npc->id;
}

void speech_merge(const struct merger *merger)
{
    struct world *world = merger->world;
    struct speech *speech = merger->npc->mind->speech;
    speech_rewrite(world, speech, merge_line, (void *)merger);
    for (uint32_t i = 0; i < speech->exchange_count; i++)
        merger_replace(merger, &speech->exchanges[i].other);
    fading_enforce_cap(world, merger->npc, world_rules_of(world, merger->npc), world->today);
}

struct rivals {
    const struct speech *theirs;
    struct keymap places; // of their lines, by id
};

static bool is_later(const struct kept_line *line, const struct kept_line *other)
{
    return line->saying->t != other->saying->t ? line->saying->t > other->saying->t
                                               : line->saying->id > other->saying->id;
}

// By their record of it from closer at hand, or by a later note of theirs with its key.
static bool is_outdone(const struct kept_line *line, const void *context)
{
    const struct rivals *rivals = context;
    uint32_t place = keymap_find(&rivals->places, line->saying->id);
    if (place != KEYMAP_ABSENT)
        return line->is_hearsay && !rivals->theirs->lines[place].is_hearsay;
    const struct kept_line *note =
        line->is_note ? speech_find_note(rivals->theirs, saying_key(line->saying)) : NULL;
    return note && is_later(note, line);
}

static struct keymap ids_of(const struct speech *speech)
{
    struct keymap ids = keymap_of(speech->count);
    for (uint32_t i = 0; i < speech->count; i++)
        keymap_add(&ids, speech->lines[i].saying->id);
    return ids;
}

// Whichever of two notes with one key is kept stays pinned or secret, as when `say` replaces one.
static void share_marks(struct speech *ours, struct speech *theirs)
{
    for (uint32_t i = 0; i < theirs->count; i++) {
        struct kept_line *note = &theirs->lines[i];
        struct kept_line *rival =
            note->is_note ? speech_find_note(ours, saying_key(note->saying)) : NULL;
        if (!rival)
            continue;
        note->is_secret = rival->is_secret = note->is_secret || rival->is_secret;
        bool is_pinned = note->is_pinned || rival->is_pinned;
        speech_pin(theirs, note, is_pinned);
        speech_pin(ours, rival, is_pinned);
    }
}

void speech_absorb(const struct merger *merger, struct entity *other)
{
    struct world *world = merger->world;
    struct speech *ours = speech_edit(world, merger->npc);
    share_marks(ours, other->mind->speech);
    struct rivals rivals = {other->mind->speech, ids_of(other->mind->speech)};
    speech_remove_if(world, ours, is_outdone, &rivals);
    keymap_close(&rivals.places);
    struct keymap known = ids_of(ours);
    for (uint32_t i = 0; i < rivals.theirs->count; i++) {
        struct kept_line line = rivals.theirs->lines[i];
        if (keymap_find(&known, line.saying->id) != KEYMAP_ABSENT) {
            if (line.is_pinned)
                speech_pin(ours, speech_find(ours, line.saying->id), true);
        } else if (!line.is_note || !speech_find_note(ours, saying_key(line.saying))) {
            speech_add(world, ours, saying_parts_of(line.saying), line);
            struct exchange_list list = speech_exchanges(rivals.theirs, line.saying->id);
            for (uint32_t j = 0; j < list.count; j++)
                speech_add_exchange(world, ours, list.items[j]);
        }
    }
    keymap_close(&known);
}

static bool is_any_line(const struct kept_line *line, const void *context)
{
    (void)line, (void)context;
    return true;
}

void speech_release(struct world *world, struct entity *npc)
{
    speech_remove_if(world, npc->mind->speech, is_any_line, NULL);
}

void speech_free(struct heap *heap, struct entity *npc)
{
    struct speech *speech = npc->mind->speech;
    for (uint32_t i = 0; i < speech->count; i++)
        sayings_let_go(speech->pool, heap, speech->lines[i].saying);
    heap_free(heap, speech->lines);
    heap_free(heap, speech->exchanges);
    heap_free(heap, speech);
}

static const char *check_lines(const struct world *world, const struct entity *npc,
                               const struct keymap *ids)
{
    const struct speech *speech = npc->mind->speech;
    uint32_t pinned = 0;
    uint32_t sources = 0;
    CHECK(ids->count == speech->count);
    for (const struct kept_line *line = speech->lines; line < speech->lines + speech->count;
         line++) {
        const struct saying *saying = line->saying;
        CHECK(world_has_numbered(world, saying->id));
        CHECK(line == speech->lines || is_later(line, line - 1));
        CHECK(saying->vector_size == 0 || saying->vector_size == speech->vector_length);
        CHECK(!line->is_hearsay ||
              (speech_source(speech, line) && saying->setting.speaker != npc->id));
        CHECK(!line->is_note || saying->setting.speaker == npc->id);
        pinned += line->is_pinned;
    }
    for (uint32_t i = 0; i < speech->exchange_count; i++) {
        CHECK(keymap_find(ids, speech->exchanges[i].line) != KEYMAP_ABSENT);
        CHECK(i == 0 || speech->exchanges[i - 1].line <= speech->exchanges[i].line);
        sources += exchange_is_source(&speech->exchanges[i]);
    }
    CHECK(pinned == speech->pinned_count && sources == speech->hearsay_count);
    return NULL;
}

const char *speech_check(const struct world *world, const struct entity *npc)
{
    struct keymap ids = ids_of(npc->mind->speech);
    const char *broken = check_lines(world, npc, &ids);
    keymap_close(&ids);
    return broken;
}

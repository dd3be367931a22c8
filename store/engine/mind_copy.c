#include "store/engine/mind_copy.h"

#include "store/codec/codec.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "store/mind/belief/beliefs.h"
#include "store/mind/mind.h"

#define LONG_TEXT_BYTES 256
#define BYTES_A_STEP ((size_t)512 << 10)
#define TERMS_AHEAD 8

struct gap {
    size_t offset; // in the draft
    term_id term;
};

static void add_sized(struct buffer *out, struct text text)
{
    struct codec codec = codec_writer(NULL, NULL, out);
    codec_bytes(&codec, text);
}

static void note_acquaintances(struct mind_copy *copy, struct world *world, const struct term *term)
{
    const struct terms *terms = &world->terms;
    for (uint16_t i = 0; i < term->part_count; i++) {
        if (term->parts[i])
            note_acquaintances(copy, world, terms_get(terms, term->parts[i]));
    }
    struct entity *other = NULL;
    if (term->kind == TERM_ID)
        other = world_entity(world, term->id);
    else if (term->kind == TERM_LABEL && term->size <= world->rules->limits.name_bytes)
        other = world_entity_spelt(world, term->id);
    if (!other || !world_mark_visited(world, other))
        return;
    const struct profile *profile = other->profile;
    add_sized(&copy->acquaintances, term_text(term));
    add_sized(&copy->acquaintances, terms_text(terms, profile ? profile->name : 0));
    add_sized(&copy->acquaintances, terms_text(terms, profile ? profile->kind : 0));
}

// Holding an id or a key would change what the world answers.
static void spell_out(struct mind_copy *copy, struct world *world, const struct term *term)
{
    if (term->size < LONG_TEXT_BYTES || (term->kind != TERM_LABEL && term->kind != TERM_DATA)) {
        add_sized(&copy->draft, term_text(term));
        return;
    }
    struct gap gap = {copy->draft.size, terms_retain(&world->terms, term->id)};
    BUFFER_PUSH(&copy->gaps, gap);
    copy->size += varint_size(term->size) + term->size;
}

static void add_range(struct buffer *out, const struct buffer *source, size_t from, size_t to)
{
    buffer_add(out, (struct text){buffer_text(source).data + from, to - from});
}

static void draft_row(struct mind_copy *copy, struct world *world, struct entity *npc)
{
    // Growing to the names of a full mind would cost a tenth of the turn.
    size_t expected = (size_t)npc->mind->history.count + beliefs_of(npc)->facet_count;
    struct dictionary dictionary = {.numbers = keymap_of(expected)};
    struct buffer outline = {0};
    row_outline_entity(world, npc, &dictionary, &outline);
    const struct keymap *numbers = &dictionary.numbers;
    size_t copied = 0;
    for (uint32_t i = 0; i < numbers->count; i++) {
        if (i + TERMS_AHEAD < numbers->count)
            term_prefetch(terms_get(&world->terms, (term_id)numbers->keys[i + TERMS_AHEAD]));
        const struct term *term = terms_get(&world->terms, (term_id)numbers->keys[i]);
        size_t place = BUFFER_ITEMS(&dictionary.gaps, size_t)[i];
        add_range(&copy->draft, &outline, copied, place);
        copied = place;
        spell_out(copy, world, term);
        BUFFER_PUSH(&copy->names, term->id);
    }
    add_range(&copy->draft, &outline, copied, outline.size);
    keymap_close(&dictionary.numbers);
    buffer_close(&dictionary.gaps);
    buffer_close(&outline);
}

static void open_copy(struct mind_copy *copy, const struct world *world)
{
    struct world *scratch = world_new(world->rules, world->terms.seed);
    scratch->has_time = world->has_time;
    scratch->clock = world->clock;
    scratch->today = scratch->eras.first_day = world->today;
    scratch->last_episode_id = world->last_episode_id;
    id_ranges_copy(&scratch->imported_ids, &world->imported_ids, &scratch->heap);
    *copy = (struct mind_copy){rules_retain(world->rules), scratch};
}

static void finish_draft(struct mind_copy *copy, struct world *world, const struct entity *npc)
{
    world_new_visit_mark(world);
    world_mark_visited(world, (struct entity *)npc);
    for (size_t i = 0; i < BUFFER_COUNT(&copy->names, term_id); i++)
        mind_copy_introduce(copy, world, BUFFER_ITEMS(&copy->names, term_id)[i]);
    copy->size += copy->draft.size + copy->acquaintances.size;
}

void mind_copy_begin(struct mind_copy *copy, struct world *world, const struct entity *npc,
                     bool with_lines)
{
    open_copy(copy, world);
    struct speech *speech = npc->mind->speech;
    npc->mind->speech = with_lines ? speech : NULL;
    draft_row(copy, world, (struct entity *)npc);
    npc->mind->speech = speech;
    finish_draft(copy, world, npc);
}

void mind_copy_begin_like(struct mind_copy *copy, struct world *world, const struct entity *npc,
                          const struct mind_copy *earlier)
{
    open_copy(copy, world);
    buffer_add(&copy->draft, buffer_text(&earlier->row));
    buffer_add(&copy->names, buffer_text(&earlier->names));
    finish_draft(copy, world, npc);
}

void mind_copy_introduce(struct mind_copy *copy, struct world *world, term_id term)
{
    note_acquaintances(copy, world, terms_get(&world->terms, term));
}

bool mind_copy_step(struct mind_copy *copy, struct world *world)
{
    const struct gap *gaps = BUFFER_ITEMS(&copy->gaps, const struct gap);
    size_t count = BUFFER_COUNT(&copy->gaps, struct gap);
    size_t copied = copy->gaps_filled > 0 ? gaps[copy->gaps_filled - 1].offset : 0;
    for (size_t enough = copy->row.size + BYTES_A_STEP; copy->gaps_filled < count;) {
        if (copy->row.size >= enough)
            return false;
        struct gap gap = gaps[copy->gaps_filled++];
        add_range(&copy->row, &copy->draft, copied, gap.offset);
        copied = gap.offset;
        add_sized(&copy->row, terms_text(&world->terms, gap.term));
        terms_release(&world->terms, gap.term);
    }
    if (count > 0) {
        add_range(&copy->row, &copy->draft, copied, copy->draft.size);
    } else if (copy->draft.size > 0) {
        copy->row = copy->draft;
        copy->draft = (struct buffer){0};
    }
    mind_copy_abandon(copy, world);
    return true;
}

bool mind_copy_reuse(struct mind_copy *copy, struct mind_copy *earlier)
{
    struct world *blank = copy->world;
    if (copy->rules != earlier->rules || blank->today != earlier->world->today ||
        !text_equal(buffer_text(&copy->row), buffer_text(&earlier->row)) ||
        !text_equal(buffer_text(&copy->acquaintances), buffer_text(&earlier->acquaintances)))
        return false;
    copy->world = earlier->world;
    copy->disclosed = earlier->disclosed;
    copy->world->has_time = blank->has_time;
    copy->world->clock = blank->clock;
    earlier->world = blank;
    earlier->disclosed = NULL;
    return true;
}

void mind_copy_abandon(struct mind_copy *copy, struct world *world)
{
    const struct gap *gaps = BUFFER_ITEMS(&copy->gaps, const struct gap);
    for (size_t i = copy->gaps_filled; i < BUFFER_COUNT(&copy->gaps, struct gap); i++)
        terms_release(&world->terms, gaps[i].term);
    copy->gaps_filled = 0;
    buffer_close(&copy->gaps);
    buffer_close(&copy->draft);
}

void mind_copy_empty(struct mind_copy *copy)
{
    world_free(copy->world);
    copy->world = NULL;
    copy->disclosed = NULL;
    buffer_close(&copy->row);
    buffer_close(&copy->names);
    buffer_close(&copy->acquaintances);
}

void mind_copy_close(struct mind_copy *copy)
{
    assert(copy->gaps.size == 0);
    mind_copy_empty(copy);
    rules_release(copy->rules);
}

bool mind_copy_next_acquaintance(struct text *rest, struct spelt_acquaintance *next)
{
    if (rest->size == 0)
        return false;
    struct codec codec = codec_reader(NULL, NULL, *rest);
    struct text *fields[] = {&next->id, &next->name, &next->kind};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        struct text text = codec_bytes(&codec, text_of(""));
        *fields[i] = text.size > 0 ? text : (struct text){0};
    }
    *rest = (struct text){(const char *)codec.at, (size_t)(codec.end - codec.at)};
    return true;
}

#include "store/mind/belief/rumours.h"

#include "store/mind/belief/shared_deeds.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/renumbering.h"
#include "store/mind/opinion/weight.h"

#include <stdlib.h>

struct rumour_source rumour_source_of(const struct entity *npc, uint64_t episode)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    struct rumour rumour = rumour_seek(&beliefs->rumours, episode).rumour;
    return (struct rumour_source){name_table_term(&beliefs->names.ids, rumour.source), rumour.hops};
}

// Where the hearer is among those who have been told, or `told_size`.
static uint32_t offset_of_hearer(const struct name_table *ids, const struct rumour *rumour,
                                 term_id hearer)
{
    for (uint32_t offset = 0; offset < rumour->told_size;) {
        const uint8_t *at = rumour->told + offset;
        if (name_table_term(ids, (name_number)varint_take(&at)) == hearer)
            return offset;
        offset = (uint32_t)(at - rumour->told);
    }
    return rumour->told_size;
}

enum exchange rumour_exchange(const struct entity *npc, uint64_t episode, term_id other)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    struct rumour rumour = rumour_seek(&beliefs->rumours, episode).rumour;
    uint32_t offset = offset_of_hearer(&beliefs->names.ids, &rumour, other);
    if (offset == rumour.told_size)
        return EXCHANGE_NONE;
    return memchr(rumour.told + offset, 0, rumour.told_size - offset) ? EXCHANGE_HEARD_FROM_THEM
                                                                      : EXCHANGE_TOLD_THEM;
}

void rumour_open(struct rumour_draft *draft, struct world *world, struct entity *npc,
                 uint64_t episode)
{
    struct beliefs *beliefs = beliefs_edit(world, npc);
    draft->world = world;
    draft->npc = npc;
    draft->ids = &beliefs->names.ids;
    draft->at = rumour_seek(&beliefs->rumours, episode);
}

void rumour_close(struct rumour_draft *draft)
{
    rumour_put(&draft->at, &draft->world->heap);
}

void rumour_set_source(struct rumour_draft *draft, struct rumour_source source)
{
    struct rumour *rumour = &draft->at.rumour;
    name_number teller = name_table_use(draft->ids, &draft->world->terms, source.teller);
    name_table_unuse(draft->ids, &draft->world->terms, rumour->source);
    rumour->source = teller;
    rumour->hops = source.hops;
}

void rumour_set_culprit(struct rumour_draft *draft, const struct facet *culprit)
{
    assert(draft->at.rumour.culprit != draft->culprit);
    culprit_write(draft->ids, &draft->world->terms, &draft->at.rumour, CULPRIT_WHOLE, culprit,
                  draft->culprit);
}

static void copy_told(struct rumour_draft *draft)
{
    struct rumour *rumour = &draft->at.rumour;
    if (rumour->told_size > 0)
        memmove(draft->told, rumour->told, rumour->told_size);
    rumour->told = draft->told;
}

static void drop_hearer_at(struct rumour_draft *draft, uint32_t offset)
{
    struct rumour *rumour = &draft->at.rumour;
    copy_told(draft);
    const uint8_t *next = draft->told + offset;
    name_table_unuse(draft->ids, &draft->world->terms, (name_number)varint_take(&next));
    rumour->told_size -= (uint32_t)(next - draft->told) - offset;
    memmove(draft->told + offset, next, rumour->told_size - offset);
}

static uint32_t count_hearers(const struct rumour *rumour)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < rumour->told_size; i++)
        count += rumour->told[i] > 0 && rumour->told[i] < 0x80;
    return count;
}

// False if they are there already.
static bool make_room_for(struct rumour_draft *draft, term_id other, int64_t most)
{
    struct rumour *rumour = &draft->at.rumour;
    if (offset_of_hearer(draft->ids, rumour, other) < rumour->told_size)
        return false;
    while (rumour->told_size >= most && count_hearers(rumour) >= most)
        drop_hearer_at(draft, 0);
    copy_told(draft);
    return true;
}

static void insert_at(struct rumour_draft *draft, uint32_t offset, term_id other)
{
    name_number number = name_table_use(draft->ids, &draft->world->terms, other);
    uint32_t size = (uint32_t)varint_size(number);
    memmove(draft->told + offset + size, draft->told + offset, draft->at.rumour.told_size - offset);
    varint_put(draft->told + offset, number);
    draft->at.rumour.told_size += size;
}

void rumour_note_told(struct rumour_draft *draft, term_id hearer, int64_t most)
{
    if (make_room_for(draft, hearer, most))
        insert_at(draft, draft->at.rumour.told_size, hearer);
}

void rumour_note_teller(struct rumour_draft *draft, term_id teller, int64_t most)
{
    if (!make_room_for(draft, teller, most))
        return;
    const uint8_t *end = memchr(draft->told, 0, draft->at.rumour.told_size);
    if (!end)
        insert_at(draft, 0, 0);
    insert_at(draft, end ? (uint32_t)(end - draft->told) : 0, teller);
}

void rumour_forget_told(struct rumour_draft *draft, term_id hearer)
{
    const struct rumour *rumour = &draft->at.rumour;
    for (uint32_t offset;
         (offset = offset_of_hearer(draft->ids, rumour, hearer)) < rumour->told_size;)
        drop_hearer_at(draft, offset);
}

void rumour_drop(struct world *world, struct entity *npc, uint64_t episode)
{
    shared_deeds_drop(world, npc, episode, 0);
    struct rumour_cursor at = rumour_seek(&beliefs_of(npc)->rumours, episode);
    if (at.size == 0)
        return;
    struct name_table *ids = &beliefs_edit(world, npc)->names.ids;
    culprit_release(ids, &world->terms, &at.rumour);
    name_table_unuse(ids, &world->terms, at.rumour.source);
    for (const uint8_t *told = at.rumour.told; told < at.rumour.told + at.rumour.told_size;)
        name_table_unuse(ids, &world->terms, (name_number)varint_take(&told));
    rumour_remove(&at, &world->heap);
}

// Most deeds are never talked about, so their one piece of evidence is not stored.
static void imply_culprit(const struct entity *npc, const struct episode *episode,
                          const struct rules *rules, struct facet *culprit)
{
    bool own = episode->via == VIA_SELF;
    facet_init(culprit, 0, 0, calendar_day(&rules->calendar, episode->start));
    facet_weigh(culprit, episode_actor(episode, npc->id),
                evidence_first_hand(own ? EVIDENCE_REFLECTION : EVIDENCE_OBSERVATION,
                                    episode->start, episode->place,
                                    own ? rules->evidence.reflection : rules->evidence.observation),
                rules);
    if (own || (episode->flags & EPISODE_PINNED))
        culprit->flags |= FACET_PINNED;
}

// What is grave, or is remembered for good, must not fade until any stranger's word outweighs it.
static void keep_sight_fresh(struct facet *culprit, const struct rules *rules)
{
    struct evidence *sight = &culprit->pieces[0];
    if (sight->type != EVIDENCE_OBSERVATION || sight->candidate != 0)
        return;
    float fresh = (float)rules->evidence.observation;
    float left = facet_piece_strength(culprit, sight, rules);
    candidate_add(culprit->candidates, fresh, left);
    evidence_set_aged(sight, fmaxf(fresh, left));
}

bool rumour_is_clear_sight(const struct episode *episode, const struct rules *rules)
{
    return episode->via == VIA_SAW && !episode->true_actor &&
           (deed_is_grave(episode, rules) || deed_is_great(episode, rules) ||
            (episode->flags & EPISODE_FATAL));
}

static bool stays_fresh(const struct episode *episode, const struct rules *rules)
{
    return episode->via == VIA_SAW &&
           (forgetting_is_landmark(episode, rules) || rumour_is_clear_sight(episode, rules));
}

static void read_culprit(const struct entity *npc, const struct rumour *rumour,
                         const struct episode *episode, const struct rules *rules, int64_t today,
                         struct facet *culprit)
{
    if (rumour->culprit_form == CULPRIT_IMPLIED || episode->via == VIA_SELF)
        imply_culprit(npc, episode, rules, culprit);
    else
        culprit_read(&beliefs_of(npc)->names.ids, rumour, episode, culprit);
    facet_age(culprit, rules, today);
    if (stays_fresh(episode, rules))
        keep_sight_fresh(culprit, rules);
}

void rumour_read_culprit(const struct entity *npc, const struct episode *episode,
                         const struct rules *rules, int64_t today, struct facet *culprit)
{
    struct rumour rumour = rumour_seek(&beliefs_of(npc)->rumours, episode->id).rumour;
    read_culprit(npc, &rumour, episode, rules, today, culprit);
}

struct evidence rumour_grounds(const struct rumour_draft *draft, const struct episode *episode,
                               float *strength)
{
    const struct rules *rules = world_rules_of(draft->world, draft->npc);
    const struct rumour *rumour = &draft->at.rumour;
    if (rumour->culprit_form == CULPRIT_WHOLE && !stays_fresh(episode, rules)) {
        struct facet_head head = packed_facet_head(rumour->culprit, draft->ids);
        *strength = (float)facet_head_strength(&head, rules, draft->world->today);
        return packed_facet_first_piece(culprit_names(draft->ids), rumour->culprit);
    }
    struct facet culprit;
    read_culprit(draft->npc, rumour, episode, rules, draft->world->today, &culprit);
    *strength = culprit.candidates[0].strength;
    return *facet_first_piece(&culprit, 0);
}

// A story that has come round through others is still one voice.
static bool has_had_its_say(const struct facet *belief, term_id culprit,
                            const struct evidence *words)
{
    unsigned rival = facet_find_candidate(belief, culprit);
    for (const struct evidence *piece = belief->pieces;
         piece < belief->pieces + belief->piece_count; piece++) {
        if (piece->candidate == rival &&
            (piece->source == words->source || piece->origin.npc == words->origin.npc))
            return true;
    }
    return false;
}

// What words against the NPC's clear sight are worth.
static float strength_against_sight(const struct rumour_draft *draft, const struct episode *seen,
                                    const struct facet *belief, term_id culprit,
                                    const struct evidence *words)
{
    const struct rules *rules = world_rules_of(draft->world, draft->npc);
    if (words->source == seen->actor || words->origin.npc == seen->actor ||
        episode_is_with(&draft->world->terms, seen, words->source) ||
        has_had_its_say(belief, culprit, words))
        return 0;
    return fminf(words->strength, (float)(rules->evidence.one_voice * rules->evidence.observation));
}

term_id rumour_weigh(struct rumour_draft *draft, const struct episode *episode, term_id culprit,
                     const struct evidence *piece)
{
    struct world *world = draft->world;
    const struct rules *rules = world_rules_of(world, draft->npc);
    struct rumour *rumour = &draft->at.rumour;
    if (!stays_fresh(episode, rules) &&
        culprit_confirm(draft->ids, world, rules, rumour, culprit, piece, draft->culprit))
        return culprit;
    struct facet belief;
    read_culprit(draft->npc, rumour, episode, rules, world->today, &belief);
    struct evidence weighed = *piece;
    if (culprit != episode->actor && rumour_is_clear_sight(episode, rules)) {
        weighed.strength = strength_against_sight(draft, episode, &belief, culprit, piece);
        if (weighed.strength == 0)
            return episode->actor;
    }
    facet_weigh(&belief, culprit, weighed, rules);
    if (!(belief.flags & FACET_PINNED)) // which nothing can change
        rumour_set_culprit(draft, &belief);
    return facet_value(&belief);
}

void rumours_rewrite_culprits(struct world *world, struct beliefs *beliefs, facet_editor *edit,
                              void *context)
{
    for (struct rumour_cursor at = {&beliefs->rumours}; rumour_next(&at);) {
        if (at.rumour.culprit_form == CULPRIT_IMPLIED)
            continue;
        struct facet culprit;
        culprit_read(&beliefs->names.ids, &at.rumour, NULL, &culprit);
        edit(&culprit, context);
        uint8_t room[PACKED_FACET_MAX];
        culprit_write(&beliefs->names.ids, &world->terms, &at.rumour, at.rumour.culprit_form,
                      &culprit, room);
        rumour_put(&at, &world->heap);
    }
}

static int by_episode(const void *a, const void *b)
{
    return ORDER(((const struct rumour *)a)->episode, ((const struct rumour *)b)->episode);
}

void rumours_renumber(struct world *world, struct beliefs *beliefs, const struct buffer *plan)
{
    struct rumour_list old = beliefs->rumours;
    struct buffer all = {0};
    for (struct rumour_cursor at = {&old}; rumour_next(&at);) {
        at.rumour.episode = renumbering_find(plan, at.rumour.episode);
        BUFFER_PUSH(&all, at.rumour);
    }
    size_t count = BUFFER_COUNT(&all, struct rumour);
    if (count > 0)
        qsort(all.data, count, sizeof(struct rumour), by_episode);
    beliefs->rumours = (struct rumour_list){0};
    struct rumour_cursor end = {&beliefs->rumours};
    for (size_t i = 0; i < count; i++) {
        end.offset += end.size;
        end.size = 0;
        end.rumour = BUFFER_ITEMS(&all, struct rumour)[i];
        rumour_put(&end, &world->heap);
    }
    buffer_close(&all);
    for (uint32_t i = 0; i < old.count; i++)
        heap_free(&world->heap, old.blocks[i].records.data);
    heap_free(&world->heap, old.blocks);
}

void rumours_tidy(const struct night_pass *night)
{
    struct beliefs *beliefs = night->npc->mind->beliefs;
    for (struct rumour_cursor at = {&beliefs->rumours}; rumour_next_whole(&at);) {
        uint8_t room[PACKED_FACET_MAX];
        if (culprit_shorten(&beliefs->names.ids, night, &at.rumour, room)) {
            rumour_put(&at, &night->world->heap);
            night->npc->changed = true;
        }
    }
    rumour_list_trim(&beliefs->rumours, &night->world->heap);
}

void rumour_blame(struct episode *episode, term_id actor)
{
    term_id truth = episode->true_actor ? episode->true_actor : episode->actor;
    episode->actor = actor;
    episode->true_actor = truth == actor ? 0 : truth;
}

__attribute__((flatten)) bool rumour_adopt(struct name_table *ids, name_number someone,
                                           const struct rumour *rumour)
{
    struct byte_reader told = {rumour->told, rumour->told + rumour->told_size};
    bool has_tellers = false;
    for (unsigned count = 0; told.at < told.end;) {
        const uint8_t *start = told.at;
        name_number hearer = reader_uint32(&told);
        reader_require(&told, (hearer ? hearer != someone && ++count <= TOLD_MAX : !has_tellers) &&
                                  name_table_adopt(ids, hearer) &&
                                  (size_t)(told.at - start) == varint_size(hearer));
        has_tellers |= !hearer;
    }
    return !told.failed && name_table_adopt(ids, rumour->source) &&
           culprit_adopt(ids, someone, rumour);
}

#include "store/language/parse/topic.h"

#include "store/base/shortlist.h"
#include "store/language/render/times.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/episodic/recall.h"
#include "store/mind/mind.h"
#include "store/mind/opinion/masks.h"
#include "store/mind/routines/routines.h"
#include "store/mind/sightings/sightings.h"
#include "store/mind/timing/graph.h"
#include "store/world/truth.h"

#define MAX_PARTS (TASK_MAX_LEVELS + 3 + 2 * OBJECTS_MAX)

// The tasks' names and the ids in an episode.
static struct term_list parts_of(const struct terms *terms, const struct episode *episode,
                                 term_id self, term_id parts[MAX_PARTS])
{
    uint32_t count = task_path(terms, episode->task, parts);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = task_name(terms, parts[i]);
    term_id named[] = {episode_actor(episode, self), episode->target, episode->place};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (named[i])
            parts[count++] = named[i];
    }
    count += objects_list(&episode->objects, false, parts + count).count;
    struct term_list people = group_members(terms, episode->companions);
    for (uint32_t i = 0; i < people.count && count < MAX_PARTS; i++)
        parts[count++] = people.ids[i];
    return (struct term_list){parts, count};
}

bool topic_is_in(const struct world *world, const struct topic *topic,
                 const struct episode *episode, term_id self)
{
    term_id room[MAX_PARTS];
    struct term_list parts = parts_of(&world->terms, episode, self, room);
    for (uint32_t i = 0; i < parts.count; i++) {
        if (topic_has(topic, parts.ids[i]))
            return true;
    }
    return topic_has(topic, episode->key);
}

term_id topic_wearer_of(const struct world *world, const struct entity *npc, term_id mask)
{
    term_id identity = masks_attribute(world, npc);
    struct facet_cursor at = facet_cursor_in(identity ? model_find(world, npc, mask) : NULL);
    while (facet_next_of(&at, identity)) {
        const struct entity *wearer =
            at.head.believed.value
                ? world_find(world, terms_text(&world->terms, at.head.believed.value))
                : NULL;
        if (wearer)
            return wearer->id;
    }
    return 0;
}

struct keymap topic_candidates(const struct world *world, const struct entity *npc,
                               bool with_blends)
{
    struct keymap known = keymap_of(0);
    inquiry_add_subjects(world, npc, &known);
    keymap_add(&known, npc->id);
    for (uint32_t i = 0; i < beliefs_of(npc)->models.count; i++) {
        term_id wearer = topic_wearer_of(world, npc, model_at(beliefs_of(npc), i)->subject.id);
        if (wearer)
            keymap_add(&known, wearer);
    }
    term_id room[MAX_PARTS];
    for (struct history_reader reader = history_read(&npc->mind->history); history_next(&reader);) {
        const struct episode *episode = history_whole(&reader);
        struct term_list parts = parts_of(&world->terms, episode, npc->id, room);
        for (uint32_t i = 0; i < parts.count; i++)
            keymap_add(&known, parts.ids[i]);
        struct term_list crowd = group_members(&world->terms, episode->companions);
        for (uint32_t i = 0; parts.count == MAX_PARTS && i < crowd.count; i++)
            keymap_add(&known, crowd.ids[i]);
    }
    for (uint32_t i = 0; i < routines_count(npc); i++) {
        const struct routine *routine = &npc->mind->routines->items[i];
        for (size_t j = 0; routine->days >= ROUTINE_LEAST_DAYS && j < COUNT_OF(routine->terms); j++)
            keymap_add(&known, routine->terms[j]);
    }
    const struct sightings *sightings = sightings_of(npc);
    for (uint32_t i = 0; i < sightings->count; i++)
        keymap_add(&known, sightings->items[i].object);
    if (!with_blends)
        return known;
    struct graph graph;
    graph_open(&graph, world, npc);
    for (uint32_t i = 0; i < graph.node_numbers.count; i++)
        keymap_add(&known, graph_node(&graph, i)->node.name);
    graph_close(&graph);
    return known;
}

struct fit {
    unsigned extra;
    uint8_t kind;
    struct text text;
    term_id term;
};

static int best_fit_first(const void *first, const void *second)
{
    const struct fit *a = first;
    const struct fit *b = second;
    if (a->extra != b->extra)
        return ORDER(a->extra, b->extra);
    return a->kind != b->kind ? ORDER(a->kind, b->kind) : text_compare(a->text, b->text);
}

bool topic_is_a_player(const struct world *world, term_id id)
{
    const struct profile *profile = truth_profile(world, id);
    return profile && text_is(terms_text(&world->terms, profile->kind), "player");
}

static void find_loosely(const struct world *world, const struct keymap *known, struct cue *cue,
                         bool omits_players, struct topic *topic)
{
    struct shortlist best = SHORTLIST(struct fit, TOPIC_MAX_TERMS, best_fit_first);
    for (uint32_t i = 0; i < known->count; i++) {
        term_id term = (term_id)known->keys[i];
        if (!term || terms_is_someone(&world->terms, term))
            continue;
        struct cue_match match = cue_match(cue, world, term);
        if (cue_is_met(cue, match.found) && !(omits_players && topic_is_a_player(world, term)))
            shortlist_offer(&best, &(struct fit){match.extra, terms_get(&world->terms, term)->kind,
                                                 terms_text(&world->terms, term), term});
    }
    const struct fit *fits = shortlist_finish(&best);
    topic->is_whole = best.count > 0 && fits[0].extra == 0;
    for (size_t i = 0; i < best.count && (!topic->is_whole || fits[i].extra == 0); i++)
        topic->terms[topic->count++] = fits[i].term;
    shortlist_close(&best);
}

// Somebody's very id means nobody else, even to an NPC who has never heard of them.
static bool is_an_id(const struct world *world, struct text typed, bool omits_players)
{
    const struct entity *named = world_find(world, typed);
    return named && named->listed && !(omits_players && topic_is_a_player(world, named->id));
}

struct topic topic_find_named(const struct world *world, const struct keymap *candidates,
                              struct text typed, bool omits_players)
{
    struct topic topic = {.is_whole = true};
    for (enum term_kind kind = TERM_ID; kind <= TERM_LABEL; kind++) {
        term_id exact = terms_find(&world->terms, kind, typed);
        if (exact && keymap_find(candidates, exact) != KEYMAP_ABSENT &&
            !(omits_players && topic_is_a_player(world, exact)))
            topic.terms[topic.count++] = exact;
    }
    if (topic.count == 0 && !is_an_id(world, typed, omits_players)) {
        struct cue cue;
        cue_init(&cue, typed);
        find_loosely(world, candidates, &cue, omits_players, &topic);
        cue_close(&cue);
    }
    return topic;
}

struct topic topic_find_misspelt(const struct world *world, const struct keymap *candidates,
                                 struct text typed)
{
    struct topic topic = {0};
    struct cue cue;
    cue_init(&cue, typed);
    cue.is_lenient = true;
    find_loosely(world, candidates, &cue, true, &topic);
    cue_close(&cue);
    return topic;
}

struct topic topic_find_described(const struct world *world, const struct entity *npc,
                                  struct text typed)
{
    struct cue cue;
    cue_init(&cue, typed);
    struct episode deed;
    bool is_found =
        !is_an_id(world, typed, false) &&
        topic_find_deed(world, npc, &(struct deed_search){&cue, PERIOD_ALL_TIME, ~0U}, &deed);
    cue_close(&cue);
    return is_found ? (struct topic){{task_name(&world->terms, deed.task)}, 1} : (struct topic){0};
}

struct topic topic_find(const struct world *world, const struct entity *npc, struct text typed)
{
    struct keymap candidates = topic_candidates(world, npc, true);
    struct topic topic = topic_find_named(world, &candidates, typed, false);
    keymap_close(&candidates);
    struct episode keyed;
    bool is_exact = topic.count > 0 && text_equal(terms_text(&world->terms, topic.terms[0]), typed);
    if (!is_exact && recall_by_key(world, npc, typed, &keyed))
        return (struct topic){{keyed.key}, 1, true};
    return topic.count > 0 ? topic : topic_find_described(world, npc, typed);
}

term_id topic_id(const struct world *world, const struct topic *topic)
{
    for (uint32_t i = 0; i < topic->count; i++) {
        if (terms_get(&world->terms, topic->terms[i])->kind == TERM_ID)
            return topic->terms[i];
    }
    return 0;
}

term_id topic_find_attribute(const struct world *world, const struct entity *subject,
                             struct text typed)
{
    struct keymap names = keymap_of(0);
    struct attribute_list attributes = profile_attributes(subject->profile);
    for (uint32_t i = 0; i < attributes.count; i++)
        keymap_add(&names, attributes.items[i].name);
    struct topic topic = {0};
    struct cue cue;
    cue_init(&cue, typed);
    find_loosely(world, &names, &cue, false, &topic);
    cue_close(&cue);
    keymap_close(&names);
    return topic.terms[0];
}

bool topic_prefers(const struct episode *a, const struct episode *b, bool latest)
{
    if (!latest && a->importance != b->importance)
        return a->importance > b->importance;
    return a->start != b->start ? a->start > b->start : a->id > b->id;
}

// A step is not meant by words that only describe the task above it.
bool topic_describes(const struct world *world, struct cue *cue, const struct episode *episode,
                     term_id self)
{
    const struct terms *terms = &world->terms;
    term_id room[MAX_PARTS];
    struct term_list parts = parts_of(terms, episode, self, room);
    unsigned above = 0;
    unsigned all = episode->key ? cue_match(cue, world, episode->key).found : 0;
    all |= episode->flags & EPISODE_FATAL ? cue_match_text(cue, text_of("kill")).found : 0;
    for (uint32_t i = 0; i < parts.count; i++) {
        unsigned found = cue_match(cue, world, parts.ids[i]).found;
        above |= i + 1 < episode->level ? found : 0;
        all |= found;
    }
    unsigned own = cue_match(cue, world, task_name(terms, episode->task)).found;
    return cue_is_met(cue, all) && !(cue->blames && episode->valence > 0) &&
           (!cue_is_met(cue, above) || own == all);
}

bool topic_find_deed(const struct world *world, const struct entity *npc,
                     const struct deed_search *search, struct episode *found)
{
    bool any = false;
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if ((search->vias >> head->via & 1) &&
            (!any || topic_prefers(head, found, search->latest)) &&
            episode_is_within(world, head, &search->period)) {
            const struct episode *episode = history_whole(&reader);
            if ((search->actor && episode->actor != search->actor) ||
                (search->cue && !topic_describes(world, search->cue, episode, npc->id)))
                continue;
            *found = *episode;
            any = true;
        }
    }
    return any;
}

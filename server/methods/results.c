#include "server/methods/results.h"

#include "server/methods/bookmarks.h"
#include "store/language.h"
#include "store/queries.h"

#define MAX_GIST 200

static void pack_term(struct pack *out, const struct terms *terms, term_id id)
{
    if (terms_is_someone(terms, id))
        pack_nil(out);
    else
        pack_text(out, terms_text(terms, id));
}

void result_term(struct pack_map *map, const char *key, const struct terms *terms, term_id id)
{
    if (id)
        pack_term(pack_key(map, key), terms, id);
}

void result_term_or_nil(struct pack_map *map, const char *key, const struct terms *terms,
                        term_id id)
{
    if (id)
        result_term(map, key, terms, id);
    else
        pack_nil(pack_key(map, key));
}

void result_terms(struct pack_map *map, const char *key, const struct terms *terms,
                  struct term_list list)
{
    uint32_t known = 0;
    for (uint32_t i = 0; i < list.count; i++)
        known += !terms_is_someone(terms, list.ids[i]);
    pack_array(pack_key(map, key), known);
    for (uint32_t i = 0; i < list.count; i++) {
        if (!terms_is_someone(terms, list.ids[i]))
            pack_term(map->pack, terms, list.ids[i]);
    }
}

void result_path(struct pack *out, const struct terms *terms, term_id task)
{
    term_id path[TASK_MAX_LEVELS];
    unsigned levels = task_path(terms, task, path);
    pack_array(out, levels);
    for (unsigned i = 0; i < levels; i++)
        pack_term(out, terms, task_name(terms, path[i]));
}

static void add_scene(struct pack_map *map, const struct terms *terms,
                      const struct episode *episode)
{
    term_id objects[OBJECTS_MAX];
    result_terms(map, "objects", terms, objects_list(&episode->objects, false, objects));
    result_terms(map, "with", terms, group_members(terms, episode->companions));
    result_term(map, "place", terms, episode->place);
}

static void pack_dating(struct pack *out, struct call *call, int64_t t)
{
    struct dating dating =
        dating_of(&call->world->rules->calendar, call->world->clock, t, &call->service->text);
    struct pack_map map = pack_map(out);
    pack_int(pack_key(&map, "days_ago"), dating.days_ago);
    pack_string(pack_key(&map, "weekday"), dating.weekday);
    pack_string(pack_key(&map, "part"), dating.part);
    pack_text(pack_key(&map, "label"), dating.label);
}

void result_line(struct pack_map *map, const struct kept_line *line)
{
    pack_array(pack_key(map, "task"), 1);
    pack_string(map->pack, line_task(line));
    pack_text(pack_key(map, "text"), saying_text(line->saying));
    if (line->saying->key_size > 0)
        pack_text(pack_key(map, "key"), saying_key(line->saying));
}

// What a line has in place of a deed's task, retention and source.
static void add_line(struct pack_map *map, const struct world *world, const struct entity *entity,
                     const struct episode *episode)
{
    const struct terms *terms = &world->terms;
    const struct speech *speech = speech_of(entity);
    const struct kept_line *line = speech_find_at(speech, episode->start, episode->id);
    const struct line_exchange *source = speech_source(speech, line);
    result_line(map, line);
    pack_string(pack_key(map, "kind"), line->is_note ? "note" : "line");
    result_term(map, "to", terms, episode->target);
    result_terms(map, "overheard_by", terms,
                 group_members(terms, source ? 0 : line->saying->setting.audience));
    if (line->saying->vector_size > 0)
        pack_bool(pack_key(map, "has_vector"), true);
    pack_double(pack_key(map, "retention"),
                fading_retention(speech, line, world_rules_of(world, entity), world->today));
    result_term(map, "source", terms, source ? source->other : 0);
    pack_int(pack_key(map, "hops"), source ? source->hops : 0);
}

static void add_deed(struct pack_map *map, const struct world *world, const struct entity *entity,
                     const struct episode *episode)
{
    result_path(pack_key(map, "task"), &world->terms, episode->task);
    pack_double(pack_key(map, "retention"),
                forgetting_retention(episode, &world->rules->calendar, world->today));
    struct rumour_source source = rumour_source_of(entity, episode->id);
    result_term(map, "source", &world->terms, source.teller);
    pack_int(pack_key(map, "hops"), source.hops);
}

// Of the version that the NPC believes, if that is not the closest teller.
static void add_first_source(struct pack_map *map, const struct world *world,
                             const struct entity *npc, const struct episode *deed)
{
    term_id closest = rumour_source_of(npc, deed->id).teller;
    if (!closest)
        return;
    struct facet culprit;
    rumour_read_culprit(npc, deed, world_rules_of(world, npc), world->today, &culprit);
    term_id first = facet_first_piece(&culprit, 0)->source;
    result_term(map, "first_source", &world->terms, first != closest ? first : 0);
}

struct pack_map result_episode(struct pack *out, struct call *call, const struct entity *entity,
                               const struct episode *episode, bool truth)
{
    const struct world *world = call->world;
    const struct terms *terms = &world->terms;
    struct pack_map map = pack_map(out);
    pack_int(pack_key(&map, "id"), (int64_t)episode->id);
    if (episode->parent)
        pack_int(pack_key(&map, "parent"), (int64_t)episode->parent);
    result_term(&map, "actor", terms, episode_actor(episode, entity->id));
    result_term(&map, "true_actor", terms, truth ? episode->true_actor : 0);
    (episode_is_a_line(episode) ? add_line : add_deed)(&map, world, entity, episode);
    pack_int(pack_key(&map, "start"), episode->start);
    if (episode->flags & EPISODE_OPEN)
        pack_nil(pack_key(&map, "end"));
    else
        pack_int(pack_key(&map, "end"), episode->end);
    pack_int(pack_key(&map, "count"), episode->count);
    pack_double(pack_key(&map, "importance"), millionths_value(episode->importance));
    pack_double(pack_key(&map, "valence"), millionths_value(episode->valence));
    result_term(&map, "target", terms, episode->target);
    add_scene(&map, terms, episode);
    result_term(&map, "why", terms, episode->why);
    result_term(&map, "text", terms, episode->text);
    if (episode->data)
        pack_raw(pack_key(&map, "data"), terms_text(terms, episode->data));
    result_term(&map, "key", terms, episode->key);
    pack_bool(pack_key(&map, "pinned"), episode->flags & EPISODE_PINNED);
    if (episode->flags & EPISODE_SECRET)
        pack_bool(pack_key(&map, "secret"), true);
    if (episode->flags & EPISODE_FATAL)
        pack_bool(pack_key(&map, "fatal"), true);
    result_term(&map, "amends", terms, episode->amends);
    if (episode->flags & EPISODE_AMENDED)
        pack_bool(pack_key(&map, "amended"), true);
    if (episode->flags & EPISODE_DOUBTED)
        pack_bool(pack_key(&map, "doubted"), true);
    if (forgetting_is_landmark(episode, world_rules_of(world, entity)))
        pack_bool(pack_key(&map, "landmark"), true);
    pack_string(pack_key(&map, "via"), via_names[episode->via]);
    if (episode->via == VIA_HEARD)
        pack_int(pack_key(&map, "heard_at"), episode->heard_at);
    pack_dating(pack_key(&map, "when"), call, episode->start);
    if (truth && !episode_is_a_line(episode))
        add_first_source(&map, world, entity, episode);
    if (call->args && args_flag(call->args, ARG_words) && !episode_is_a_line(episode))
        pack_text(pack_key(&map, "words"),
                  caption_of(world, entity, episode, &call->service->text));
    return map;
}

// A page's names are scattered over the world's memory. Fetched together, their waits overlap.
static void prefetch_names(const struct terms *terms, const struct recollection *recollection)
{
    for (size_t i = 0; i < recollection->count; i++) {
        const struct episode *episode = &recollection->episodes[i];
        for (unsigned bits = episode_term_bits(episode); bits; bits &= bits - 1)
            term_prefetch(terms_get(terms, episode->terms[__builtin_ctz(bits)]));
        for (size_t offset = 0; offset < episode->objects.own_size;)
            term_prefetch(terms_get(terms, objects_next(&episode->objects, &offset)));
    }
}

size_t result_episodes(struct call *call, struct pack *out, const struct entity *entity,
                       struct graph *graph, const struct recollection *recollection)
{
    bool truth = call_wants_truth(call);
    prefetch_names(&call->world->terms, recollection);
    struct pack_list episodes = pack_list(out);
    while (episodes.count < recollection->count &&
           (episodes.count == 0 || !call_page_is_full(call))) {
        const struct episode *episode = &recollection->episodes[episodes.count];
        struct pack_map map = result_episode(pack_item(&episodes), call, entity, episode, truth);
        pack_double(pack_key(&map, "commonplace"),
                    episode_is_a_line(episode) ? 0 : usual_commonplace(graph, episode->task));
    }
    return episodes.count;
}

void result_blends(struct call *call, struct pack *out, struct shortlist blends)
{
    const struct calendar *calendar = &call->world->rules->calendar;
    pack_array(out, blends.count);
    for (size_t i = 0; i < blends.count; i++) {
        const struct blend *blend = (const struct blend *)shortlist_items(&blends) + i;
        struct pack_map map = pack_map(out);
        if (blend->task.data)
            pack_text(pack_key(&map, "task"), blend->task);
        pack_string(pack_key(&map, "part"), blend->part->name);
        pack_double(pack_key(&map, "activation"), blend->activation);
        pack_string(pack_key(&map, "bag"), bag_names[blend->bag.kind]);
        pack_int(pack_key(&map, "ago"), blend->bag.ago);
        pack_text(pack_key(&map, "label"), dating_of_blend(calendar, call->world->today, blend->bag,
                                                           blend->part, &call->service->text));
        pack_int(pack_key(&map, "from"), calendar_days_to_ticks(calendar, blend->bag.first_day));
        pack_int(pack_key(&map, "to"), calendar_days_to_ticks(calendar, blend->bag.last_day + 1));
    }
    shortlist_close(&blends);
}

// Chronobags hold only the NPC's own activities, and not their details.
static bool wants_gist(const struct world *world, const struct entity *entity,
                       const struct recall_query *query)
{
    return query->after.start == RECALL_FROM_THE_START.start && !query->target.data &&
           !query->place.data && !query->key.data && !query->id &&
           (query->vias == 0 || (query->vias >> VIA_SELF & 1)) &&
           (!query->actor.data || text_equal(query->actor, terms_text(&world->terms, entity->id)));
}

size_t result_recollection(struct call *call, struct pack_map *map, const struct entity *entity,
                           const struct recall_query *query,
                           const struct recollection *recollection)
{
    struct graph graph;
    graph_open(&graph, call->world, entity);
    size_t count = result_episodes(call, pack_key(map, "episodes"), entity, &graph, recollection);
    if (wants_gist(call->world, entity, query))
        result_blends(call, pack_key(map, "gist"),
                      blends_of_period(&graph, entity, &query->period, query->about, MAX_GIST));
    else
        pack_array(pack_key(map, "gist"), 0);
    graph_close(&graph);

    bool more = count > 0 && (count < recollection->count || recollection->more);
    bookmark_put_episode(map, more ? &recollection->episodes[count - 1] : NULL);
    return count;
}

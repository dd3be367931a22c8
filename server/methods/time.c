// when, associate and concepts: an NPC's sense of time.
#include "server/methods/answers.h"
#include "server/methods/handlers.h"
#include "server/methods/results.h"
#include "store/language.h"
#include "store/queries.h"

static void pack_nodes(struct pack *out, struct shortlist nodes, bool only_parts)
{
    struct pack_list list = pack_list(out);
    for (size_t i = 0; i < nodes.count; i++) {
        const struct active_node *node = (const struct active_node *)shortlist_items(&nodes) + i;
        struct pack_map map = pack_map(pack_item(&list));
        if (!only_parts)
            pack_string(pack_key(&map, "kind"), node_kind_names[node->kind]);
        pack_text(pack_key(&map, only_parts ? "part" : "name"), node->name);
        pack_double(pack_key(&map, "activation"), node->activation);
    }
    shortlist_close(&nodes);
}

void answer_when(struct call *call, const struct entity *npc, struct text about, size_t limit)
{
    const struct terms *terms = &call->world->terms;
    struct graph graph;
    graph_open(&graph, call->world, npc);
    struct recollection times = recall_times(call->world, npc, about, limit);
    result_episodes(call, pack_key(&call->result, "times"), npc, &graph, &times);
    recollection_close(&times);
    result_blends(call, pack_key(&call->result, "blended"),
                  blends_of_subject(&graph, npc, about, limit));

    // `usual` links nodes only to concepts, so nothing but parts can come of this.
    struct cues cues = {.tasks = {&(term_id){terms_find(terms, TERM_LABEL, about)}, 1},
                        .ids = {&(term_id){terms_find(terms, TERM_ID, about)}, 1}};
    pack_nodes(pack_key(&call->result, "usual"),
               chronobag_spread(&graph, (struct bag){BAG_USUAL}, &cues, CALENDAR_MAX_PARTS), true);
    graph_close(&graph);
}

static enum outcome serve_when(struct call *call, const struct entity *npc)
{
    answer_when(call, npc, call_text(call, ARG_about), call_page_size(call));
    return OUTCOME_ANSWERED;
}

enum outcome handle_when(struct call *call)
{
    return call_about(call, ARG_npc, serve_when);
}

static bool read_bag(struct call *call, const struct entity *npc, struct bag *bag)
{
    struct text name = call->args->value[ARG_bag].text;
    enum bag_kind kind = 0;
    while (kind < BAG_KIND_COUNT && !text_is(name, bag_names[kind]))
        kind++;
    if (kind == BAG_KIND_COUNT)
        return rpc_fail(
            call->error, RPC_BAD_REQUEST, "bag",
            "`bag` must be \"day\", \"pair\", \"week\" or \"usual\", but it is \"%.*s\"",
            TEXT_QUOTE(name));
    int64_t ago = min_i64(args_integer(call->args, ARG_ago, 0), TIMING_MAX_BAGS);
    if (kind == BAG_USUAL && ago > 0)
        return rpc_fail(call->error, RPC_BAD_REQUEST, "ago",
                        "there is only one `usual` bag, so leave out `ago`");
    *bag = kind == BAG_USUAL
               ? (struct bag){kind}
               : bag_of(world_rules_of(call->world, npc), call->world->today, kind, ago);
    return true;
}

static bool read_cues(struct call *call, struct cues *cues)
{
    const struct calendar *calendar = &call->world->rules->calendar;
    *cues = (struct cues){0};
    cues->tasks.ids = call_terms(call, ARG_task, TERM_LABEL, &cues->tasks.count);
    cues->ids.ids = call_terms(call, ARG_object, TERM_ID, &cues->ids.count);
    if (!call->args->given[ARG_part])
        return cues->tasks.count + cues->ids.count > 0 ||
               rpc_fail(call->error, RPC_BAD_REQUEST, "part",
                        "`associate` needs a cue: `part`, `task` or `object`");
    cues->part = parts_find(calendar, call_text(call, ARG_part));
    if (cues->part)
        return true;
    struct buffer *known = &call->service->text;
    known->size = 0;
    parts_put_all(calendar, known);
    return rpc_fail(call->error, RPC_BAD_REQUEST, "part",
                    "\"%.*s\" is no part of the day; they are %.*s",
                    TEXT_QUOTE(call_text(call, ARG_part)),
                    (int)text_cut(buffer_text(known), 800).size, buffer_text(known).data);
}

void answer_associate(struct call *call, const struct entity *npc, struct bag bag,
                      const struct cues *cues, size_t limit)
{
    struct graph graph;
    graph_open(&graph, call->world, npc);
    pack_nodes(pack_key(&call->result, "nodes"), chronobag_spread(&graph, bag, cues, limit), false);
    graph_close(&graph);
}

static enum outcome serve_associate(struct call *call, const struct entity *npc)
{
    struct bag bag = {0};
    struct cues cues;
    if (!read_bag(call, npc, &bag) || !read_cues(call, &cues))
        return OUTCOME_REFUSED;
    answer_associate(call, npc, bag, &cues, call_page_size(call));
    return OUTCOME_ANSWERED;
}

enum outcome handle_associate(struct call *call)
{
    return call_about(call, ARG_npc, serve_associate);
}

static void add_hours(struct pack_map *map, double from_hour, double to_hour)
{
    pack_array(pack_key(map, "hours"), 2);
    pack_double(map->pack, from_hour);
    pack_double(map->pack, to_hour);
}

// Its name is the finest part round its middle, and then its contexts: "around noon, after Eat".
static void pack_learnt(struct pack *out, struct call *call, const struct network *network,
                        const struct learnt_concept *concept)
{
    static const char *const leads[CONTEXT_KIND_COUNT] = {"", "during ", "after "};
    double length = day_part_hours(&(struct day_part){"", concept->from_hour, concept->to_hour});
    struct buffer *name = &call->service->text;
    name->size = 0;
    buffer_print(
        name, "%s",
        parts_finest_at(&call->world->rules->calendar, concept->from_hour + length / 2)->name);

    struct pack_map map = pack_map(out);
    struct pack_list contexts = pack_list(pack_key(&map, "contexts"));
    for (unsigned i = 0; i < NETWORK_CONTEXT_NODES; i++) {
        if (!(concept->contexts >> i & 1))
            continue;
        size_t start = name->size + strlen(", ");
        buffer_print(name, ", %s", leads[network->contexts[i].kind]);
        buffer_add(name, terms_text(&call->world->terms, network->contexts[i].name));
        pack_text(pack_item(&contexts),
                  (struct text){buffer_text(name).data + start, name->size - start});
    }
    pack_text(pack_key(&map, "name"), buffer_text(name));
    add_hours(&map, concept->from_hour, concept->to_hour);
    pack_int(pack_key(&map, "node"), concept->number);
}

static enum outcome serve_concepts(struct call *call, const struct entity *npc)
{
    const struct rules *rules = world_rules_of(call->world, npc);
    pack_bool(pack_key(&call->result, "learned"), rules->timing.learn);
    struct pack_list concepts = pack_list(pack_key(&call->result, "concepts"));
    for (int64_t i = 0; !rules->timing.learn && i < rules->calendar.part_count; i++) {
        const struct day_part *part = &rules->calendar.parts[i];
        struct pack_map map = pack_map(pack_item(&concepts));
        pack_string(pack_key(&map, "name"), part->name);
        add_hours(&map, part->from_hour, part->to_hour);
        pack_array(pack_key(&map, "contexts"), 0);
    }
    const struct network *network =
        npc->mind->timing ? timing_keeper(npc->mind->timing, rules).network : NULL;
    struct learnt_concept learnt[NETWORK_STEPS_A_DAY];
    for (size_t i = 0, count = network ? concepts_learnt(network, learnt) : 0; i < count; i++)
        pack_learnt(pack_item(&concepts), call, network, &learnt[i]);
    return OUTCOME_ANSWERED;
}

enum outcome handle_concepts(struct call *call)
{
    return call_about(call, ARG_npc, serve_concepts);
}

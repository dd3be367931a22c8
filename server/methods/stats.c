// stats: how much a world or one mind holds.
#include "server/methods/handlers.h"
#include "server/methods/results.h"
#include "server/service/job.h"
#include "store/queries.h"
#include "store/store.h"

static void add_count(struct call *call, const char *key, size_t count)
{
    pack_int(pack_key(&call->result, key), (int64_t)count);
}

static void pack_calendar(struct pack *out, const struct calendar *calendar)
{
    struct pack_map map = pack_map(out);
    pack_int(pack_key(&map, "day_length"), calendar->day_length);
    struct pack_list weekdays = pack_list(pack_key(&map, "weekdays"));
    for (int64_t i = 0; i < calendar->weekday_count; i++)
        pack_string(pack_item(&weekdays), calendar->weekdays[i]);
    pack_int(pack_key(&map, "first_weekday"), calendar->first_weekday);
    struct pack_map parts = pack_map(pack_key(&map, "parts"));
    for (int64_t i = 0; i < calendar->part_count; i++) {
        pack_array(pack_key(&parts, calendar->parts[i].name), 2);
        pack_double(out, calendar->parts[i].from_hour);
        pack_double(out, calendar->parts[i].to_hour);
    }
}

// What it takes to read a time or a retention, for those who may not call `configure`.
static void add_rules(struct call *call, const struct rules *rules)
{
    pack_calendar(pack_key(&call->result, "calendar"), &rules->calendar);
    struct pack_map forgetting = pack_map(pack_key(&call->result, "forgetting"));
    pack_string(pack_key(&forgetting, "mode"), rules->forgetting.as_in_paper ? "paper" : "gradual");
    pack_double(pack_key(&forgetting, "threshold"), millionths_value(rules->forgetting.threshold));
}

static enum outcome add_npc_stats(struct call *call, const struct entity *npc)
{
    add_count(call, "npcs", 1);
    add_count(call, "episodes", npc->mind->history.count);
    add_count(call, "lines", speech_of(npc)->count);
    add_count(call, "facets", beliefs_of(npc)->held_count);
    add_count(call, "sightings", sightings_of(npc)->count);
    add_count(call, "pinned", pins_count(npc));
    add_count(call, "bytes", entity_bytes(npc));
    add_rules(call, world_rules_of(call->world, npc));
    return OUTCOME_ANSWERED;
}

static void add_clock(struct call *call)
{
    pack_int(pack_key(&call->result, "clock"), call->world->clock);
    pack_int(pack_key(&call->result, "day"), call->world->today);
}

static enum outcome add_world_stats(struct call *call)
{
    const struct world *world = call->world;
    const struct store *store = call->service->store;
    const struct stored_world *stored = stored_world_of(world);
    add_clock(call);
    add_count(call, "npcs", world->totals.listed);
    add_count(call, "episodes", world->totals.episodes);
    add_count(call, "facets", world->totals.facets);
    add_count(call, "sightings", world->totals.sightings);
    add_count(call, "bytes", stored ? world->heap.bytes : 0);
    add_count(call, "names", world->terms.count);
    add_count(call, "journal_bytes", stored ? stored_world_journal_bytes(stored) : 0);
    add_count(call, "checkpoints", stored ? stored->checkpoint_count : 0);
    add_count(call, "writes", stored ? stored->write_count : 0);
    pack_string(pack_key(&call->result, "storage"), store->failing ? "failing" : "ok");
    add_rules(call, world->rules);
    return OUTCOME_ANSWERED;
}

// Until every mind has taken its nights, the totals still hold some of what those took.
struct counting {
    struct job job;
    int64_t day; // on which it was asked, so that a fast clock cannot put it off for ever
    uint64_t broadcasts;
};

static enum outcome step_counting(struct job *job, struct call *call)
{
    struct world *world = call->world;
    const struct counting *counting = (struct counting *)job;
    bool is_counted = world->eras.first_day >= counting->day && !world->renewal.is_under_way &&
                      broadcasts_first(&world->broadcasts) >= counting->broadcasts;
    return is_counted || world_bring_up_to_date(world) ? add_world_stats(call) : OUTCOME_WAIT;
}

enum outcome handle_stats(struct call *call)
{
    static const struct job_type type = {sizeof(struct counting), step_counting, .blocks = true};
    if (call->args->given[ARG_npc]) {
        add_clock(call);
        return call_about(call, ARG_npc, add_npc_stats);
    }
    if (args_flag(call->args, ARG_approximate) || world_bring_up_to_date(call->world))
        return add_world_stats(call);
    struct counting *counting = job_start(call, &type);
    counting->day = call->world->today;
    counting->broadcasts = call->world->broadcasts.end;
    return OUTCOME_WORKING;
}

#include "store/engine/probe.h"

#include "store/engine/catch_up.h"
#include "store/mind/episodic/recall.h"
#include "store/mind/erasure/identifiers.h"
#include "store/names/spelling.h"

#define EFFORT_OF_A_NAME 16

static int by_text(const void *a, const void *b)
{
    return text_compare(*(const struct text *)a, *(const struct text *)b);
}

struct probe *probe_request(struct world *world, enum probe_kind kind, struct text sought)
{
    struct probe *probe = world->probe;
    if (!probe) {
        probe = world->probe = heap_zeroed(NULL, sizeof *probe);
        probe->kind = kind;
        buffer_add(&probe->sought, sought);
        probe->scan = (struct scan){kind == PROBE_KEY, .skips_damage = true, .is_urgent = true};
        if (kind == PROBE_KEY)
            spelling_add(&probe->scan.mentions, sought);
        probe->ids = SHORTLIST(struct text, PROBE_LISTED_IDS, by_text);
    }
    if (!probe_is_for(probe, kind, sought))
        return NULL;
    probe->is_awaited = true;
    return probe->scan.is_done ? probe : NULL;
}

void probe_end(struct world *world)
{
    struct probe *probe = world->probe;
    if (!probe)
        return;
    scan_close(&probe->scan);
    buffer_close(&probe->sought);
    shortlist_close(&probe->ids);
    buffer_free_blocks(&probe->texts);
    buffer_close(&probe->texts);
    world->probe = heap_resize(NULL, probe, 0);
}

static int64_t examine(void *context, struct world *world, struct entity *entity)
{
    struct probe *probe = context;
    struct text sought = buffer_text(&probe->sought);
    struct episode deed;
    if (probe->kind == PROBE_KEY) {
        probe->count += recall_by_key(world, entity, sought, &deed);
        return effort_of_mind(entity);
    }
    if (entity_goes_by(world, entity, sought)) {
        struct text id = buffer_keep(&probe->texts, terms_text(&world->terms, entity->id));
        shortlist_offer(&probe->ids, &id);
        probe->count++;
    }
    return EFFORT_OF_A_NAME;
}

bool probe_work(struct world *world)
{
    struct probe *probe = world->probe;
    if (!probe || probe->scan.is_done)
        return false;
    enum scan_state state = scan_step(&probe->scan, world, examine, probe);
    if (probe->kind == PROBE_KEY && probe->count > 0)
        scan_close(&probe->scan);
    return state == SCAN_MORE || probe->scan.is_done;
}

void probe_age(struct world *world)
{
    if (world->probe && !world->probe->is_awaited)
        probe_end(world);
    if (world->probe)
        world->probe->is_awaited = false;
}

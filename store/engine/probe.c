#include "store/engine/probe.h"

#include "store/engine/catch_up.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/recall.h"
#include "store/mind/erasure/identifiers.h"
#include "store/mind/group/group.h"
#include "store/mind/opinion/amends.h"
#include "store/mind/speech/speech.h"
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
        probe->scan = (struct scan){kind != PROBE_NAME, .skips_damage = true, .is_urgent = true};
        probe->episodes = keymap_of(0);
        if (kind == PROBE_KEY || kind == PROBE_DEED_BY_KEY)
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
    keymap_close(&probe->episodes);
    shortlist_close(&probe->ids);
    buffer_free_blocks(&probe->texts);
    buffer_close(&probe->texts);
    world->probe = heap_resize(NULL, probe, 0);
}

static void look_for_deed(struct probe *probe, struct world *world, const struct entity *entity)
{
    const struct history *history = &entity->mind->history;
    struct text key = buffer_text(&probe->sought);
    int64_t id = 0;
    if (probe->kind == PROBE_DEED_BY_ID) {
        text_take_digits(&key, &id);
        key = (struct text){0};
    }
    uint64_t announced = group_find_deed(world, entity, (uint64_t)id, key);
    if (announced)
        keymap_add(&probe->episodes, announced);
    struct episode deed;
    if (speech_find_episode(entity, (uint64_t)id, key, &deed)) {
        keymap_add(&probe->episodes, deed.id);
        probe->count++;
    }
    if (!(key.data ? recall_by_key(world, entity, key, &deed)
                   : history_find(history, (uint64_t)id, &deed)))
        return;
    struct buffer ids = forgetting_list_cut(history, &deed);
    for (size_t i = 0; i < BUFFER_COUNT(&ids, uint64_t); i++)
        keymap_add(&probe->episodes, BUFFER_ITEMS(&ids, uint64_t)[i]);
    probe->has_steps |= BUFFER_COUNT(&ids, uint64_t) > 1;
    probe->count++;
    buffer_close(&ids);
}

static void count_steps(struct probe *probe, const struct entity *entity)
{
    struct history_reader reader = history_read(&entity->mind->history);
    for (const struct episode *head; (head = history_next(&reader));)
        probe->count += keymap_find(&probe->episodes, head->id) != KEYMAP_ABSENT;
}

static int64_t examine(void *context, struct world *world, struct entity *entity)
{
    struct probe *probe = context;
    struct text sought = buffer_text(&probe->sought);
    struct episode deed;
    if (probe->kind == PROBE_KEY) {
        probe->count += recall_by_key(world, entity, sought, &deed) ||
                        amends_find(entity, terms_find(&world->terms, TERM_KEY, sought), &deed);
        return effort_of_mind(entity);
    }
    if (probe->kind != PROBE_NAME) {
        if (probe->counts_steps)
            count_steps(probe, entity);
        else
            look_for_deed(probe, world, entity);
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
    if (state == SCAN_DONE && probe->has_steps && !probe->counts_steps) { // which others have seen
        probe->scan = (struct scan){true, .skips_damage = true, .is_urgent = true};
        probe->counts_steps = true;
        probe->count = 0;
        return true;
    }
    return state == SCAN_MORE || probe->scan.is_done;
}

void probe_age(struct world *world)
{
    if (world->probe && !world->probe->is_awaited)
        probe_end(world);
    if (world->probe)
        world->probe->is_awaited = false;
}

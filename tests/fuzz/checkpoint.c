// The checkpoint and journal decoders. What they accept must also be safe to live with.
#include "store/engine/journal.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "store/engine/validation.h"
#include "store/engine/write.h"
#include "store/language/render/timeline.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/timing/blends.h"
#include "store/mind/timing/chronobag.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/rig.h"

static bool load(struct world *world, enum stored_part part, struct text bytes)
{
    switch (part) {
    case PART_ENTITY:
        world->last_episode_id = 1000000;
        return row_load_entity(world, bytes) != NULL;
    case PART_HEADER:
        return row_load_header(world, bytes);
    case PART_SENDERS:
        return row_load_senders(world, bytes);
    case PART_CENSUS:
        return row_load_census(world, bytes);
    case PART_SUMMARY: // its entities would be on a disk, and there is none
        return row_load_summary(world, bytes) && world->totals.entities == 0;
    default:
        return replay_batch(world, bytes);
    }
}

static void live_with(struct world *world, struct entity *entity)
{
    struct recall_query query = {PERIOD_ALL_TIME, .after = RECALL_FROM_THE_START, .limit = 50};
    struct recollection recollection = recall_episodes(world, world_visit(world, entity), &query);
    struct buffer text = {0};
    timeline_put(world, entity, text_of(""), &recollection, &text);
    buffer_close(&text);
    term_id task = 0;
    for (size_t i = 0; i < recollection.count; i++) {
        term_id reasons[RECALL_MAX_REASONS];
        recall_reasons(world, entity, &recollection.episodes[i], reasons);
        task = recollection.episodes[i].task;
    }
    recollection_close(&recollection);

    terms_retain(&world->terms, task);
    for (enum write_kind kind = WRITE_DO; task && kind <= WRITE_BEGIN; kind++) {
        struct write write = {kind, .t = max_i64(entity->mind->history.latest_start, 0),
                              .deed = {.actor = entity->id, .details.task = task}};
        write_apply(world, &write);
    }
    terms_release(&world->terms, task);
}

static void talk_to_a_stranger(struct world *world, struct entity *entity)
{
    struct shortlist page =
        inquiry_beliefs(world, entity, &(struct belief_query){.forgotten_too = true, .limit = 50});
    for (size_t i = 0; i < page.count; i++) {
        const struct belief *belief = (const struct belief *)shortlist_items(&page) + i;
        struct facet facet;
        belief_read(world, belief, &facet);
        belief_is_accurate(world, belief->subject, &facet);
    }
    shortlist_close(&page);

    term_id stranger = terms_intern(&world->terms, TERM_ID, text_of("stranger"));
    struct write write = {WRITE_CONVERSE, .t = world->clock};
    write.talk = (struct talk){.npc = entity->id, .other = stranger};
    struct write question = {WRITE_INQUIRE, .t = world->clock};
    question.questioning = (struct questioning){stranger, entity->id, .about = entity->id};
    if (stranger != entity->id) {
        write_apply(world, &write);
        write_apply(world, &question);
    }
    terms_release(&world->terms, stranger);
}

static void read_bags(const struct world *world, const struct entity *entity)
{
    struct graph graph;
    graph_open(&graph, world, entity);
    struct shortlist blends =
        blends_of_period(&graph, entity, &PERIOD_ALL_TIME, (struct text){0}, 9);
    struct cues cues = {.part = &(struct day_part){"", 11, 13}};
    struct shortlist nodes = chronobag_spread(&graph, (struct bag){BAG_USUAL}, &cues, 9);
    shortlist_close(&blends);
    shortlist_close(&nodes);
    graph_close(&graph);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct rules *rules;
    if (!rules)
        rules = rules_default();
    if (size == 0)
        return 0;
    struct world *world = world_new(rules, 1);
    if (load(world, data[0] % PART_COUNT, (struct text){(const char *)data + 1, size - 1})) {
        // A forged mind may load and yet contradict itself. A sound one must stay sound.
        bool was_valid = world_validate(world, &(struct fault){0});
        require_round_trip(world, NULL);
        for (uint32_t i = 0; i < world->entity_count; i++) {
            live_with(world, world->entities[i].entity);
            read_bags(world, world->entities[i].entity);
            talk_to_a_stranger(world, world->entities[i].entity);
        }
        world_set_clock(world, min_i64(world->clock + 2000000, TICKS_MAX));
        require_round_trip(world, NULL);
        if (was_valid)
            require_valid(world);
    }
    world_free(world);
    return 0;
}

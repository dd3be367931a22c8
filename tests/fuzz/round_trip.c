#include "store/disk/spans.h"
#include "store/engine/erasing.h"
#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "tests/fuzz/fuzz.h"

static void take_step(struct world *world, struct rig *rig)
{
    if (rig)
        REQUIRE(rig_step(rig));
    else if (erasing_is_surveyed(world))
        erasing_begin(world, 1);
    else
        REQUIRE(world_work(world) || erasing_age(world));
}

static void settle(struct world *world, struct rig *rig)
{
    while (!world_is_settled(world) || !world_bring_up_to_date(world))
        take_step(world, rig);
}

static void follow_scan(struct world *world, struct rig *rig, enum scan_state state)
{
    REQUIRE(state != SCAN_FAILED);
    if (state != SCAN_WAITING)
        return;
    assert(rig);
    store_wake(rig->store, stored_world_of(world));
    REQUIRE(rig_step(rig));
}

static void take_digest(struct world *world, struct rig *rig, char text[DIGEST_TEXT_SIZE])
{
    settle(world, rig);
    struct digest digest;
    digest_begin(&digest, world);
    for (enum scan_state state; (state = digest_step(&digest)) != SCAN_DONE;)
        follow_scan(world, rig, state);
    digest_spell(&digest, text);
    digest_close(&digest);
}

void require_same_digest(struct world *world, struct rig *rig, struct world *scratch)
{
    char first[DIGEST_TEXT_SIZE];
    char second[DIGEST_TEXT_SIZE];
    take_digest(world, rig, first);
    take_digest(scratch, NULL, second);
    REQUIRE(strcmp(first, second) == 0);
}

static int64_t copy_entity(void *context, struct world *world, struct entity *entity)
{
    struct world *copy = context;
    struct buffer row = {0};
    term_id id = terms_borrow(&copy->terms, TERM_ID, terms_text(&world->terms, entity->id));
    struct entity *twin = entity_meet(copy, id);
    row_put_head(world, entity, &row);
    REQUIRE(row_load_head(copy, twin, buffer_text(&row)));
    row.size = 0;
    row_put_mind(world, entity, &row);
    REQUIRE(row_load_mind(copy, twin, buffer_text(&row), &(struct buffer){0}));
    buffer_close(&row);
    return 0;
}

void require_round_trip(struct world *world, struct rig *rig)
{
    if (rig)
        store_wake(rig->store, stored_world_of(world));
    struct checkpoint copy = {world_new(world->rules, 99)};
    struct checkpoint original = {world, .generation = 1};
    spans_open(&original.spans, 1);
    struct change *row = checkpoint_put(&original, text_of(""), text_of("w"));
    REQUIRE(checkpoint_load(&copy, row, text_of("w"), &(struct fault){0}));
    checkpoint_close(&copy);
    heap_free(NULL, row);

    settle(world, rig);
    row = checkpoint_put(&original, text_of(""), text_of("w"));
    copy.world = world_new(world->rules, 99);
    REQUIRE(checkpoint_load(&copy, row, text_of("w"), &(struct fault){0}));
    copy.world->totals = (struct totals){0};
    struct scan scan = {.reads_minds = true};
    for (enum scan_state state;
         (state = scan_step(&scan, world, copy_entity, copy.world)) != SCAN_DONE;)
        follow_scan(world, rig, state);
    require_same_digest(world, rig, copy.world);
    checkpoint_close(&copy);
    buffer_close(&original.spans);
    heap_free(NULL, row);
}

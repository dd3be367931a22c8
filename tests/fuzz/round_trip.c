#include "store/engine/rows.h"
#include "store/engine/sweep.h"
#include "tests/fuzz/fuzz.h"

static void take_digest(struct world *world, char text[DIGEST_TEXT_SIZE])
{
    while (!world_is_settled(world))
        world_work(world);
    struct digest digest;
    digest_begin(&digest, world);
    while (!digest_is_done(&digest))
        world_work(world);
    digest_spell(&digest, text);
    digest_close(&digest);
}

void require_same_digest(struct world *a, struct world *b)
{
    char first[DIGEST_TEXT_SIZE];
    char second[DIGEST_TEXT_SIZE];
    take_digest(a, first);
    take_digest(b, second);
    REQUIRE(strcmp(first, second) == 0);
}

void require_round_trip(struct world *world)
{
    struct world *copy = world_new(world->rules, 99);
    struct buffer row = {0};
    row_put_header(world, &row);
    REQUIRE(row_load_header(copy, buffer_text(&row)));
    row.size = 0;
    row_put_origins(world, &row);
    REQUIRE(row_load_origins(copy, buffer_text(&row)));
    for (uint32_t i = 0; i < world->entity_count; i++) {
        row.size = 0;
        row_put_entity(world, world_visit(world, world->entities[i].entity), &row);
        REQUIRE(row_load_entity(copy, buffer_text(&row)));
    }
    require_same_digest(world, copy);
    buffer_close(&row);
    world_free(copy);
}

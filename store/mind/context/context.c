#include "store/mind/context/context.h"

#include "store/mind/parts.h"

struct levels context_levels(const struct entity *entity, enum context_part part)
{
    return entity->mind->context ? entity->mind->context->parts[part] : (struct levels){0};
}

// Of two with one name, the later stands.
static struct levels sorted_copy(struct terms *terms, struct levels given)
{
    struct levels copy = {heap_resize(terms->heap, NULL, given.count * sizeof *given.items)};
    for (uint32_t i = 0; i < given.count; i++) {
        struct level level = given.items[i];
        uint32_t place = copy.count;
        while (place > 0 && terms_compare(terms, copy.items[place - 1].name, level.name) >= 0)
            place--;
        if (place == copy.count || copy.items[place].name != level.name) {
            array_open_gap(copy.items, &copy.count, place, sizeof level);
            terms_retain(terms, level.name);
        }
        copy.items[place] = level;
    }
    return copy;
}

void context_change(struct world *world, struct entity *entity, const struct context_change *change)
{
    if (!entity->mind->context)
        entity->mind->context = heap_zeroed(&world->heap, sizeof *entity->mind->context);
    for (enum context_part part = 0; part < CONTEXT_PART_COUNT; part++) {
        if (!change->given[part])
            continue;
        struct levels old = entity->mind->context->parts[part];
        entity->mind->context->parts[part] =
            sorted_copy(&world->terms, change->context.parts[part]);
        for (uint32_t i = 0; i < old.count; i++)
            terms_release(&world->terms, old.items[i].name);
        heap_free(&world->heap, old.items);
    }
}

void code_context(struct codec *codec, struct context_change *change)
{
    for (enum context_part part = 0; part < CONTEXT_PART_COUNT; part++) {
        struct levels *levels = &change->context.parts[part];
        change->given[part] = codec_bool(codec, change->given[part]);
        levels->items = codec_array(codec, levels->items, &levels->count, sizeof *levels->items);
        for (uint32_t i = 0; i < levels->count; i++) {
            struct level *level = &levels->items[i];
            level->name = codec_term(codec, TERM_LABEL, level->name);
            level->amount = (millionths)codec_uint(codec, (uint64_t)level->amount, MILLION);
        }
    }
}

bool context_is_present(const struct entity *npc)
{
    return npc->mind->context != NULL;
}

void context_code(struct codec *codec, struct world *world, struct entity *npc)
{
    struct context_change whole = {0};
    if (!codec_is_reading(codec))
        whole = (struct context_change){.given = {true, true}, *npc->mind->context};
    code_context(codec, &whole);
    if (codec_has_read(codec))
        context_change(world, npc, &whole);
}

size_t context_bytes(const struct entity *npc)
{
    size_t total = heap_cost(npc->mind->context);
    for (enum context_part part = 0; part < CONTEXT_PART_COUNT; part++)
        total += heap_cost(npc->mind->context->parts[part].items);
    return total;
}

// It stays as the game last said.
bool context_night(const struct night_pass *night)
{
    (void)night;
    return false;
}

static void scrub_levels(const struct scrub *scrub, struct levels *levels)
{
    for (uint32_t i = levels->count; i-- > 0;) {
        if (screen_finds(scrub->screen, levels->items[i].name, USED_AS_TEXT)) {
            terms_release(&scrub->world->terms, levels->items[i].name);
            array_close_gap(levels->items, &levels->count, i, sizeof *levels->items);
        }
    }
}

void context_erase(const struct scrub *scrub)
{
    for (enum context_part part = 0; part < CONTEXT_PART_COUNT; part++)
        scrub_levels(scrub, &scrub->npc->mind->context->parts[part]);
}

// It holds no ids.
void context_rename(const struct renaming *renaming)
{
    (void)renaming;
}

// It holds no times.
void context_move(const struct shift *shift)
{
    (void)shift;
}

// It holds no ids.
void context_merge(const struct merger *merger)
{
    (void)merger;
}

void context_absorb(const struct merger *merger, struct entity *other)
{
    if (!merger->npc->mind->context)
        context_change(merger->world, merger->npc,
                       &(struct context_change){.given = {true, true}, *other->mind->context});
}

void context_release(struct world *world, struct entity *npc)
{
    context_change(world, npc, &(struct context_change){.given = {true, true}});
}

void context_free(struct heap *heap, struct entity *npc)
{
    for (enum context_part part = 0; part < CONTEXT_PART_COUNT; part++)
        heap_free(heap, npc->mind->context->parts[part].items);
    heap_free(heap, npc->mind->context);
}

const char *context_check(const struct world *world, const struct entity *npc)
{
    for (enum context_part part = 0; part < CONTEXT_PART_COUNT; part++) {
        struct levels levels = context_levels(npc, part);
        for (uint32_t i = 1; i < levels.count; i++)
            CHECK(terms_compare(&world->terms, levels.items[i - 1].name, levels.items[i].name) < 0);
    }
    return NULL;
}

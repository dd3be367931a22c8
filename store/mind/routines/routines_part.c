// The routines' steps as a part of a mind.
#include "store/mind/parts.h"
#include "store/mind/routines/routines.h"

bool routines_is_present(const struct entity *npc)
{
    return npc->mind->routines != NULL;
}

static void code_routine(struct codec *codec, const struct world *world, struct routine *routine)
{
    routine->task = codec_term(codec, TERM_LABEL, routine->task);
    for (size_t i = 1; i < COUNT_OF(routine->terms); i++)
        routine->terms[i] = codec_optional_term(codec, TERM_ID, routine->terms[i]);
    routine->role = (uint8_t)codec_uint(codec, routine->role, ROUTINE_ROLE_COUNT - 1);
    routine->first_day = codec_int(codec, routine->first_day, TICKS_FOREVER);
    routine->span = (uint32_t)codec_uint(codec, routine->span, UINT32_MAX);
    routine->days = (uint16_t)codec_uint(codec, routine->days, UINT16_MAX);
    routine->lead = (uint16_t)codec_uint(codec, routine->lead, routine->days);
    routine->lag = (uint16_t)codec_uint(codec, routine->lag, UINT16_MAX);
    routine->part =
        (uint8_t)codec_uint(codec, routine->part, (uint64_t)world->rules->calendar.part_count - 1);
    codec_require(codec, routine->days > 0 && (routine->role == ROUTINE_OWN) == !routine->other);
}

void routines_code(struct codec *codec, struct world *world, struct entity *npc)
{
    if (!npc->mind->routines)
        npc->mind->routines = heap_zeroed(&world->heap, sizeof *npc->mind->routines);
    for (uint32_t i = 0, count = codec_count(codec, routines_count(npc)); i < count; i++) {
        struct routine routine =
            codec_is_reading(codec) ? (struct routine){0} : npc->mind->routines->items[i];
        code_routine(codec, world, &routine);
        if (codec_has_read(codec))
            routines_append(world, npc, &routine);
    }
}

size_t routines_bytes(const struct entity *npc)
{
    return heap_cost(npc->mind->routines);
}

// The history's night has already added to them.
bool routines_night(const struct night_pass *night)
{
    routines_tidy(night->world, night->npc, night->rules, night->morning);
    if (routines_count(night->npc) == 0) {
        routines_free(&night->world->heap, night->npc);
        night->npc->mind->routines = NULL;
        night->npc->changed = true;
    }
    return false;
}

void routines_erase(const struct scrub *scrub)
{
    for (uint32_t i = routines_count(scrub->npc); i-- > 0;) {
        struct routine *routine = &scrub->npc->mind->routines->items[i];
        if (routine->other == scrub->id || scrub_drops_name(routine->task, scrub->screen)) {
            routines_remove(scrub->world, scrub->npc, i);
            continue;
        }
        term_id *details[] = {&routine->target, &routine->place, &routine->object};
        for (size_t j = 0; j < COUNT_OF(details); j++) {
            if (scrub_replace(details[j], scrub->id, 0))
                terms_release(&scrub->world->terms, scrub->id);
        }
    }
}

// They hold no episode ids or groups.
void routines_rename(const struct renaming *renaming)
{
    (void)renaming;
}

void routines_move(const struct shift *shift)
{
    for (uint32_t i = 0; i < routines_count(shift->npc); i++)
        shift->npc->mind->routines->items[i].first_day += shift->days;
}

void routines_merge(const struct merger *merger)
{
    struct entity *npc = merger->npc;
    struct routine *all = npc->mind->routines->items;
    for (uint32_t i = 0; i < routines_count(npc); i++) {
        for (size_t j = 1; j < COUNT_OF(all->terms); j++)
            merger_replace(merger, &all[i].terms[j]);
    }
    for (uint32_t i = routines_count(npc); i-- > 0;) {
        bool is_concerned = npc->id == merger->into || all[i].other == merger->into;
        uint32_t same = 0;
        while (is_concerned && same < i && !routine_goes_on_in(&all[same], &all[i]))
            same++;
        if (is_concerned && same < i)
            routine_add(&all[same], &all[i], &merger->world->terms);
        if (is_concerned && (same < i || all[i].other == npc->id))
            routines_remove(merger->world, npc, i);
    }
}

void routines_absorb(const struct merger *merger, struct entity *other)
{
    for (uint32_t i = 0; i < routines_count(other); i++)
        routines_append(merger->world, merger->npc, &other->mind->routines->items[i]);
    routines_tidy(merger->world, merger->npc, world_rules_of(merger->world, merger->npc),
                  merger->world->today);
}

void routines_release(struct world *world, struct entity *npc)
{
    for (uint32_t i = routines_count(npc); i-- > 0;)
        routines_remove(world, npc, i);
}

void routines_free(struct heap *heap, struct entity *npc)
{
    heap_free(heap, npc->mind->routines);
}

const char *routines_check(const struct world *world, const struct entity *npc)
{
    for (uint32_t i = 0; i < routines_count(npc); i++) {
        const struct routine *each = &npc->mind->routines->items[i];
        CHECK(each->task && each->days > 0 && each->lead <= each->days);
        CHECK(each->part < world->rules->calendar.part_count);
        CHECK((each->role == ROUTINE_OWN) == !each->other);
    }
    return NULL;
}

// The sightings' steps as a part of a mind.
#include "store/mind/parts.h"
#include "store/mind/sightings/sighting_loss.h"

bool sightings_is_present(const struct entity *npc)
{
    return npc->mind->sightings != NULL;
}

// Its time is a difference from the latest.
static void code_sighting(struct codec *codec, struct sighting *sighting, int64_t latest)
{
    sighting->object = codec_term(codec, TERM_ID, sighting->object);
    sighting->place = codec_optional_term(codec, TERM_ID, sighting->place);
    sighting->state = codec_optional_term(codec, TERM_LABEL, sighting->state);
    uint64_t lingering = (uint64_t)(sighting->attended_at - sighting->t);
    sighting->t =
        latest - (int64_t)codec_uint(codec, (uint64_t)(latest - sighting->t), 2 * TICKS_MAX);
    sighting->attended_at = sighting->t + (int64_t)codec_uint(codec, lingering, 2 * TICKS_MAX);
    sighting->saliency = codec_uint(codec, sighting->saliency, INT32_MAX) & INT32_MAX;
    uint64_t both = codec_uint(codec, (uint64_t)sighting->discretion << 1 | sighting->recalled,
                               2 * DISCRETION_COUNT - 1);
    sighting->recalled = both & 1;
    sighting->discretion = (uint8_t)(both >> 1);
}

void sightings_code(struct codec *codec, struct world *world, struct entity *npc)
{
    struct sightings *sightings = sightings_edit(world, npc);
    sightings->latest = codec_int(codec, sightings->latest, TICKS_MAX);
    sightings->has_states = codec_bool(codec, sightings->has_states);
    for (uint32_t i = 0, count = codec_count(codec, sightings->count); i < count; i++) {
        struct sighting sighting =
            codec_is_reading(codec) ? (struct sighting){0} : sightings->items[i];
        code_sighting(codec, &sighting, sightings->latest);
        if (codec_has_read(codec))
            sightings_append(world, sightings, sighting);
    }
    for (uint32_t i = 0, count = codec_count(codec, sightings->use_count); i < count; i++) {
        struct use use = codec_is_reading(codec) ? (struct use){0} : sightings->uses[i];
        use.object = codec_term(codec, TERM_ID, use.object);
        use.task = codec_term(codec, TERM_TASK, use.task);
        use.day = codec_int(codec, use.day, TICKS_MAX);
        if (codec_has_read(codec))
            sightings_append_use(world, sightings, use);
    }
}

size_t sightings_bytes(const struct entity *npc)
{
    const struct sightings *sightings = npc->mind->sightings;
    return heap_cost(sightings) + heap_cost(sightings->items) + heap_cost(sightings->uses);
}

bool sightings_night(const struct night_pass *night)
{
    sightings_fade(night->world, night->npc, night->rules, night->morning);
    return false;
}

static bool sighting_names_them(const struct sighting *sighting, const void *context)
{
    const struct scrub *scrub = context;
    return sighting->place == scrub->id || scrub_drops_value(sighting->state, scrub->screen);
}

static bool use_names_them(const struct use *use, const void *context)
{
    return scrub_drops_name(use->task, ((const struct scrub *)context)->screen);
}

void sightings_erase(const struct scrub *scrub)
{
    sightings_forget(scrub->world, scrub->npc, scrub->id);
    sightings_remove_if(scrub->world, scrub->npc, sighting_names_them, scrub);
    sightings_remove_uses_if(scrub->world, scrub->npc, use_names_them, scrub);
}

// They hold no episode ids or groups.
void sightings_rename(const struct renaming *renaming)
{
    (void)renaming;
}

void sightings_move(const struct shift *shift)
{
    struct sightings *sightings = shift->npc->mind->sightings;
    sightings->latest += shift->ticks;
    for (uint32_t i = 0; i < sightings->count; i++) {
        sightings->items[i].t += shift->ticks;
        sightings->items[i].attended_at += shift->ticks;
    }
    for (uint32_t i = 0; i < sightings->use_count; i++)
        sightings->uses[i].day += shift->days;
}

void sightings_merge(const struct merger *merger)
{
    struct sightings *sightings = merger->npc->mind->sightings;
    for (uint32_t i = 0; i < sightings->count; i++) {
        merger_replace(merger, &sightings->items[i].object);
        merger_replace(merger, &sightings->items[i].place);
    }
    for (uint32_t i = 0; i < sightings->use_count; i++)
        merger_replace(merger, &sightings->uses[i].object);
    sightings_drop_repeats(merger->world, merger->npc);
    if (merger->npc->id == merger->into)
        sightings_forget(merger->world, merger->npc, merger->into);
}

void sightings_absorb(const struct merger *merger, struct entity *other)
{
    struct world *world = merger->world;
    struct sightings *ours = sightings_edit(world, merger->npc);
    const struct sightings *theirs = other->mind->sightings;
    ours->latest = max_i64(ours->latest, theirs->latest);
    ours->has_states |= theirs->has_states;
    for (uint32_t i = 0; i < theirs->count; i++)
        sightings_append(world, ours, theirs->items[i]);
    for (uint32_t i = 0; i < theirs->use_count; i++)
        sightings_append_use(world, ours, theirs->uses[i]);
    sightings_drop_repeats(world, merger->npc);
    sightings_make_room(world, merger->npc, world_rules_of(world, merger->npc), world->today);
}

static bool is_any_sighting(const struct sighting *sighting, const void *context)
{
    (void)sighting, (void)context;
    return true;
}

void sightings_release(struct world *world, struct entity *npc)
{
    sightings_remove_if(world, npc, is_any_sighting, NULL);
    sightings_forget_uses(world, npc);
}

void sightings_free(struct heap *heap, struct entity *npc)
{
    heap_free(heap, npc->mind->sightings->items);
    heap_free(heap, npc->mind->sightings->uses);
    heap_free(heap, npc->mind->sightings);
}

const char *sightings_check(const struct world *world, const struct entity *npc)
{
    (void)world;
    const struct sightings *sightings = npc->mind->sightings;
    CHECK(sightings->count <= sightings->capacity &&
          sightings->use_count <= sightings->use_capacity);
    for (uint32_t i = 0; i < sightings->count; i++) {
        const struct sighting *each = &sightings->items[i];
        CHECK(each->t <= sightings->latest && each->t <= each->attended_at);
        CHECK(!each->state || sightings->has_states);
    }
    return NULL;
}

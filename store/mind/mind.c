#include "store/mind/mind.h"

#include "store/mind/erasure/scrubbing.h"
#include "store/mind/parts.h"
#include "store/world/truth.h"

// Format 1 has no tags. It has the first part, and then a flag before each of the next four.
#define FORMAT_1_PARTS 5

// A mind lies just after its entity, so that one fetch brings both.
struct entity_with_mind {
    struct entity entity;
    struct mind mind;
};

static const struct mind empty_mind = {.history.stack.deadline = TICKS_FOREVER};

// Not const, as a codec assigns each field to itself while it writes.
static struct mind nobodys_mind = {.history.stack.deadline = TICKS_FOREVER};

const struct entity entity_nobody = {.mind = &nobodys_mind, .is_whole = true};

static const struct part {
    unsigned tag;
    bool (*is_present)(const struct entity *);
    void (*code)(struct codec *, struct world *, struct entity *);
    size_t (*bytes)(const struct entity *);
    bool (*night)(const struct night_pass *);
    void (*erase)(const struct scrub *);
    void (*rename)(const struct renaming *);
    void (*move)(const struct shift *);
    void (*merge)(const struct merger *);
    void (*absorb)(const struct merger *, struct entity *);
    void (*release)(struct world *, struct entity *);
    void (*free)(struct heap *, struct entity *);
    const char *(*check)(const struct world *, const struct entity *);
} parts[] = {
#define PART(tag, name, type)                                                                      \
    {tag,           name##_is_present, name##_code,  name##_bytes,  name##_night,   name##_erase,  \
     name##_rename, name##_move,       name##_merge, name##_absorb, name##_release, name##_free,   \
     name##_check},
#include "store/mind/parts.def"
#undef PART
};

// The first part from that one on that the NPC has, or NULL.
static const struct part *present_from(const struct part *part, const struct entity *npc)
{
    while (part < parts + COUNT_OF(parts) && !part->is_present(npc))
        part++;
    return part < parts + COUNT_OF(parts) ? part : NULL;
}

#define FOR_EACH_PRESENT(part, npc)                                                                \
    for (const struct part *(part) = present_from(parts, npc); (part);                             \
         (part) = present_from((part) + 1, npc))

struct entity *entity_new(struct world *world, term_id id)
{
    struct entity_with_mind *both = heap_zeroed(&world->heap, sizeof *both);
    both->mind = empty_mind;
    both->entity.mind = &both->mind;
    world_add(world, &both->entity, id);
    return &both->entity;
}

struct entity *entity_meet(struct world *world, term_id id)
{
    struct entity *entity = world_entity(world, id);
    if (entity)
        return entity;
    entity = entity_new(world, id);
    entity->is_whole = entity->changed = entity->is_used = true;
    world->whole_count++;
    world->changed_count++;
    world->totals.entities++;
    if (world->snapshot.skip)
        world->snapshot.skip(world->snapshot.context, terms_text(&world->terms, id));
    return entity;
}

void entity_count_as_changed(struct world *world, const struct entity *entity)
{
    world->changed_count++;
    world->changed_bytes += entity_bytes(entity);
}

void entity_touch(struct world *world, struct entity *entity)
{
    if (!entity->changed)
        entity_count_as_changed(world, entity);
    entity_note_change(entity);
}

struct entity *entity_edit(struct world *world, term_id id)
{
    struct entity *entity = entity_meet(world, id);
    assert(entity->is_whole && !world_has_left_behind(world, entity));
    entity_touch(world, entity);
    world->totals.listed += !entity->listed;
    entity->listed = true;
    return entity;
}

static void free_mind(struct heap *heap, struct entity *npc)
{
    scrubbing_abandon(npc);
    FOR_EACH_PRESENT (part, npc)
        part->free(heap, npc);
    *npc->mind = empty_mind;
}

static void release_mind(struct world *world, struct entity *npc)
{
    FOR_EACH_PRESENT (part, npc)
        part->release(world, npc);
    free_mind(&world->heap, npc);
}

void entity_unload(struct world *world, struct entity *entity)
{
    struct totals totals = world->totals;
    release_mind(world, entity);
    world->totals = totals;
    truth_unload(world, entity);
    world_take_out(world, entity);
    heap_free(&world->heap, entity);
}

void entity_free(struct world *world, struct entity *entity)
{
    free_mind(&world->heap, entity);
    profile_free(&world->heap, entity->profile);
    heap_free(&world->heap, entity->standings);
    heap_free(&world->heap, entity->stamps);
    heap_free(&world->heap, entity);
}

void mind_abandon(struct world *world, struct entity *npc)
{
    free_mind(&world->heap, npc);
}

size_t entity_bytes(const struct entity *entity)
{
    size_t total = sizeof(struct entity_with_mind) + profile_bytes(entity->profile) +
                   heap_cost(entity->standings) + heap_cost(entity->stamps);
    FOR_EACH_PRESENT (part, entity)
        total += part->bytes(entity);
    return total;
}

bool mind_exists(const struct entity *npc)
{
    const struct part *first = present_from(parts + 1, npc);
    return npc->mind->history.count > 0 || (first && first->is_present != group_is_present);
}

void mind_clear(struct world *world, struct entity *npc)
{
    release_mind(world, npc);
    world->totals.listed -= npc->listed;
    npc->listed = false;
    entity_note_change(npc);
}

// Each section is its part's tag and then the part. They come in the table's order, and 0 ends
// them.
void mind_code(struct codec *codec, struct world *world, struct entity *npc)
{
    if (codec->format == 1) {
        for (const struct part *part = parts; part < parts + FORMAT_1_PARTS; part++) {
            if (part == parts || codec_bool(codec, false))
                part->code(codec, world, npc);
        }
        return;
    }
    for (const struct part *part = parts;; part++) {
        const struct part *next = codec_is_reading(codec) ? NULL : present_from(part, npc);
        uint64_t tag = codec_uint(codec, next ? next->tag : 0, UINT32_MAX);
        while (part < parts + COUNT_OF(parts) && part->tag != tag)
            part++;
        if (part == parts + COUNT_OF(parts)) {
            codec_require(codec, tag == 0);
            return;
        }
        part->code(codec, world, npc);
    }
}

bool mind_night(const struct night_pass *night)
{
    assert(night->nights > 0);
    bool has_more = false;
    FOR_EACH_PRESENT (part, night->npc)
        has_more |= part->night(night);
    return has_more;
}

struct keymap mind_terms(struct world *world, struct entity *npc)
{
    struct buffer row = {0};
    struct dictionary dictionary = dictionary_for_row();
    struct codec codec = codec_writer(&world->terms, &dictionary, &row);
    codec.format = CODEC_FORMAT;
    codec.omits_bytes = true;
    mind_code(&codec, world, npc);
    buffer_close(&dictionary.gaps);
    buffer_close(&row);
    return dictionary.numbers;
}

bool mind_erase_some(const struct scrub *scrub)
{
    struct scrub_place *place = scrub->place;
    const struct part *part = present_from(parts + place->part, scrub->npc);
    if (!part)
        return false;
    place->has_more = false;
    part->erase(scrub);
    if (!place->has_more)
        *place = (struct scrub_place){(uint32_t)(part - parts) + 1};
    return true;
}

void mind_rename(const struct renaming *renaming)
{
    FOR_EACH_PRESENT (part, renaming->npc)
        part->rename(renaming);
}

void mind_move(const struct shift *shift)
{
    FOR_EACH_PRESENT (part, shift->npc)
        part->move(shift);
}

void mind_merge(const struct merger *merger)
{
    uint32_t loans = merger->world->terms.loan_count;
    FOR_EACH_PRESENT (part, merger->npc)
        part->merge(merger);
    terms_return_loans_after(&merger->world->terms, loans);
}

void mind_absorb(const struct merger *merger, struct entity *other)
{
    FOR_EACH_PRESENT (part, other)
        part->absorb(merger, other);
    mind_merge(merger);
}

const char *mind_check(const struct world *world, const struct entity *npc)
{
    FOR_EACH_PRESENT (part, npc) {
        const char *broken = part->check(world, npc);
        if (broken)
            return broken;
    }
    return NULL;
}

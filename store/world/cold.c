#include "store/world/cold.h"

#include "store/world/world.h"

#include <xxhash.h>

void cold_close(struct cold *cold)
{
    buffer_close(&cold->wants);
    buffer_close(&cold->pinned);
}

static bool needs_reading(const struct world *world, const struct term *term, bool whole)
{
    const struct entity *entity = term->owner;
    if (term->marks & MARKS_OF_FAILURE)
        return false;
    if (entity)
        return whole && !entity->is_whole;
    return world->entity_count < world->totals.entities && term->kind == TERM_ID &&
           term->size > 0 && !(term->marks & MARK_NO_ENTITY);
}

void cold_pin(struct world *world, term_id id)
{
    struct term *term = terms_get(&world->terms, id);
    if (!(term->marks & MARKS_OF_PINS)) {
        terms_retain(&world->terms, id);
        BUFFER_PUSH(&world->cold.pinned, id);
    }
    term->marks |= MARK_PINNED_NOW;
}

void cold_age_pins(struct world *world)
{
    struct buffer *pinned = &world->cold.pinned;
    term_id *ids = BUFFER_ITEMS(pinned, term_id);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(pinned, term_id); i++) {
        struct term *term = terms_get(&world->terms, ids[i]);
        if (term->marks & (MARK_PINNED_NOW | MARK_WANTED)) {
            term->marks = (uint8_t)((term->marks & ~MARK_PINNED_NOW) | MARK_PINNED_BEFORE);
            ids[kept++] = ids[i];
        } else { // the next call tries the disk again
            term->marks &= (uint8_t) ~(MARKS_OF_PINS | MARKS_OF_FAILURE);
            terms_release(&world->terms, ids[i]);
        }
    }
    pinned->size = kept * sizeof *ids;
    if (kept == 0)
        buffer_close(pinned);
}

bool cold_request(struct world *world, term_id id, bool whole)
{
    struct term *term = terms_get(&world->terms, id);
    if (!needs_reading(world, term, whole))
        return true;
    cold_pin(world, id);
    if (!(term->marks & MARK_WANTED)) {
        struct cold_want want = {id, whole};
        BUFFER_PUSH(&world->cold.wants, want);
        term->marks |= MARK_WANTED;
    }
    return false;
}

struct entity *cold_look_up(struct world *world, term_id id, bool whole)
{
    struct cold *cold = &world->cold;
    struct term *term = terms_get(&world->terms, id);
    if (cold->defers && !cold->is_waking)
        cold->has_deferred |= !cold_request(world, id, whole);
    else if (needs_reading(world, term, whole))
        cold->source->read(cold->keeper, id, whole);
    struct entity *entity = term->owner;
    if ((term->marks & MARKS_OF_FAILURE) && (!entity || (whole && !entity->is_whole)))
        terms_replace(&world->terms, &cold->failed, id);
    // Its truth may still hold what has been erased.
    if (entity && entity->renewals_seen != world->renewal.number && !cold->is_waking && !whole &&
        cold->source)
        cold->source->finish_renewing(world, entity);
    return entity;
}

void cold_replace_if_damaged(struct world *world, term_id id)
{
    terms_get(&world->terms, id)->marks &= (uint8_t)~MARK_DAMAGED;
    world->cold.replaces_damaged = true;
    cold_look_up(world, id, true);
    world->cold.replaces_damaged = false;
}

bool cold_explain(struct text id, bool is_damaged, struct fault *fault)
{
    if (is_damaged)
        return fault_set(
            fault, FAULT_DAMAGED, NULL,
            "the mind of \"%.*s\" fails its checks on disk. Restore a backup, `load` a "
            "save, or `retire` that mind",
            TEXT_QUOTE(id));
    return fault_set(fault, FAULT_STORAGE, NULL,
                     "the disk would not give the mind of \"%.*s\"; send this again later",
                     TEXT_QUOTE(id));
}

bool cold_check(struct world *world, struct fault *fault)
{
    if (!world->cold.failed)
        return true;
    const struct term *term = terms_get(&world->terms, world->cold.failed);
    cold_explain(term_text(term), term->marks & MARK_DAMAGED, fault);
    terms_replace(&world->terms, &world->cold.failed, 0);
    return false;
}

// A name's text may give somebody away, and would outlast every memory of it.
uint64_t cold_name_hash(enum term_kind kind, struct text text)
{
    return XXH3_64bits_withSeed(text.data, text.size, kind);
}

void cold_add_name(struct world *world, term_id name)
{
    struct term *term = name ? terms_get(&world->terms, name) : NULL;
    if (!term || (term->marks & MARK_NAMED))
        return;
    term->marks |= MARK_NAMED;
    if (world->cold.source)
        world->cold.source->note_name(world->cold.keeper,
                                      cold_name_hash(term->kind, term_text(term)), true);
}

void cold_remove_name(struct world *world, struct text id)
{
    term_id name = terms_find(&world->terms, TERM_ID, id);
    if (name)
        terms_get(&world->terms, name)->marks &= (uint8_t)~MARK_NAMED;
    if (world->cold.source)
        world->cold.source->note_name(world->cold.keeper, cold_name_hash(TERM_ID, id), false);
}

bool cold_has_name(struct world *world, term_id name)
{
    const struct term *term = terms_get(&world->terms, name);
    const struct cold *cold = &world->cold;
    return (term->marks & MARK_NAMED) ||
           (cold->source &&
            cold->source->has_name(cold->keeper, cold_name_hash(term->kind, term_text(term))));
}

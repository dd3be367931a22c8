#include "store/engine/erasing.h"

#include "store/engine/catch_up.h"
#include "store/engine/full_pass.h"
#include "store/mind/erasure/scrub.h"
#include "store/names/spelling.h"

#define TURNS_OPEN 2
#define EFFORT_AN_ERASURE 16

bool erasing_offer(struct world *world)
{
    struct survey *survey = world->survey;
    if (!survey)
        return world_is_settled(world);
    if (survey->stage != SURVEY_OPEN || survey->count == SURVEY_MAX_ERASURES)
        return false;
    survey->turns_open = TURNS_OPEN;
    return true;
}

void erasing_add(struct world *world, struct text id)
{
    if (!world->survey)
        world->survey = heap_zeroed(NULL, sizeof *world->survey);
    struct survey *survey = world->survey;
    survey->turns_open = TURNS_OPEN;
    HEAP_RESERVE(NULL, survey->erasures, survey->capacity, survey->count + 1);
    survey->erasures[survey->count++].identifiers = identifiers_new(id);
}

bool erasing_age(struct world *world)
{
    if (!world->survey || world->survey->turns_open == 0)
        return false;
    world->survey->turns_open--;
    return true;
}

static struct text id_at(const struct survey *survey, uint32_t place)
{
    return buffer_text(&survey->erasures[place].identifiers->id);
}

// To a later erasure, somebody who is erased before it has already gone.
static int64_t show(void *context, struct world *world, struct entity *entity)
{
    const struct survey *survey = context;
    for (uint32_t i = 0; i < survey->count; i++) {
        (survey->stage == SURVEY_GATHERING ? identifiers_gather : identifiers_spare)(
            survey->erasures[i].identifiers, world, entity);
        if (text_equal(id_at(survey, i), terms_text(&world->terms, entity->id)))
            break;
    }
    return (int64_t)EFFORT_AN_ERASURE * survey->count;
}

static void next_stage(struct survey *survey)
{
    bool gathers = ++survey->stage == SURVEY_GATHERING;
    survey->scan = (struct scan){gathers, .skips_damage = true, .is_urgent = true};
    for (uint32_t i = 0; gathers && i < survey->count; i++)
        spelling_add(&survey->scan.mentions, id_at(survey, i));
}

static bool fetch_erased(struct world *world, const struct survey *survey)
{
    int64_t effort = EFFORT_A_STEP;
    bool is_ready = true;
    for (uint32_t i = 0; i < survey->count; i++) {
        term_id id = terms_intern(&world->terms, TERM_ID, id_at(survey, i));
        const struct term *term = terms_get(&world->terms, id);
        if (!(term->marks & MARK_UNREADABLE)) // that mark goes only with the pin
            cold_pin(world, id);
        is_ready &= world_prepare(world, id, true, &effort) && !(term->marks & MARK_UNREADABLE) &&
                    !(term->owner && ((const struct entity *)term->owner)->holds > 0);
        terms_release(&world->terms, id);
    }
    return is_ready;
}

bool erasing_work(struct world *world)
{
    struct survey *survey = world->survey;
    if (!survey || survey->stage == SURVEY_DONE)
        return false;
    if (survey->stage == SURVEY_OPEN) {
        if (survey->turns_open > 0 || world->snapshot.capture || world->renewal.is_under_way)
            return false;
    } else if (survey->stage == SURVEY_FETCHING) {
        if (!fetch_erased(world, survey))
            return world->cold.awaited != 0;
    } else {
        enum scan_state state = scan_step(&survey->scan, world, show, survey);
        if (state != SCAN_DONE)
            return state == SCAN_MORE;
    }
    next_stage(survey);
    return true;
}

static void remove_entity(struct world *world, struct text id)
{
    cold_remove_name(world, id);
    term_id name = terms_find(&world->terms, TERM_ID, id);
    struct entity *entity = name ? terms_get(&world->terms, name)->owner : NULL;
    if (!entity)
        return;
    struct departed *departed =
        sorted_map_open(&world->renewal.departed, sizeof *departed, &world->terms, name);
    departed->standings = entity->standings;
    entity->standings = NULL;
    mind_clear(world, entity);
    entity_unload(world, entity);
    world->totals.entities--;
}

void erasing_begin(struct world *world, int64_t base)
{
    struct survey *survey = world->survey;
    struct renewal *renewal = &world->renewal;
    for (uint32_t i = 0; i < survey->count; i++) {
        term_id id = terms_intern(&world->terms, TERM_ID, id_at(survey, i));
        cold_replace_if_damaged(world, id);
        terms_release(&world->terms, id);
    }
    renewal->census = census_copy(&world->census, &world->terms);
    for (uint32_t i = 0; i < survey->count; i++) {
        remove_entity(world, id_at(survey, i));
        scrub_census(world, survey->erasures[i].identifiers);
    }
    renewal->erasures = survey->erasures;
    renewal->erasure_count = survey->count;
    world->survey = heap_resize(NULL, survey, 0);
    full_pass_renew(world, base);
}

void erasing_abandon(struct world *world)
{
    struct survey *survey = world->survey;
    if (!survey)
        return;
    scan_close(&survey->scan);
    for (uint32_t i = 0; i < survey->count; i++)
        identifiers_free(survey->erasures[i].identifiers);
    heap_free(NULL, survey->erasures);
    world->survey = heap_resize(NULL, survey, 0);
}

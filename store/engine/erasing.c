#include "store/engine/erasing.h"

#include "store/engine/catch_up.h"
#include "store/engine/full_pass.h"
#include "store/names/spelling.h"

#define TURNS_OPEN 2
#define EFFORT_OF_AN_ENTITY 16
// Searching a row for more ids than this takes longer than decoding it.
#define MOST_IDS_SOUGHT 32

bool erasing_offer(struct world *world)
{
    struct survey *survey = world->survey;
    if (!survey)
        return world_is_settled(world);
    if (survey->stage != SURVEY_OPEN || survey->erasures->count == ERASURES_MAX)
        return false;
    survey->turns_open = TURNS_OPEN;
    return true;
}

void erasing_add(struct world *world, struct text id)
{
    if (!world->survey) {
        world->survey = heap_zeroed(NULL, sizeof *world->survey);
        world->survey->erasures = erasures_new();
    }
    world->survey->turns_open = TURNS_OPEN;
    erasures_add(world->survey->erasures, identifiers_new(id));
}

bool erasing_age(struct world *world)
{
    if (!world->survey || world->survey->turns_open == 0)
        return false;
    world->survey->turns_open--;
    return true;
}

static int64_t show(void *context, struct world *world, struct entity *entity)
{
    const struct survey *survey = context;
    (survey->stage == SURVEY_GATHERING ? erasures_gather : erasures_spare)(survey->erasures, world,
                                                                           entity);
    return EFFORT_OF_AN_ENTITY + survey->erasures->count;
}

static void next_stage(struct survey *survey)
{
    bool gathers = ++survey->stage == SURVEY_GATHERING;
    survey->scan = (struct scan){gathers, .skips_damage = true, .is_urgent = true};
    bool filters = gathers && survey->erasures->count <= MOST_IDS_SOUGHT;
    for (uint32_t i = 0; filters && i < survey->erasures->count; i++)
        spelling_add(&survey->scan.mentions, erasures_id(survey->erasures, i));
}

static bool fetch_erased(struct world *world, const struct survey *survey)
{
    int64_t effort = EFFORT_A_STEP;
    bool is_ready = true;
    for (uint32_t i = 0; i < survey->erasures->count; i++) {
        term_id id = terms_intern(&world->terms, TERM_ID, erasures_id(survey->erasures, i));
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
    struct erasures *erasures = world->survey->erasures;
    struct renewal *renewal = &world->renewal;
    for (uint32_t i = 0; i < erasures->count; i++) {
        term_id id = terms_intern(&world->terms, TERM_ID, erasures_id(erasures, i));
        cold_replace_if_damaged(world, id);
        terms_release(&world->terms, id);
    }
    renewal->census = census_copy(&world->census, &world->terms);
    for (uint32_t i = 0; i < erasures->count; i++)
        remove_entity(world, erasures_id(erasures, i));
    erasures_end_survey(erasures);
    erasures_scrub_census(erasures, world);
    renewal->erasures = erasures;
    world->survey = heap_resize(NULL, world->survey, 0);
    full_pass_renew(world, base);
}

void erasing_abandon(struct world *world)
{
    struct survey *survey = world->survey;
    if (!survey)
        return;
    scan_close(&survey->scan);
    erasures_free(survey->erasures);
    world->survey = heap_resize(NULL, survey, 0);
}

#include "store/disk/save_scrubber.h"

#include "store/disk/checkpoint_row.h"
#include "store/disk/spans.h"
#include "store/engine/identifiers_codec.h"
#include "store/engine/sweep.h"
#include "store/mind/erasure/scrubbing.h"

// Those that came together.
struct pending_erasures {
    int64_t world, generation;
    struct erasures *erasures;
};

// What scrubbing has changed of a save so far. The totals are differences, and wrap around.
struct scrubbed_save {
    int64_t world, generation;
    struct buffer spans;
    uint64_t mind_sum;
    struct totals totals;
    bool has_row; // the one in hand
};

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is one
#define FOR_EACH(type, each, buffer)                                                               \
    for (type * (each) = BUFFER_ITEMS(buffer, type);                                               \
         (each) && (each) < BUFFER_ITEMS(buffer, type) + BUFFER_COUNT(buffer, type); (each)++)
// NOLINTEND(bugprone-macro-parentheses)

static enum row_outcome take_erasure(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    (void)fault;
    struct save_scrubber *scrubber = context;
    struct pending_erasures next = {sqlite3_column_int64(columns, 0),
                                    sqlite3_column_int64(columns, 1)};
    size_t count = BUFFER_COUNT(&scrubber->erasures, struct pending_erasures);
    const struct pending_erasures *last =
        count > 0 ? BUFFER_ITEMS(&scrubber->erasures, struct pending_erasures) + count - 1 : NULL;
    bool joins = last && last->world == next.world && last->generation == next.generation &&
                 last->erasures->count < ERASURES_MAX;
    next.erasures = joins ? last->erasures : erasures_new();
    if (!joins)
        BUFFER_PUSH(&scrubber->erasures, next);
    erasures_add(next.erasures, identifiers_load(sql_bytes(columns, 2)));
    scrubber->last_erasure = sqlite3_column_int64(columns, 3);
    return ROW_TAKEN;
}

static enum row_outcome take_save(sqlite3_stmt *columns, void *context, struct fault *fault)
{
    (void)fault;
    struct save_scrubber *scrubber = context;
    struct scrubbed_save save = {sqlite3_column_int64(columns, 0),
                                 sqlite3_column_int64(columns, 1)};
    buffer_add(&save.spans, sql_bytes(columns, 2));
    BUFFER_PUSH(&scrubber->saves, save);
    return ROW_TAKEN;
}

bool save_scrubber_open(struct save_scrubber *scrubber, sqlite3 *db, struct fault *fault)
{
    scrubber->db = db;
    scrubber->rules = rules_default();
    return sql_each(db, "SELECT world, generation, id, rowid FROM erasures ORDER BY rowid",
                    SQL_NO_VALUES, take_erasure, scrubber, fault) &&
           sql_each(db,
                    "SELECT world, generation, spans FROM checkpoints WHERE name != x''"
                    " AND world IN (SELECT world FROM erasures)",
                    SQL_NO_VALUES, take_save, scrubber, fault);
}

void save_scrubber_close(struct save_scrubber *scrubber)
{
    FOR_EACH (struct pending_erasures, pending, &scrubber->erasures)
        erasures_free(pending->erasures);
    FOR_EACH (struct scrubbed_save, save, &scrubber->saves)
        buffer_close(&save->spans);
    buffer_close(&scrubber->erasures);
    buffer_close(&scrubber->saves);
    buffer_close(&scrubber->scratch);
    rules_release(scrubber->rules);
}

static bool concerns(const struct pending_erasures *pending, int64_t world, int64_t generation)
{
    return pending->world == world && generation <= pending->generation;
}

bool save_scrubber_concerns(const struct save_scrubber *scrubber, int64_t world, int64_t generation)
{
    FOR_EACH (const struct pending_erasures, pending, &scrubber->erasures) {
        if (concerns(pending, world, generation))
            return true;
    }
    return false;
}

static enum row_outcome pass_over_newer(sqlite3_stmt *columns, void *saves, struct fault *fault)
{
    (void)fault;
    FOR_EACH (struct scrubbed_save, save, (struct buffer *)saves)
        save->has_row &= !spans_have(buffer_text(&save->spans), sqlite3_column_int64(columns, 0));
    return ROW_TAKEN;
}

static bool is_saved(const struct save_scrubber *scrubber)
{
    FOR_EACH (const struct scrubbed_save, save, &scrubber->saves) {
        if (save->has_row)
            return true;
    }
    return false;
}

static bool find_in_saves(struct save_scrubber *scrubber, int64_t world,
                          const struct stored_row *row, struct fault *fault)
{
    FOR_EACH (struct scrubbed_save, save, &scrubber->saves)
        save->has_row =
            save->world == world && spans_have(buffer_text(&save->spans), row->generation);
    return !is_saved(scrubber) ||
           sql_each(scrubber->db,
                    "SELECT generation FROM minds WHERE world = ?1 AND id = ?2 AND generation > ?3",
                    SQL_VALUES({world}, {.bytes = stored_row_id(row)}, {row->generation}),
                    pass_over_newer, &scrubber->saves, fault);
}

static void end_survey(struct save_scrubber *scrubber)
{
    if (scrubber->is_surveyed)
        return;
    FOR_EACH (const struct pending_erasures, pending, &scrubber->erasures)
        erasures_end_survey(pending->erasures);
    scrubber->is_surveyed = true;
}

// Takes the entity, which may be NULL, through a stage of each erasure up to its own. False if it
// has one.
static bool take_through(const struct save_scrubber *scrubber, enum scrub_stage stage,
                         int64_t world, const struct stored_row *row, struct world *scratch,
                         struct entity *entity)
{
    FOR_EACH (const struct pending_erasures, pending, &scrubber->erasures) {
        struct erasures *erasures = pending->erasures;
        if (!concerns(pending, world, row->generation))
            continue;
        if (entity && stage == SCRUB_GATHER)
            erasures_gather(erasures, scratch, entity);
        if (entity && stage == SCRUB_SPARE)
            erasures_spare(erasures, scratch, entity);
        if (erasures_number_of(erasures, stored_row_id(row)) < erasures->count)
            return false;
        while (entity && stage == SCRUB_REWRITE && scrubbing_step(scratch, entity, erasures))
            continue;
    }
    return true;
}

static void add_totals(struct totals *sum, struct totals added, struct totals taken)
{
    sum->entities += added.entities - taken.entities;
    sum->listed += added.listed - taken.listed;
    sum->episodes += added.episodes - taken.episodes;
    sum->facets += added.facets - taken.facets;
    sum->sightings += added.sightings - taken.sightings;
}

// A damaged row cannot be scrubbed, and was of no use. It is left without its bytes, which memory
// may yet supply.
static struct change *rewrite(struct save_scrubber *scrubber, const struct stored_row *row,
                              struct world *scratch, struct entity *entity)
{
    if (entity)
        return mind_row_put(scratch, entity, row->generation, row->day, &scrubber->scratch);
    struct change *blank = mind_row_blank(stored_row_id(row), row->generation);
    blank->day = row->day;
    blank->checksum = row->checksum;
    return blank;
}

bool save_scrubber_show(struct save_scrubber *scrubber, enum scrub_stage stage, int64_t world,
                        const struct stored_row *row, struct change **result, struct fault *fault)
{
    *result = NULL;
    if (stage == SCRUB_REWRITE)
        end_survey(scrubber);
    if (!find_in_saves(scrubber, world, row, fault))
        return false;
    if (!is_saved(scrubber)) // nothing will read it again
        return true;
    struct world *scratch = world_new(scrubber->rules, row->checksum);
    struct entity *entity = mind_row_open_alone(scratch, row);
    struct totals before = entity ? scratch->totals : (struct totals){.entities = 1};
    bool is_kept = take_through(scrubber, stage, world, row, scratch, entity);
    if (stage == SCRUB_REWRITE) {
        *result = is_kept ? rewrite(scrubber, row, scratch, entity) : NULL;
        struct totals after = !is_kept ? (struct totals){0} : entity ? scratch->totals : before;
        FOR_EACH (struct scrubbed_save, save, &scrubber->saves) {
            if (!save->has_row)
                continue;
            save->mind_sum ^= row->checksum ^ (*result ? (*result)->checksum : 0);
            add_totals(&save->totals, after, before);
        }
    }
    world_free(scratch);
    return true;
}

struct change *save_scrubber_finish(struct save_scrubber *scrubber, struct change *save)
{
    struct checkpoint checkpoint = {world_new(scrubber->rules, save->checksum)};
    struct change *result;
    end_survey(scrubber);
    if (checkpoint_load(&checkpoint, save, text_of(""), &(struct fault){0})) {
        FOR_EACH (const struct pending_erasures, pending, &scrubber->erasures) {
            if (concerns(pending, save->world, save->generation))
                erasures_scrub_census(pending->erasures, checkpoint.world);
        }
        FOR_EACH (const struct scrubbed_save, each, &scrubber->saves) {
            if (each->world != save->world || each->generation != save->generation)
                continue;
            checkpoint.mind_sum ^= each->mind_sum;
            add_totals(&checkpoint.world->totals, each->totals, (struct totals){0});
        }
        result = checkpoint_put(&checkpoint, change_key(save), text_of(""));
    } else { // its census may name them
        result = change_new(CHANGE_SAVE, change_key(save), text_of(""));
        result->generation = save->generation;
    }
    result->world = save->world;
    checkpoint_close(&checkpoint);
    heap_free(NULL, save);
    return result;
}

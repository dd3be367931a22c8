// erase and drop.
#include "server/methods/handlers.h"
#include "server/service/world_op.h"
#include "store/base.h"
#include "store/store.h"

// Each is a row of the database, and work for the purge, until that has succeeded.
#define MAX_UNPURGED_ERASURES 4096
#define LISTED_IDS 8

static bool check_world_exists(struct call *call)
{
    return call->world->exists || rpc_fail(call->error, RPC_NOT_FOUND, "world",
                                           "there is no world \"%.*s\"; `worlds` lists them",
                                           TEXT_QUOTE(call->stored->name));
}

struct erase_wait {
    struct job job;
    int64_t row; // not the stored world, which a drop may take away
    uint64_t count;
};

static enum outcome step_erase(struct job *job, struct call *call)
{
    const struct erase_wait *wait = (struct erase_wait *)job;
    return world_op_await_purge(call, store_world_at(call->service->store, wait->row), wait->count);
}

static int by_text(const void *a, const void *b)
{
    return text_compare(*(const struct text *)a, *(const struct text *)b);
}

// An unknown id may still be in a save, but one that is somebody's name was surely meant for them.
static bool check_not_a_name(struct call *call, struct text given)
{
    const struct world *world = call->world;
    if (args_flag(call->args, ARG_force) || terms_find(&world->terms, TERM_ID, given))
        return true;
    struct shortlist ids = SHORTLIST(struct text, LISTED_IDS, by_text);
    size_t count = 0;
    for (uint32_t i = 0; i < world->entity_count; i++) {
        const struct entity *entity = world->entities[i].entity;
        if (entity_goes_by(world, entity, given)) {
            struct text id = terms_text(&world->terms, entity->id);
            shortlist_offer(&ids, &id);
            count++;
        }
    }
    struct buffer *listed = &call->service->text;
    listed->size = 0;
    const struct text *first = shortlist_finish(&ids);
    for (size_t i = 0; i < ids.count; i++)
        buffer_print(listed, "%s\"%.*s\"", i > 0 ? ", " : "", TEXT_QUOTE(first[i]));
    if (count > ids.count)
        buffer_print(listed, " and %zu more", count - ids.count);
    shortlist_close(&ids);
    return count == 0 ||
           rpc_fail(call->error, RPC_BAD_REQUEST, "id",
                    "\"%.*s\" is no id here, but a name of %.*s. Nobody was erased: give the id, "
                    "or add `force: true` if this is one that only a save may still have",
                    TEXT_QUOTE(given), (int)listed->size, buffer_text(listed).data);
}

enum outcome handle_erase(struct call *call)
{
    static const struct job_type type = {sizeof(struct erase_wait), step_erase};
    const struct stored_world *stored = call->stored;
    if (!check_world_exists(call))
        return OUTCOME_REFUSED;
    if (stored->erasures_made - stored->erasures_purged >= MAX_UNPURGED_ERASURES) {
        rpc_fail(call->error, RPC_TOO_LARGE, NULL,
                 "%d erasures are still waiting to be purged from the database; call `checkpoint`, "
                 "and then send this again",
                 MAX_UNPURGED_ERASURES);
        return OUTCOME_REFUSED;
    }
    if (!world_op_is_ready(call, true))
        return OUTCOME_WAIT;
    if (!check_not_a_name(call, call_text(call, ARG_id)))
        return OUTCOME_REFUSED;
    world_op_submit(call, WRITE_ERASE, call_text(call, ARG_id), NULL);
    struct erase_wait *wait = job_start(call, &type);
    wait->row = stored->row;
    wait->count = stored->erasures_made;
    return OUTCOME_WORKING;
}

enum outcome handle_drop(struct call *call)
{
    const struct store *store = call->service->store;
    if (!check_world_exists(call))
        return OUTCOME_REFUSED;
    if (!world_op_is_ready(call, true))
        return OUTCOME_WAIT;
    return world_op_submit(call, WRITE_DROP, (struct text){0},
                           world_new(store->default_rules, store->hash_seed));
}

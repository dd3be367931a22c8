#include "store/disk/restore.h"
#include "store/engine/sweep.h"

#define WATCHES_UNASKED 20

struct restore {
    struct buffer name;
    enum restore_state state;
    struct rebuild rebuild;
    struct fetched fetched;
    const struct change *fetch; // on its way to the writer thread and back, or NULL
    unsigned watches;           // since it was last asked for
};

bool restore_is_of(const struct stored_world *stored, struct text name)
{
    return stored->restore && text_equal(buffer_text(&stored->restore->name), name);
}

struct world *restore_take(struct stored_world *stored)
{
    struct restore *restore = stored->restore;
    struct world *world = restore->rebuild.world;
    buffer_close(&restore->name);
    buffer_close(&restore->rebuild.last_id);
    changes_free(&restore->fetched.rows);
    heap_free(NULL, restore);
    stored->restore = NULL;
    return world;
}

void restore_cancel(struct stored_world *stored)
{
    if (stored->restore)
        outbox_discard(stored->outbox, restore_take(stored));
}

enum restore_state restore_request(struct stored_world *stored, struct text name,
                                   struct fault *fault)
{
    if (stored->restore && !restore_is_of(stored, name)) {
        // Another load goes first, unless it has had its chance and has not taken it.
        if (stored->restore->state == RESTORE_UNDER_WAY || stored->restore->watches++ == 0)
            return RESTORE_UNDER_WAY;
        restore_cancel(stored);
    }
    if (!stored->restore) {
        stored->restore = heap_zeroed(NULL, sizeof *stored->restore);
        buffer_add(&stored->restore->name, name);
        STAILQ_INIT(&stored->restore->fetched.rows);
        stored->restore->rebuild = (struct rebuild){
            world_new(stored->world->rules, stored->world->terms.seed), stored->name};
    }
    stored->restore->watches = 0;
    enum restore_state state = stored->restore->state;
    if (state == RESTORE_FAILED) {
        *fault = stored->restore->fetched.fault;
        restore_cancel(stored);
    }
    return state;
}

bool restore_work(struct stored_world *stored)
{
    struct restore *restore = stored->restore;
    if (!restore || restore->state != RESTORE_UNDER_WAY || restore->fetch)
        return false;
    struct fetched *fetched = &restore->fetched;
    struct text name = buffer_text(&restore->name);
    if (fetched->failed) {
        restore->state = RESTORE_FAILED;
    } else if (!STAILQ_EMPTY(&fetched->rows)) {
        fetched->failed = !rebuild_take(&restore->rebuild, &fetched->rows, &fetched->fault);
    } else if (fetched->last) {
        fetched->failed = !rebuild_check(&restore->rebuild, &fetched->fault);
        restore->state = fetched->failed ? RESTORE_FAILED : RESTORE_READY;
    } else if (stored->checkpointing &&
               saves_find(&stored->saves, name)->generation == stored->generation) {
        return false; // the fetch must queue up behind the save's last row
    } else {
        struct change *fetch =
            change_new(CHANGE_FETCH, name, buffer_text(&restore->rebuild.last_id));
        restore->fetch = fetch;
        stored_world_post(stored, fetch);
    }
    return true;
}

void restore_deliver(struct stored_world *stored, const struct change *fetch,
                     struct fetched *fetched)
{
    struct restore *restore = stored->restore;
    if (!restore || restore->fetch != fetch)
        return;
    restore->fetch = NULL;
    restore->fetched = *fetched;
    STAILQ_INIT(&restore->fetched.rows);
    if (STAILQ_EMPTY(&fetched->rows) && !fetched->failed)
        restore->fetched.failed =
            !world_damaged(stored->name, "the save is missing", &restore->fetched.fault);
    STAILQ_CONCAT(&restore->fetched.rows, &fetched->rows);
}

size_t restore_watch(struct stored_world *stored)
{
    if (stored->restore && stored->restore->watches++ > WATCHES_UNASKED)
        restore_cancel(stored);
    return stored->restore ? stored->restore->rebuild.world->heap.bytes : 0;
}

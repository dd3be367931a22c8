#include "store/disk/restore.h"
#include "store/engine/sweep.h"

#define WATCHES_UNASKED 20

struct restore {
    struct buffer name;
    enum restore_state state;
    struct checkpoint save;
    struct fault fault;
    const struct change *fetch; // on its way to the writer thread and back, or NULL
    unsigned watches;           // since it was last asked for
};

bool restore_is_of(const struct stored_world *stored, struct text name)
{
    return stored->restore && text_equal(buffer_text(&stored->restore->name), name);
}

struct checkpoint restore_take(struct stored_world *stored)
{
    struct restore *restore = stored->restore;
    struct checkpoint save = restore->save;
    buffer_close(&restore->name);
    heap_free(NULL, restore);
    stored->restore = NULL;
    return save;
}

void restore_cancel(struct stored_world *stored)
{
    if (!stored->restore)
        return;
    struct checkpoint save = restore_take(stored);
    checkpoint_close(&save);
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
    }
    stored->restore->watches = 0;
    enum restore_state state = stored->restore->state;
    if (state == RESTORE_FAILED) {
        *fault = stored->restore->fault;
        restore_cancel(stored);
    }
    return state;
}

bool restore_work(struct stored_world *stored)
{
    struct restore *restore = stored->restore;
    if (!restore || restore->state != RESTORE_UNDER_WAY || restore->fetch)
        return false;
    struct text name = buffer_text(&restore->name);
    if (stored->checkpointing && saves_find(&stored->saves, name)->generation == stored->generation)
        return false; // the fetch must queue up behind the save's last row
    struct change *fetch = change_new(CHANGE_FETCH, name, text_of(""));
    restore->fetch = fetch;
    stored_world_post(stored, fetch);
    return true;
}

bool restore_open(struct checkpoint *checkpoint, const struct fetched *fetched,
                  struct text world_name, struct fault *fault)
{
    if (fetched->failed) {
        *fault = fetched->fault;
        return false;
    }
    if (!fetched->row)
        return world_damaged(world_name, "a save that is to be loaded is missing", fault);
    return checkpoint_load(checkpoint, fetched->row, world_name, fault) &&
           (!fetched->damage || world_damaged(world_name, fetched->damage, fault));
}

void restore_deliver(struct stored_world *stored, const struct change *fetch,
                     const struct fetched *fetched)
{
    struct restore *restore = stored->restore;
    if (!restore || restore->fetch != fetch)
        return;
    restore->fetch = NULL;
    restore->save.world = world_new(stored->world->rules, stored->world->terms.seed);
    restore->state = restore_open(&restore->save, fetched, stored->name, &restore->fault)
                         ? RESTORE_READY
                         : RESTORE_FAILED;
}

void restore_watch(struct stored_world *stored)
{
    if (stored->restore && stored->restore->watches++ > WATCHES_UNASKED)
        restore_cancel(stored);
}

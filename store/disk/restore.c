#include "store/disk/restore.h"

#define WATCHES_UNASKED 20

struct restore {
    struct buffer name;
    enum restore_state state;
    struct rebuild rebuild;
    struct fetched fetched;
    const struct change *fetch; // on its way to the writer thread and back, or NULL
    unsigned watches;           // since it was last asked for
};

bool restore_is_of(const struct shelf *shelf, struct text name)
{
    return shelf->restore && text_equal(buffer_text(&shelf->restore->name), name);
}

struct world *restore_take(struct shelf *shelf)
{
    struct restore *restore = shelf->restore;
    struct world *world = restore->rebuild.world;
    buffer_close(&restore->name);
    buffer_close(&restore->rebuild.last_id);
    changes_free(&restore->fetched.rows);
    heap_free(NULL, restore);
    shelf->restore = NULL;
    return world;
}

void restore_cancel(struct shelf *shelf)
{
    if (shelf->restore)
        outbox_discard(shelf->outbox, restore_take(shelf));
}

enum restore_state restore_request(struct shelf *shelf, struct text name, struct fault *fault)
{
    if (shelf->restore && !restore_is_of(shelf, name)) {
        // Another load goes first, unless it has had its chance and has not taken it.
        if (shelf->restore->state == RESTORE_UNDER_WAY || shelf->restore->watches++ == 0)
            return RESTORE_UNDER_WAY;
        restore_cancel(shelf);
    }
    if (!shelf->restore) {
        shelf->restore = heap_zeroed(NULL, sizeof *shelf->restore);
        buffer_add(&shelf->restore->name, name);
        STAILQ_INIT(&shelf->restore->fetched.rows);
        shelf->restore->rebuild =
            (struct rebuild){world_new(shelf->world->rules, shelf->world->terms.seed), shelf->name};
    }
    shelf->restore->watches = 0;
    enum restore_state state = shelf->restore->state;
    if (state == RESTORE_FAILED) {
        *fault = shelf->restore->fetched.fault;
        restore_cancel(shelf);
    }
    return state;
}

bool restore_work(struct shelf *shelf)
{
    struct restore *restore = shelf->restore;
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
    } else if (shelf->cutting && saves_find(&shelf->saves, name)->generation == shelf->generation) {
        return false; // the fetch must queue up behind the save's last row
    } else {
        struct change *fetch =
            change_new(CHANGE_FETCH, name, buffer_text(&restore->rebuild.last_id));
        restore->fetch = fetch;
        shelf_post(shelf, fetch);
    }
    return true;
}

void restore_deliver(struct shelf *shelf, const struct change *fetch, struct fetched *fetched)
{
    struct restore *restore = shelf->restore;
    if (!restore || restore->fetch != fetch)
        return;
    restore->fetch = NULL;
    restore->fetched = *fetched;
    STAILQ_INIT(&restore->fetched.rows);
    if (STAILQ_EMPTY(&fetched->rows) && !fetched->failed)
        restore->fetched.failed =
            !world_damaged(shelf->name, "the save is missing", &restore->fetched.fault);
    STAILQ_CONCAT(&restore->fetched.rows, &fetched->rows);
}

size_t restore_watch(struct shelf *shelf)
{
    if (shelf->restore && shelf->restore->watches++ > WATCHES_UNASKED)
        restore_cancel(shelf);
    return shelf->restore ? shelf->restore->rebuild.world->heap.bytes : 0;
}

#include "server/daemon/flusher.h"

#include "server/service/log.h"
#include "server/service/refusals.h"
#include "server/service/world_op.h"

// Long enough to share one fsync among many writes, and well inside the promised 100 ms.
#define GATHER_MS 20
#define RETRY_MS 200
#define LONG_DECODING_NS 5000000
#define STUCK_NS 1000000000

static void run_commit(uv_work_t *work)
{
    struct store *store = work->data;
    writer_commit(store->writer, &store->commit);
}

// Whoever asked for the erasure may be long gone.
static void log_purge(struct flusher *flusher, const struct store *store)
{
    if (store->failing || store->commit.purge == PURGE_IDLE)
        return;
    if (store->purge_failed)
        log_line(LOG_ERROR,
                 "the database still holds erased ids, and the next checkpoint will try again to "
                 "rewrite it: %s",
                 store->purge_failure.message);
    bool is_done = store->commit.purge == PURGE_DONE;
    if (is_done && flusher->has_logged_purge)
        log_line(LOG_INFO, "the database has been rewritten without the erased ids");
    flusher->has_logged_purge = !is_done && (flusher->has_logged_purge || store->purge_failed);
}

static void on_committed(uv_work_t *work, int status)
{
    (void)status;
    struct server *server = work->loop->data;
    struct store *store = work->data;
    server->flusher.committing = false;
    store_committed(store);
    log_purge(&server->flusher, store);
    struct metrics *metrics = &server->service->metrics;
    histogram_add(&metrics->commits, metrics_now() - server->flusher.commit_began_ns);
    if (!store->has_commit)
        metrics->sealed_since_ns = 0;
}

static void start_commit(struct server *server)
{
    struct flusher *flusher = &server->flusher;
    uv_timer_stop(&flusher->timer);
    bool is_retry = server->service->store->has_commit;
    if (flusher->committing || !store_seal(server->service->store))
        return;
    struct metrics *metrics = &server->service->metrics;
    if (!is_retry) {
        metrics->sealed_since_ns = metrics->unsealed_since_ns;
        metrics->unsealed_since_ns = 0;
    }
    flusher->commit_began_ns = metrics_now();
    flusher->committing = true;
    flusher->commit_work.data = server->service->store;
    uv_queue_work(&server->loop, &flusher->commit_work, run_commit, on_committed);
}

static void on_timer(uv_timer_t *timer)
{
    struct server *server = timer->loop->data;
    // These writes have waited long enough: they go as soon as the commit under way is done.
    server->service->urgent_ticket = store_ticket(server->service->store);
    start_commit(server);
}

static void run_backup(uv_work_t *work)
{
    struct service *service = work->data;
    backup_run_try(&service->backup, service->store);
}

static void on_backed_up(uv_work_t *work, int status)
{
    (void)status;
    struct service *service = work->data;
    struct backup *backup = &service->backup;
    backup_end_try(backup, service->store);
    if (backup->state == BACKUP_MENDING)
        log_line(LOG_WARNING, "the database is damaged, and is being mended: %s",
                 backup->fault.message);
    else if (backup->done && *backup->name)
        log_line(LOG_INFO, "wrote backups/%s.db", backup->name);
    else if (*backup->name)
        log_line(LOG_ERROR, "the backup \"%s\" failed: %s", backup->name, backup->fault.message);
    else if (!backup->done)
        log_line(LOG_ERROR, "the database fails its check: %s", backup->fault.message);
    if (backup->done && backup->tries > 0)
        log_line(LOG_INFO, "the database has been mended");
}

static void run_read(uv_work_t *work)
{
    struct cache *cache = work->data;
    reader_run(cache->off_the_loop, &cache->list);
}

static void on_read(uv_work_t *work, int status)
{
    (void)status;
    struct server *server = work->loop->data;
    struct service *service = server->service;
    bool had_rows = service->store->cache.list.row_count > 0;
    int64_t read_ns = metrics_now();
    store_end_reading(service->store);
    server->flusher.has_filled_turn = metrics_now() - read_ns > LONG_DECODING_NS;
    if (had_rows)
        histogram_add(&service->metrics.fetches, metrics_now() - server->flusher.read_began_ns);
}

static void start_read(struct server *server)
{
    struct store *store = server->service->store;
    if (!store_begin_reading(store))
        return;
    server->flusher.read_began_ns = metrics_now();
    server->flusher.read_work.data = &store->cache;
    uv_queue_work(&server->loop, &server->flusher.read_work, run_read, on_read);
}

// The store knows no clock, so its progress is dated here, once a turn.
static void date_progress(struct server *server)
{
    const struct store *store = server->service->store;
    struct metrics *metrics = &server->service->metrics;
    if (store->unsealed_bytes > 0 && !metrics->unsealed_since_ns)
        metrics->unsealed_since_ns = metrics_now();
    if (store->round_on_disk == server->flusher.round_seen)
        return;
    server->flusher.round_seen = store->round_on_disk;
    metrics->checkpointed_ns = metrics_now();
    log_line(LOG_DEBUG, "every world is checkpointed");
}

// A failed commit is tried again now and then, and so is the search for room on a full disk. What
// makes room there goes at once.
static void drive_failing(struct server *server)
{
    struct flusher *flusher = &server->flusher;
    const struct store *store = server->service->store;
    if (flusher->committing)
        return;
    if (store->full && (store->unsealed_bytes > 0 || store->trim_due || store->purge_due))
        start_commit(server);
    else if (!uv_is_active((uv_handle_t *)&flusher->timer))
        uv_timer_start(&flusher->timer, on_timer, RETRY_MS, 0);
}

bool flusher_drive(struct server *server)
{
    struct flusher *flusher = &server->flusher;
    struct service *service = server->service;
    struct store *store = service->store;
    if (backup_begin_try(&service->backup, store)) {
        flusher->backup_work.data = service;
        uv_queue_work(&server->loop, &flusher->backup_work, run_backup, on_backed_up);
    }
    world_op_forget_dropped(service);
    start_read(server);
    date_progress(server);
    refusals_log_changes(service);
    if (store->failing) {
        drive_failing(server);
        return false;
    }
    uint64_t round = store->round_on_disk;
    bool urgent = service->urgent_ticket > store->commits_done ||
                  store_has_checkpoint_to_write(store) || round < store->checkpoint_round ||
                  store_backlog(store) > service->caps.backlog_bytes / 4;
    if (urgent && !flusher->committing)
        start_commit(server);
    else if (store->unsealed_bytes > 0 && !uv_is_active((uv_handle_t *)&flusher->timer))
        uv_timer_start(&flusher->timer, on_timer, GATHER_MS, 0);
    return store->round_on_disk != round;
}

bool flusher_is_stuck(const struct server *server)
{
    const struct flusher *flusher = &server->flusher;
    int64_t long_ago_ns = metrics_now() - STUCK_NS;
    return (flusher->committing && flusher->commit_began_ns < long_ago_ns) ||
           (server->service->store->cache.is_reading && flusher->read_began_ns < long_ago_ns);
}

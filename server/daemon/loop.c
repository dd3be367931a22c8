#include "server/daemon/loop.h"

#include "server/daemon/flusher.h"
#include "server/daemon/rules/file.h"
#include "server/service/figures.h"
#include "server/service/log.h"
#include "server/service/rollout.h"
#include "server/transport/http/http.h"
#include "server/transport/socket/connection.h"

#define REST_MS 1

static void wake(uv_timer_t *timer)
{
    server_wake(timer->loop->data);
}

// Gives sweeps, checkpoints and loads one slice. True if the next should follow at once.
static bool drive_background(struct server *server)
{
    struct background *background = &server->background;
    struct store *store = server->service->store;
    int64_t now = metrics_now();
    const struct traffic *traffic = &server->service->traffic;
    bool paced = !server->stopping && pacing_applies(traffic, now);
    int64_t slice_ns = pacing_slice_ns(traffic, paced, now, now - background->slice_ended_ns);
    if (slice_ns > 0) {
        if (!store_work(store))
            return false;
        while ((background->slice_ended_ns = metrics_now()) < now + slice_ns && store_work(store))
            continue;
    }
    if (paced)
        uv_timer_start(&background->rest, wake, REST_MS, 0);
    return !paced;
}

#define HOUSEKEEPING_MS 250
// A quiet world still gets a checkpoint now and then, so that a restart replays little.
#define CHECKPOINT_EVERY_MS ((uint64_t)10 * 60 * 1000)
#define FAILING_STOP_MS 5000
// Checking a larger database would outlast the time that a stop is usually given.
#define MOST_BYTES_CHECKED_AT_A_STOP ((int64_t)256 << 20)

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static bool has_clients(const struct server *server)
{
    return !TAILQ_EMPTY(&server->connections) || http_has_calls(server->http);
}

static bool is_all_written(const struct service *service)
{
    const struct store *store = service->store;
    return store_has_checkpointed(store, store->checkpoint_round) && !store->check_due &&
           service->backup.state == BACKUP_IDLE;
}

// Once the clients have gone, a last checkpoint empties the journal. The database is then checked,
// while memory can still mend it.
static void continue_stopping(struct server *server)
{
    struct store *store = server->service->store;
    if (has_clients(server))
        return;
    if (!server->final_round) {
        if (!rollout_is_under_way(server->service))
            server->final_round = store_request_checkpoint(store);
        return;
    }
    if (!server->final_check_begun && is_all_written(server->service)) {
        server->final_check_begun = true;
        store->check_due =
            folder_database_size(&store->database.folder, "") <= MOST_BYTES_CHECKED_AT_A_STOP;
    }
    bool is_journalled = store->full && store->unsealed_bytes == 0 && !store->trim_due;
    bool gave_up =
        is_journalled ||
        (store->failing && uv_now(&server->loop) - server->stop_began_ms > FAILING_STOP_MS);
    if (server->flusher.committing || !(gave_up || is_all_written(server->service)))
        return;
    if (is_journalled)
        log_line(LOG_ERROR, "stopping without a checkpoint, as the disk is full; every write is "
                            "in the journal");
    else if (gave_up)
        log_line(LOG_ERROR, "stopping without a checkpoint; writes since the last answered sync "
                            "may be lost");
    if (gave_up || server->service->backup.findings.file)
        server->exit_status = 1;
    uv_check_stop(&server->turn);
    uv_stop(&server->loop);
}

static int64_t busy_clock(struct server *server)
{
    return metrics_now() - (int64_t)uv_metrics_idle_time(&server->loop);
}

// This clock is a system call, so it is read only for the debug log.
static void log_turn_cpu(struct server *server)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    int64_t before_ns = server->cpu_ns;
    server->cpu_ns = (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
    double turn_ms = (double)(server->cpu_ns - before_ns) / NANOSECONDS_A_MS;
    if (before_ns > 0 && turn_ms >= METRICS_TURN_LEAST_MS)
        log_line(LOG_DEBUG, METRICS_TURN_LINE "%.2f ms", turn_ms);
}

static void measure_turn(struct server *server)
{
    if (log_shows(LOG_DEBUG))
        log_turn_cpu(server);
    struct metrics *metrics = &server->service->metrics;
    int64_t turn_ns = busy_clock(server) - server->busy_ns;
    server->busy_ns += turn_ns;
    histogram_add(&metrics->turns, turn_ns);
    metrics->connections = server->admitted_count;
    if (turn_ns < METRICS_STALL_NS)
        return;
    metrics->stalls++;
    log_line(LOG_DEBUG, "one turn of the loop took %.0f ms", (double)turn_ns / NANOSECONDS_A_MS);
}

static bool has_waiting_calls(const struct server *server)
{
    return server->schedule.queued_count > 0 || !TAILQ_EMPTY(&server->service->jobs);
}

static bool serve(struct server *server)
{
    // The call that waits for that mind will take long too, so others get a turn in between.
    if (server->flusher.has_filled_turn) {
        server->flusher.has_filled_turn = false;
        measure_turn(server);
        return true;
    }
    bool headway = drive_background(server);
    headway |= !server->final_round && rollout_step(server->service);
    headway |= service_run_jobs(server->service);
    headway |= schedule_resume(&server->schedule);
    headway |= http_drive(server->http);
    headway |= flusher_drive(server);
    if (!schedule_is_mid_round(&server->schedule))
        headway |= store_end_turn(server->service->store);
    // A call that must wait may have left work behind, and nothing else would wake the loop for it.
    if (!headway && has_waiting_calls(server))
        headway = busy_clock(server) - server->busy_ns > TURN_NS || drive_background(server);
    if (server->stopping) {
        uint64_t round = server->final_round;
        continue_stopping(server);
        headway |= server->final_round != round;
        headway |=
            server->service->store->check_due && server->service->backup.state == BACKUP_IDLE;
    }
    measure_turn(server);
    return headway;
}

// Runs after each poll. Whatever is waiting is simply tried again, so no wake-up can be lost.
static void on_turn(uv_check_t *turn)
{
    struct server *server = turn->loop->data;
    if (server->service ? serve(server) : http_drive(server->http))
        server_wake(server);
    else
        uv_idle_stop(&server->stay_awake);
}

static void on_housekeeping(uv_timer_t *timer)
{
    struct server *server = timer->loop->data;
    uint64_t now = uv_now(&server->loop);
    server_wake(server);
    http_enforce_deadlines(server->http);
    if (!server->service)
        return;
    connections_enforce_deadlines(server);
    if (!flusher_is_stuck(server))
        connections_send_heartbeats(server);
    store_note_time(server->service->store);
    if (now - server->last_checkpoint_ms >= CHECKPOINT_EVERY_MS) {
        server->last_checkpoint_ms = now;
        store_request_checkpoint(server->service->store);
    }
}

static void on_signal(uv_signal_t *signal, int number)
{
    struct server *server = signal->loop->data;
    if (server->stopping)
        return;
    if (number == SIGHUP) {
        rules_file_reload(server->service, server->rules_path);
        return;
    }
    log_line(LOG_INFO, "stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    if (figures_of(server->service).unpurged_erasures > 0)
        log_line(LOG_INFO, "finishing the erasures first; if it is killed, the next start does");
    http_wind_down(server->http);
    server->stopping = server->service->stopping = true;
    server->stop_began_ms = uv_now(&server->loop);
    listeners_close(&server->listeners);
    connections_wind_down(server);
}

// main() blocks them until now, so one that comes during recovery still stops cleanly.
static void take_signals(struct server *server)
{
    static const int numbers[] = {SIGTERM, SIGINT, SIGHUP};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        uv_signal_start(&server->signals[i], on_signal, numbers[i]);
        sigaddset(&set, numbers[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

bool server_open(struct server *server)
{
    uv_loop_t *loop = &server->loop;
    int status = uv_loop_init(loop);
    if (status != 0) {
        log_line(LOG_ERROR, "cannot start the event loop: %s", uv_strerror(status));
        return false;
    }
    loop->data = server;
    uv_loop_configure(loop, UV_METRICS_IDLE_TIME);
    TAILQ_INIT(&server->connections);
    uv_check_init(loop, &server->turn);
    uv_check_start(&server->turn, on_turn);
    uv_idle_init(loop, &server->stay_awake);
    uv_timer_init(loop, &server->housekeeping);
    uv_timer_start(&server->housekeeping, on_housekeeping, HOUSEKEEPING_MS, HOUSEKEEPING_MS);
    uv_timer_init(loop, &server->flusher.timer);
    uv_timer_init(loop, &server->background.rest);
    return true;
}

static void run_loop(void *loop)
{
    uv_run(loop, UV_RUN_DEFAULT);
}

static void on_recovered(uv_async_t *recovered)
{
    uv_stop(recovered->loop);
}

// Recovery itself stays on this thread, so that the worlds are in the arena that it allocates from.
void server_begin_recovery(struct server *server)
{
    if (server->http && (uv_async_init(&server->loop, &server->recovered, on_recovered) != 0 ||
                         uv_thread_create(&server->stand_in, run_loop, &server->loop) != 0)) {
        log_line(LOG_ERROR, "cannot start a thread");
        abort(); // as libuv would at the first commit
    }
}

void server_end_recovery(struct server *server)
{
    if (!server->http)
        return;
    uv_async_send(&server->recovered);
    uv_thread_join(&server->stand_in);
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status == 0)
        connection_accept(listener->loop->data, listener);
}

int server_run(struct server *server, const struct address_list *addresses)
{
    static const struct listener_type type = {"--listen", "listening", on_connection};
    uv_update_time(&server->loop);
    server->last_checkpoint_ms = uv_now(&server->loop);
    take_signals(server);
    if (!listeners_open(&server->listeners, &server->loop, &type, addresses))
        return 1;
    log_line(LOG_INFO, "ready");
    server->busy_ns = busy_clock(server);
    run_loop(&server->loop);
    return server->exit_status;
}

void server_close(struct server *server)
{
    http_close(server->http);
    uv_walk(&server->loop, close_handle, NULL);
    run_loop(&server->loop); // a backup may still be under way
    uv_loop_close(&server->loop);
    heap_free(NULL, server->http);
}

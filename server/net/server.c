#include "server/net/server.h"

#include "server/log.h"
#include "server/net/connection.h"
#include "server/net/flusher.h"
#include "server/net/listener.h"

// How long sweeps and checkpoints may hold the loop before sockets are looked at again.
#define WORK_SLICE_NS 400000
#define HOUSEKEEPING_MS 250
// A quiet world still gets a checkpoint now and then, so that a restart replays little.
#define CHECKPOINT_EVERY_MS ((uint64_t)10 * 60 * 1000)
#define FAILING_STOP_MS 5000

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

// Once the connections have gone, a last checkpoint empties the journal.
static void continue_stopping(struct server *server)
{
    struct vault *vault = server->service->vault;
    if (server->connection_count > 0)
        return;
    if (!server->final_round) {
        server->final_round = vault_request_checkpoint(vault);
        return;
    }
    bool gave_up =
        vault->failing && uv_now(&server->loop) - server->stop_began_ms > FAILING_STOP_MS;
    if (server->flusher.committing ||
        !(gave_up || vault_has_checkpointed(vault, server->final_round)))
        return;
    if (gave_up) {
        log_line(LOG_ERROR, "stopping without a checkpoint; writes since the last answered sync "
                            "may be lost");
        server->exit_status = 1;
    }
    uv_walk(&server->loop, close_handle, NULL);
}

static bool do_background_work(struct vault *vault)
{
    if (!vault_work(vault))
        return false;
    for (uint64_t until = uv_hrtime() + WORK_SLICE_NS; uv_hrtime() < until && vault_work(vault);)
        continue;
    vault_measure(vault);
    return true;
}

static void do_nothing(uv_idle_t *idle)
{
    (void)idle;
}

// Runs after each poll. Whatever is waiting is simply tried again, so no wake-up can be lost.
static void on_turn(uv_check_t *turn)
{
    struct server *server = turn->loop->data;
    bool headway = do_background_work(server->service->vault);
    headway |= service_run_jobs(server->service);
    headway |= connections_resume(server);
    headway |= flusher_drive(server);
    if (server->stopping) {
        headway |= server->connection_count == 0 && !server->final_round;
        continue_stopping(server);
    }
    if (uv_is_closing((uv_handle_t *)turn))
        return;
    if (headway)
        uv_idle_start(&server->stay_awake, do_nothing);
    else
        uv_idle_stop(&server->stay_awake);
}

static void on_housekeeping(uv_timer_t *timer)
{
    struct server *server = timer->loop->data;
    uint64_t now = uv_now(&server->loop);
    connections_enforce_deadlines(server);
    vault_measure(server->service->vault);
    if (now - server->last_checkpoint_ms >= CHECKPOINT_EVERY_MS) {
        server->last_checkpoint_ms = now;
        vault_request_checkpoint(server->service->vault);
    }
    uv_idle_start(&server->stay_awake, do_nothing);
}

static void on_signal(uv_signal_t *signal, int number)
{
    struct server *server = signal->loop->data;
    if (server->stopping)
        return;
    log_line(LOG_INFO, "stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    server->stopping = true;
    server->stop_began_ms = uv_now(&server->loop);
    listeners_close(server);
    connections_wind_down(server);
}

// main() blocks them until now, so one that comes during recovery still stops cleanly.
static void take_signals(struct server *server)
{
    static const int numbers[] = {SIGTERM, SIGINT};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        uv_signal_start(&server->signals[i], on_signal, numbers[i]);
        sigaddset(&set, numbers[i]);
    }
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

int server_run(struct server *server, const struct address *addresses, size_t address_count)
{
    uv_loop_t *loop = &server->loop;
    int status = uv_loop_init(loop);
    if (status != 0) {
        log_line(LOG_ERROR, "cannot start the event loop: %s", uv_strerror(status));
        return 1;
    }
    loop->data = server;
    TAILQ_INIT(&server->connections);
    TAILQ_INIT(&server->queued);
    TAILQ_INIT(&server->hoarders);
    server->last_checkpoint_ms = uv_now(loop);
    uv_check_init(loop, &server->turn);
    uv_check_start(&server->turn, on_turn);
    uv_idle_init(loop, &server->stay_awake);
    uv_timer_init(loop, &server->housekeeping);
    uv_timer_start(&server->housekeeping, on_housekeeping, HOUSEKEEPING_MS, HOUSEKEEPING_MS);
    uv_timer_init(loop, &server->flusher.timer);
    take_signals(server);
    if (listeners_open(server, addresses, address_count)) {
        log_line(LOG_INFO, "ready");
    } else {
        server->exit_status = 1;
        uv_walk(loop, close_handle, NULL);
    }
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
    return server->exit_status;
}

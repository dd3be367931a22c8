#include "server/net/background.h"

// While clients are calling, the work gets a quarter of the time, in short slices: a question waits
// for at most one, and the loop and the disk's thread do not take two whole cores from the game.
#define REST_TO_WORK 3
#define LEAST_SLICE_NS 20000
#define MOST_PACED_SLICE_NS 150000
#define FULL_SLICE_NS 400000
#define REST_MS 1
#define QUIET_AFTER_NS 5000000

static void wake(uv_timer_t *timer)
{
    server_wake(timer->loop->data);
}

// A write that waits holds up all that is behind it, and it may be waiting for this work.
static bool is_paced(const struct server *server, int64_t now)
{
    const struct traffic *traffic = &server->service->traffic;
    return !server->stopping && now - traffic->served_ns < QUIET_AFTER_NS &&
           now - traffic->write_waited_ns > QUIET_AFTER_NS;
}

bool background_drive(struct server *server)
{
    struct background *background = &server->background;
    struct vault *vault = server->service->vault;
    int64_t now = metrics_now();
    bool paced = is_paced(server, now);
    int64_t earned_ns = (now - background->slice_ended_ns) / REST_TO_WORK;
    if (!paced || earned_ns >= LEAST_SLICE_NS) {
        if (!vault_work(vault))
            return false;
        int64_t until = now + (paced ? min_i64(earned_ns, MOST_PACED_SLICE_NS) : FULL_SLICE_NS);
        while ((background->slice_ended_ns = metrics_now()) < until && vault_work(vault))
            continue;
        vault_measure(vault);
    }
    if (paced)
        uv_timer_start(&background->rest, wake, REST_MS, 0);
    return !paced;
}

#include "server/daemon/background.h"

#define REST_MS 1

static void wake(uv_timer_t *timer)
{
    server_wake(timer->loop->data);
}

bool background_drive(struct server *server)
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
        store_measure(store);
    }
    if (paced)
        uv_timer_start(&background->rest, wake, REST_MS, 0);
    return !paced;
}

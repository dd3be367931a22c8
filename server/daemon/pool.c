#include "server/daemon/pool.h"

static void run(uv_work_t *work)
{
    struct offload *offload = work->data;
    offload->run(offload);
}

// A turn follows, in which whoever waits for it tries again.
static void on_finished(uv_work_t *work, int status)
{
    (void)status;
    offload_finish(work->data);
    heap_free(NULL, work);
}

static void launch(void *loop, struct offload *offload)
{
    uv_work_t *work = heap_zeroed(NULL, sizeof *work);
    work->data = offload;
    uv_queue_work(loop, work, run, on_finished);
}

void pool_attach(struct server *server)
{
    server->service->offloads = (struct offloads){launch, &server->loop};
}

#include "server/service/offload.h"

#include <assert.h>
#include <stddef.h>

void offload_start(struct offloads *offloads, struct offload *offload)
{
    assert(!offloads_are_full(offloads) && !offload_is_running(offload));
    if (!offloads->launch) {
        offload->run(offload);
        return;
    }
    offloads->running++;
    offload->running_in = offloads;
    offloads->launch(offloads->host, offload);
}

void offload_finish(struct offload *offload)
{
    offload->running_in->running--;
    offload->running_in = NULL;
    if (offload->is_unwanted)
        offload->free(offload);
}

void offload_release(struct offload *offload)
{
    if (offload && offload_is_running(offload))
        offload->is_unwanted = true;
    else if (offload)
        offload->free(offload);
}

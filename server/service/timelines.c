#include "server/service/timelines.h"

#include <inttypes.h>

// The one that it has left alone longest makes room.
#define WORLDS_A_CONNECTION 1024

struct standpoint {
    uint64_t world; // a hash of its name, as it may have no stored world yet
    int64_t timeline;
    int64_t known_clock;
};

// Finds it, or adds it on the world's current timeline. Either way it is then the last.
static struct standpoint *standpoint_of(struct call *call)
{
    uint64_t world = call->stored ? call->stored->name_hash
                                  : store_hash_name(call->service->store, call_world_name(call));
    struct buffer *list = &call->session->timelines;
    uint32_t count = (uint32_t)BUFFER_COUNT(list, struct standpoint);
    struct standpoint *items = BUFFER_ITEMS(list, struct standpoint);
    uint32_t place = count;
    while (place > 0 && items[place - 1].world != world)
        place--;
    if (place > 0 && place == count)
        return &items[count - 1];
    struct standpoint found =
        place > 0 ? items[place - 1] : (struct standpoint){world, call->world->timeline};
    if (place > 0 || count == WORLDS_A_CONNECTION)
        array_close_gap(items, &count, place > 0 ? place - 1 : 0, sizeof found);
    list->size = count * sizeof found;
    BUFFER_PUSH(list, found);
    return BUFFER_ITEMS(list, struct standpoint) + count;
}

void timeline_join(struct call *call, int64_t timeline, int64_t known_clock)
{
    struct standpoint *standpoint = standpoint_of(call);
    *standpoint = (struct standpoint){standpoint->world, timeline, known_clock};
}

static bool check(const struct call *call, int64_t otherwise)
{
    int64_t timeline = args_integer(call->args, ARG_timeline, otherwise);
    return timeline == call->world->timeline ||
           rpc_fail(call->error, RPC_STALE_TIMELINE, "timeline",
                    "the sender is on timeline %" PRId64 ", but the world is on %" PRId64
                    "; call `hello` without `timeline` to join it",
                    timeline, call->world->timeline);
}

bool timeline_check_write(struct call *call)
{
    const struct standpoint *standpoint = standpoint_of(call);
    if (standpoint->timeline == call->world->timeline)
        call->known_clock = standpoint->known_clock;
    return check(call, standpoint->timeline);
}

bool timeline_check_given(const struct call *call)
{
    return check(call, call->world->timeline);
}

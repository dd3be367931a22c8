#include "server/service/pacing.h"

#include "store/base.h"

#define CROWDED_FOR_NS 20000000
#define CROWDED_TURN_NS 100000

// While clients are calling, the work gets a quarter of the time, in short slices: a question waits
// for at most one, and the loop and the disk's thread do not take two whole cores from the game.
#define REST_TO_WORK 3
// A writer that has fallen behind is mostly doing the same work, on the minds that it touches.
#define REST_TO_WORK_WHEN_BEHIND 15
#define LEAST_SLICE_NS 20000
#define MOST_PACED_SLICE_NS 150000
#define FULL_SLICE_NS 400000
#define QUIET_AFTER_NS 5000000

bool pacing_is_crowded(const struct traffic *traffic, const struct session *session, int64_t now)
{
    return traffic->asker != session && now - traffic->asked_ns < CROWDED_FOR_NS;
}

int64_t pacing_turn_ns(bool crowded)
{
    return crowded ? CROWDED_TURN_NS : TURN_NS;
}

// A write that waits holds up all that is behind it, and it may be waiting for this work.
bool pacing_applies(const struct traffic *traffic, int64_t now)
{
    return now - traffic->served_ns < QUIET_AFTER_NS &&
           now - traffic->write_waited_ns > QUIET_AFTER_NS;
}

int64_t pacing_slice_ns(const struct traffic *traffic, bool paced, int64_t now, int64_t rested_ns)
{
    if (!paced)
        return FULL_SLICE_NS;
    bool behind = now - traffic->cut_short_ns < TURN_NS;
    int64_t earned_ns = rested_ns / (behind ? REST_TO_WORK_WHEN_BEHIND : REST_TO_WORK);
    return earned_ns < LEAST_SLICE_NS ? 0 : min_i64(earned_ns, MOST_PACED_SLICE_NS);
}

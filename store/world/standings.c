#include "store/world/standings.h"

struct standing standings_on(const struct standings *standings, int64_t day)
{
    for (uint32_t i = standings ? standings->count : 0; i-- > 0;) {
        if (standings->editions[i].first_day <= day)
            return standings->editions[i];
    }
    return (struct standing){0};
}

struct standings *standings_add(struct standings *standings, struct heap *heap,
                                struct standing edition)
{
    uint32_t count = standings ? standings->count : 0;
    standings = heap_resize(heap, standings, sizeof *standings + (count + 1) * sizeof edition);
    standings->editions[count] = edition;
    standings->count = count + 1;
    return standings;
}

struct standings *standings_change(struct standings *standings, struct heap *heap,
                                   struct standing standing, int64_t today)
{
    struct standing latest = standings_on(standings, EDITION_LATEST);
    if (latest.kind == standing.kind && latest.prestige == standing.prestige)
        return standings;
    if (standings && latest.first_day > today) {
        standing.first_day = latest.first_day;
        standings->editions[standings->count - 1] = standing;
        return standings;
    }
    standing.first_day = edition_start(standings ? standings->count : 0, latest.first_day, today);
    return standings_add(standings, heap, standing);
}

// Forgetting bites episodes out from the bottom: Brom, Pešková and Lukavský, "What Does Your Actor
// Remember?", section 4. A parent is at least as important, as high and as recent as its
// children, so it never goes before them.
#pragma once

#include "store/mind/mind.h"

// The paper's d: calendar days since it ended, or for hearsay since it was heard.
int64_t forgetting_age_days(const struct episode *head, const struct calendar *calendar,
                            int64_t today);

// The greatest d at which gradual forgetting leaves something, or INT64_MAX. `importance` is in
// millionths.
int64_t forgetting_last_age(int64_t importance, int64_t level, const struct rules *rules);

// The first day on which gradual forgetting has taken it, or INT64_MAX.
int64_t forgetting_day(const struct episode *head, const struct rules *rules);

// The paper's i = e / (h * sqrt(d)). An episode of today counts as a day old.
double forgetting_retention(const struct episode *head, const struct calendar *calendar,
                            int64_t today);

bool forgetting_is_landmark(const struct episode *head, const struct rules *rules);

// The nights from the end of `from_day` to the start of `to_day`.
void forgetting_pass(struct world *world, struct entity *entity, const struct rules *rules,
                     int64_t from_day, int64_t to_day);

void forgetting_make_room(struct world *world, struct entity *entity, const struct rules *rules,
                          int64_t today);

static inline void forgetting_enforce_cap(struct world *world, struct entity *entity,
                                          const struct rules *rules, int64_t today)
{
    if (entity->mind->history.count > rules->limits.episodes)
        forgetting_make_room(world, entity, rules, today);
}

// A designer's `forget`. It takes the episodes below it too, pinned or not, and what its parents
// had from them. It leaves no residue of opinion. The entity must have been edited. Returns how
// many episodes went.
size_t forgetting_cut(struct world *world, struct entity *entity, uint64_t id);

// The ids of an episode and of all below it, sorted. The caller closes the buffer.
struct buffer forgetting_list_cut(const struct history *history, const struct episode *top);

// Pins an episode or unpins it, and tells its parents. False if there is none.
bool forgetting_pin(struct world *world, struct entity *entity, uint64_t id, bool is_pinned);

#include "store/mind/timing/course.h"

// Also moves `*t` on to the next tick at which the answer may differ.
static concept_id read_concept(const struct timekeeper *keeper, int64_t day, int64_t *t)
{
    const struct rules *rules = keeper->rules;
    const struct calendar *calendar = &rules->calendar;
    int64_t now = *t;
    const struct dial_sector *sector =
        dial_sector_at(&rules->dial, now - day * calendar->day_length);
    *t = day * calendar->day_length + sector->to;
    if (!keeper->network)
        return sector->part;
    if (keeper->learning)
        network_learn(keeper->network, rules, now);
    *t = min_i64(*t, network_step_tick(calendar, network_step_at(calendar, now + 1)));
    return concept_learnt(sector->part, network_winner(keeper->network, rules, now));
}

bool course_next(struct course *course, const struct timekeeper *keeper, int64_t until,
                 struct storing *storing)
{
    const struct calendar *calendar = &keeper->rules->calendar;
    while (course->next < until) {
        int64_t day = calendar_day(calendar, course->next);
        concept_id concept = read_concept(keeper, day, &course->next);
        course->next = max_i64(course->next, until - COURSE_MAX_DAYS * calendar->day_length);
        if (concept != course->concept || day != course->day) {
            *storing = (struct storing){course->day = day, .concept = course->concept = concept};
            return true;
        }
    }
    return false;
}

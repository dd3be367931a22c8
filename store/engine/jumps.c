#include "store/engine/jumps.h"

#include "store/mind/belief/beliefs.h"
#include "store/mind/mind.h"
#include "store/mind/sightings/sightings.h"
#include "store/mind/speech/speech.h"

#include <inttypes.h>
#include <stdio.h>

#define GUESS_SIZE 128
#define UNIT_COUNT 4

static const char *const units[UNIT_COUNT] = {"seconds", "milliseconds", "microseconds",
                                              "nanoseconds"};

// Of the years 2001 to 2096.
static bool is_unix_time(int64_t seconds)
{
    return seconds >= 1000000000 && seconds < 4000000000;
}

// Names the unit in which `t` would be a Unix time, or else be of the clock's own order of size.
static void guess_unit(const struct world *world, int64_t t, int64_t clock, char guess[GUESS_SIZE])
{
    int64_t scaled = t;
    for (unsigned unit = 0; unit < UNIT_COUNT && clock < t / 30; unit++, scaled /= 1000) {
        if (is_unix_time(scaled) && scaled / 30 > clock) {
            snprintf(guess, GUESS_SIZE, "is it a Unix time in %s, and not the game's own time?",
                     units[unit]);
            return;
        }
    }
    int64_t near = max_i64(clock, world->rules->calendar.day_length);
    unsigned unit = 1;
    for (scaled = t / 1000; unit + 1 < UNIT_COUNT && scaled / 30 > near; scaled /= 1000)
        unit++;
    snprintf(guess, GUESS_SIZE, "is it in %s, for %" PRId64 " seconds?", units[unit], scaled);
}

struct limit {
    const char *rule;
    int64_t days;
    const char *advice;
};

static bool check(const struct world *world, const char *field, int64_t t, int64_t clock,
                  struct limit limit, struct fault *fault)
{
    const struct calendar *calendar = &world->rules->calendar;
    if (t - clock <= calendar_days_to_ticks(calendar, limit.days))
        return true;
    char guess[GUESS_SIZE];
    guess_unit(world, t, clock, guess);
    return fault_set(fault, FAULT_CLOCK_JUMP, field,
                     "`%s` is %" PRId64 ", which is %.1f days ahead of the clock at %" PRId64
                     ", and `%s` is %" PRId64 ". A day is %" PRId64 " ticks: %s %s",
                     field, t, (double)(t - clock) / (double)calendar->day_length, clock,
                     limit.rule, limit.days, calendar->day_length, guess, limit.advice);
}

static struct limit jump_limit(const struct rules *rules)
{
    return (struct limit){"max_jump_days", rules->max_jump_days,
                          "To skip time on purpose, call `advance`"};
}

// `advance` can go as far as any other write.
static struct limit skip_limit(const struct rules *rules, const char *advice)
{
    return rules->max_jump_days > rules->max_skip_days
               ? (struct limit){"max_jump_days", rules->max_jump_days, advice}
               : (struct limit){"max_skip_days", rules->max_skip_days, advice};
}

void jump_note_undated(struct world *world, struct entity *entity)
{
    const struct beliefs *beliefs = beliefs_of(entity);
    world->has_undated_memories |=
        entity->mind->history.count > entity->mind->history.pinned_count ||
        beliefs->held_count > beliefs->pinned_count || sightings_of(entity)->count > 0 ||
        speech_of(entity)->count > speech_of(entity)->pinned_count;
}

bool jump_check_start(const struct world *world, const struct write *write, struct fault *fault)
{
    const struct rules *rules = world->rules;
    bool is_advance = write->kind == WRITE_ADVANCE;
    int64_t clock = max_i64(world->clock, write->known_clock);
    if (write->t - clock <= rules->max_jump_ticks || (is_advance && write->forced))
        return true;
    if (world->has_time) {
        struct limit limit = is_advance ? skip_limit(rules, "To skip that far on purpose, and let "
                                                            "every mind forget, add `force: true`")
                                        : jump_limit(rules);
        return check(world, "t", write->t, clock, limit, fault);
    }
    // A first `t` may be anything, unless it would age what was written without one.
    struct limit limit =
        skip_limit(rules, "Minds were given memories before the world had a `t`, so those are "
                          "dated 0 and would be forgotten. Set the clock before you write them, or "
                          "call `advance` with `force: true`");
    return check(world, "t", write->t, clock, limit, fault) || !world->has_undated_memories;
}

bool jump_check_end(const struct world *world, const struct write *write, struct fault *fault)
{
    int64_t end = write->t + write->deed.duration;
    int64_t clock = world->has_time ? max_i64(world->clock, write->known_clock) : write->t;
    return end - clock <= world->rules->max_jump_ticks ||
           check(world, "end", end, clock, jump_limit(world->rules), fault);
}

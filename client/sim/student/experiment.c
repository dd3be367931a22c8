// `hearsay sim student`: the same lives in three worlds, whose minds keep time in different ways.
#include "client/sim/simulation.h"
#include "client/sim/student/accuracy.h"
#include "client/sim/student/findings.h"
#include "client/sim/student/report.h"

#include <stdlib.h>

enum {
    OPTION_LIVES
};

struct cast {
    struct life *lives; // one lifestyle after another, the students first
    int each;
};

static struct life *lives_of(struct cast cast, int lifestyle)
{
    return cast.lives + (ptrdiff_t)lifestyle * cast.each;
}

static json_int_t count_bytes(struct sim *sim, const struct life *lives, int count)
{
    json_int_t bytes = 0;
    for (int i = 0; i < count; i++) {
        json_t *stats = sim_call(sim, "stats", "{s:s}", "npc", lives[i].npc);
        bytes += (json_int_t)number_at(stats, "bytes");
        json_decref(stats);
    }
    return bytes;
}

// Takes over `rules`. Gives an object for each lifestyle, by name, with the size of its minds.
static json_t *live(struct sim *sim, struct cast cast, json_t *rules)
{
    sim_send(sim, "configure", "{s:o}", "rules", rules);
    lives_stream(sim, cast.lives, LIFESTYLE_COUNT * cast.each);
    json_t *all = json_object();
    for (int i = 0; i < LIFESTYLE_COUNT; i++) {
        json_int_t bytes = count_bytes(sim, lives_of(cast, i), cast.each);
        json_object_set_new(all, lifestyles[i].name, json_pack("{s:I}", "bytes", bytes));
    }
    return all;
}

static json_t *live_and_answer(struct sim *sim, struct cast cast, json_t *rules)
{
    json_t *all = live(sim, cast, rules);
    for (int i = 0; i < LIFESTYLE_COUNT; i++) {
        json_t *figures = json_object_get(all, lifestyles[i].name);
        const struct life *lives = lives_of(cast, i);
        json_object_update_new(figures, accuracy_measure(sim, lives, cast.each));
        json_t *result = sim_call(sim, "concepts", "{s:s}", "npc", lives->npc);
        json_object_set(figures, "concepts", json_object_get(result, "concepts"));
        json_decref(result);
    }
    json_t *table = findings_table(sim, cast.lives);
    json_t *findings = findings_count(sim, cast.lives, cast.each);
    return json_pack("{s:o, s:o, s:o}", "table", table, "findings", findings, "lifestyles", all);
}

// With the five drives, no lifestyle has more than the network's 19 contexts.
static json_t *learning_rules(void)
{
    return json_pack("{s:b, s:[sssssssss], s:[sssss]}", "timing.learn", true, "timing.during",
                     "Sleep", "Eat", "Study", "Frisbee", "SwimmingTraining", "Golf", "Party",
                     "Travel", "Sell", "timing.after", "Sleep", "Eat", "Frisbee",
                     "SwimmingTraining", "Golf");
}

static json_t *run(struct sim *sim, const int64_t *options)
{
    struct cast cast = {.each = (int)options[OPTION_LIVES]};
    cast.lives = sim_allocate(sim, (size_t)cast.each * LIFESTYLE_COUNT * sizeof *cast.lives);
    if (!cast.lives)
        return NULL;
    for (int i = 0; i < LIFESTYLE_COUNT; i++) {
        for (int number = 0; number < cast.each; number++) {
            struct life *life = lives_of(cast, i) + number;
            snprintf(life->npc, sizeof life->npc, "%s-%d", lifestyles[i].name, number + 1);
            life_plan(life, &lifestyles[i], dice_seeded(sim->seed, number * LIFESTYLE_COUNT + i));
        }
    }
    json_t *figures = json_pack("{s:i, s:i}", "lives", cast.each, "special_dinner_ago",
                                LIFE_DAYS - cast.lives->special_day);
    json_object_set_new(figures, "learnt", live_and_answer(sim, cast, learning_rules()));
    sim_enter(sim, "designed");
    json_object_set_new(figures, "designed", live_and_answer(sim, cast, json_object()));
    // `stats` sizes only a whole mind, so the bags' share is found by doing without them.
    sim_enter(sim, "bagless");
    json_object_set_new(figures, "bagless",
                        live(sim, cast, json_pack("{s:b}", "timing.chronobags", false)));
    free(cast.lives);
    return figures;
}

const struct simulation student_simulation = {
    "student",
    "Three weeks of routine blend into \"evenings last week\", under learnt times of day.",
    {[OPTION_LIVES] = {"lives", "Characters of each lifestyle, each seeded apart.", 1, 200, 20}},
    run,
    student_report_print,
};

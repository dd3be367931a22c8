// `hearsay sim shaman`: the same days in five worlds, whose minds differ in what they keep.
#include "client/sim/shaman/report.h"
#include "client/sim/shaman/scenario.h"
#include "client/sim/shaman/shaman.h"
#include "client/sim/simulation.h"

#include <stdlib.h>

#define CURVE_DAYS 5 // as in the paper's Figure 6

enum {
    OPTION_RUNS,
    OPTION_DAYS,
    OPTION_CROWD
};

static const double dynamics[DYNAMIC_COUNT] = {0.1, [USUAL_DYNAMIC] = 0.5, 1};

// The paper switches saliency off: nothing is noticed unless it is looked for.
#define NO_SALIENCY "\"attention.threshold\": 2000"

static const struct variant {
    const char *name, *rules;
    bool follows_leads;
} variants[] = {
    {"salient", "{}", true}, // in the main world
    {"unforgetting", "{" NO_SALIENCY ", \"forgetting.threshold\": 0}", true},
    {"paper", "{" NO_SALIENCY ", \"forgetting.mode\": \"paper\"}", true},
    {"gradual", "{" NO_SALIENCY "}", true},
    {"amnesic", "{" NO_SALIENCY "}", false},
};

struct cast {
    struct shaman *shamans;
    int count;
};

// So many runs at each dynamic, one dynamic after another. Without memory for them it has none.
static struct cast cast_of(struct sim *sim, int runs, const double *first, int dynamic_count,
                           bool follow_leads)
{
    struct cast cast = {.count = runs * dynamic_count};
    cast.shamans = sim_allocate(sim, (size_t)cast.count * sizeof *cast.shamans);
    if (!cast.shamans)
        return (struct cast){0};
    for (int i = 0; i < cast.count; i++) {
        struct shaman *shaman = &cast.shamans[i];
        snprintf(shaman->npc, sizeof shaman->npc, "shaman-%d", i + 1);
        shaman->follows_leads = follow_leads;
        shaman_init(shaman, sim->seed, i % runs, first[i / runs]);
    }
    scenario_describe(sim);
    return cast;
}

// They keep in step, as they share the world's clock.
static void live_an_hour(struct sim *sim, struct cast cast)
{
    for (int step = 0; step < STEPS_AN_HOUR && !sim->failed; step++) {
        for (int i = 0; i < cast.count; i++)
            shaman_step(sim, &cast.shamans[i]);
    }
}

static void pass_midnight(struct sim *sim, int day)
{
    sim_send(sim, "advance", "{s:I}", "t", (json_int_t)(day * SIM_DAY));
}

// The daemon's counts for these minds, summed.
static json_t *size_up(struct sim *sim, const struct shaman *shamans, int count)
{
    static const char *const keys[] = {"episodes", "sightings", "bytes"};
    json_t *sums = json_object();
    for (int i = 0; i < count; i++) {
        json_t *stats = sim_call(sim, "stats", "{s:s}", "npc", shamans[i].npc);
        for (int key = 0; key < LENGTH_OF(keys); key++)
            count_at(sums, keys[key], (int)number_at(stats, keys[key]));
        json_decref(stats);
    }
    return sums;
}

static void add_point(struct sim *sim, json_t *curve, int hour, const struct shaman *shamans,
                      int count)
{
    if (hour > 24 * CURVE_DAYS)
        return;
    json_t *sums = size_up(sim, shamans, count);
    json_array_append_new(curve, json_pack("[i, f]", hour, number_at(sums, "episodes") / count));
    json_decref(sums);
}

static json_t *describe_run(struct sim *sim, const struct shaman *shaman)
{
    const struct tally *tally = &shaman->tally;
    json_t *run = json_pack(
        "{s:s, s:f, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i}", "npc", shaman->npc,
        "dynamic", shaman->land.dynamic, "moves", shaman->land.moves, "homeostatic",
        tally->performed[HOMEOSTATIC] + tally->performed[PARKING], "typical",
        tally->performed[TYPICAL], "unexpected", tally->performed[UNEXPECTED], "temptations",
        tally->temptations, "searches", tally->searches, "search_steps", tally->search_steps,
        "false_leads", tally->false_leads, "phantoms", tally->phantoms, "naive", tally->naive);
    json_object_update_new(run, size_up(sim, shaman, 1));
    return run;
}

static json_t *play(struct sim *sim, const struct variant *variant, int runs, int days)
{
    sim_send(sim, "configure", "{s:o}", "rules", json_loads(variant->rules, 0, NULL));
    struct cast cast = cast_of(sim, runs, dynamics, DYNAMIC_COUNT, variant->follows_leads);
    if (!cast.shamans)
        return NULL;
    const struct shaman *usual = cast.shamans + (ptrdiff_t)USUAL_DYNAMIC * runs;
    json_t *curve = json_array();
    for (int hour = 1; hour <= 24 * days && !sim->failed; hour++) {
        live_an_hour(sim, cast);
        add_point(sim, curve, hour, usual, runs);
        if (hour % 24 == 0) {
            pass_midnight(sim, hour / 24);
            add_point(sim, curve, hour, usual, runs);
        }
    }
    json_t *results = json_array();
    for (int i = 0; i < cast.count; i++)
        json_array_append_new(results, describe_run(sim, &cast.shamans[i]));
    free(cast.shamans);
    return json_pack("{s:o, s:o}", "runs", results, "curve", curve);
}

// The size of the whole world after each night.
static json_t *play_crowd(struct sim *sim, int count, int days)
{
    struct cast cast = cast_of(sim, count, &dynamics[USUAL_DYNAMIC], 1, true);
    json_t *nights = json_array();
    for (int day = 1; day <= days && !sim->failed; day++) {
        for (int hour = 0; hour < 24; hour++)
            live_an_hour(sim, cast);
        pass_midnight(sim, day);
        json_t *stats = sim_call(sim, "stats", "{}");
        json_array_append_new(nights, json_pack("{s:O?, s:O?, s:O?}", "episodes",
                                                json_object_get(stats, "episodes"), "sightings",
                                                json_object_get(stats, "sightings"), "bytes",
                                                json_object_get(stats, "bytes")));
        json_decref(stats);
    }
    free(cast.shamans);
    return nights;
}

static json_t *run(struct sim *sim, const int64_t *options)
{
    int runs = (int)options[OPTION_RUNS];
    int days = (int)options[OPTION_DAYS];
    int crowd = (int)options[OPTION_CROWD];
    if (crowd > 0)
        return json_pack("{s:i, s:i, s:o}", "crowd", crowd, "days", days, "nights",
                         play_crowd(sim, crowd, days));
    json_t *minds = json_object();
    for (int i = 0; i < LENGTH_OF(variants); i++) {
        if (i > 0)
            sim_enter(sim, variants[i].name);
        json_object_set_new(minds, variants[i].name, play(sim, &variants[i], runs, days));
    }
    return json_pack("{s:i, s:i, s:o, s:o}", "runs", runs, "days", days, "scenario",
                     scenario_count(), "minds", minds);
}

const struct simulation shaman_simulation = {
    "shaman",
    "A shaman finds her things from memory, and forgets the detail of her days.",
    {[OPTION_RUNS] = {"runs", "Shamans at each of the three dynamics.", 1, 100, 10},
     [OPTION_DAYS] = {"days", "How long they live.", 1, 1000, 5},
     [OPTION_CROWD] = {"crowd", "Only size the minds of so many, in one world.", 0, 10000, 0}},
    run,
    shaman_report_print,
};

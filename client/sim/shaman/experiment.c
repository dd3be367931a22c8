// `hearsay sim shaman`: the same days in five worlds, whose minds differ in what they keep.
#include "client/sim/shaman/behaviour.h"
#include "client/sim/shaman/scenario.h"
#include "client/sim/simulation.h"

#include <math.h>
#include <stdlib.h>

// A mind's runs are listed one dynamic after another. The paper reports on the usual one.
#define DYNAMIC_COUNT 3
#define USUAL_DYNAMIC 1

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

struct characters {
    struct shaman *shamans;
    int count;
};

// So many runs at each dynamic, one dynamic after another. Without memory for them it has none.
static struct characters make_characters(struct sim *sim, int runs, const double *first,
                                         int dynamic_count, bool follow_leads)
{
    struct characters characters = {.count = runs * dynamic_count};
    characters.shamans = sim_allocate(sim, (size_t)characters.count * sizeof *characters.shamans);
    if (!characters.shamans)
        return (struct characters){0};
    for (int i = 0; i < characters.count; i++) {
        struct shaman *shaman = &characters.shamans[i];
        snprintf(shaman->npc, sizeof shaman->npc, "shaman-%d", i + 1);
        shaman->follows_leads = follow_leads;
        shaman_init(shaman, sim->seed, i % runs, first[i / runs]);
    }
    scenario_describe(sim);
    return characters;
}

// They keep in step, as they share the world's clock.
static void live_an_hour(struct sim *sim, struct characters characters)
{
    for (int step = 0; step < STEPS_AN_HOUR && !sim->failed; step++) {
        for (int i = 0; i < characters.count; i++)
            shaman_step(sim, &characters.shamans[i]);
    }
}

static void pass_midnight(struct sim *sim, int day)
{
    sim_send(sim, "advance", "{s:I}", "t", (json_int_t)(day * SIM_DAY));
}

// The daemon's counts for these minds, summed.
static json_t *measure_size(struct sim *sim, const struct shaman *shamans, int count)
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
    json_t *sums = measure_size(sim, shamans, count);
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
    json_object_update_new(run, measure_size(sim, shaman, 1));
    return run;
}

static json_t *run_variant(struct sim *sim, const struct variant *variant, int runs, int days)
{
    sim_send(sim, "configure", "{s:o}", "rules", json_loads(variant->rules, 0, NULL));
    struct characters characters =
        make_characters(sim, runs, dynamics, DYNAMIC_COUNT, variant->follows_leads);
    if (!characters.shamans)
        return NULL;
    const struct shaman *usual = characters.shamans + (ptrdiff_t)USUAL_DYNAMIC * runs;
    json_t *curve = json_array();
    for (int hour = 1; hour <= 24 * days && !sim->failed; hour++) {
        live_an_hour(sim, characters);
        add_point(sim, curve, hour, usual, runs);
        if (hour % 24 == 0) {
            pass_midnight(sim, hour / 24);
            add_point(sim, curve, hour, usual, runs);
        }
    }
    json_t *results = json_array();
    for (int i = 0; i < characters.count; i++)
        json_array_append_new(results, describe_run(sim, &characters.shamans[i]));
    free(characters.shamans);
    return json_pack("{s:o, s:o}", "runs", results, "curve", curve);
}

// The size of the whole world after each night.
static json_t *run_crowd(struct sim *sim, int count, int days)
{
    struct characters characters = make_characters(sim, count, &dynamics[USUAL_DYNAMIC], 1, true);
    json_t *nights = json_array();
    for (int day = 1; day <= days && !sim->failed; day++) {
        for (int hour = 0; hour < 24; hour++)
            live_an_hour(sim, characters);
        pass_midnight(sim, day);
        json_t *stats = sim_call(sim, "stats", "{}");
        json_array_append_new(nights, json_pack("{s:O?, s:O?, s:O?}", "episodes",
                                                json_object_get(stats, "episodes"), "sightings",
                                                json_object_get(stats, "sightings"), "bytes",
                                                json_object_get(stats, "bytes")));
        json_decref(stats);
    }
    free(characters.shamans);
    return nights;
}

static json_t *run(struct sim *sim, const int64_t *options)
{
    int runs = (int)options[OPTION_RUNS];
    int days = (int)options[OPTION_DAYS];
    int crowd = (int)options[OPTION_CROWD];
    if (crowd > 0)
        return json_pack("{s:i, s:i, s:o}", "crowd", crowd, "days", days, "nights",
                         run_crowd(sim, crowd, days));
    json_t *minds = json_object();
    for (int i = 0; i < LENGTH_OF(variants); i++) {
        if (i > 0)
            sim_enter(sim, variants[i].name);
        json_object_set_new(minds, variants[i].name, run_variant(sim, &variants[i], runs, days));
    }
    return json_pack("{s:i, s:i, s:o, s:o}", "runs", runs, "days", days, "scenario",
                     scenario_count(), "minds", minds);
}

// ---- The figures, in words and tables ----

// One count of one run at one dynamic.
static double count_of(const json_t *figures, const char *mind, int dynamic, int run,
                       const char *key)
{
    const json_t *runs =
        json_object_get(json_object_get(json_object_get(figures, "minds"), mind), "runs");
    int index = dynamic * (int)number_at(figures, "runs") + run;
    return number_at(json_array_get(runs, (size_t)index), key);
}

static double mean(const json_t *figures, const char *mind, int dynamic, const char *key)
{
    int runs = (int)number_at(figures, "runs");
    double sum = 0;
    for (int run = 0; run < runs; run++)
        sum += count_of(figures, mind, dynamic, run, key);
    return sum / runs;
}

static double daily(const json_t *figures, const char *mind, int dynamic, const char *key)
{
    return mean(figures, mind, dynamic, key) / number_at(figures, "days");
}

static void print_scenario(const json_t *figures)
{
    const json_t *scenario = json_object_get(figures, "scenario");
    double fits = number_at(scenario, "fits");
    printf("Days: %.0f. Runs at each dynamic: %.0f. A shaman has %.0f goals, %.0f tasks, and %.0f "
           "objects in %.0f classes.\n",
           number_at(figures, "days"), number_at(figures, "runs"), number_at(scenario, "goals"),
           number_at(scenario, "tasks"), number_at(scenario, "objects"),
           number_at(scenario, "classes"));
    printf("On average %.1f objects fit a parameter, and an object serves %.2f tasks.\n",
           fits / number_at(scenario, "parameters"), fits / number_at(scenario, "objects"));
    printf("In a day she completes %.1f homeostatic goals, %.1f typical and %.1f unexpected.\n",
           daily(figures, "paper", USUAL_DYNAMIC, "homeostatic"),
           daily(figures, "paper", USUAL_DYNAMIC, "typical"),
           daily(figures, "paper", USUAL_DYNAMIC, "unexpected"));
}

enum measure {
    A_DAY,
    IN_ALL,
    KILOBYTES
};

// `published` is what the paper reports, for five days at dynamic 0.5.
static const struct row {
    const char *heading, *words, *mind, *key;
    enum measure measure;
    const char *published;
} size_rows[] = {
    {"Records a day", "without forgetting", "unforgetting", "episodes", A_DAY, "277"},
    {NULL, "with the paper's forgetting", "paper", "episodes", A_DAY, "136"},
    {NULL, "with gradual forgetting", "gradual", "episodes", A_DAY},
    {"Phantoms a day", "as the paper stores them", "paper", "phantoms", A_DAY, "90"},
    {NULL, "in a naive memory", "paper", "naive", A_DAY, "40000"},
    {"Sightings at the end", "without forgetting", "unforgetting", "sightings", IN_ALL, "450"},
    {NULL, "with the paper's forgetting", "paper", "sightings", IN_ALL, "450"},
    {NULL, "with gradual forgetting", "gradual", "sightings", IN_ALL},
    {NULL, "and with saliency", "salient", "sightings", IN_ALL},
    {"kB at the end", "without forgetting", "unforgetting", "bytes", KILOBYTES, "395"},
    {NULL, "with the paper's forgetting", "paper", "bytes", KILOBYTES, "254"},
    {NULL, "with gradual forgetting", "gradual", "bytes", KILOBYTES},
    {NULL, "and with saliency", "salient", "bytes", KILOBYTES},
};

static void print_sizes(const json_t *figures)
{
    printf("\n%-52s", "The size of one memory, at dynamic");
    for (int i = 0; i < DYNAMIC_COUNT; i++)
        printf("%8g", count_of(figures, "paper", i, 0, "dynamic"));
    printf("%16s\n", "Paper, at 0.5");
    const double units[] = {[A_DAY] = number_at(figures, "days"), [IN_ALL] = 1, [KILOBYTES] = 1000};
    for (const struct row *row = size_rows; row < size_rows + LENGTH_OF(size_rows); row++) {
        printf("  %-22s%-28s", row->heading ? row->heading : "", row->words);
        for (int i = 0; i < DYNAMIC_COUNT; i++)
            printf("%8.*f", row->measure == KILOBYTES,
                   mean(figures, row->mind, i, row->key) / units[row->measure]);
        if (row->published)
            printf("%16s", row->published);
        putchar('\n');
    }
}

// Of the mean of the steps a day. One run has none.
static void print_standard_error(const json_t *figures, const char *mind, int dynamic)
{
    int runs = (int)number_at(figures, "runs");
    double middle = mean(figures, mind, dynamic, "search_steps");
    double squares = 0;
    for (int run = 0; run < runs; run++)
        squares += pow(count_of(figures, mind, dynamic, run, "search_steps") - middle, 2);
    if (runs > 1)
        printf("%7.1f", sqrt(squares / (runs - 1) / runs) / number_at(figures, "days"));
    else
        printf("%7s", "-");
}

static void print_searches(const json_t *figures)
{
    static const struct {
        const char *mind, *words;
    } minds[] = {
        {"amnesic", "none"}, {"gradual", "of what she used"}, {"salient", "with saliency"}};
    printf("\nSearching, a day\n  %-8s%6s  %-17s%9s%8s%7s%7s%13s\n", "Dynamic", "Moves", "Memory",
           "Searches", "Steps", "+/-", "Saved", "False leads");
    for (int dynamic = 0; dynamic < DYNAMIC_COUNT; dynamic++) {
        double unaided = daily(figures, minds[0].mind, dynamic, "search_steps");
        for (int i = 0; i < LENGTH_OF(minds); i++) {
            const char *mind = minds[i].mind;
            double steps = daily(figures, mind, dynamic, "search_steps");
            printf("  %-8g%6.1f  %-17s%9.1f%8.1f", count_of(figures, mind, dynamic, 0, "dynamic"),
                   daily(figures, mind, dynamic, "moves"), minds[i].words,
                   daily(figures, mind, dynamic, "searches"), steps);
            print_standard_error(figures, mind, dynamic);
            if (i > 0)
                printf("%6.0f%%%13.1f", 100 * (1 - steps / unaided),
                       daily(figures, mind, dynamic, "false_leads"));
            putchar('\n');
        }
    }
}

static void print_crowd(const json_t *figures)
{
    double crowd = number_at(figures, "crowd");
    int days = (int)number_at(figures, "days");
    printf("One mind, as the mean of a crowd of %.0f\n  %9s%10s%11s%8s\n", crowd, "After day",
           "Records", "Sightings", "kB");
    int stride = days <= 10 ? 1 : days <= 200 ? 10 : 100;
    for (int day = 1; day <= days; day++) {
        const json_t *night = json_array_get(json_object_get(figures, "nights"), (size_t)day - 1);
        if (day % stride == 0 || day == days)
            printf("  %9d%10.0f%11.0f%8.1f\n", day, number_at(night, "episodes") / crowd,
                   number_at(night, "sightings") / crowd, number_at(night, "bytes") / crowd / 1000);
    }
}

static void print_report(const json_t *figures)
{
    sim_print_heading(figures);
    if (json_object_get(figures, "crowd")) {
        print_crowd(figures);
    } else {
        print_scenario(figures);
        print_sizes(figures);
        print_searches(figures);
    }
    puts("\nTo ask further:");
    sim_print_command(figures, "ask 'what did shaman-1 do yesterday evening?'");
    sim_print_command(figures, "call where '{\"npc\": \"shaman-1\", \"for\": \"light a fire\"}'");
}

const struct simulation shaman_simulation = {
    "shaman",
    "A shaman finds her things from memory, and forgets the detail of her days.",
    {[OPTION_RUNS] = {"runs", "Shamans at each of the three dynamics.", 1, 100, 10},
     [OPTION_DAYS] = {"days", "How long they live.", 1, 1000, 5},
     [OPTION_CROWD] = {"crowd", "Only size the minds of so many, in one world.", 0, 10000, 0}},
    run,
    print_report,
};

// `hearsay sim town`: the town of Ryan, Summerville, Mateas and Wardrip-Fruin, "Toward Characters
// Who Observe, Tell, Misremember, and Lie". It plays the story once, and then many times for odds.
#include "client/sim/simulation.h"
#include "client/sim/town/backstory.h"
#include "client/sim/town/history.h"
#include "client/sim/town/repute.h"
#include "client/sim/town/routine.h"
#include "client/sim/town/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WEEK 7
#define SHORTLIST 5

// Trials share a world, a few at a time. More at once would crowd each other out of the
// conversations.
#define HUNTS_A_WEEK 4

enum {
    OPTION_RESIDENTS,
    OPTION_DAYS,
    OPTION_WITNESSES,
    OPTION_TRIALS,
    OPTION_LIARS,
};

static const struct tactics all_tactics[] = {
    {"neither", false, false},
    {"disguise", true, false},
    {"lies", false, true},
    {"both", true, true},
};

// One world's run.
struct experiment {
    struct sim *sim;
    struct town *town;
    const int64_t *options;
    int day; // the latest that has been lived
    struct hunt hunts[HUNTS_A_WEEK];
    int hunt_count;
};

static void live_a_day(struct experiment *experiment)
{
    experiment->day++;
    for (enum shift shift = SHIFT_DAY; shift <= SHIFT_NIGHT && !experiment->sim->failed; shift++) {
        routine_step(experiment->sim, experiment->town, experiment->day, shift);
        for (int i = 0; i < experiment->hunt_count; i++)
            hunt_lie(experiment->sim, experiment->town, &experiment->hunts[i]);
        if (experiment->hunt_count > 0)
            hunt_ask_around(experiment->sim, experiment->town);
    }
}

// Notes the accuracy in `surveys`, unless that is NULL.
static void survey(const struct experiment *experiment, json_t *surveys)
{
    if (surveys)
        json_array_append_new(surveys,
                              survey_accuracy(experiment->sim, experiment->town,
                                              experiment->hunt_count ? experiment->hunts : NULL,
                                              experiment->day));
}

// From the founding to the founder's death. Every world gets the same town and the same days.
static void live_until_hunt(struct experiment *experiment, json_t *surveys)
{
    town_grow(experiment->town, experiment->sim->seed, (int)experiment->options[OPTION_RESIDENTS]);
    backstory_send(experiment->sim, experiment->town);
    experiment->day = experiment->hunt_count = 0;
    while (experiment->day < experiment->options[OPTION_DAYS]) {
        if (experiment->day % WEEK == 0)
            survey(experiment, surveys);
        live_a_day(experiment);
    }
    hunt_bury_founder(experiment->sim, experiment->town);
}

static void hunt_for_a_week(struct experiment *experiment, struct tactics tactics, int first,
                            int count, json_t *surveys)
{
    experiment->hunt_count = count;
    for (int i = 0; i < count; i++)
        experiment->hunts[i] = hunt_begin(experiment->sim, experiment->town, first + i, tactics,
                                          (int)experiment->options[OPTION_WITNESSES]);
    survey(experiment, surveys);
    for (int i = 0; i < WEEK; i++) {
        live_a_day(experiment);
        survey(experiment, surveys);
    }
    hunt_gather(experiment->sim, experiment->town, experiment->day);
}

// After the founder's death, which the history has not counted.
static json_t *census_of(const struct town *town)
{
    struct group residents = town_residents(town);
    int workers = 0;
    int night_workers = 0;
    for (int i = 0; i < residents.count; i++) {
        const struct person *person = &town->people[residents.members[i]];
        workers += person->workplace != NONE;
        night_workers += person->workplace != NONE && person->shift == SHIFT_NIGHT;
    }
    return json_pack("{s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i}", "years",
                     town->year, "residents", residents.count, "arrivals", town->arrivals, "births",
                     town->births, "marriages", town->marriages, "deaths", town->deaths + 1,
                     "homes", town->place_count - town->business_count, "businesses",
                     town->business_count, "workers", workers, "night_workers", night_workers,
                     "heirs", town->heir_count, "suspects", town_suspects(town).count);
}

static json_t *outcome_of(const struct experiment *experiment)
{
    const struct town *town = experiment->town;
    const struct hunt *hunt = experiment->hunts;
    struct verdict verdict = hunt_verdict(experiment->sim, town, hunt);
    return json_pack("{s:o, s:i, s:o, s:s, s:s, s:s, s:i, s:o, s:i, s:i, s:i}", "founder",
                     town_full_name(town, FOUNDER), "day_of_death", experiment->day - WEEK, "lover",
                     town_full_name(town, hunt->lover), "lover_id", town->people[hunt->lover].id,
                     "figure_id", hunt->figure, "heir_id", town->people[town->heirs[0]].id,
                     "witnesses", hunt->witness_count, "accused",
                     town_full_name(town, verdict.accused), "lover_rank", verdict.rank, "described",
                     verdict.described, "described_truly", verdict.true_of_face);
}

// One lover, who does all that a lover can, in a world that ends as the will is read.
static json_t *run_story(struct experiment *experiment)
{
    json_t *surveys = json_array();
    live_until_hunt(experiment, surveys);
    hunt_for_a_week(experiment, all_tactics[LENGTH_OF(all_tactics) - 1], 0, 1, surveys);
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "town", census_of(experiment->town), "story",
                     outcome_of(experiment), "accuracy", surveys, "evidence",
                     survey_evidence(experiment->sim, experiment->town, experiment->hunts),
                     "rumour", survey_rumour(experiment->sim, experiment->town, experiment->hunts));
}

static json_t *run_trials(struct experiment *experiment, struct tactics tactics)
{
    json_t *totals = json_pack("{s:s}", "tactics", tactics.name);
    sim_enter(experiment->sim, tactics.name);
    live_until_hunt(experiment, NULL);
    int trials = (int)experiment->options[OPTION_TRIALS];
    for (int done = 0; done < trials && !experiment->sim->failed; done += HUNTS_A_WEEK) {
        int left = trials - done;
        hunt_for_a_week(experiment, tactics, done, left < HUNTS_A_WEEK ? left : HUNTS_A_WEEK, NULL);
        for (const struct hunt *hunt = experiment->hunts;
             hunt < experiment->hunts + experiment->hunt_count; hunt++) {
            struct verdict verdict = hunt_verdict(experiment->sim, experiment->town, hunt);
            count_at(totals, "trials", 1);
            count_at(totals, "caught", verdict.accused == hunt->lover);
            count_at(totals, "in_top_five", verdict.rank <= SHORTLIST);
            count_at(totals, "lone_picks", experiment->town->heir_count);
            count_at(totals, "lone_picks_right", verdict.heirs_right);
            count_at(totals, "described", verdict.described);
            count_at(totals, "described_truly", verdict.true_of_face);
            hunt_end(experiment->sim, experiment->town, hunt);
        }
    }
    return totals;
}

static json_t *run(struct sim *sim, const int64_t *options)
{
    struct experiment experiment = {sim, sim_allocate(sim, sizeof *experiment.town), options};
    if (!experiment.town)
        return NULL;
    json_t *figures = run_story(&experiment);
    json_t *odds = json_array();
    for (int i = 0; i < LENGTH_OF(all_tactics) && options[OPTION_TRIALS] > 0 && !sim->failed; i++)
        json_array_append_new(odds, run_trials(&experiment, all_tactics[i]));
    json_object_set_new(figures, "identification", odds);
    if (options[OPTION_LIARS] > 0 && !sim->failed) {
        struct repute_plan plan = {(int)options[OPTION_RESIDENTS], (int)options[OPTION_DAYS],
                                   (int)options[OPTION_LIARS], (int)options[OPTION_WITNESSES]};
        sim_enter(sim, "liars");
        json_object_set_new(figures, "repute", repute_run(sim, experiment.town, plan));
    }
    free(experiment.town);
    return figures;
}

// ---- The figures, in words and tables ----

static double percent(double part, double whole)
{
    return whole > 0 ? 100 * part / whole : 0;
}

static double percent_at(const json_t *object, const char *part, const char *whole)
{
    return percent(number_at(object, part), number_at(object, whole));
}

static void print_town(const json_t *town, const json_t *story)
{
    printf("In %.0f years the town saw %.0f arrivals, %.0f births, %.0f marriages and %.0f "
           "deaths.\nIt has %.0f residents, %.0f homes and %.0f businesses; %.0f people work, "
           "%.0f of them by night.\n\n",
           number_at(town, "years"), number_at(town, "arrivals"), number_at(town, "births"),
           number_at(town, "marriages"), number_at(town, "deaths"), number_at(town, "residents"),
           number_at(town, "homes"), number_at(town, "businesses"), number_at(town, "workers"),
           number_at(town, "night_workers"));
    printf("Its founder, %s, dies on day %.0f, and leaves everything to a secret lover.\n"
           "That is %s, who is glimpsed by %.0f, changes appearance and spreads lies.\n",
           text_at(story, "founder"), number_at(story, "day_of_death"), text_at(story, "lover"),
           number_at(story, "witnesses"));
    const char *accused = text_at(story, "accused");
    printf("A week later %.0f heirs agree on %.0f features, %.0f of them true, and accuse %s.\n"
           "The lover is number %.0f of their %.0f suspects.\n",
           number_at(town, "heirs"), number_at(story, "described"),
           number_at(story, "described_truly"), *accused ? accused : "nobody",
           number_at(story, "lover_rank"), number_at(town, "suspects"));
}

static void print_accuracy(const json_t *surveys)
{
    puts("\nAccuracy over time\n"
         "         Residents' faces (sample)    The lover's face\n"
         "    Day      Beliefs      True        Holders   Beliefs      True");
    size_t i;
    json_t *survey;
    json_array_foreach (surveys, i, survey) {
        const json_t *residents = json_object_get(survey, "residents");
        const json_t *lover = json_object_get(survey, "lover");
        printf("  %5.0f %12.0f %8.1f%%", number_at(survey, "day"), number_at(residents, "beliefs"),
               percent_at(residents, "accurate", "beliefs"));
        if (lover)
            printf(" %14.0f %9.0f %8.1f%%", number_at(lover, "holders"),
                   number_at(lover, "beliefs"), percent_at(lover, "accurate", "beliefs"));
        putchar('\n');
    }
}

static double sum_of(json_t *counts)
{
    double sum = 0;
    const char *key;
    json_t *count;
    json_object_foreach (counts, key, count)
        sum += json_number_value(count);
    return sum;
}

static void print_evidence(const json_t *evidence)
{
    json_t *everything = json_object_get(evidence, "everything");
    json_t *lover = json_object_get(evidence, "lover");
    printf(
        "\nEvidence at the end\n  %-14s   Everything, in %2.0f minds   The lover, in all minds\n",
        "Type", number_at(evidence, "minds_sampled"));
    const char *type;
    json_t *count;
    json_object_foreach (everything, type, count) {
        printf("  %-14s %16.0f %7.2f%% %16.0f %7.2f%%\n", type, json_number_value(count),
               percent(json_number_value(count), sum_of(everything)), number_at(lover, type),
               percent(number_at(lover, type), sum_of(lover)));
    }
}

static void print_step(const json_t *step)
{
    static const struct {
        const char *type, *words;
    } phrases[] = {
        {"observation", "sees it"},         {"statement", "hears it from "},
        {"lie", "is told it as a lie by "}, {"eavesdropping", "overhears it from "},
        {"mutation", "misremembers it so"}, {"transference", "mixes it up with somebody else's"},
        {"confabulation", "imagines it"},
    };
    const char *words = "comes to believe it";
    for (int i = 0; i < LENGTH_OF(phrases); i++) {
        if (strcmp(phrases[i].type, text_at(step, "type")) == 0)
            words = phrases[i].words;
    }
    const char *place = text_at(step, "place");
    int64_t hour = (int64_t)number_at(step, "t") % SIM_DAY / SIM_HOUR;
    printf("  Day %.0f, %02d:00  %s %s%s%s%s\n", number_at(step, "day"), (int)hour,
           text_at(step, "npc"), words, text_at(step, "source"), *place ? " at " : "", place);
}

static void print_rumour(const json_t *rumour)
{
    if (!json_is_object(rumour)) {
        puts("\nNobody remembers anything of the lover's face, so there is no rumour to follow.");
        return;
    }
    printf("\nOne rumour: the lover's %s is \"%s\" (in truth, \"%s\")\n", text_at(rumour, "attr"),
           text_at(rumour, "value"), text_at(rumour, "truth"));
    size_t i;
    json_t *each;
    json_array_foreach (json_object_get(rumour, "path"), i, each)
        print_step(each);
    const char *before = "  Believers at the end:";
    const char *value;
    json_object_foreach (json_object_get(rumour, "versions"), value, each) {
        printf("%s %s %.0f", before, value, json_number_value(each));
        before = ",";
    }
    putchar('\n');
}

// Wilson's 95% interval for a rate, in percent: its lower end for `side` -1 and its upper for 1.
static double interval_end(double hits, double trials, int side)
{
    const double z = 1.96;
    double spread = z * sqrt(hits * (trials - hits) / trials + z * z / 4);
    return fmax(0, percent(hits + z * z / 2 + side * spread, trials + z * z));
}

static void print_identification(const json_t *rows)
{
    if (json_array_size(rows) == 0)
        return;
    puts("\nHow often the family picks out the lover\n"
         "  Lover's      The heirs together            In their   One heir   Features\n"
         "  tactics       Caught    Rate   95% range   top five      alone   heard   true");
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        double caught = number_at(row, "caught");
        double trials = number_at(row, "trials");
        printf("  %-10s %3.0f of %-3.0f %5.0f%% %6.0f-%3.0f%% %9.0f%% %9.0f%% %7.1f %5.0f%%\n",
               text_at(row, "tactics"), caught, trials, percent(caught, trials),
               interval_end(caught, trials, -1), interval_end(caught, trials, 1),
               percent_at(row, "in_top_five", "trials"),
               percent_at(row, "lone_picks_right", "lone_picks"),
               number_at(row, "described") / trials,
               percent_at(row, "described_truly", "described"));
    }
}

static void print_report(const json_t *figures)
{
    const json_t *story = json_object_get(figures, "story");
    sim_print_heading(figures);
    print_town(json_object_get(figures, "town"), story);
    print_accuracy(json_object_get(figures, "accuracy"));
    print_evidence(json_object_get(figures, "evidence"));
    print_rumour(json_object_get(figures, "rumour"));
    print_identification(json_object_get(figures, "identification"));
    if (json_object_get(figures, "repute"))
        repute_print(json_object_get(figures, "repute"));
    puts("\nTo ask further:");
    sim_print_command(figures, "ask 'what did %s do yesterday?'", text_at(story, "lover"));
    sim_print_command(figures, "call believes '{\"npc\": \"%s\", \"subject\": \"%s\"}'",
                      text_at(story, "heir_id"), text_at(story, "figure_id"));
}

const struct simulation town_simulation = {
    "town",
    "Gossip about a secret lover spreads and warps, and a family tries to name them.",
    {
        [OPTION_RESIDENTS] = {"residents", "About how many live there in the end.", 40,
                              TOWN_MAX_RESIDENTS, 200},
        [OPTION_DAYS] = {"days", "Days of routine before the founder dies.", 1, 365, 14},
        [OPTION_WITNESSES] = {"witnesses", "How many glimpse the lover, or the thief.", 1,
                              HUNT_MAX_WITNESSES, 4},
        [OPTION_TRIALS] = {"trials", "Hunts for each of the lover's tactics, or 0.", 0, 1000, 24},
        [OPTION_LIARS] = {"liars", "Percent of adults who lie in one more world, or 0.", 0, 50, 10},
    },
    run,
    print_report,
};

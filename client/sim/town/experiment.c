// `hearsay sim town`: the town of Ryan, Summerville, Mateas and Wardrip-Fruin, "Toward Characters
// Who Observe, Tell, Misremember, and Lie". It plays the story once, and then many times for odds.
#include "client/sim/simulation.h"
#include "client/sim/town/backstory.h"
#include "client/sim/town/report.h"
#include "client/sim/town/routine.h"
#include "client/sim/town/survey.h"

#include <stdlib.h>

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
};

static const struct tactics all_tactics[] = {
    {"neither", false, false},
    {"disguise", true, false},
    {"lies", false, true},
    {"both", true, true},
};

// One world's run.
struct play {
    struct sim *sim;
    struct town *town;
    const int64_t *options;
    int day; // the latest that has been lived
    struct hunt hunts[HUNTS_A_WEEK];
    int hunt_count;
};

static void live_a_day(struct play *play)
{
    play->day++;
    for (enum shift shift = SHIFT_DAY; shift <= SHIFT_NIGHT && !play->sim->failed; shift++) {
        routine_step(play->sim, play->town, play->day, shift);
        for (int i = 0; i < play->hunt_count; i++)
            hunt_lie(play->sim, play->town, &play->hunts[i]);
        if (play->hunt_count > 0)
            hunt_ask_around(play->sim, play->town);
    }
}

// Notes the accuracy in `surveys`, unless that is NULL.
static void survey(const struct play *play, json_t *surveys)
{
    if (surveys)
        json_array_append_new(surveys,
                              survey_accuracy(play->sim, play->town,
                                              play->hunt_count ? play->hunts : NULL, play->day));
}

// From the founding to the founder's death. Every world gets the same town and the same days.
static void set_the_scene(struct play *play, json_t *surveys)
{
    town_grow(play->town, play->sim->seed, (int)play->options[OPTION_RESIDENTS]);
    backstory_send(play->sim, play->town);
    play->day = play->hunt_count = 0;
    while (play->day < play->options[OPTION_DAYS]) {
        if (play->day % WEEK == 0)
            survey(play, surveys);
        live_a_day(play);
    }
    hunt_bury_founder(play->sim, play->town);
}

static void hunt_for_a_week(struct play *play, struct tactics tactics, int first, int count,
                            json_t *surveys)
{
    play->hunt_count = count;
    for (int i = 0; i < count; i++)
        play->hunts[i] = hunt_begin(play->sim, play->town, first + i, tactics,
                                    (int)play->options[OPTION_WITNESSES]);
    survey(play, surveys);
    for (int i = 0; i < WEEK; i++) {
        live_a_day(play);
        survey(play, surveys);
    }
    hunt_gather(play->sim, play->town, play->day);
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

static json_t *outcome_of(const struct play *play)
{
    const struct town *town = play->town;
    const struct hunt *hunt = play->hunts;
    struct verdict verdict = hunt_verdict(play->sim, town, hunt);
    return json_pack("{s:o, s:i, s:o, s:s, s:s, s:s, s:i, s:o, s:i, s:i, s:i}", "founder",
                     town_full_name(town, FOUNDER), "day_of_death", play->day - WEEK, "lover",
                     town_full_name(town, hunt->lover), "lover_id", town->people[hunt->lover].id,
                     "figure_id", hunt->figure, "heir_id", town->people[town->heirs[0]].id,
                     "witnesses", hunt->witness_count, "accused",
                     town_full_name(town, verdict.accused), "lover_rank", verdict.rank, "described",
                     verdict.described, "described_truly", verdict.true_of_face);
}

// One lover, who does all that a lover can, in a world that ends as the will is read.
static json_t *play_story(struct play *play)
{
    json_t *surveys = json_array();
    set_the_scene(play, surveys);
    hunt_for_a_week(play, all_tactics[LENGTH_OF(all_tactics) - 1], 0, 1, surveys);
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "town", census_of(play->town), "story",
                     outcome_of(play), "accuracy", surveys, "evidence",
                     survey_evidence(play->sim, play->town, play->hunts), "rumour",
                     survey_rumour(play->sim, play->town, play->hunts));
}

static json_t *play_trials(struct play *play, struct tactics tactics)
{
    json_t *totals = json_pack("{s:s}", "tactics", tactics.name);
    sim_enter(play->sim, tactics.name);
    set_the_scene(play, NULL);
    int trials = (int)play->options[OPTION_TRIALS];
    for (int done = 0; done < trials && !play->sim->failed; done += HUNTS_A_WEEK) {
        int left = trials - done;
        hunt_for_a_week(play, tactics, done, left < HUNTS_A_WEEK ? left : HUNTS_A_WEEK, NULL);
        for (const struct hunt *hunt = play->hunts; hunt < play->hunts + play->hunt_count; hunt++) {
            struct verdict verdict = hunt_verdict(play->sim, play->town, hunt);
            count_at(totals, "trials", 1);
            count_at(totals, "caught", verdict.accused == hunt->lover);
            count_at(totals, "in_top_five", verdict.rank <= SHORTLIST);
            count_at(totals, "lone_picks", play->town->heir_count);
            count_at(totals, "lone_picks_right", verdict.heirs_right);
            count_at(totals, "described", verdict.described);
            count_at(totals, "described_truly", verdict.true_of_face);
            hunt_end(play->sim, play->town, hunt);
        }
    }
    return totals;
}

static json_t *run(struct sim *sim, const int64_t *options)
{
    struct play play = {sim, sim_allocate(sim, sizeof *play.town), options};
    if (!play.town)
        return NULL;
    json_t *figures = play_story(&play);
    json_t *odds = json_array();
    for (int i = 0; i < LENGTH_OF(all_tactics) && options[OPTION_TRIALS] > 0 && !sim->failed; i++)
        json_array_append_new(odds, play_trials(&play, all_tactics[i]));
    json_object_set_new(figures, "identification", odds);
    free(play.town);
    return figures;
}

const struct simulation town_simulation = {
    "town",
    "Gossip about a secret lover spreads and warps, and a family tries to name them.",
    {
        [OPTION_RESIDENTS] = {"residents", "About how many live there in the end.", 40,
                              TOWN_MAX_RESIDENTS, 200},
        [OPTION_DAYS] = {"days", "Days of routine before the founder dies.", 1, 365, 14},
        [OPTION_WITNESSES] = {"witnesses", "How many glimpse the lover.", 1, HUNT_MAX_WITNESSES, 4},
        [OPTION_TRIALS] = {"trials", "Hunts for each of the lover's tactics, or 0.", 0, 1000, 24},
    },
    run,
    town_report_print,
};

#include "client/sim/town/repute.h"

#include "client/sim/town/backstory.h"
#include "client/sim/town/history.h"
#include "client/sim/town/routine.h"

#include <stdlib.h>

#define WEEK 7
#define LYING 50 // times an ordinary resident's chance
#define THEFT "theft"
#define RESIDENTS "residents"

// Parts of one shuffled list of the adults: the liars, the thief, and then the honest.
struct cast {
    struct group liars, honest;
    int thief;
};

static struct cast choose_cast(const struct town *town, int64_t seed, int liars_percent)
{
    struct group adults = {0};
    for (int i = 0; i < town->person_count; i++) {
        if (town->people[i].alive && town_age(town, i) >= ADULT_AGE)
            adults.members[adults.count++] = i;
    }
    struct dice dice = dice_seeded(seed, STREAM_LIARS);
    dice_shuffle(&dice, adults.members, adults.count);
    int liars = (adults.count * liars_percent + 99) / 100;
    struct cast cast = {.thief = adults.members[liars]};
    for (int i = 0; i < adults.count; i++) {
        struct group *part = i < liars ? &cast.liars : &cast.honest;
        if (i != liars)
            part->members[part->count++] = adults.members[i];
    }
    return cast;
}

static void send_cast(struct sim *sim, const struct town *town, const struct cast *cast)
{
    sim_send(sim, "configure", "{s:{s:{s:{s:i}}}}", "rules", "archetypes", "liar", "beliefs.lying",
             LYING);
    for (int i = 0; i < cast->liars.count; i++)
        sim_send(sim, "entity", "{s:s, s:s}", "id", town->people[cast->liars.members[i]].id,
                 "archetype", "liar");
    struct group residents = town_residents(town);
    for (int i = 0; i < residents.count; i++)
        sim_send(sim, "entity", "{s:s, s:s}", "id", town->people[residents.members[i]].id, "groups",
                 RESIDENTS);
}

// The victim is the first of the witnesses.
static void steal(struct sim *sim, const struct town *town, const struct cast *cast, int witnesses)
{
    json_t *ids = json_array();
    for (int i = 0; i < witnesses && i < cast->honest.count; i++)
        json_array_append_new(ids, json_string(town->people[cast->honest.members[i]].id));
    sim_send(sim, "do", "{s:s, s:s, s:s, s:s, s:f, s:f, s:o}", "actor",
             town->people[cast->thief].id, "task", "steal", "target",
             town->people[cast->honest.members[0]].id, "key", THEFT, "importance", 0.8, "valence",
             -1.0, "witnesses", ids);
}

static void live(struct sim *sim, struct town *town, int first_day, int days)
{
    for (int day = first_day; day < first_day + days && !sim->failed; day++) {
        routine_step(sim, town, day, SHIFT_DAY);
        routine_step(sim, town, day, SHIFT_NIGHT);
    }
}

// The mean over every pair of one of these people and a resident who has met them.
static double trust_in(struct sim *sim, const struct town *town, const struct group *people)
{
    double sum = 0;
    int pairs = 0;
    for (const int *of = people->members; of < people->members + people->count; of++) {
        for (int npc = 0; npc < town->person_count; npc++) {
            if (!town->people[npc].alive || !town->bonds[npc][*of].met)
                continue;
            json_t *opinion =
                sim_call(sim, "opinion", "{s:s, s:s, s:i}", "npc", town->people[npc].id, "of",
                         town->people[*of].id, "limit", 1);
            sum += number_at(opinion, "trust");
            pairs++;
            json_decref(opinion);
        }
    }
    return pairs > 0 ? sum / pairs : 1;
}

// The mean of every other resident's opinion.
static double standing_of(struct sim *sim, const struct town *town, int person)
{
    json_t *poll = sim_call(sim, "opinions", "{s:s, s:s, s:i}", "of", town->people[person].id,
                            "group", RESIDENTS, "limit", 1);
    double mean = number_at(poll, "mean");
    json_decref(poll);
    return mean;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_standing(struct sim *sim, const struct town *town, const struct group *people)
{
    double standings[TOWN_MAX_PEOPLE] = {0};
    for (int i = 0; i < people->count; i++)
        standings[i] = standing_of(sim, town, people->members[i]);
    qsort(standings, (size_t)people->count, sizeof *standings, ascending);
    return standings[people->count / 2];
}

static json_t *figures_of(struct sim *sim, const struct town *town, const struct group *people,
                          double trust_before)
{
    return json_pack("{s:i, s:f, s:f, s:f}", "count", people->count, "trust_before", trust_before,
                     "trust", trust_in(sim, town, people), "standing",
                     median_standing(sim, town, people));
}

json_t *repute_run(struct sim *sim, struct town *town, struct repute_plan plan)
{
    town_grow(town, sim->seed, plan.residents);
    backstory_send(sim, town);
    struct cast cast = choose_cast(town, sim->seed, plan.liars_percent);
    send_cast(sim, town, &cast);
    double in_liars = trust_in(sim, town, &cast.liars);
    double in_honest = trust_in(sim, town, &cast.honest);
    live(sim, town, 1, plan.days);
    steal(sim, town, &cast, plan.witnesses);
    live(sim, town, plan.days + 1, WEEK);

    struct group residents = town_residents(town);
    json_t *trace = sim_call(sim, "trace", "{s:s}", "episode", THEFT);
    json_t *figures =
        json_pack("{s:i, s:o, s:o, s:f, s:s, s:f, s:i}", "residents", residents.count, "liars",
                  figures_of(sim, town, &cast.liars, in_liars), "honest",
                  figures_of(sim, town, &cast.honest, in_honest), "standing",
                  median_standing(sim, town, &residents), "thief_id", town->people[cast.thief].id,
                  "thief_standing", standing_of(sim, town, cast.thief), "know_of_theft",
                  (int)number_at(trace, "total"));
    json_decref(trace);
    return figures;
}

static void print_row(const char *name, const json_t *row)
{
    printf("  %-16s %6.0f %16.3f %12.3f %17.5f\n", name, number_at(row, "count"),
           number_at(row, "trust_before"), number_at(row, "trust"), number_at(row, "standing"));
}

void repute_print(const json_t *figures)
{
    puts("\nThe same town with habitual liars, and a theft\n"
         "                   Adults   Trust at first   At the end   Median standing");
    print_row("Habitual liars", json_object_get(figures, "liars"));
    print_row("The honest", json_object_get(figures, "honest"));
    printf("  The median resident's standing is %.5f, and the thief's is %.3f.\n"
           "  A week after the theft, %.0f of the %.0f residents know of it.\n",
           number_at(figures, "standing"), number_at(figures, "thief_standing"),
           number_at(figures, "know_of_theft"), number_at(figures, "residents"));
}

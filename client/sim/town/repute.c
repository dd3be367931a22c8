#include "client/sim/town/repute.h"

#include "client/sim/town/backstory.h"
#include "client/sim/town/history.h"
#include "client/sim/town/routine.h"

#include <math.h>
#include <stdlib.h>

#define WEEK 7
#define LYING 50 // times an ordinary resident's chance
#define MUCH_TRUST 0.1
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

static double trust_base(struct sim *sim)
{
    json_t *answer = sim_call(sim, "configure", "{}");
    double base =
        number_at(json_object_get(json_object_get(answer, "rules"), "evidence"), "trust_base");
    json_decref(answer);
    return base;
}

// Some people are better liked than others whatever they say, so each trust is set beside what the
// same resident's affinity alone would give.
struct trust {
    double mean, by_affinity; // over every pair of a person and a resident who has met them
    int doubted;              // the people who have lost much of somebody's trust
};

static struct trust trust_in(struct sim *sim, const struct town *town, const struct group *people)
{
    struct trust all = {0};
    double base = trust_base(sim);
    int pairs = 0;
    for (const int *of = people->members; of < people->members + people->count; of++) {
        bool is_doubted = false;
        for (int npc = 0; npc < town->person_count; npc++) {
            if (!town->people[npc].alive || !town->bonds[npc][*of].met)
                continue;
            json_t *opinion =
                sim_call(sim, "opinion", "{s:s, s:s, s:i}", "npc", town->people[npc].id, "of",
                         town->people[*of].id, "limit", 1);
            double trust = number_at(opinion, "trust");
            double by_affinity = pow(base, town->bonds[npc][*of].affinity);
            all.mean += trust;
            all.by_affinity += by_affinity;
            is_doubted |= trust <= (1 - MUCH_TRUST) * by_affinity;
            pairs++;
            json_decref(opinion);
        }
        all.doubted += is_doubted;
    }
    if (pairs == 0)
        return (struct trust){1, 1};
    return (struct trust){all.mean / pairs, all.by_affinity / pairs, all.doubted};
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

static json_t *figures_of(struct sim *sim, const struct town *town, const struct group *people)
{
    struct trust trust = trust_in(sim, town, people);
    return json_pack("{s:i, s:f, s:f, s:i, s:f}", "count", people->count, "trust", trust.mean,
                     "trust_by_affinity", trust.by_affinity, "doubted", trust.doubted, "standing",
                     median_standing(sim, town, people));
}

json_t *repute_run(struct sim *sim, struct town *town, struct repute_plan plan)
{
    town_grow(town, sim->seed, plan.residents);
    backstory_send(sim, town);
    struct cast cast = choose_cast(town, sim->seed, plan.liars_percent);
    send_cast(sim, town, &cast);
    live(sim, town, 1, plan.days);
    steal(sim, town, &cast, plan.witnesses);
    live(sim, town, plan.days + 1, WEEK);

    struct group residents = town_residents(town);
    json_t *trace = sim_call(sim, "trace", "{s:s}", "episode", THEFT);
    json_t *figures =
        json_pack("{s:i, s:o, s:o, s:f, s:s, s:f, s:i}", "residents", residents.count, "liars",
                  figures_of(sim, town, &cast.liars), "honest", figures_of(sim, town, &cast.honest),
                  "standing", median_standing(sim, town, &residents), "thief_id",
                  town->people[cast.thief].id, "thief_standing", standing_of(sim, town, cast.thief),
                  "know_of_theft", (int)number_at(trace, "total"));
    json_decref(trace);
    return figures;
}

static void print_row(const char *name, const json_t *row)
{
    printf("  %-16s %6.0f %8.3f %19.3f %9.0f %17.5f\n", name, number_at(row, "count"),
           number_at(row, "trust"), number_at(row, "trust_by_affinity"), number_at(row, "doubted"),
           number_at(row, "standing"));
}

void repute_print(const json_t *figures)
{
    puts("\nThe same town with habitual liars, and a theft\n"
         "                   Adults    Trust   By affinity alone   Doubted   Median standing");
    print_row("Habitual liars", json_object_get(figures, "liars"));
    print_row("The honest", json_object_get(figures, "honest"));
    printf("  The median resident's standing is %.5f, and the thief's is %.3f.\n"
           "  A week after the theft, %.0f of the %.0f residents know of it.\n",
           number_at(figures, "standing"), number_at(figures, "thief_standing"),
           number_at(figures, "know_of_theft"), number_at(figures, "residents"));
}

#include "client/sim/town/routine.h"

#include "client/sim/town/backstory.h"
#include "client/sim/town/bonds.h"

#define TALKING_AGE 5
#define LOOKS_A_STEP 3
#define MOST_NEARBY 6

static bool is_at_work(const struct town *town, int who, enum shift shift)
{
    const struct person *person = &town->people[who];
    return person->whereabouts == person->workplace && person->shift == shift;
}

// Any business that is open to customers, or NONE if a few tries find none.
static int choose_errand(struct town *town, enum shift shift)
{
    for (int attempt = 0; attempt < 30; attempt++) {
        int place = dice_below(&town->dice, town->place_count);
        const struct trade *trade = town->places[place].trade;
        if (trade && trade->has_customers && (shift == SHIFT_DAY || trade->open_at_night))
            return place;
    }
    return NONE;
}

// The home of the best liked of a few people who come to mind, or NONE.
static int choose_visit(struct town *town, int person)
{
    int home = NONE;
    float best = 0;
    for (int attempt = 0; attempt < 20; attempt++) {
        int host = dice_below(&town->dice, town->person_count);
        if (town->people[host].alive && town->people[host].home != town->people[person].home &&
            town->bonds[person][host].affinity > best) {
            best = town->bonds[person][host].affinity;
            home = town->people[host].home;
        }
    }
    return home;
}

struct outing {
    const char *task;
    int place;
};

static struct outing choose_outing(struct town *town, int who, int day, enum shift shift)
{
    const struct person *person = &town->people[who];
    int age = town_age(town, who);
    bool day_off = (day + who) % 7 == 0;
    if (person->workplace != NONE && person->shift == shift && !day_off)
        return (struct outing){"work", person->workplace};
    if (age >= TALKING_AGE && age < ADULT_AGE && shift == SHIFT_DAY && day % 7 < 5)
        return (struct outing){"go to school", town->school};
    struct outing outing = {.place = NONE};
    if (age >= ADULT_AGE &&
        dice_chance(&town->dice, person->extroversion + (shift == SHIFT_DAY ? 0.2 : -0.1)))
        outing = dice_chance(&town->dice, 0.6)
                     ? (struct outing){"run an errand", choose_errand(town, shift)}
                     : (struct outing){"pay a visit", choose_visit(town, who)};
    bool stays = outing.place == NONE || outing.place == person->workplace;
    return stays ? (struct outing){"stay home", person->home} : outing;
}

struct group routine_company(const struct town *town, int person)
{
    struct group company = {0};
    for (int i = 0; i < town->person_count; i++) {
        if (i != person && town->people[i].alive && town_age(town, i) >= TALKING_AGE &&
            town->people[i].whereabouts == town->people[person].whereabouts)
            company.members[company.count++] = i;
    }
    return company;
}

static void look_about(struct sim *sim, const struct town *town, int who,
                       const struct group *company, enum shift shift)
{
    const struct person *person = &town->people[who];
    const char *npc = person->id;
    const char *place = town->places[person->whereabouts].id;
    sim_send(sim, "observe", "{s:s, s:s}", "npc", npc, "subject", place);
    if (!town->places[person->whereabouts].trade || is_at_work(town, who, shift))
        sim_send(sim, "observe", "{s:s, s:s, s:o}", "npc", npc, "subject", place, "attrs",
                 backstory_occupants(town, person->whereabouts));
    for (int i = 0; i < company->count && i < LOOKS_A_STEP; i++) {
        int other = company->members[i];
        const char *subject = town->people[other].id;
        sim_send(sim, "observe", "{s:s, s:s, s:s}", "npc", npc, "subject", subject, "place", place);
        if (is_at_work(town, other, shift))
            sim_send(sim, "observe", "{s:s, s:s, s:s, s:o}", "npc", npc, "subject", subject,
                     "place", place, "attrs", backstory_job(town, other));
    }
}

void routine_converse(struct sim *sim, const struct town *town, int person, int other)
{
    struct group company = routine_company(town, person);
    json_t *nearby = json_array();
    for (int i = 0; i < company.count && json_array_size(nearby) < MOST_NEARBY; i++) {
        int bystander = company.members[(other + i) % company.count];
        if (bystander != other)
            json_array_append_new(nearby, json_string(town->people[bystander].id));
    }
    sim_send(sim, "converse", "{s:s, s:s, s:s, s:o}", "npc", town->people[person].id, "other",
             town->people[other].id, "place", town->places[town->people[person].whereabouts].id,
             "nearby", nearby);
}

// With the best liked of those that it has just looked at.
static void chat(struct sim *sim, struct town *town, int person, const struct group *company)
{
    const struct bond *bonds = town->bonds[person];
    int other = company->members[0];
    for (int i = 1; i < company->count && i < LOOKS_A_STEP; i++) {
        if (bonds[company->members[i]].affinity > bonds[other].affinity)
            other = company->members[i];
    }
    if (town->people[person].keeps_quiet || town->people[other].keeps_quiet)
        return;
    routine_converse(sim, town, person, other);
    town_meet(town, person, other, 1);
    town_meet(town, other, person, 1);
    backstory_send_bond(sim, town, person, other);
    backstory_send_bond(sim, town, other, person);
}

void routine_step(struct sim *sim, struct town *town, int day, enum shift shift)
{
    struct group residents = town_residents(town);
    sim_send(sim, "advance", "{s:I}", "t", (json_int_t)routine_time(day, shift));
    for (int i = 0; i < residents.count; i++) {
        struct person *person = &town->people[residents.members[i]];
        struct outing outing = choose_outing(town, residents.members[i], day, shift);
        person->whereabouts = outing.place;
        sim_send(sim, "begin", "{s:s, s:s, s:s}", "actor", person->id, "task", outing.task, "place",
                 town->places[outing.place].id);
    }
    dice_shuffle(&town->dice, residents.members, residents.count);
    for (int i = 0; i < residents.count; i++) {
        int person = residents.members[i];
        if (town_age(town, person) < TALKING_AGE)
            continue;
        struct group company = routine_company(town, person);
        dice_shuffle(&town->dice, company.members, company.count);
        look_about(sim, town, person, &company, shift);
        if (company.count > 0 && dice_chance(&town->dice, town->people[person].extroversion))
            chat(sim, town, person, &company);
    }
}

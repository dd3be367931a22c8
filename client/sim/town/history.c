#include "client/sim/town/history.h"

#include "client/sim/town/bonds.h"
#include "client/sim/town/places.h"

#include <math.h>
#include <string.h>

#define SETTLERS 10
#define LEAST_HEIRS 3
#define LEAST_SUSPECTS 10
#define ROMANCE_TO_MARRY 0.2

static int add_person(struct town *town, bool female, int age, const char *last_name)
{
    struct person *person = &town->people[town->person_count];
    *person = (struct person){.female = female, .alive = true, .born = town->year - age};
    person->mother = person->father = person->spouse = person->home = person->workplace = NONE;
    person->face = face_random(&town->dice);
    person->memory = dice_between(&town->dice, 0.5, 1.5);
    person->extroversion = dice_between(&town->dice, 0.1, 0.9);
    person->charm = dice_between(&town->dice, -0.4, 0.4);
    person->temperament = dice_between(&town->dice, 0, 1);
    town_name_person(town, town->person_count, last_name);
    return town->person_count++;
}

// Children move with their parent.
static void wed(struct town *town, int host, int guest)
{
    town->people[host].spouse = guest;
    town->people[guest].spouse = host;
    for (int i = 0; i < town->person_count; i++) {
        struct person *person = &town->people[i];
        bool is_child = person->mother == guest || person->father == guest;
        if (i == guest || (is_child && town_age(town, i) < ADULT_AGE))
            person->home = town->people[host].home;
    }
}

static void welcome(struct town *town, int age, bool married)
{
    bool female = dice_chance(&town->dice, 0.5);
    int first = add_person(town, female, age, NULL);
    town->people[first].home = town_provide_home(town, first);
    if (married)
        wed(town, first, add_person(town, !female, age, town->people[first].last_name));
    town->arrivals += 1 + married;
}

static void bear_child(struct town *town, int mother)
{
    const struct person *parents[] = {&town->people[mother],
                                      &town->people[town->people[mother].spouse]};
    const char *last_name = parents[!parents[0]->of_founders_line]->last_name;
    struct person *child =
        &town->people[add_person(town, dice_chance(&town->dice, 0.5), 0, last_name)];
    child->mother = mother;
    child->father = parents[0]->spouse;
    child->home = parents[0]->home;
    child->of_founders_line = parents[0]->of_founders_line || parents[1]->of_founders_line;
    child->face = face_inherited(&parents[0]->face, &parents[1]->face, &town->dice);
    child->memory = parents[dice_below(&town->dice, 2)]->memory;
    child->memory *= dice_between(&town->dice, 0.95, 1.05);
    town->births++;
}

static void court(struct town *town, int person)
{
    for (int other = 0; other < town->person_count; other++) {
        if (town->people[other].alive && town->people[other].spouse == NONE &&
            town->bonds[person][other].romance > ROMANCE_TO_MARRY &&
            town->bonds[other][person].romance > ROMANCE_TO_MARRY) {
            if (town->places[town->people[person].home].owner != person)
                town->people[person].home = town_provide_home(town, person);
            wed(town, person, other);
            town->marriages++;
            return;
        }
    }
}

static void live_a_year(struct town *town, int who, double fertility)
{
    struct person *person = &town->people[who];
    int age = town_age(town, who);
    if (who != FOUNDER && dice_chance(&town->dice, 0.001 + 0.3 * pow(age / 100.0, 8))) {
        person->alive = false;
        person->died = town->year;
        if (person->spouse != NONE)
            town->people[person->spouse].spouse = NONE;
        town->deaths++;
    } else if (person->spouse == NONE) {
        court(town, who);
    } else if (person->female && age < 42 && town->person_count < TOWN_MAX_PEOPLE &&
               dice_chance(&town->dice, fertility)) {
        bear_child(town, who);
    }
}

// The town has room for a few more each year. Newcomers take what births leave of it.
static void pass_year(struct town *town, int room)
{
    struct group residents = town_residents(town);
    for (int i = 0; i < residents.count; i++)
        live_a_year(town, residents.members[i], residents.count <= room ? 0.16 : 0.04);
    while (town_residents(town).count < room - 2 && town->person_count + 2 <= TOWN_MAX_PEOPLE) {
        int age = ADULT_AGE + dice_below(&town->dice, 22);
        welcome(town, age, dice_chance(&town->dice, 0.4));
    }
    town_do_business(town);
    town_mingle(town);
}

static void find_heirs(struct town *town)
{
    for (int i = FOUNDER + 1; i < town->person_count && town->heir_count < TOWN_MAX_HEIRS; i++) {
        if (town->people[i].alive && town->people[i].of_founders_line &&
            town_age(town, i) >= ADULT_AGE)
            town->heirs[town->heir_count++] = i;
    }
}

// The story needs heirs, suspects and a theatre, so a history without them is thrown away.
void town_grow(struct town *town, int64_t seed, int residents)
{
    struct dice dice = dice_seeded(seed, STREAM_LIFE);
    do {
        memset(town, 0, sizeof *town);
        town->dice = dice;
        town->school = town->theatre = NONE;
        welcome(town, 20, true);
        town->people[FOUNDER].of_founders_line = true;
        while (town->year < TOWN_YEARS) {
            town->year++;
            pass_year(town, SETTLERS + (residents - SETTLERS) * town->year / TOWN_YEARS);
        }
        find_heirs(town);
        dice = town->dice;
    } while (town->heir_count < LEAST_HEIRS || town_suspects(town).count < LEAST_SUSPECTS ||
             town->theatre == NONE);
}

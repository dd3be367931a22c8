#include "client/sim/town/places.h"

#include <string.h>

#define LOTS_A_BLOCK 6
#define RESIDENTS_A_BUSINESS 10
#define RETIREMENT_AGE 68

static const char *const streets[] = {"Main Street", "Lake Street", "Mill Road",
                                      "Elm Avenue",  "Quarry Lane", "Church Street"};

// In the order in which a growing town gets them.
static const struct trade trades[] = {
    {"Mill", {"mill hand", "foreman", "mill owner"}, false, true},
    {"Store", {"shop clerk", "store manager", "grocer"}, true, false},
    {"School", {"teacher", "senior teacher", "principal"}, false, false},
    {"Theatre", {"usher", "stage manager", "impresario"}, true, true},
    {"Tavern", {"bartender", "cellarer", "publican"}, true, true},
    {"Bakery", {"baker", "head baker", "master baker"}, true, true},
    {"Bank", {"teller", "bank manager", "banker"}, true, false},
    {"Clinic", {"nurse", "doctor", "chief physician"}, true, true},
    {"Diner", {"waiter", "cook", "restaurateur"}, true, true},
    {"Barbers", {"barber", "senior barber", "master barber"}, true, false},
    {"Quarry", {"stonecutter", "foreman", "quarry owner"}, false, false},
    {"Hotel", {"porter", "concierge", "hotelier"}, true, true},
    {"Law Office", {"law clerk", "attorney", "senior partner"}, true, false},
    {"Pharmacy", {"counter hand", "dispenser", "pharmacist"}, true, false},
};
enum {
    TRADE_SCHOOL = 2,
    TRADE_THEATRE = 3,
};

static struct place *build(struct town *town, int owner)
{
    int lot = town->lot_count++;
    int block = lot / LOTS_A_BLOCK;
    const char *street = streets[block % LENGTH_OF(streets)];
    int hundreds = 100 * (1 + block / LENGTH_OF(streets));
    struct place *place = &town->places[town->place_count];
    *place = (struct place){.block_number = block, .owner = owner};
    snprintf(place->id, sizeof place->id, PLACE_PREFIX "%d", town->place_count++);
    snprintf(place->block, sizeof place->block, "%d block of %s", hundreds, street);
    snprintf(place->address, sizeof place->address, "%d %s", hundreds + 1 + lot % LOTS_A_BLOCK * 7,
             street);
    memcpy(place->name, place->address, sizeof place->address);
    return place;
}

struct group town_people_of(const struct town *town, int place)
{
    struct group group = {0};
    for (int i = 0; i < town->person_count; i++) {
        const struct person *person = &town->people[i];
        if (person->alive && (person->home == place || person->workplace == place))
            group.members[group.count++] = i;
    }
    return group;
}

// An empty home is taken before another is built.
int town_provide_home(struct town *town, int owner)
{
    for (int i = 0; i < town->place_count; i++) {
        if (!town->places[i].trade && town_people_of(town, i).count == 0) {
            town->places[i].owner = owner;
            return i;
        }
    }
    build(town, owner)->apartment = dice_chance(&town->dice, 0.5 * town->year / TOWN_YEARS);
    return town->place_count - 1;
}

static bool can_work(const struct town *town, int person)
{
    return town->people[person].alive && town_age(town, person) >= ADULT_AGE &&
           (town_age(town, person) < RETIREMENT_AGE || person == FOUNDER);
}

static void appoint(struct town *town, int person, int business, enum job_level level)
{
    bool by_night = level != JOB_OWNER && town->places[business].trade->open_at_night &&
                    dice_chance(&town->dice, 0.4);
    town->people[person].workplace = business;
    town->people[person].level = level;
    town->people[person].shift = by_night ? SHIFT_NIGHT : SHIFT_DAY;
    if (level == JOB_OWNER)
        town->places[business].owner = person;
}

// The founder comes first, and the founder's line has the best chance.
static int find_proprietor(struct town *town)
{
    int best = NONE;
    double best_claim = 0;
    for (int i = 0; i < town->person_count; i++) {
        const struct person *person = &town->people[i];
        if (!can_work(town, i) || (person->workplace != NONE && person->level == JOB_OWNER))
            continue;
        double claim = dice_between(&town->dice, 1, 2) + 0.1 * person->of_founders_line;
        if (claim + (i == FOUNDER) > best_claim) {
            best = i;
            best_claim = claim + (i == FOUNDER);
        }
    }
    return best;
}

static void open_business(struct town *town, int owner)
{
    int number = town->business_count++;
    struct place *place = build(town, owner);
    place->trade = &trades[number % LENGTH_OF(trades)];
    snprintf(place->name, sizeof place->name, "%s's %s", town->people[owner].last_name,
             place->trade->name);
    appoint(town, owner, town->place_count - 1, JOB_OWNER);
    if (number == TRADE_SCHOOL)
        town->school = town->place_count - 1;
    if (number == TRADE_THEATRE)
        town->theatre = town->place_count - 1;
}

// When its owner has gone, a place passes to whichever of its people has been longest in town.
static void pass_on(struct town *town, int place)
{
    const struct person *owner = &town->people[town->places[place].owner];
    if (owner->alive && (owner->home == place || owner->workplace == place))
        return;
    struct group people = town_people_of(town, place);
    if (people.count > 0 && town->places[place].trade)
        appoint(town, people.members[0], place, JOB_OWNER);
    else if (people.count > 0)
        town->places[place].owner = people.members[0];
}

// The business with the fewest staff hires, and every fourth post is a manager's.
static void hire(struct town *town, int person)
{
    int business = NONE;
    int fewest = TOWN_MAX_PEOPLE;
    for (int i = 0; i < town->place_count; i++) {
        int staff = town->places[i].trade ? town_people_of(town, i).count : fewest;
        if (staff < fewest) {
            business = i;
            fewest = staff;
        }
    }
    if (business != NONE)
        appoint(town, person, business, fewest % 4 == 2 ? JOB_MANAGER : JOB_HAND);
}

void town_do_business(struct town *town)
{
    for (int i = 0; i < town->person_count; i++) {
        if (!can_work(town, i))
            town->people[i].workplace = NONE;
    }
    int wanted = TRADE_THEATRE + town_residents(town).count / RESIDENTS_A_BUSINESS;
    int proprietor = town->business_count < wanted ? find_proprietor(town) : NONE;
    if (proprietor != NONE)
        open_business(town, proprietor);
    for (int i = 0; i < town->person_count; i++) {
        if (can_work(town, i) && town->people[i].workplace == NONE && dice_chance(&town->dice, 0.6))
            hire(town, i);
    }
    for (int i = 0; i < town->place_count; i++)
        pass_on(town, i);
}

const char *town_job(const struct town *town, int person)
{
    const struct person *worker = &town->people[person];
    return worker->workplace == NONE ? NULL
                                     : town->places[worker->workplace].trade->jobs[worker->level];
}

double town_prestige(const struct town *town, int person)
{
    if (person == FOUNDER)
        return 2;
    return town_job(town, person) ? 0.5 * (int)town->people[person].level : 0;
}

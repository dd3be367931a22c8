// The truth about the town, which the game keeps and the daemon is told. People and places are
// numbers: their places in the town's arrays.
#pragma once

#include "client/sim/sim.h"
#include "client/sim/town/faces.h"

#define TOWN_YEARS 70
#define TOWN_MAX_RESIDENTS 400
#define TOWN_MAX_PEOPLE 1024 // with the dead
#define TOWN_MAX_PLACES 1100 // a home for each of them, and the businesses
#define TOWN_MAX_HEIRS 6
#define ADULT_AGE 18
#define FOUNDER 0
#define NONE (-1)
#define PERSON_PREFIX "person-"
#define PLACE_PREFIX "place-"

// Apart, so that the town lives the same days whatever the lover does.
enum dice_stream {
    STREAM_LIARS = -1,
    STREAM_LIFE,
    STREAM_BACKSTORY,
    STREAM_LOVERS,
    STREAM_FIRST_HUNT,
};

enum shift {
    SHIFT_DAY,
    SHIFT_NIGHT,
};

enum job_level {
    JOB_HAND,
    JOB_MANAGER,
    JOB_OWNER,
};

struct person {
    char id[20];
    const char *first_name, *last_name;
    bool female, alive, of_founders_line;
    bool keeps_quiet; // joins in no chat of the routine's
    int born, died;   // years since the founding
    int mother, father, spouse;
    struct face face;
    double memory, extroversion, charm, temperament;
    int home, workplace, whereabouts;
    enum job_level level;
    enum shift shift;
};

struct trade {
    const char *name;
    const char *jobs[JOB_OWNER + 1];
    bool has_customers, open_at_night;
};

struct place {
    char id[20], name[64], address[40], block[48];
    const struct trade *trade; // NULL for a home
    int block_number, owner;
    bool apartment;
};

// How one person stands to another, which need not be returned.
struct bond {
    float affinity, romance;
    bool met;
};

struct town {
    struct dice dice;
    int year;
    int person_count, place_count, lot_count, business_count;
    int arrivals, births, marriages, deaths;
    int school, theatre;
    int heirs[TOWN_MAX_HEIRS], heir_count; // the founder's eldest living descendants
    struct person people[TOWN_MAX_PEOPLE];
    struct place places[TOWN_MAX_PLACES];
    struct bond bonds[TOWN_MAX_PEOPLE][TOWN_MAX_PEOPLE];
};

// Some of the town's people.
struct group {
    int count;
    int members[TOWN_MAX_PEOPLE];
};

static inline int town_age(const struct town *town, int person)
{
    return town->year - town->people[person].born;
}

bool group_has(const struct group *group, int person);

struct group town_residents(const struct town *town);
bool town_is_suspect(const struct town *town, int person); // could be the founder's lover
struct group town_suspects(const struct town *town);

void town_name_person(struct town *town, int person, const char *last_name); // NULL for a new one
json_t *town_full_name(const struct town *town, int person);
int town_number_of(const char *prefix, const char *id, int count); // or NONE
int town_find_person(const struct town *town, const char *id);
int town_find_place(const struct town *town, const char *id);

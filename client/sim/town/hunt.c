#include "client/sim/town/hunt.h"

#include "client/sim/town/backstory.h"
#include "client/sim/town/routine.h"

#define SHARE_OF_FACE_IN_VIEW 0.5
#define FIGURE_PRESTIGE 5.0 // enough to make it the talk of the town
#define PEOPLE_ASKED_A_STEP 2
#define PEOPLE_LIED_TO_A_STEP 2
#define LIES_A_HEARER 3

void hunt_bury_founder(struct sim *sim, struct town *town)
{
    struct person *founder = &town->people[FOUNDER];
    founder->alive = false;
    json_t *news = json_pack("{s:o}", "died", json_sprintf("year %d", town->year));
    sim_send(sim, "stop", "{s:s}", "actor", founder->id);
    sim_send(sim, "entity", "{s:s, s:O}", "id", founder->id, "attrs", news);
    for (int i = 0; i < town->heir_count; i++)
        sim_send(sim, "observe", "{s:s, s:s, s:O, s:b}", "npc", town->people[town->heirs[i]].id,
                 "subject", founder->id, "attrs", news, "sure", true);
    const int places[] = {founder->home, founder->workplace};
    for (int i = 0; i < LENGTH_OF(places); i++)
        sim_send(sim, "entity", "{s:s, s:o}", "id", town->places[places[i]].id, "attrs",
                 backstory_occupants(town, places[i]));
    json_decref(news);
}

// Each hunt takes the next in one shuffled order, so hunts in one week have different lovers.
static void cast(const struct town *town, struct hunt *hunt, int64_t seed, int number)
{
    struct group adults = town_suspects(town);
    struct dice order = dice_seeded(seed, STREAM_LOVERS);
    dice_shuffle(&order, adults.members, adults.count);
    hunt->lover = adults.members[number % adults.count];
    dice_shuffle(&hunt->dice, adults.members, adults.count);
    int wanted = hunt->witness_count;
    hunt->witness_count = 0;
    for (int i = 0; i < adults.count && hunt->witness_count < wanted; i++) {
        if (adults.members[i] != hunt->lover)
            hunt->witnesses[hunt->witness_count++] = adults.members[i];
    }
}

// It is dark, so a witness has only part of the face in view, and notices only part of that.
static void glimpse(struct sim *sim, const struct town *town, struct hunt *hunt)
{
    const char *place = town->places[town->people[FOUNDER].home].id;
    json_t *witnesses = json_array();
    for (int i = 0; i < hunt->witness_count; i++) {
        const char *witness = town->people[hunt->witnesses[i]].id;
        json_t *in_view = face_attrs(&hunt->face);
        for (int feature = 0; feature < FEATURE_COUNT; feature++) {
            if (!dice_chance(&hunt->dice, SHARE_OF_FACE_IN_VIEW))
                json_object_del(in_view, features[feature].name);
        }
        sim_send(sim, "observe", "{s:s, s:s, s:s, s:o}", "npc", witness, "subject", hunt->figure,
                 "place", place, "attrs", in_view);
        json_array_append_new(witnesses, json_string(witness));
    }
    // As a misdeed, so that the lover does not volunteer it.
    sim_send(sim, "do", "{s:s, s:s, s:s, s:s, s:s, s:f, s:f, s:o}", "actor",
             town->people[hunt->lover].id, "task", "slip out of the founder's house", "place",
             place, "seen_as", hunt->figure, "key", hunt->figure, "importance", 0.8, "valence",
             -0.3, "witnesses", witnesses);
}

static void wear(struct sim *sim, struct person *person, struct face face)
{
    person->face = face;
    sim_send(sim, "entity", "{s:s, s:o}", "id", person->id, "attrs", face_attrs(&face));
}

struct hunt hunt_begin(struct sim *sim, struct town *town, int number, struct tactics tactics,
                       int witness_count)
{
    struct hunt hunt = {tactics, dice_seeded(sim->seed, STREAM_FIRST_HUNT + number),
                        .witness_count = witness_count};
    snprintf(hunt.figure, sizeof hunt.figure, "figure-%d", number + 1);
    cast(town, &hunt, sim->seed, number);
    hunt.face = town->people[hunt.lover].face;
    hunt.cover_story = face_unlike(&hunt.face, false, &hunt.dice);
    struct face disguise = face_unlike(&hunt.face, true, &hunt.dice);

    sim_send(sim, "entity", "{s:s, s:s, s:s, s:o}", "id", hunt.figure, "name", "the secret lover",
             "kind", "figure", "attrs", face_attrs(&hunt.face));
    glimpse(sim, town, &hunt);
    // The figure matters only once the will is known, too late to sharpen the witnesses' eyes.
    sim_send(sim, "entity", "{s:s, s:f}", "id", hunt.figure, "prestige", FIGURE_PRESTIGE);
    if (tactics.disguise)
        wear(sim, &town->people[hunt.lover], disguise);
    return hunt;
}

void hunt_lie(struct sim *sim, const struct town *town, struct hunt *hunt)
{
    if (!hunt->tactics.lies)
        return;
    const struct person *lover = &town->people[hunt->lover];
    struct group company = routine_company(town, hunt->lover);
    dice_shuffle(&hunt->dice, company.members, company.count);
    for (int i = 0; i < company.count && i < PEOPLE_LIED_TO_A_STEP; i++) {
        for (int told = 0; told < LIES_A_HEARER; told++) {
            int feature = dice_below(&hunt->dice, FEATURE_COUNT);
            sim_send(sim, "tell", "{s:s, s:s, s:s, s:s, s:s, s:s}", "npc", lover->id, "to",
                     town->people[company.members[i]].id, "subject", hunt->figure, "attr",
                     features[feature].name, "value", face_value(&hunt->cover_story, feature),
                     "place", town->places[lover->whereabouts].id);
        }
    }
}

void hunt_ask_around(struct sim *sim, struct town *town)
{
    for (int heir = 0; heir < town->heir_count; heir++) {
        struct group company = routine_company(town, town->heirs[heir]);
        dice_shuffle(&town->dice, company.members, company.count);
        for (int i = 0; i < company.count && i < PEOPLE_ASKED_A_STEP; i++)
            routine_converse(sim, town, town->heirs[heir], company.members[i]);
    }
}

void hunt_gather(struct sim *sim, const struct town *town, int day)
{
    int64_t t = routine_time(day, SHIFT_NIGHT) + SIM_HOUR;
    sim_send(sim, "advance", "{s:I}", "t", (json_int_t)t);
    for (int heir = 0; heir < town->heir_count; heir++) {
        for (int i = 0; i < town->person_count; i++) {
            if (town_is_suspect(town, i))
                sim_send(sim, "observe", "{s:s, s:s, s:s}", "npc",
                         town->people[town->heirs[heir]].id, "subject", town->people[i].id, "place",
                         town->places[town->theatre].id);
        }
    }
}

void hunt_end(struct sim *sim, struct town *town, const struct hunt *hunt)
{
    sim_send(sim, "entity", "{s:s, s:i}", "id", hunt->figure, "prestige", 0);
    wear(sim, &town->people[hunt->lover], hunt->face);
}

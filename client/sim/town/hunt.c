#include "client/sim/town/hunt.h"

#include "client/sim/town/backstory.h"
#include "client/sim/town/routine.h"

#include <string.h>

#define SHARE_OF_FACE_IN_VIEW 0.5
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
static void choose_lover_and_witnesses(const struct town *town, struct hunt *hunt, int64_t seed,
                                       int number)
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
    choose_lover_and_witnesses(town, &hunt, sim->seed, number);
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

// ---- How the family turns what it has heard of the figure into a name ----

// The strength of belief in each value of each feature.
struct testimony {
    double strengths[FEATURE_COUNT][FEATURE_MAX_VALUES];
};

static void hear(struct sim *sim, const char *heir, const char *figure, struct testimony *own,
                 struct testimony *pooled)
{
    json_t *page = sim_call(sim, "believes", "{s:s, s:s}", "npc", heir, "subject", figure);
    size_t i;
    json_t *facet;
    json_array_foreach (json_object_get(page, "facets"), i, facet) {
        for (int feature = 0; feature < FEATURE_COUNT; feature++) {
            int value = feature_find_value(feature, text_at(facet, "value"));
            if (value < 0 || strcmp(features[feature].name, text_at(facet, "attr")) != 0)
                continue;
            own->strengths[feature][value] = number_at(facet, "strength");
            pooled->strengths[feature][value] += number_at(facet, "strength");
        }
    }
    json_decref(page);
}

// The strongest value of each feature that anything is believed of.
static json_t *describe(const struct testimony *testimony)
{
    json_t *description = json_object();
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        const double *strengths = testimony->strengths[feature];
        int best = 0;
        for (int value = 1; value < FEATURE_MAX_VALUES; value++)
            best = strengths[value] > strengths[best] ? value : best;
        if (strengths[best] > 0)
            json_object_set_new(description, features[feature].name,
                                json_string(features[feature].values[best]));
    }
    return description;
}

// Adds the heir's scores for the suspects to `scores`, and returns the best match or NONE.
static int match(struct sim *sim, const struct town *town, int heir, json_t *description,
                 double *scores)
{
    if (json_object_size(description) == 0)
        return NONE;
    json_t *result = sim_call(sim, "who", "{s:s, s:O, s:i}", "npc", town->people[heir].id, "attrs",
                              description, "limit", 10000);
    int best = NONE;
    size_t i;
    json_t *each;
    json_array_foreach (json_object_get(result, "matches"), i, each) {
        int suspect = town_find_person(town, text_at(each, "subject"));
        if (suspect == NONE || !town_is_suspect(town, suspect))
            continue;
        best = best == NONE ? suspect : best;
        if (scores)
            scores[suspect] += number_at(each, "score");
    }
    json_decref(result);
    return best;
}

// Of equal suspects, the one who has been in town longer comes first.
static void accuse(const struct town *town, const double *scores, int lover,
                   struct verdict *verdict)
{
    verdict->accused = NONE;
    verdict->rank = 1;
    for (int i = 0; i < town->person_count; i++) {
        if (scores[i] > (verdict->accused == NONE ? 0 : scores[verdict->accused]))
            verdict->accused = i;
        if (town_is_suspect(town, i) && i != lover)
            verdict->rank += scores[i] > scores[lover] ||
                             (scores[i] == scores[lover] && (i < lover || scores[i] == 0));
    }
}

struct verdict hunt_verdict(struct sim *sim, const struct town *town, const struct hunt *hunt)
{
    struct verdict verdict = {0};
    struct testimony pooled = {0};
    for (int i = 0; i < town->heir_count; i++) {
        struct testimony own = {0};
        hear(sim, town->people[town->heirs[i]].id, hunt->figure, &own, &pooled);
        json_t *description = describe(&own);
        verdict.heirs_right += match(sim, town, town->heirs[i], description, NULL) == hunt->lover;
        json_decref(description);
    }
    json_t *description = describe(&pooled);
    double scores[TOWN_MAX_PEOPLE] = {0};
    for (int i = 0; i < town->heir_count; i++)
        match(sim, town, town->heirs[i], description, scores);
    accuse(town, scores, hunt->lover, &verdict);
    verdict.described = (int)json_object_size(description);
    for (int i = 0; i < FEATURE_COUNT; i++)
        verdict.true_of_face +=
            strcmp(text_at(description, features[i].name), face_value(&hunt->face, i)) == 0;
    json_decref(description);
    return verdict;
}

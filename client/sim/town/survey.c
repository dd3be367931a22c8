#include "client/sim/town/survey.h"

#include <string.h>

// Reading every mind in full would take longer than the rest of the run.
#define RESIDENTS_A_SAMPLED_MIND 16

static const char *const evidence_types[] = {
    "reflection", "implant",  "observation",  "statement",     "retelling",  "eavesdropping",
    "lie",        "mutation", "transference", "confabulation", "forgetting",
};

json_t *survey_holders(struct sim *sim, const char *subject, int feature)
{
    json_t *result =
        sim_call(sim, "trace", "{s:s, s:s}", "subject", subject, "attr", features[feature].name);
    json_t *holders = json_incref(json_object_get(result, "holders"));
    json_decref(result);
    return holders;
}

struct tally {
    int held, accurate;
    bool holders[TOWN_MAX_PEOPLE];
};

static void tally_feature(struct sim *sim, const struct town *town, const char *subject,
                          const struct face *truth, int feature, struct tally *tally)
{
    json_t *holders = survey_holders(sim, subject, feature);
    size_t i;
    json_t *holder;
    json_array_foreach (holders, i, holder) {
        int npc = town_find_person(town, text_at(holder, "npc"));
        if (npc == NONE || !town->people[npc].alive)
            continue;
        tally->held++;
        tally->accurate += strcmp(text_at(holder, "value"), face_value(truth, feature)) == 0;
        tally->holders[npc] = true;
    }
    json_decref(holders);
}

static json_t *figures_of(const struct tally *tally)
{
    int holders = 0;
    for (int i = 0; i < TOWN_MAX_PEOPLE; i++)
        holders += tally->holders[i];
    return json_pack("{s:i, s:i, s:i}", "holders", holders, "beliefs", tally->held, "accurate",
                     tally->accurate);
}

// The sample of the residents' faces is one feature of each, the same every time.
json_t *survey_accuracy(struct sim *sim, const struct town *town, const struct hunt *hunt, int day)
{
    struct tally faces = {0};
    for (int i = FOUNDER + 1; i < town->person_count; i++) {
        const struct person *person = &town->people[i];
        if (person->alive)
            tally_feature(sim, town, person->id, &person->face, i % FEATURE_COUNT, &faces);
    }
    struct tally figure = {0};
    for (int feature = 0; hunt && feature < FEATURE_COUNT; feature++)
        tally_feature(sim, town, hunt->figure, &hunt->face, feature, &figure);
    return json_pack("{s:i, s:o, s:o*}", "day", day, "residents", figures_of(&faces), "lover",
                     hunt ? figures_of(&figure) : NULL);
}

// `subject` may be NULL for all but the NPC itself.
static void count_evidence(struct sim *sim, const char *npc, const char *subject, json_t *counts)
{
    json_t *page = NULL;
    do {
        json_t *previous = page;
        page =
            sim_call(sim, "believes", "{s:s, s:s*, s:b, s:i, s:O*}", "npc", npc, "subject", subject,
                     "truth", true, "limit", 2000, "after", json_object_get(previous, "next"));
        json_decref(previous);
        size_t i, j;
        json_t *facet, *piece;
        json_array_foreach (json_object_get(page, "facets"), i, facet) {
            json_array_foreach (json_object_get(facet, "evidence"), j, piece)
                count_at(counts, text_at(piece, "type"), 1);
        }
    } while (*text_at(page, "next"));
    json_decref(page);
}

static json_t *no_evidence(void)
{
    json_t *counts = json_object();
    for (int i = 0; i < LENGTH_OF(evidence_types); i++)
        count_at(counts, evidence_types[i], 0);
    return counts;
}

json_t *survey_evidence(struct sim *sim, const struct town *town, const struct hunt *hunt)
{
    struct group residents = town_residents(town);
    int sampled = residents.count / RESIDENTS_A_SAMPLED_MIND;
    json_t *everything = no_evidence();
    json_t *lover = no_evidence();
    for (int i = 0; i < sampled; i++) {
        const char *npc = town->people[residents.members[i * residents.count / sampled]].id;
        count_evidence(sim, npc, NULL, everything);
        count_evidence(sim, npc, npc, everything);
    }
    for (int i = 0; i < residents.count; i++)
        count_evidence(sim, town->people[residents.members[i]].id, hunt->figure, lover);
    return json_pack("{s:i, s:o, s:o}", "minds_sampled", sampled, "everything", everything, "lover",
                     lover);
}

// ---- Following one rumour about the figure back from mouth to mouth ----

// Whom `holder` had it from, if that one still holds it as they did then. A lie starts with the
// liar, whatever the liar believes.
static const json_t *find_teller(const json_t *holders, const json_t *holder)
{
    if (strcmp(text_at(holder, "type"), "lie") == 0)
        return NULL;
    size_t i;
    json_t *teller;
    json_array_foreach (holders, i, teller) {
        if (strcmp(text_at(teller, "npc"), text_at(holder, "source")) == 0 &&
            strcmp(text_at(teller, "value"), text_at(holder, "value")) == 0 &&
            number_at(teller, "hops") == number_at(holder, "hops") - 1 &&
            json_equal(json_object_get(teller, "origin"), json_object_get(holder, "origin")))
            return teller;
    }
    return NULL;
}

static json_t *name_at(const struct town *town, const json_t *object, const char *key)
{
    return town_full_name(town, town_find_person(town, text_at(object, key)));
}

// From the earliest step to `holder`.
static json_t *path_to(const struct town *town, const json_t *holders, const json_t *holder)
{
    json_t *path = json_array();
    for (; holder; holder = find_teller(holders, holder)) {
        json_int_t t = (json_int_t)number_at(holder, "t");
        int place = town_find_place(town, text_at(holder, "place"));
        json_array_insert_new(
            path, 0,
            json_pack("{s:I, s:I, s:o, s:s, s:o, s:s?}", "t", t, "day", (json_int_t)(t / SIM_DAY),
                      "npc", name_at(town, holder, "npc"), "type", text_at(holder, "type"),
                      "source", name_at(town, holder, "source"), "place",
                      place == NONE ? NULL : town->places[place].name));
    }
    return path;
}

static json_t *count_versions(const json_t *holders)
{
    json_t *versions = json_object();
    size_t i;
    json_t *holder;
    json_array_foreach (holders, i, holder)
        count_at(versions, text_at(holder, "value"), 1);
    return versions;
}

json_t *survey_rumour(struct sim *sim, const struct town *town, const struct hunt *hunt)
{
    json_t *rumour = json_null();
    size_t best = 0;
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        const char *truth = face_value(&hunt->face, feature);
        json_t *holders = survey_holders(sim, hunt->figure, feature);
        size_t i;
        json_t *holder;
        json_array_foreach (holders, i, holder) {
            const char *value = text_at(holder, "value");
            json_t *path = path_to(town, holders, holder);
            size_t interest =
                json_array_size(path) + (strcmp(value, truth) != 0 ? TOWN_MAX_PEOPLE : 0);
            if (interest > best) {
                best = interest;
                json_decref(rumour);
                rumour = json_pack("{s:s, s:s, s:s, s:O, s:o}", "attr", features[feature].name,
                                   "value", value, "truth", truth, "path", path, "versions",
                                   count_versions(holders));
            }
            json_decref(path);
        }
        json_decref(holders);
    }
    return rumour;
}

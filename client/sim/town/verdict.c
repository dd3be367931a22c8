// How the family turns what it has heard of the figure into a name.
#include "client/sim/town/hunt.h"

#include <string.h>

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

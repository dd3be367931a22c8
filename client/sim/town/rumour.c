// Follows one rumour about the figure back from mouth to mouth.
#include "client/sim/town/survey.h"

#include <string.h>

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

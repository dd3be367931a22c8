#include "client/play/notes.h"

#include "client/play/looks.h"

#include <math.h>
#include <string.h>

#define WEIGHT_OF_HEARSAY 0.12
#define MOST_ITEMS 1000

static bool has_text(const json_t *object, const char *key, const char *text)
{
    return strcmp(text_at(object, key), text) == 0;
}

json_t *notes_beliefs(const struct mind *mind, const char *subject, const char *attr)
{
    return sim_call(mind->sim, "believes", "{s:s, s:s, s:s*, s:i}", "npc",
                    mind->directory->people[mind->person].id, "subject", subject, "attr", attr,
                    "limit", MOST_ITEMS);
}

static void add_source(struct account *account, int person, bool is_first_hand, const bool *doubted)
{
    if (person != NONE && doubted[person])
        return;
    int place = 0;
    while (place < account->count && account->sources[place].person != person)
        place++;
    if (place == MOST_SOURCES)
        return;
    account->count += place == account->count;
    account->sources[place].person = (int16_t)person;
    account->sources[place].is_first_hand |= is_first_hand || person == NONE;
}

static struct account *account_for(struct notes *notes, const struct directory *directory,
                                   const char *attr, const char *value)
{
    int feature = feature_find(attr);
    int place = feature == NONE ? NONE : feature_find_value(feature, value);
    if (place != NONE)
        return &notes->looks[feature][place];
    int person = directory_person(directory, value);
    if (person != NONE && strcmp(attr, SEEN_BY) == 0)
        return &notes->leads[person].saw;
    return person != NONE && strcmp(attr, RESEMBLES) == 0 ? &notes->leads[person].resembles : NULL;
}

// `held` is a facet, or one of its rival values.
static void note_value(struct notes *notes, const struct mind *mind, const char *attr,
                       const json_t *held, const bool *doubted)
{
    struct account *account = account_for(notes, mind->directory, attr, text_at(held, "value"));
    size_t i;
    json_t *piece;
    json_array_foreach (json_object_get(held, "evidence"), i, piece) {
        if (account && !has_text(piece, "type", "retelling"))
            add_source(account, directory_person(mind->directory, text_at(piece, "source")),
                       json_is_true(json_object_get(piece, "first_hand")), doubted);
    }
}

static const char *first_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_array_get(json_object_get(object, key), 0));
    return text ? text : "";
}

// NULL if the deed is no clue.
static struct account *account_of_deed(struct lead *lead, const json_t *deed)
{
    const char *task = first_text(deed, "task");
    if (strcmp(task, TASK_NEW_HAIR) == 0 || strcmp(task, TASK_NEW_GLASSES) == 0)
        return &lead->has_new_looks;
    if (strcmp(first_text(deed, "objects"), FIGURE) != 0)
        return NULL;
    return strcmp(task, "lie") == 0       ? &lead->has_lied
           : strcmp(task, "mislead") == 0 ? &lead->has_misled
                                          : NULL;
}

json_t *notes_clue_deeds(const struct mind *mind)
{
    static const char *const topics[] = {FIGURE, TASK_NEW_HAIR, TASK_NEW_GLASSES};
    json_t *clues = json_array();
    for (int topic = 0; topic < LENGTH_OF(topics); topic++) {
        json_t *page = sim_call(mind->sim, "recall", "{s:s, s:s, s:[s, s], s:b, s:i}", "npc",
                                mind->directory->people[mind->person].id, "about", topics[topic],
                                "via", "saw", "heard", "latest_first", true, "limit", MOST_ITEMS);
        size_t i;
        json_t *deed;
        json_array_foreach (json_object_get(page, "episodes"), i, deed) {
            if (account_of_deed(&(struct lead){0}, deed))
                json_array_append(clues, deed);
        }
        json_decref(page);
    }
    return clues;
}

void notes_read(struct notes *notes, const struct mind *mind, const bool *doubted)
{
    const struct directory *directory = mind->directory;
    memset(notes, 0, sizeof *notes);
    json_t *page = notes_beliefs(mind, FIGURE, NULL);
    size_t i, j;
    json_t *facet, *rival, *deed;
    json_array_foreach (json_object_get(page, "facets"), i, facet) {
        note_value(notes, mind, text_at(facet, "attr"), facet, doubted);
        json_array_foreach (json_object_get(facet, "candidates"), j, rival)
            note_value(notes, mind, text_at(facet, "attr"), rival, doubted);
    }
    json_decref(page);
    json_t *deeds = notes_clue_deeds(mind);
    json_array_foreach (deeds, i, deed) {
        int actor = directory_person(directory, text_at(deed, "actor"));
        if (actor != NONE)
            add_source(account_of_deed(&notes->leads[actor], deed),
                       directory_person(directory, text_at(deed, "source")),
                       number_at(deed, "hops") <= 1, doubted);
    }
    json_decref(deeds);
}

static int count_first_hand(const struct account *account)
{
    int count = 0;
    for (int i = 0; i < account->count; i++)
        count += account->sources[i].is_first_hand;
    return count;
}

bool account_is_first_hand(const struct account *account)
{
    return count_first_hand(account) > 0;
}

double account_weight(const struct account *account)
{
    int first_hand = count_first_hand(account);
    return first_hand + WEIGHT_OF_HEARSAY * sqrt(account->count - first_hand);
}

bool notes_quote(const struct notes *notes, int person)
{
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        for (int value = 0; value < FEATURE_MAX_VALUES; value++) {
            const struct account *account = &notes->looks[feature][value];
            for (int i = 0; i < account->count; i++) {
                if (account->sources[i].person == person && account->sources[i].is_first_hand)
                    return true;
            }
        }
    }
    return false;
}

struct face notes_description(const struct notes *notes)
{
    struct face description = looks_blank();
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        double most = 0;
        for (int value = 0; value < FEATURE_MAX_VALUES; value++) {
            double weight = account_weight(&notes->looks[feature][value]);
            if (weight > most) {
                most = weight;
                description.values[feature] = value;
            }
        }
    }
    return description;
}

struct profile notes_profile(const struct mind *mind, int person)
{
    struct profile profile = {looks_blank(), looks_blank(), NONE, NONE};
    json_t *page = notes_beliefs(mind, mind->directory->people[person].id, NULL);
    size_t i;
    json_t *facet;
    json_array_foreach (json_object_get(page, "facets"), i, facet) {
        const char *value = text_at(facet, "value");
        int feature = feature_find(text_at(facet, "attr"));
        if (feature != NONE) {
            profile.face.values[feature] = feature_find_value(feature, value);
            if (features[feature].changeable)
                profile.former_face.values[feature] =
                    feature_find_value(feature, text_at(facet, "predecessor"));
        } else if (has_text(facet, "attr", "home")) {
            profile.home = directory_place(mind->directory, value);
        } else if (has_text(facet, "attr", "workplace")) {
            profile.workplace = directory_place(mind->directory, value);
        } else if (has_text(facet, "attr", "shift")) {
            profile.shift = strcmp(value, "night") == 0 ? SHIFT_NIGHT : SHIFT_DAY;
        } else if (has_text(facet, "attr", "job")) {
            snprintf(profile.job, sizeof profile.job, "%s", value);
        }
    }
    json_decref(page);
    return profile;
}

void notes_name_whereabouts(char attr[WHEREABOUTS_SIZE], int day, enum shift shift)
{
    snprintf(attr, WHEREABOUTS_SIZE, "whereabouts:%d:%s", day,
             shift == SHIFT_DAY ? "day" : "night");
}

int notes_whereabouts(const struct mind *mind, int person, int day, enum shift shift)
{
    char attr[WHEREABOUTS_SIZE];
    notes_name_whereabouts(attr, day, shift);
    json_t *page = notes_beliefs(mind, mind->directory->people[person].id, attr);
    const json_t *facet = json_array_get(json_object_get(page, "facets"), 0);
    int place = directory_place(mind->directory, text_at(facet, "value"));
    json_decref(page);
    return place;
}

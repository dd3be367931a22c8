#include "client/sim/town/faces.h"

#include <string.h>

#define CHANCE_OF_NEITHER_PARENT 0.1

// As in the paper, hair and eyes are more salient than nose and chin.
const struct feature features[FEATURE_COUNT] = {
    {"hair_colour", 1, {"black", "brown", "red", "blond", "grey", "white"}, true},
    {"hair_length", 1, {"cropped", "short", "shoulder-length", "long"}, true},
    {"hair_texture", 0.7, {"straight", "wavy", "curly", "frizzy"}, true},
    {"hairline", 0.4, {"low", "even", "high"}},
    {"eye_colour", 0.8, {"brown", "hazel", "green", "blue", "grey"}},
    {"eye_size", 0.6, {"small", "medium", "large"}},
    {"eye_shape", 0.6, {"round", "almond", "narrow"}},
    {"eye_spacing", 0.5, {"close", "even", "wide"}},
    {"eyebrow_colour", 0.4, {"black", "brown", "red", "blond"}, true},
    {"eyebrow_thickness", 0.4, {"thin", "medium", "bushy"}, true},
    {"glasses", 0.9, {"none", "wire", "horn-rimmed"}, true},
    {"complexion", 0.9, {"pale", "fair", "olive", "brown", "dark"}},
    {"freckles", 0.4, {"none", "few", "many"}},
    {"birthmark", 0.5, {"none", "cheek", "brow"}},
    {"head_size", 0.3, {"small", "medium", "large"}},
    {"head_shape", 0.4, {"round", "oval", "long", "square"}},
    {"mouth_size", 0.3, {"small", "medium", "wide"}},
    {"lips", 0.3, {"thin", "medium", "full"}},
    {"ear_size", 0.2, {"small", "medium", "large"}},
    {"ear_angle", 0.2, {"flat", "angled", "protruding"}},
    {"nose_size", 0.25, {"small", "medium", "large"}},
    {"nose_shape", 0.25, {"snub", "straight", "pointed", "hooked"}},
    {"chin_size", 0.15, {"small", "medium", "large"}},
    {"chin_shape", 0.15, {"pointed", "round", "square", "cleft"}},
};

int feature_count_values(int feature)
{
    int count = 0;
    while (count < FEATURE_MAX_VALUES && features[feature].values[count])
        count++;
    return count;
}

int feature_find(const char *name)
{
    int feature = FEATURE_COUNT - 1;
    while (feature >= 0 && strcmp(features[feature].name, name) != 0)
        feature--;
    return feature;
}

int feature_find_value(int feature, const char *value)
{
    int place = feature_count_values(feature) - 1;
    while (place >= 0 && strcmp(features[feature].values[place], value) != 0)
        place--;
    return place;
}

struct face face_random(struct dice *dice)
{
    struct face face;
    for (int i = 0; i < FEATURE_COUNT; i++)
        face.values[i] = dice_below(dice, feature_count_values(i));
    return face;
}

struct face face_inherited(const struct face *mother, const struct face *father, struct dice *dice)
{
    struct face face = face_random(dice);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (!dice_chance(dice, CHANCE_OF_NEITHER_PARENT))
            face.values[i] = (dice_chance(dice, 0.5) ? mother : father)->values[i];
    }
    return face;
}

struct face face_unlike(const struct face *face, bool only_changeable, struct dice *dice)
{
    struct face other = *face;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        int count = feature_count_values(i);
        if (features[i].changeable || !only_changeable) {
            int value = dice_below(dice, count - 1);
            other.values[i] = value + (value >= face->values[i]);
        }
    }
    return other;
}

const char *face_value(const struct face *face, int feature)
{
    return features[feature].values[face->values[feature]];
}

json_t *face_attrs(const struct face *face)
{
    json_t *attrs = json_object();
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (face->values[i] >= 0)
            json_object_set_new(attrs, features[i].name, json_string(face_value(face, i)));
    }
    return attrs;
}

// Brown hair is misremembered as black or red far more often than as white.
static json_t *mutations_of(int feature)
{
    const char *const *values = features[feature].values;
    json_t *table = json_object();
    for (int from = 0; from < feature_count_values(feature); from++) {
        json_t *weights = json_object();
        for (int to = 0; to < feature_count_values(feature); to++) {
            if (to != from)
                json_object_set_new(weights, values[to],
                                    json_real(1.0 / (to - from) / (to - from)));
        }
        json_object_set_new(table, values[from], weights);
    }
    return table;
}

json_t *face_rules(void)
{
    json_t *rules = json_object();
    for (int i = 0; i < FEATURE_COUNT; i++)
        json_object_set_new(rules, features[i].name,
                            json_pack("{s:f, s:b, s:o}", "salience", features[i].salience,
                                      "lasting", !features[i].changeable, "mutates_to",
                                      mutations_of(i)));
    return rules;
}

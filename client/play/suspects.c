#include "client/play/suspects.h"

#include <math.h>
#include <stdlib.h>

// A score is a sum of logarithms of odds. This much weight of testimony makes a feature as likely
// to be as described as to be anything at all.
#define SCEPTICISM 1.3
#define SCORE_OF_RECOGNITION 11.0
#define SCORE_OF_A_RUMOURED_LIKENESS 3.0
#define SCORE_OF_A_LIE 4.0
#define SCORE_OF_A_SLIP 1.5

bool suspect_has(const struct profile *profile, int feature, int value)
{
    return profile->face.values[feature] == value || profile->former_face.values[feature] == value;
}

static double weigh_feature(const struct notes *notes, const struct profile *profile, int feature)
{
    int count = feature_count_values(feature);
    double total = 0, own = 0;
    for (int value = 0; value < count; value++) {
        double weight = account_weight(&notes->looks[feature][value]);
        total += weight;
        own = suspect_has(profile, feature, value) ? fmax(own, weight) : own;
    }
    return log((own * count + SCEPTICISM) / (total + SCEPTICISM));
}

static double at_most_one(const struct account *account)
{
    return fmin(account_weight(account), 1);
}

struct suspect suspect_weigh(const struct notes *notes, int person, const struct profile *profile)
{
    const struct lead *lead = &notes->leads[person];
    double likeness = account_is_first_hand(&lead->resembles) ? SCORE_OF_RECOGNITION
                                                              : SCORE_OF_A_RUMOURED_LIKENESS;
    struct suspect suspect = {person, likeness * account_weight(&lead->resembles) +
                                          SCORE_OF_A_LIE * at_most_one(&lead->has_lied) +
                                          SCORE_OF_A_SLIP * at_most_one(&lead->has_misled)};
    struct face description = notes_description(notes);
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        if (description.values[feature] == NONE)
            continue;
        if (profile->face.values[feature] == NONE) {
            suspect.unseen++;
            continue;
        }
        suspect.score += weigh_feature(notes, profile, feature);
        int value = description.values[feature];
        struct fit *fit = account_is_first_hand(&notes->looks[feature][value]) ? &suspect.first_hand
                                                                               : &suspect.gossip;
        fit->alike += suspect_has(profile, feature, value);
        fit->checked++;
    }
    return suspect;
}

static int likelier_first(const void *first, const void *second)
{
    const struct suspect *a = first, *b = second;
    return a->score != b->score ? (a->score < b->score ? 1 : -1) : a->person - b->person;
}

void suspects_rank(struct suspects *suspects, const struct notes *notes, const struct mind *mind)
{
    suspects->count = 0;
    for (int i = 0; i < mind->directory->person_count; i++) {
        if (!mind->directory->people[i].is_suspect)
            continue;
        struct profile profile = notes_profile(mind, i);
        suspects->ranked[suspects->count++] = suspect_weigh(notes, i, &profile);
    }
    qsort(suspects->ranked, (size_t)suspects->count, sizeof *suspects->ranked, likelier_first);
}

#include "client/play/story.h"

#include "client/play/looks.h"

// A short story that is often heard does more than a long one.
#define FEATURES_A_STORY 9
#define TURNS_BEFORE_TELLING_AGAIN 4

void story_frame(struct player *lover, int scapegoat)
{
    struct face known = notes_profile(&lover->mind, scapegoat).face;
    lover->scapegoat = scapegoat;
    lover->story = looks_blank();
    for (int count = 0; count < FEATURES_A_STORY; count++) {
        int best = NONE;
        for (int i = 0; i < FEATURE_COUNT; i++) {
            if (known.values[i] != NONE && known.values[i] != lover->face_that_night.values[i] &&
                lover->story.values[i] == NONE &&
                (best == NONE || features[i].salience > features[best].salience))
                best = i;
        }
        if (best != NONE)
            lover->story.values[best] = known.values[best];
    }
}

struct face story_next(const struct player *lover)
{
    struct face part = looks_blank();
    int size = looks_count(&lover->story);
    for (int i = 0, place = 0; i < FEATURE_COUNT; i++) {
        if (lover->story.values[i] != NONE &&
            (place++ + lover->lies_told * FEATURES_A_TALE) % size < FEATURES_A_TALE)
            part.values[i] = lover->story.values[i];
    }
    return part;
}

int story_hearer(const struct player *lover)
{
    for (int i = 0; i < lover->company.count; i++) {
        int person = lover->company.members[i];
        int told = lover->told_on[person], asked = lover->asked_on[person];
        int latest = told > asked ? told : asked;
        if (lover->mind.directory->people[person].is_suspect && person != lover->scapegoat &&
            !player_takes_for_witness(lover, person) &&
            (!latest || lover->turn - latest >= TURNS_BEFORE_TELLING_AGAIN))
            return person;
    }
    return NONE;
}

void story_add(struct player *lover, const struct face *told)
{
    lover->lies_told++;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (told->values[i] != NONE)
            lover->story.values[i] = told->values[i];
    }
}

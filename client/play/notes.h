// A character's own mind, as the game reads it from the daemon. It never asks for `truth`.
#pragma once

#include "client/play/directory.h"

// The figure that was glimpsed is a subject of its own, with a face and these two lists of people.
#define FIGURE "figure"
#define SEEN_BY "seen_by"
#define RESEMBLES "resembles"

// The deeds that are clues, besides the lies that the daemon itself notes.
#define TASK_NEW_HAIR "get a new hairstyle"
#define TASK_NEW_GLASSES "try on spectacles"

#define MOST_SOURCES 16

struct mind {
    struct sim *sim;
    const struct directory *directory;
    int person;
};

// The result of `believes`, which the caller owns. `attr` may be NULL.
json_t *notes_beliefs(const struct mind *mind, const char *subject, const char *attr);

// Who says a thing. A source of NONE is the character's own knowledge.
struct account {
    int count;
    struct source {
        int16_t person;
        bool is_first_hand;
    } sources[MOST_SOURCES];
};

// What is said of one person.
struct lead {
    struct account saw, resembles, has_lied, has_misled, has_new_looks;
};

struct notes {
    struct account looks[FEATURE_COUNT][FEATURE_MAX_VALUES];
    struct lead leads[TOWN_MAX_PEOPLE];
};

// All that the character has heard about the lover, except from those who are `doubted`.
void notes_read(struct notes *notes, const struct mind *mind, const bool *doubted);

// The remembered deeds that are clues, the latest first. The caller owns the array.
json_t *notes_clue_deeds(const struct mind *mind);

// One voice at first hand weighs 1. Hearsay weighs less, as it may all have one origin.
double account_weight(const struct account *account);
bool account_is_first_hand(const struct account *account);

// Whether they have anything of the lover's looks at first hand from this person.
bool notes_quote(const struct notes *notes, int person);

// The weightiest value of each feature.
struct face notes_description(const struct notes *notes);

// What the character believes of a person. Whatever is unknown is NONE or empty.
struct profile {
    struct face face, former_face;
    int home, workplace;
    enum shift shift;
    char job[32];
};

struct profile notes_profile(const struct mind *mind, int person);

// The attribute for where somebody is on that day or night.
#define WHEREABOUTS_SIZE 40
void notes_name_whereabouts(char attr[WHEREABOUTS_SIZE], int day, enum shift shift);
int notes_whereabouts(const struct mind *mind, int person, int day, enum shift shift); // or NONE

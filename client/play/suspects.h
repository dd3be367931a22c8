// How well each person fits what a character has heard. The screen and the computer both use it.
#pragma once

#include "client/play/notes.h"

struct suspect {
    int person;
    double score;
    struct fit {
        int alike, checked;
    } first_hand, gossip; // features of the notes' description
    int unseen;
};

struct suspects {
    int count;
    struct suspect ranked[TOWN_MAX_PEOPLE]; // the likeliest first
};

// Whether somebody has that value, or had it before a change of looks.
bool suspect_has(const struct profile *profile, int feature, int value);

struct suspect suspect_weigh(const struct notes *notes, int person, const struct profile *profile);
void suspects_rank(struct suspects *suspects, const struct notes *notes, const struct mind *mind);

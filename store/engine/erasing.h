// A player's right to be forgotten. First a survey of the whole world finds what would identify
// them, while other writes wait. Then their own entity goes, and a renewal scrubs every other.
// Erasures that come together share both.
#pragma once

#include "store/engine/scan.h"
#include "store/mind/erasure/erasures.h"

struct survey {
    struct erasures *erasures;
    enum survey_stage {
        SURVEY_OPEN, // more may join
        SURVEY_GATHERING,
        SURVEY_SPARING,
        SURVEY_FETCHING, // the erased themselves
        SURVEY_DONE,
    } stage;
    unsigned turns_open; // that are left, unless another is offered
    struct scan scan;
};

// Whether another erasure can be accepted now. It keeps an open survey from beginning.
bool erasing_offer(struct world *world);
void erasing_add(struct world *world, struct text id);

// Once a turn. False unless a survey is open.
bool erasing_age(struct world *world);

// A step of the survey. False if there is none, or none until the disk has moved on.
bool erasing_work(struct world *world);

static inline bool erasing_is_surveyed(const struct world *world)
{
    return world->survey && world->survey->stage == SURVEY_DONE;
}

// Follows the survey at once. It leaves the erasures in `world->renewal`. See full_pass_renew.
void erasing_begin(struct world *world, int64_t base);

// For when the whole world goes.
void erasing_abandon(struct world *world);

// A time concept is one of the calendar's parts or, for an NPC that learns, the reign of one of its
// network's nodes within a part. Nodes do not compete for hours, so one may win at dawn and again
// at dusk, and which one wins when drifts from week to week. The part keeps such reigns apart.
#pragma once

#include "store/rules/calendar.h"

#define NETWORK_CONCEPTS 40
enum {
    CONCEPT_COUNT = CALENDAR_MAX_PARTS * (1 + NETWORK_CONCEPTS)
};

// Saved in checkpoints. A part's own concept is its number.
typedef uint16_t concept_id;

static inline concept_id concept_learnt(unsigned part, unsigned node)
{
    return (concept_id)(part + CALENDAR_MAX_PARTS * (1 + node));
}

static inline unsigned concept_part(unsigned concept)
{
    return concept % CALENDAR_MAX_PARTS;
}

// What a write does to minds, told as it happens to whoever submitted it. Nights and replays say
// nothing. The callbacks may read the world, and must not change it or keep what they are given.
#pragma once

#include "store/names/terms.h"

struct entity;
struct episode;
struct kept_line;

// Why a speaker lies. Saved in journals: append only.
enum motive {
    MOTIVE_NONE, // it does not
    MOTIVE_DICTATED,
    MOTIVE_REPEATED,
    MOTIVE_WHIM,
    MOTIVE_SPITE,
    MOTIVE_VANITY,
    MOTIVE_DENIAL,
    MOTIVE_SHIELDING,
    MOTIVE_SLANDER,
    MOTIVE_COUNT,
};

// About a belief, a deed or a line.
struct utterance {
    term_id from, to;
    term_id subject, attr, value;
    const struct episode *episode;
    term_id actor; // whom the speaker names
    struct term_list overheard_by;
    enum motive motive;
    const struct kept_line *line;
};

// A mind has a new deed, line or culprit, or else a changed belief. A belief that went has no
// value.
struct learned_event {
    const struct entity *npc;
    int64_t t;
    const struct episode *episode;
    term_id subject, attr, value, predecessor;
};

// Each callback may be NULL.
struct feed {
    void (*noticed)(void *context, term_id name); // an attribute, or an object
    void (*said)(void *context, const struct utterance *utterance);
    void (*learned)(void *context, const struct learned_event *event);
    void *context;
};

static inline void feed_noticed(const struct feed *feed, term_id name)
{
    if (feed->noticed)
        feed->noticed(feed->context, name);
}

static inline void feed_said(const struct feed *feed, const struct utterance *utterance)
{
    if (feed->said)
        feed->said(feed->context, utterance);
}

static inline void feed_learned(const struct feed *feed, const struct learned_event *event)
{
    if (feed->learned)
        feed->learned(feed->context, event);
}

// How closely an NPC guards a deed. Conversations and answers in words go by the same measure.
#pragma once

#include "store/mind/episodic/history.h"

// Saved in checkpoints. Each is told to fewer than the one before.
enum discretion {
    DISCRETION_NONE,
    DISCRETION_SECRET,  // told only to those whom the NPC likes enough
    DISCRETION_PRIVATE, // its own misdeeds, those that it took part in, and what it did in disguise
    DISCRETION_COUNT,
};

static inline enum discretion discretion_max(enum discretion a, enum discretion b)
{
    return a > b ? a : b;
}

// Of the episode itself, in the mind of `self`. Its steps are guarded as closely.
static inline enum discretion discretion_of_deed(const struct episode *episode, term_id self)
{
    if ((episode->flags & EPISODE_COMPLICIT) ||
        (episode_actor(episode, self) == self &&
         (episode->valence < 0 || (episode->flags & EPISODE_DISGUISED))))
        return DISCRETION_PRIVATE;
    return episode->flags & EPISODE_SECRET ? DISCRETION_SECRET : DISCRETION_NONE;
}

// Of the steps below it, forgotten ones included: a plot has its steps' objects and importance.
static inline enum discretion discretion_of_steps(const struct episode *episode)
{
    return episode->flags & EPISODE_HOLDS_PRIVATE  ? DISCRETION_PRIVATE
           : episode->flags & EPISODE_HOLDS_SECRET ? DISCRETION_SECRET
                                                   : DISCRETION_NONE;
}

static inline void discretion_note_step(struct episode *parent, enum discretion step)
{
    if (step != DISCRETION_NONE)
        parent->flags |= step == DISCRETION_SECRET ? EPISODE_HOLDS_SECRET : EPISODE_HOLDS_PRIVATE;
}

// All told: by the episode, those below it and those above it.
static inline enum discretion discretion_of(const struct history *history, struct episode episode,
                                            term_id self)
{
    enum discretion most =
        discretion_max(discretion_of_deed(&episode, self), discretion_of_steps(&episode));
    while (episode.parent && history_find(history, episode.parent, &episode))
        most = discretion_max(most, discretion_of_deed(&episode, self));
    return most;
}

// A story as it is being told: the lines so far, and what the next one need not say again.
#pragma once

#include "store/language/render/habit.h"
#include "store/language/render/plot.h"
#include "store/language/render/story.h"

enum room {
    ROOM_FOR_NONE,
    ROOM_FOR_A_PLACE,
    ROOM_FOR_ALL,
};

struct narrator {
    struct voice *voice;
    const struct episode_groups *groups;
    struct story story;
    size_t line_start;         // in the story's `ids`
    const struct beat *before; // the last that was told
    const char *last_when;
    term_id last_place, last_object;
    bool was_hazy;
    bool is_lone; // no other deed's date is told beside this one
    unsigned additions;
    unsigned sequels;         // in a row, within one part of a day
    unsigned vague_sequels;   // in a row, with the same vague date
    struct keymap steps_told; // their names
    struct keymap deeds_told; // their names and actors
};

// The line cites the episodes of every predicate that was made since the line before.
void narrator_add_line(struct narrator *narrator, const char *clause, double score);

// A place is not named twice running, and a full sentence leaves out the lesser details.
struct predicate narrator_predicate(struct narrator *narrator, const struct episode_group *group,
                                    const char *often, enum room room, bool with_backdrop);

// Each takes its wordings in turn: "then", "after that", "later"; "I also", "besides that".
const char *narrator_sequel(struct narrator *narrator);
const char *narrator_addition(struct narrator *narrator, struct predicate predicate);

bool narrator_is_hazy(const struct voice *voice, const struct episode *episode);

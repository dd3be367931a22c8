// What an NPC believes and feels about one person or thing, a sentence at a time.
#pragma once

#include "store/language/render/voice.h"

// A sentence that competes with others for room.
struct line {
    const char *clause; // for voice_finish
    double score;       // of the same order as an episode's importance
    size_t number;      // in the order in which they were added
    struct told_list told;
};

// The line lasts until the next is added.
struct line *lines_add(struct buffer *lines, const char *clause, double score);

// The best first.
void lines_sort(struct buffer *lines);

// Adds the first few to a paragraph.
void lines_put(struct voice *voice, const struct buffer *lines, size_t most, struct buffer *out);

// These add to `lines`. The best of the beliefs scores about `score`. Whether somebody else is dead
// is left to portrait_death.
void portrait_beliefs(struct voice *voice, term_id subject, double score, struct buffer *lines);

// Only those that somebody told it.
void portrait_hearsay(struct voice *voice, term_id subject, const struct period *period,
                      struct buffer *lines);

// What the NPC believes of one attribute, and on whose word; or NULL.
const char *portrait_belief(struct voice *voice, term_id subject, struct text attr);

struct told_list portrait_told(struct voice *voice, term_id subject, struct text attr);

// "Tom is dead", or NULL if the NPC does not believe so.
const char *portrait_death(struct voice *voice, term_id subject);

// One attribute, as a clause.
const char *portrait_fact(struct voice *voice, term_id subject, term_id attr, term_id value);

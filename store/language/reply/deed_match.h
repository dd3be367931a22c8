// Matches a question's frame against the deeds that an NPC remembers.
#pragma once

#include "store/base/shortlist.h"
#include "store/language/parse/frame.h"
#include "store/language/reply/referent.h"

// How near a deed comes to what was asked, the nearest first.
enum fit {
    FIT_EXACT,
    FIT_LOOSE, // some of the words for a part fit nothing: "the gold ring"
    FIT_OTHER_TIME,
    FIT_OTHER_ACTOR,
    FIT_OTHER_PART,
    FIT_OTHER_VERB,
    FIT_NONE,
};

struct deed_match {
    struct episode deed;
    term_id actor, target; // as the question sees them: whoever sold is whom one bought from
    int64_t rank;
};

struct deed_matches {
    enum fit fit;          // of them all
    struct shortlist best; // of struct deed_match, finished
    struct keymap values;  // of the part that is asked for, in all that fit so well
    int64_t times;
    bool knows_verb;    // it is English, or a task that the NPC remembers
    bool knows_meaning; // and so can tell that no other task means the same
};

struct deed_pattern {
    struct frame frame;
    struct referent actor;
    struct referent given[FRAME_MAX_GIVEN];
    bool has_actor, is_vague; // "did it"
    uint64_t episode;         // the one that "it" means, or 0
};

// Settles where the actor's name ends, in the question too.
struct deed_pattern deed_pattern_of(struct referents *referents);

struct deed_matches deed_matches_of(struct referents *referents, const struct deed_pattern *pattern,
                                    const struct period *period);
void deed_matches_close(struct deed_matches *matches);

static inline const struct deed_match *deed_matches_best(const struct deed_matches *matches)
{
    return shortlist_items(&matches->best);
}

// What the other side of such a deed did: "sell" for "buy". NULL if there is none.
const char *deed_converse(const struct cue *verb);

// The part that is asked for.
struct term_list deed_match_values(const struct voice *voice, enum asked asked,
                                   const struct deed_match *match, term_id room[OBJECTS_MAX]);

static inline bool deed_pattern_has_verb(const struct deed_pattern *pattern, const char *choices)
{
    return word_is(pattern->frame.verb, choices);
}

// All that a search may give, each with what it has of the query. There is no index to keep or to
// roll back: a line's stems lie beside its text, and every search reads them all.
#pragma once

#include "store/engine/disclosure/withholding.h"
#include "store/language/search/sought.h"
#include "store/mind/speech/speech.h"

enum contender_flag {
    CONTENDER_IN_RANGE = 1 << 0,     // of the call's own period. Others are only neighbours
    CONTENDER_IN_PERIOD = 1 << 1,    // of the query's words
    CONTENDER_AFTER_PERIOD = 1 << 2, // soon enough to be talking of it
    CONTENDER_HAS_VECTOR = 1 << 3,
    CONTENDER_IS_DEED = 1 << 4,
};

// Who spoke to whom, or did a deed to whom.
struct pair {
    term_id from, to;
    stem_set from_name, to_name;
    uint32_t latest; // of the lines between the two, either way
    int64_t latest_t;
    uint32_t reverse; // the place of the pair that answers it
};

struct contender {
    stem_set stems;
    uint32_t place;         // among the mind's lines, or in `deeds`
    uint32_t pair;          // in `pairs`
    uint32_t before, after; // its neighbours in its conversation, or 0
    uint32_t conversation;  // the number of that
    uint8_t length;         // in stems, as far as it can count
    uint8_t flags;
    uint8_t manner, novelty;
};

struct contender_deed {
    uint64_t id;
    int64_t t;
    stem_set above; // what the tasks that it is a step of have
};

struct contenders {
    struct contender *items; // the first is none, and is empty
    uint32_t count, conversation_count;
    float *cosines; // for each, or NULL
    struct buffer pairs, deeds;
    struct keymap pair_places;
};

struct contender_filter {
    struct withholding *withholding; // or NULL, to keep nothing back
    term_id listener;
    bool hears_secrets;
    struct period period;
    struct text vector;
};

static inline bool contender_filter_shows(const struct contender_filter *filter,
                                          const struct terms *terms, const struct speech *speech,
                                          const struct kept_line *line)
{
    return !line->is_secret || filter->hears_secrets ||
           speech_known_to(terms, speech, line, filter->listener);
}

struct contenders contenders_gather(const struct entity *npc, struct sought *sought,
                                    const struct contender_filter *filter);
void contenders_close(struct contenders *all);

// The data query that a question was taken for. Its texts last as long as the reply.
#pragma once

#include "common/text.h"
#include "store/rules/calendar.h"

enum query_kind {
    QUERY_RECALL,
    QUERY_STORY,
    QUERY_BRIEF,
    QUERY_WHEN,
    QUERY_WHERE,
    QUERY_WHY,
    QUERY_USUAL, // what the NPC associates with a part of its usual day
    QUERY_BELIEVES,
    QUERY_OPINION,
    QUERY_SHORT_TERM,
};

// Whatever is empty or 0 is no part of the query.
struct query {
    enum query_kind kind;
    struct text when; // the period, as it was asked for
    struct period period;
    struct text about, actor, subject;
    unsigned vias; // a bit for one enum via
    size_t limit;  // of episodes, of a story's sentences, or of a brief's bytes
    uint64_t episode;
    const struct day_part *part;
};

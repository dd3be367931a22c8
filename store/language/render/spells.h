// Long habits in a story: "for about two months you have been buying bread from me every morning".
#pragma once

#include "store/language/render/groups.h"
#include "store/mind/routines/routines.h"

// A routine, with the deeds that are still remembered added to it.
struct spell {
    struct routine routine; // borrows its terms
    double score;
    int64_t start;
};

// Those that suit the query, the best first. It is empty for a story of recent days.
struct buffer spells_of(const struct voice *voice, const struct story_query *query);

// Whether the spell tells of that deed too.
bool spell_covers(const struct voice *voice, const struct spell *spell,
                  const struct episode *episode);

// Whether two can be told in one sentence, as they began and ended at much the same time.
bool spells_go_together(struct voice *voice, const struct period *period, const struct spell *a,
                        const struct spell *b);

#define SPELLS_A_SENTENCE 3

// Of some that go together.
const char *spells_clause(struct voice *voice, const struct period *period,
                          const struct spell *spells, size_t count);

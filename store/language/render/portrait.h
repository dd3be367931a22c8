// What an NPC believes and feels about one person or thing, a sentence at a time.
#pragma once

#include "store/language/render/lines.h"

// These add to `lines`. The best of the beliefs scores about `score`.
void portrait_beliefs(struct voice *voice, term_id subject, double score, struct buffer *lines);

// Only those that somebody told it.
void portrait_hearsay(struct voice *voice, term_id subject, const struct period *period,
                      struct buffer *lines);

// One attribute, as a clause.
const char *portrait_fact(struct voice *voice, term_id subject, term_id attr, term_id value);

// Where an NPC thinks somebody or something is.
#pragma once

#include "store/language/render/names.h"
#include "store/mind/sightings/search.h"

// A finished shortlist of `struct lead`, as `where` gives them.
struct shortlist leads_of(const struct voice *voice, term_id subject, const struct period *period,
                          size_t limit);

// "I last saw the peel at the bakery this morning".
const char *lead_clause(struct voice *voice, const struct lead *lead);

const char *lead_subject(struct voice *voice, term_id subject); // a person's name, or a thing's
const char *lead_place(struct voice *voice, const struct lead *lead);

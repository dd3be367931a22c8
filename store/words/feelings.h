// How an NPC stands to somebody, and where it thinks they are. Each gives a clause, or NULL.
#pragma once

#include "store/belief/opinion.h"
#include "store/episodic/search.h"
#include "store/words/names.h"

// From `relate`: "Marta is my friend". Several must be alike.
const char *feelings_relation(struct voice *voice, struct term_list others);
bool feelings_are_alike(const struct voice *voice, term_id one, term_id other);

// From its deeds. NULL if the opinion is too faint to mention.
const char *feelings_verdict(struct voice *voice, term_id other, const struct opinion *opinion);

// A finished shortlist of `struct lead`, as `where` gives them.
struct shortlist feelings_leads(const struct voice *voice, term_id subject,
                                const struct period *period, size_t limit);
const char *feelings_lead(struct voice *voice, const struct lead *lead);
struct name feelings_subject(struct voice *voice, term_id subject); // a person's or a thing's
const char *feelings_place(struct voice *voice, const struct lead *lead);

// The part that a deed's objects play in it: what it is done to, what with, and what is only near.
#pragma once

#include "store/language/render/clause.h"

// Whether a deed is done "with" this object, whatever the deed.
bool means_is_tool(struct voice *voice, term_id object);

// Furniture and fittings, which logs list because they were touched.
bool means_is_fixture(struct voice *voice, term_id object);

// Whether it is what this verb is done with: one digs with a shovel, though one may steal it.
bool means_serves(struct voice *voice, const char *verb, term_id object);

bool means_is_for_lying_on(struct voice *voice, term_id id);

// Which of the objects that the verb has not taken are told.
enum leftovers {
    LEFTOVERS_TOOLS, // a studio's phrase says what the studio wants said
    LEFTOVERS_LOOSE, // "made a potion with herbs", but not with the table
    LEFTOVERS_ALL,   // nothing is known of the deed, so nothing can be left out as scenery
};

// What is left in the sketch, less what the words for the `task` already say.
const char *means_of(struct voice *voice, const struct deed_sketch *sketch, const char *task,
                     enum leftovers leftovers);

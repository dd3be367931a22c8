// Saying what a subject is like. The speaker's side comes apart from the listeners', so that in a
// conversation each can settle on their words before hearing the other's.
#pragma once

#include "store/base/dice.h"
#include "store/mind/belief/scene.h"

// Holds its terms until it is delivered.
struct remark {
    struct attribute attribute;
    struct evidence words;
};

// Of itself, an NPC believes its true attributes.
bool remark_is_believed(const struct world *world, const struct entity *speaker, term_id subject,
                        term_id attr, term_id value);

// A statement if the speaker believes it, which makes the belief stronger. Otherwise a lie, which
// the speaker remembers.
struct remark remark_make(const struct scene *scene, term_id subject, struct attribute attribute);

void remarks_deliver(const struct scene *scene, term_id subject, const struct remark *remarks,
                     size_t count);

// Chooses what the speaker says on one topic, and whether one part of it is a lie. Returns how many
// remarks it has made. They are still to be delivered.
size_t remarks_compose(const struct scene *scene, term_id subject, dice_key dice,
                       struct remark remarks[CONVERSATION_MAX_REMARKS]);

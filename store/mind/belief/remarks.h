// Saying what a subject is like. The speaker's side comes apart from the listeners', so that in a
// conversation each can settle on their words before hearing the other's.
#pragma once

#include "store/base/dice.h"
#include "store/mind/belief/scene.h"

// Of itself, an NPC believes its true attributes.
bool remark_is_believed(const struct world *world, const struct entity *speaker, term_id subject,
                        term_id attr, term_id value);

// A statement if the speaker believes it, which makes the belief stronger. Otherwise a lie, with
// that motive, which the speaker remembers. It holds its terms until it is delivered or released.
struct remark remark_make(const struct scene *scene, term_id subject, struct attribute attribute,
                          enum motive motive);
void remark_release(struct terms *terms, const struct remark *remark);

// Whether the speaker may bring up a belief with these flags.
static inline bool remark_is_allowed(const struct scene *scene, unsigned facet_flags)
{
    return !(facet_flags & FACET_SECRET) || scene_is_confidential(scene);
}

void remarks_deliver(const struct scene *scene, term_id subject, const struct remark *remarks,
                     size_t count);

// A new false value that the speaker would give if it were asked, or 0. It does not lie about what
// it thinks that the hearer knows.
term_id remarks_lie_when_asked(const struct scene *scene, term_id subject,
                               struct attribute believed, dice_key dice, enum motive *motive);

// Chooses what the speaker says on one topic, and whether one part of it is a lie. Returns how many
// remarks it has made. They are still to be delivered.
size_t remarks_compose(const struct scene *scene, term_id subject, dice_key dice,
                       struct remark remarks[CONVERSATION_MAX_REMARKS]);

// Works out what one NPC says when another asks it something. It speaks from a disclosed copy of
// its mind. If it would lie about any of that, it speaks again from a copy that has the lie in it,
// so the words and the points always agree. Nothing here changes the world.
#pragma once

#include "store/engine/disclosure/script.h"
#include "store/mind/belief/questioning.h"
#include "store/mind/belief/scene.h"

// Its terms are the world's, and on loan.
struct answering {
    struct scene scene;   // whose speaker answers
    struct buffer lies;   // of struct point: the new ones that it is ready to tell
    struct buffer points; // what it has said from the latest copy
    bool is_about_asker;  // if not, it does not bring up the asker's own earlier questions
};

// Both entities must be visited.
void answering_open(struct answering *answering, struct world *world, const struct entity *asker,
                    const struct entity *asked, int64_t t);
void answering_close(struct answering *answering);

// Makes a copy that has just been begun whole, and retouches it with a new script, which must stay
// where it is. The points start afresh.
void answering_finish_copy(struct answering *answering, struct mind_copy *copy,
                           struct script *script);

// Takes up the lies of a script that an earlier try at the same question has left.
void answering_resume(struct answering *answering, const struct script *script);

// The disclosed NPC has told that deed, or all that it holds of that attribute, in its own terms.
void answering_note_deed(struct answering *answering, const struct world *disclosed,
                         const struct entity *npc, uint64_t episode);
void answering_note_belief(struct answering *answering, const struct world *disclosed,
                           const struct entity *npc, term_id subject, term_id attr);

// True if it would rather lie about one of the points, and must speak again.
bool answering_thinks_again(struct answering *answering);

// The world's term for one of the disclosed world's, on loan. 0 for an erased id.
term_id answering_term(const struct answering *answering, const struct world *disclosed,
                       term_id term);

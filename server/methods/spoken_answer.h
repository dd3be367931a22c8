// One try at the answer to an `inquire`, from a copy of the mind that is asked. It needs nothing of
// the call or the world, so for a large mind another thread makes it.
#pragma once

#include "server/methods/ask.h"
#include "server/service/offload.h"

struct spoken_answer {
    struct offload offload;
    struct mind_copy copy;
    struct script script;
    struct envelope envelope;
    struct buffer blocks;
    struct text question, earlier_thread, subject, attr; // kept in those; no data if left out
    uint64_t episode;
    int round;

    // Once it has run. The terms are those of the copy's world.
    enum outcome outcome;
    struct rpc_error error;
    struct buffer text, thread;
    struct buffer told; // of struct told
    term_id about;
};

// The caller fills in the copy and the script, runs it, and ends with offload_release.
struct spoken_answer *spoken_answer_new(const struct call *call, uint64_t episode, int round);

// Whom a deed was done to, or else by. 0 if the NPC does not remember it.
term_id whom_it_concerns(const struct entity *npc, uint64_t episode);

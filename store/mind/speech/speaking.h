// `say`: a line for its speaker and each of its hearers, or a note to oneself.
#pragma once

#include "store/mind/belief/learner.h"
#include "store/mind/speech/speech.h"

struct speaking {
    term_id npc, to, place, key;
    term_id *overhearers;
    uint32_t overhearer_count;
    struct text text, vector;
    bool is_rated; // if not, the importance comes from the rules
    millionths importance;
    enum flag_change pinning, secrecy; // a note keeps those of the one that it replaces
};

// The minds must have been visited.
bool speaking_check(struct world *world, const struct speaking *speaking, struct fault *fault);

// Whether a vector of that length can be compared with the NPC's.
bool speaking_check_vector(const struct world *world, const struct entity *npc, size_t length,
                           struct fault *fault);

// Returns its id, or 0 if the speaker is dead.
uint64_t speaking_apply(struct world *world, const struct speaking *speaking, int64_t t);

struct codec;
void code_speaking(struct codec *codec, struct speaking *speaking);

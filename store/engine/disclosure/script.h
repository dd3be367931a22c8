// What an NPC has resolved to say to one asker, spelt out. It holds no terms, so it outlasts a
// call, and a copy of the NPC's mind can be retouched with it on any thread.
#pragma once

#include "store/engine/mind_copy.h"

struct script {
    struct retouch retouch;
    struct buffer asker, lies;
    bool is_about_asker; // if not, it does not bring up the asker's own earlier questions
};

// `lies` are of `struct point`.
struct script script_of(struct terms *terms, term_id asker, struct buffer *lies,
                        bool is_about_asker);
void script_close(struct script *script);

// The lies again, whose terms are on loan. The caller closes the buffer.
struct buffer script_lies(const struct script *script, struct terms *terms);

// Narrows what a world talks of to the deeds and beliefs that some words describe.
#pragma once

#include "store/engine/most_told.h"
#include "store/language/parse/cue.h"

// Zero it to start. It must stay where it is until it is closed.
struct talk_search {
    struct buffer words;
    uint64_t id; // what they are as a number, or 0
    struct cue cue;
    bool has_cue;
    uint32_t destroyed; // of the world's terms, when the cue was made
};

struct talk_filter talk_search_begin(struct talk_search *search, struct text words);

// Call it before the world's next write.
void talk_search_pause(struct talk_search *search);

void talk_search_close(struct talk_search *search);

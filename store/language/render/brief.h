// What matters most to an NPC, a line at a time, for a language model's prompt.
#pragma once

#include "store/language/parse/topic.h"
#include "store/language/render/portrait.h"
#include "store/language/search/picks.h"

struct brief_query {
    size_t max_bytes;
    const struct topic *topic; // or NULL
    const struct picks *picks; // or NULL
    struct text words;         // of the query behind those
    term_id listener;
};

// Replaces `out`, and returns how many lines were left out or cut. What is behind the others is
// added to the voice's `told`.
size_t brief_put(struct voice *voice, const struct brief_query *query, struct buffer *out);

// A brief without speech, as a paragraph of at most so many sentences, which it adds to `out`.
void brief_put_paragraph(struct voice *voice, const struct topic *topic, size_t sentences,
                         struct buffer *out);

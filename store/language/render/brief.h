// What matters most to an NPC, a line at a time, for a language model's prompt.
#pragma once

#include "store/language/parse/topic.h"
#include "store/language/render/portrait.h"

// Replaces `out`, and returns how many lines were left out or cut. `topic` may be NULL.
size_t brief_put(struct voice *voice, const struct topic *topic, size_t max_bytes,
                 struct buffer *out);

// The same as a paragraph of at most so many sentences, which it adds to `out`.
void brief_put_paragraph(struct voice *voice, const struct topic *topic, size_t sentences,
                         struct buffer *out);

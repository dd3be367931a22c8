// What an NPC says when it is asked for one deed or one attribute, without a question in English.
// Not knowing and not telling sound alike. Each adds to a paragraph, and notes what it has told.
#pragma once

#include "store/language/render/voice.h"

// False if it has nothing to tell.
bool answer_put_deed(struct voice *voice, uint64_t episode, struct buffer *out);
bool answer_put_belief(struct voice *voice, term_id subject, struct text attr, struct buffer *out);

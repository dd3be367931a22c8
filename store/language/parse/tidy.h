// Turns what a player types into a bare, direct question.
#pragma once

#include "store/language/parse/question.h"
#include "store/language/parse/tokens.h"

#define AUXILIARIES_BUT_S "did|do|does|has|have|had|is|are|am|was|were"
#define AUXILIARIES AUXILIARIES_BUT_S "|'s"
#define KINSHIP "brother|sister|mother|father|son|daughter|wife|husband|cousin|uncle|aunt"
#define QUESTION_WORDS "who|whom|what|which|where|when|why|how"

// "whats" becomes "what 's", and "u" becomes "you".
void tidy_spelling(struct tokens *tokens);

// Takes out "in two sentences" and "in the third person". False if the number cannot be read.
bool tidy_manner(struct tokens *tokens, struct question *question);

// Takes out words that change nothing, and those that only mark the question, such as "usually".
void tidy_trimmings(struct tokens *tokens, struct question *question);

// "Do you know where Tom lives" becomes "where does Tom live".
void tidy_embedding(struct tokens *tokens, struct question *question);

// "Wren stole it" becomes "did Wren steal it". False if it has no verb.
bool tidy_statement(struct tokens *tokens, size_t from, struct buffer *blocks);

// How many words the opening "who", "how many loaves" or "what time" has; or 0.
size_t tidy_opening(const struct tokens *tokens);

// Puts the likes of "who is the killer?" and "who did you see at the mill?" as plain deeds.
void tidy_phrasing(struct tokens *tokens, struct question *question);

// A question and what its answer mentioned, as a string that a client hands back with a follow-up.
// It holds nothing that the NPC keeps back, and a forged one can ask nothing new.
#pragma once

#include "store/language/parse/question.h"

void thread_put(const struct question *question, struct buffer *out);

// The texts are kept among `blocks`. False if it is no thread.
bool thread_read(struct text thread, struct question *question, struct buffer *blocks);

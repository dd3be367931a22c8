#pragma once

#include "store/mind/erasure/erasure_index.h"
#include "store/mind/speech/speech.h"

// Those that may find something in its key or its text.
struct erasure_set speech_find_erasures(const struct saying *saying, struct erasure_index *index);

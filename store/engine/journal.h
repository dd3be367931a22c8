// A world's accepted writes as bytes, about 15 an event, and their replay.
//
// Whoever keeps the journal takes `earlier` and `pending` away as one batch, and later gives the
// batches to journal_replay in the same order. That is the whole interface.
#pragma once

#include "store/codec/codec.h"

// Raised when a write would have a different effect than before.
#define JOURNAL_MODEL_VERSION 2

struct world;
struct write;

// Must come just before the write is applied.
void journal_record(struct world *world, struct write *write);

// The records from here on can be read without those before.
void journal_restart(struct world *world);

struct codec journal_read(struct world *world, struct text batch);

// Applies the next few writes. False once there are none, or the batch has proved damaged, which
// codec_finish then tells: the world must be thrown away. After the last batch, call
// journal_restart. `last` is left as the latest write, in case that is a world op.
bool journal_replay_some(struct codec *codec, struct world *world, struct write *last);

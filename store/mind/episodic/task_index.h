// Goes to a mind's episodes of one task without reading the others.
//
// The index is only a cache, so deeds pay nothing for it. A query makes it, later ones add what has
// been packed since, and it is dropped when packed episodes move.
#pragma once

#include "store/mind/episodic/history.h"

void task_index_drop(struct history *history);

// Calls `visit` with the NPC's own episodes that have this name, and others' deeds with it anywhere
// on their path, in no particular order. `name` may be 0, which none has.
void task_index_visit(const struct terms *terms, const struct history *history, term_id name,
                      void (*visit)(const struct episode *episode, void *context), void *context);

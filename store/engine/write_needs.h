// What a write needs in memory before it is applied, and the names that it leaves known.
#pragma once

#include "store/engine/write.h"

// Those whose minds a write may change.
struct participants {
    term_id npc, other;
    struct term_list audience;
};

struct participants participants_of(const struct write *write);

// Whether their minds are up to date, and the truth of every other id that is on loan is at hand.
// If not, that is under way.
bool write_prepare(struct world *world, const struct write *write);

// For a write that must wait, so that what is ready for it does not leave meanwhile.
void write_pin(struct world *world, const struct write *write);

bool write_has_its_minds(const struct world *world, const struct write *write);

// What taking their minds to the write's own day would cost.
int64_t write_effort_of_nights(const struct world *world, const struct write *write);

void write_note_names(struct world *world, const struct write *write);

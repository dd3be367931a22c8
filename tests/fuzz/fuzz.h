// What the fuzz targets share.
#pragma once

#include "store/engine/digest.h"
#include "tests/support/rig.h"
#include "tests/support/system.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The first byte of an input to the checkpoint target says what the rest is.
enum stored_part {
    PART_ENTITY,
    PART_HEADER,
    PART_SENDERS,
    PART_JOURNAL,
    PART_CENSUS,
    PART_SUMMARY,
    PART_COUNT,
};

// The first byte of an input to the words target picks a calendar and a clock, and has this bit.
#define WORDS_HAS_HEARER 16

// `rig` is the one that keeps the world, or NULL.
void require_same_digest(struct world *world, struct rig *rig, struct world *scratch);

// Whatever a world has come to hold, its checkpoint must load, and give the same digest.
void require_round_trip(struct world *world, struct rig *rig);

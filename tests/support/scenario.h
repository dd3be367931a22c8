// Seeded random writes that reach every corner of the model, and queries to mix in with them.
// A new write or query belongs here: the digest property, the crash harness, the disk-fault test
// and the fuzzers' seeds all draw on it.
#pragma once

#include "tests/support/dice.h"
#include "tests/support/peer.h"

#define SCENARIO_WORLDS 2
#define SCENARIO_GOSSIPS 6 // the NPCs who talk: few, so that their beliefs meet
extern const char *const scenario_worlds[SCENARIO_WORLDS];

struct scenario {
    struct dice dice;
    int npcs;
    int64_t clock;
    bool upheaval; // saves, loads, moves and erasures come ten times as often
    int64_t seq;   // of the latest write
};

struct step {
    const char *method;
    json_t *args; // the caller's to release
};

static inline struct scenario scenario_of(uint64_t seed, int npcs)
{
    return (struct scenario){.dice = {seed}, .npcs = npcs};
}

// Each names its world, and has the next `seq` of the client "game". Some will be refused.
struct step scenario_write(struct scenario *scenario);
struct step scenario_query(struct dice *dice, int npcs);

// Adds writes to the peer's output until `last_seq` is among them.
void scenario_stream(struct scenario *scenario, struct peer *peer, int64_t last_seq);

// Every world's digest, as one string.
const char *scenario_digests(struct peer *peer);

// The highest `seq` on disk, in any world.
int64_t scenario_last_seq(struct peer *peer);

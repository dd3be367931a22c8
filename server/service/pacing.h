// How the loop shares its time among writers, askers, and work in the background.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// So that one flooding client holds up another's query by about this much at most.
#define TURN_NS 500000

struct session;

// When each of these last happened.
struct traffic {
    int64_t served_ns, asked_ns;
    int64_t write_waited_ns;     // for a sweep or the disk
    int64_t cut_short_ns;        // a crowded turn ended with input left
    const struct session *asker; // only to compare: it may have gone
};

// Whether another client has lately asked something, and so may ask again.
bool pacing_is_crowded(const struct traffic *traffic, const struct session *session, int64_t now);
int64_t pacing_turn_ns(bool crowded);

// Whether background work must leave room for clients.
bool pacing_applies(const struct traffic *traffic, int64_t now);

// How long the next slice of that work may take, after so long a rest. 0 if it must rest on.
int64_t pacing_slice_ns(const struct traffic *traffic, bool paced, int64_t now, int64_t rested_ns);

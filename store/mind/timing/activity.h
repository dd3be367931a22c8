// What an NPC is at, as chronobags take it in: the set E of Brom, Burkert and Kadlec, "Timing in
// Episodic Memory for Virtual Characters".
#pragma once

#include "store/mind/episodic/episode.h"

#define ACTIVITY_MAX_NODES 16
#define ACTIVITY_PACKED_MAX 96

// Saved in checkpoints.
enum node_kind {
    NODE_TASK,
    NODE_OBJECT,
    NODE_PERSON,
    NODE_PLACE,
    NODE_PART,
    NODE_KIND_COUNT,
};

extern const char *const node_kind_names[NODE_KIND_COUNT];

struct node {
    term_id name; // a task's label, or an id
    uint8_t kind;
};

struct activity {
    term_id task;
    millionths importance;
    uint8_t object_count, person_count, id_count;
    term_id ids[ACTIVITY_MAX_NODES - 1]; // the objects, the people, and then any place
};

// It borrows the episode's terms, as many as there is room for.
void activity_of(const struct terms *terms, const struct episode *episode,
                 struct activity *activity);

bool activity_has_same_nodes(const struct activity *a, const struct activity *b);

// Each once, with the top-level task first. Returns how many.
unsigned activity_nodes(const struct terms *terms, const struct activity *activity,
                        struct node nodes[ACTIVITY_MAX_NODES]);

void activity_retain(struct terms *terms, const struct activity *activity);
void activity_release(struct terms *terms, const struct activity *activity);

// The packed form is about 10 bytes, and its first is its size. Neither touches a reference.
size_t activity_pack(const struct activity *activity, uint8_t packed[ACTIVITY_PACKED_MAX]);
void activity_unpack(const uint8_t *packed, struct activity *activity);

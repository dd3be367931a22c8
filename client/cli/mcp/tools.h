// What a language model may do with one NPC's mind.
#pragma once

#include "client/cli/cli.h"

// All that the operator has fixed, and no argument of a tool can change.
struct binding {
    struct cli cli; // the daemon and the world
    json_t *npc;
    json_t *listener; // or NULL for a stranger
};

json_t *tools_describe(void);

// A failure that the model should hear of is a result too. NULL if there is no such tool.
json_t *tools_call(const struct binding *binding, struct text name, json_t *arguments);

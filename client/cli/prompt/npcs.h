// Whom somebody means by "talk to the baker", and what that NPC is called.
#pragma once

#include "client/cli/prompt/session.h"

// The {id, name} that somebody means by `words`, or NULL once they have been told why not.
json_t *npc_find(struct session *session, struct text words);

// Its display name, or else its id.
static inline struct text npc_name(const json_t *npc)
{
    const json_t *name = json_object_get(npc, "name");
    return text_of_json(json_is_string(name) ? name : json_object_get(npc, "id"));
}

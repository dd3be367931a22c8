// What stands behind the game's handle.
#pragma once

#include "client/lib/wire.h"

struct hearsay {
    struct client_session *session; // from hearsay_open
    struct direct *direct;          // or from hearsay_connect
    struct hearsay_error error;
    uint64_t last_seq;
    struct pack args;           // scratch
    struct inbox_entry *answer; // to the session's last hearsay_call
};

// Appends JSON text to the pack as MessagePack. `what` names it in an error.
bool client_pack_json(struct pack *pack, const char *json, const char *what,
                      struct hearsay_error *error);

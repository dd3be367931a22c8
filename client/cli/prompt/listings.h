// What the prompt says of itself, and lists from the daemon.
#pragma once

#include "client/cli/prompt/session.h"

// One command each. False once the user has been told what was wrong.
bool listings_help(struct session *session, struct text topic);
bool listings_npcs(struct session *session, struct text match);
bool listings_search(struct session *session, struct text words);
bool listings_worlds(struct session *session);
bool listings_describe_world(struct session *session);

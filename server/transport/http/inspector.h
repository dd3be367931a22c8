// Serves the inspector. Its files hold nothing of any world, so they need no token.
#pragma once

#include "server/transport/http/link.h"

bool inspector_has(const char *path);

// `path` must be one that it has.
void inspector_get(struct link *link, const char *path);

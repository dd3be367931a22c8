// What a request is for.
#pragma once

#include "server/transport/http/link.h"

// Either replies, or gives the link an exchange. Only the request's headers have been read.
void route(struct link *link, const char *verb, const char *path);

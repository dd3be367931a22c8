// Who is asking. A guard that returns false has replied.
#pragma once

#include "server/transport/http/link.h"

// Keeps other sites' pages out. They cannot send a token that they do not have, but without one a
// browser on this machine would reach the daemon for them: directly, which shows in `Origin`, or
// by pointing their own name at it, which shows in `Host`.
bool guard_against_other_sites(struct link *link);

// What the request's token, or the lack of one, allows.
enum role guard_role(const struct link *link);

bool guard_against_strangers(struct link *link, enum role role);

// Asks a server for random NPCs' first episodes, on a connection of its own, by `recall` or XRANGE.
#pragma once

#include "tests/bench/samples.h"
#include "tests/bench/server.h"

#define ASKED_EPISODES 50

struct asker {
    struct peer *peer;
    bool redis;
    int npcs;
    struct dice dice;
};

struct answer {
    double asked_at, answered_at; // when its last byte came, before it was parsed
    int64_t episodes;
};

struct asker asker_open(const struct server *server, const struct life_plan *plan);
void asker_close(struct asker *asker);

struct answer asker_ask(struct asker *asker);
struct answer asker_ask_about(struct asker *asker, int npc);

// The microseconds that `share` of so many questions stay within. Each must get a full answer.
double asker_quantile(const struct server *server, const struct life_plan *plan, int count,
                      double share);

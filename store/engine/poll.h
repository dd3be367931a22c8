// What many NPCs think of one subject, or one NPC of all. The first goes in steps, and writes may
// come in between.
#pragma once

#include "store/base/shortlist.h"
#include "store/engine/scan.h"

// They are listed by these, in this order.
struct poll_position {
    double score;
    struct text id; // of whoever differs from one to the next
};

// Zero it, and set the first few fields with poll_init. The texts must outlast it.
struct poll {
    struct text subject;
    struct poll_position after;
    size_t limit;
    bool is_of_everybody; // so those who have no opinion are left out
    bool takes_the_dead;
    bool is_of_regard; // so affinity counts, and whoever has a relation has an opinion

    struct scan scan;
    size_t total;
    int64_t sum; // of the scores, in fixed point, so that their order does not matter
    struct shortlist
        found; // of `struct poll_position`, with one more than `limit` if there are more
    struct buffer held;
};

void poll_init(struct poll *poll, struct text subject, struct poll_position after, size_t limit);
void poll_close(struct poll *poll, struct world *world);

double poll_score(const struct poll *poll, const struct world *world, const struct entity *npc,
                  term_id subject);
void poll_add(struct poll *poll, struct world *world, term_id id, double score);
enum scan_state poll_step(struct poll *poll, struct world *world);

// All of one visited NPC's opinions, at once.
void poll_npc(struct poll *poll, struct world *world, const struct entity *npc);

// 0 of nobody.
double poll_mean(const struct poll *poll);

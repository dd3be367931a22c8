// What a world or a group talks of most. It counts exactly, in a table of bounded size, so a large
// world is read several times, each time for a share of its deeds and beliefs.
#pragma once

#include "store/base/shortlist.h"
#include "store/engine/scan.h"

// A deed, or else a belief. It holds its terms.
struct talking_point {
    uint64_t episode;
    union {
        struct {
            term_id actor; // whom the most blame
            term_id task, target;
            term_id key;    // as a label, since holding a key keeps it taken
            term_id knower; // the first of its holders by id
        };
        struct {
            term_id subject, attr, value;
        };
        term_id terms[5];
    };
    uint32_t holders, recent;
    uint32_t blamers; // of the actor
    bool is_told;     // or is worth telling
};

// What is sought, whether or not anybody has told it.
struct talk_filter {
    bool (*takes_deed)(void *context, const struct world *world, const struct entity *npc,
                       const struct episode *deed);
    bool (*takes_belief)(void *context, const struct world *world,
                         const struct talking_point *belief);
    void *context; // NULL for no filter
};

struct most_told {
    struct text about; // no data for anything; it must outlast this
    size_t most_counted;
    struct buffer members; // of held ids
    bool is_of_members, omits_deeds, omits_beliefs;
    struct talk_filter filter;

    struct scan scan;
    uint64_t first_share, share_count; // that this reading counts, out of 2 to the 32
    bool has_overflowed;
    struct keymap places, suspects; // the second by a deed's place and whom somebody blames
    struct buffer points, blamers;
    struct buffer held;

    struct shortlist found; // of `struct ranked_point`, the first first
    struct buffer found_terms;
};

struct ranked_point {
    struct talking_point point;
    const struct terms *terms;
};

#define MOST_TOLD_COUNTED 262144

void most_told_init(struct most_told *told, struct text about, size_t limit, size_t most_counted);
void most_told_close(struct most_told *told, struct world *world);

enum scan_state most_told_step(struct most_told *told, struct world *world);

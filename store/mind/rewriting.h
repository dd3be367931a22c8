// Takes every record of one of a mind's packed stores through an editor, and packs it again.
#pragma once

#include "store/mind/belief/model.h"
#include "store/mind/timing/timing.h"

// Each editor may put in any term that stays held until the rewrite is over. False drops the
// record.
typedef bool episode_editor(struct episode *episode, void *context);
typedef bool facet_editor(struct facet *facet, void *context);
typedef void activity_editor(struct activity *activity, void *context);

// The editor owns the episode's objects, on no heap. With `settle`, none stays live.
void rewrite_episodes(struct world *world, struct history *history, bool settle,
                      episode_editor *edit, void *context);

// Models that are left with nothing go.
void rewrite_facets(struct world *world, struct beliefs *beliefs, facet_editor *edit,
                    void *context);

// Also moves every storing by `days`. `edit` may be NULL.
void rewrite_diary(struct terms *terms, struct diary *diary, int64_t days, activity_editor *edit,
                   void *context);

void empty_history(struct world *world, struct history *history);
void empty_diary(struct terms *terms, struct diary *diary);

// The group with `to` in place of `from`, on loan.
term_id group_replacing(struct terms *terms, term_id group, term_id from, term_id to);

// What somebody's words refer to, among the things that one NPC remembers. It reads only that mind.
#pragma once

#include "store/language/parse/cue.h"

#define TOPIC_MAX_TERMS 32

// Ids and tasks' names, the best fit first, or one deed's key. "The guards" may well be several.
struct topic {
    term_id terms[TOPIC_MAX_TERMS];
    uint32_t count;
    bool is_whole; // the words are all of each one's name
};

// An exact id, task or key comes before any looser reading.
struct topic topic_find(const struct world *world, const struct entity *npc, struct text typed);

// The ids and tasks' names in the NPC's mind, for the caller to close. Those that are left only in
// blends are slow to find.
struct keymap topic_candidates(const struct world *world, const struct entity *npc,
                               bool with_blends);

// By name alone. With `omits_players`, no player is found.
struct topic topic_find_named(const struct world *world, const struct keymap *candidates,
                              struct text typed, bool omits_players);

// The same, where each word may be one letter off.
struct topic topic_find_misspelt(const struct world *world, const struct keymap *candidates,
                                 struct text typed);

// The task of the deed that the words describe.
struct topic topic_find_described(const struct world *world, const struct entity *npc,
                                  struct text typed);

// Its `kind` is "player". Players choose their names, so those must not pass for anybody else's.
bool topic_is_a_player(const struct world *world, term_id id);

static inline bool topic_has(const struct topic *topic, term_id term)
{
    return term && term_list_has((struct term_list){topic->terms, topic->count}, term);
}

// Its first id, or 0.
term_id topic_id(const struct world *world, const struct topic *topic);

// Whom the NPC believes that id really to be, or 0.
term_id topic_wearer_of(const struct world *world, const struct entity *npc, term_id mask);

// Whether it is a task on the episode's path, has a part in it, or is its key. `self` is whose
// episode it is.
bool topic_is_in(const struct world *world, const struct topic *topic,
                 const struct episode *episode, term_id self);

// The name of the true attribute that the words fit best, or 0.
term_id topic_find_attribute(const struct world *world, const struct entity *subject,
                             struct text typed);

struct deed_search {
    struct cue *cue; // NULL for any deed
    struct period period;
    unsigned vias; // a bit for each enum via
    bool latest;   // rather than the most important
    term_id actor; // somebody else, or 0 for anybody
};

// Whether all of the words describe it between them. `self` is whose episode it is.
bool topic_describes(const struct world *world, struct cue *cue, const struct episode *episode,
                     term_id self);

// The deed that all of the words describe between them: "Wren's theft of the cake".
bool topic_find_deed(const struct world *world, const struct entity *npc,
                     const struct deed_search *search, struct episode *found);

// Whether `a` is more likely to be meant than `b`.
bool topic_prefers(const struct episode *a, const struct episode *b, bool latest);

// What an NPC knows of a deed besides its episode: who did it, who said so, and whom it has told.
#pragma once

#include "store/mind/belief/culprit.h"
#include "store/mind/belief/model.h"

#define TOLD_MAX 4096
#define TOLD_MAX_BYTES ((TOLD_MAX + 1) * 5)

// The closest teller of what the NPC believes, and how many tellings lie between it and the deed.
struct rumour_source {
    term_id teller;
    uint16_t hops;
};

// Zero if the NPC needs none.
struct rumour_source rumour_source_of(const struct entity *npc, uint64_t episode);

// Which of the two first spoke of the deed to the other, as far as the NPC remembers.
enum exchange {
    EXCHANGE_NONE,
    EXCHANGE_TOLD_THEM,
    EXCHANGE_HEARD_FROM_THEM,
};

enum exchange rumour_exchange(const struct entity *npc, uint64_t episode, term_id other);

// Whether hearsay must overcome a grave or great deed that the NPC saw with no disguise, and still
// puts down to whom it saw.
bool rumour_is_clear_sight(const struct episode *episode, const struct rules *rules);

// Gives who did it as of `today`.
void rumour_read_culprit(const struct entity *npc, const struct episode *episode,
                         const struct rules *rules, int64_t today, struct facet *culprit);

// A rumour that is being changed. Large: do not copy or zero it. Nothing else may read or change
// the NPC's rumours between rumour_open and rumour_close, and the culprit changes at most once.
struct rumour_draft {
    struct world *world;
    struct entity *npc;
    struct name_table *ids;
    struct rumour_cursor at;
    uint8_t culprit[PACKED_FACET_MAX], told[TOLD_MAX_BYTES];
};

// Finds it or adds it.
void rumour_open(struct rumour_draft *draft, struct world *world, struct entity *npc,
                 uint64_t episode);
void rumour_close(struct rumour_draft *draft);

void rumour_set_source(struct rumour_draft *draft, struct rumour_source source);
void rumour_set_culprit(struct rumour_draft *draft, const struct facet *culprit);

// Both share one list, of at most that many. Any tellers come first, and a 0 ends them.
void rumour_note_told(struct rumour_draft *draft, term_id hearer, int64_t most);
void rumour_note_teller(struct rumour_draft *draft, term_id teller, int64_t most);
void rumour_forget_told(struct rumour_draft *draft, term_id hearer);

// How the NPC first came to blame whom it does, and how strongly it does so today.
struct evidence rumour_grounds(const struct rumour_draft *draft, const struct episode *episode,
                               float *strength);

// Weighs a piece of evidence that `culprit` did the deed. Returns whom the NPC blames now.
term_id rumour_weigh(struct rumour_draft *draft, const struct episode *episode, term_id culprit,
                     const struct evidence *piece);

// Gives an NPC who has no rumour of that deed the other's, with its notes of shared deeds.
void rumour_copy(struct world *world, struct entity *npc, const struct entity *other,
                 uint64_t episode);

// With its notes of shared deeds.
void rumour_drop(struct world *world, struct entity *npc, uint64_t episode);

// Takes each stored culprit through an editor, as models_rewrite does, but keeps them all. A value
// or time that is the episode's own may be given as 0, and follows the episode.
void rumours_rewrite_culprits(struct world *world, struct beliefs *beliefs, facet_editor *edit,
                              void *context);

// Gives them their episodes' new ids. `plan` is for renumbering_find.
void rumours_renumber(struct world *world, struct beliefs *beliefs, const struct buffer *plan);

void rumours_tidy(const struct night_pass *night);

// Makes the episode name somebody else, and keeps the truth beside that.
void rumour_blame(struct episode *episode, term_id actor);

// Takes somebody who is erased out of it. Returns whether the news had passed through them.
struct scrub;
bool rumour_scrub(const struct scrub *scrub, uint64_t episode);

// Checks a rumour from a row, and counts its uses of names, as packed_facet_adopt does.
bool rumour_adopt(struct name_table *ids, name_number someone, const struct rumour *rumour);

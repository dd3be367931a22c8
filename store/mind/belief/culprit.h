// Who did a deed is a belief, whose values are ids. A rumour keeps it in one of three forms.
//
// Implied: the episode says it all, as it does until the deed is talked about.
// Whole: a packed facet. No query lists its evidence, so a night leaves the believed value only its
// first piece, which a trace gives, and the recent ones, so that a source counts once a day.
// Brief: the episode's actor, and one piece whose times are the episode's. Nearly all end like
// this.
#pragma once

#include "store/mind/belief/packed_facet.h"
#include "store/mind/belief/rumour_list.h"

static inline struct facet_names culprit_names(const struct name_table *ids)
{
    return (struct facet_names){(struct name_table *)ids, (struct name_table *)ids};
}

// It must not be implied. Without the episode, a brief one's value and times are 0.
void culprit_read(const struct name_table *ids, const struct rumour *rumour,
                  const struct episode *episode, struct facet *culprit);

// Each of the next three packs the rumour's new culprit into `room`, and releases the old one. A
// brief one must be what culprit_read gave for one, but for its names and its day.
void culprit_write(struct name_table *ids, struct terms *terms, struct rumour *rumour,
                   enum culprit_form form, const struct facet *culprit,
                   uint8_t room[PACKED_FACET_MAX]);

// The quick way to weigh a piece for `value`. False if it cannot be taken, and nothing has changed.
bool culprit_confirm(struct name_table *ids, struct world *world, const struct rules *rules,
                     struct rumour *rumour, term_id value, const struct evidence *piece,
                     uint8_t room[PACKED_FACET_MAX]);

// A night's work on a whole one. False if nothing has changed.
bool culprit_shorten(struct name_table *ids, const struct night_pass *night, struct rumour *rumour,
                     uint8_t room[PACKED_FACET_MAX]);

void culprit_release(struct name_table *ids, struct terms *terms, const struct rumour *rumour);

// As packed_facet_adopt. False if it is not sound.
bool culprit_adopt(struct name_table *ids, name_number someone, const struct rumour *rumour);

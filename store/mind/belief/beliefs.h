// All that one NPC holds about others. Every record holds references to its terms.
#pragma once

#include "store/base/dice.h"
#include "store/mind/belief/name_table.h"
#include "store/mind/belief/rumour_list.h"
#include "store/mind/belief/told_notes.h"
#include "store/mind/mind.h"
#include "store/names/sorted_map.h"

// The ground truth of how it stands to somebody.
struct relation {
    struct map_key other;
    term_id kind;
    millionths affinity, romance;
};

// What the numbers in its packed facets and rumours stand for.
struct belief_names {
    struct name_table ids, labels;
};

// Its mental model of one entity.
struct model {
    struct map_key subject;
    int64_t news_day;          // when a write last changed one of these beliefs
    struct tight_bytes facets; // packed, in the order in which they were first learnt
    uint32_t held_count;
    struct belief_names *names; // its mind's
};

// What is left of its opinion of somebody once the deeds are forgotten.
struct residue {
    struct map_key subject;
    double amount, small; // of the deeds that count in full, and of those that are pooled
    int64_t day;          // on which those are as given
};

struct lie {
    term_id hearer, subject, attr, value;
};

// A deed that somebody else knows of: they saw it with the NPC, or the NPC told them.
struct shared_deed {
    uint64_t episode;
    term_id other;
    term_id blamed; // if the NPC lied to them about who did it, and otherwise 0
};

// A subject that it has discussed with a partner. Only one of the two keeps the note.
struct covered_topic {
    term_id partner, subject;
    int64_t day;
};

static inline void lie_release(struct terms *terms, const struct lie *lie)
{
    terms_release(terms, lie->hearer);
    terms_release(terms, lie->subject);
    terms_release(terms, lie->attr);
    terms_release(terms, lie->value);
}

static inline void covered_topic_release(struct terms *terms, const struct covered_topic *topic)
{
    terms_release(terms, topic->partner);
    terms_release(terms, topic->subject);
}

#define BELIEFS_MAX_COVERED 256

struct beliefs {
    struct sorted_map relations, models, residues;
    struct belief_names names;
    struct rumour_list rumours;
    struct lie *lies; // the latest last
    struct covered_topic *covered;
    struct shared_deed *shared;          // by episode
    struct told_notes chatted, confided; // the second has secrets, and what the game dictated
    uint32_t lie_count, lie_capacity;
    uint32_t covered_count, covered_capacity, shared_count, shared_capacity;
    uint32_t facet_count, held_count, pinned_count; // the first includes those forgotten
    uint64_t dice_count;
};

// For reading: an entity without any has empty ones.
const struct beliefs *beliefs_of(const struct entity *entity);

// What is read on the way to any of its models. Each part is somewhere else in memory.
static inline void beliefs_prefetch(const struct beliefs *beliefs)
{
    prefetch_bytes(beliefs->models.records, beliefs->models.count * sizeof(struct model));
    prefetch_bytes(beliefs->relations.records, beliefs->relations.count * sizeof(struct relation));
    name_table_prefetch(&beliefs->names.ids);
    name_table_prefetch(&beliefs->names.labels);
}

// For changing. The entity must be visited.
struct beliefs *beliefs_edit(struct world *world, struct entity *entity);

// A fresh key for one write's rolls.
dice_key beliefs_dice(struct world *world, struct entity *entity, enum dice_purpose purpose);

// Pinned episodes and pinned facets share one cap. `npc` may be NULL.
uint32_t pins_count(const struct entity *npc);
bool pins_check_room(const struct world *world, term_id npc, uint32_t added, struct fault *fault);

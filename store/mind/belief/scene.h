// Who is speaking to whom, who else hears it, and what their words are worth as evidence.
#pragma once

#include "store/mind/belief/facet.h"
#include "store/mind/mind.h"

// Everybody in it has been edited.
struct scene {
    struct world *world;
    int64_t t;
    term_id place;
    struct entity *speaker, *hearer;
    struct term_list overhearers; // each once, and neither of the two
};

// The speaker's, which decide what is said and how convincingly.
static inline const struct rules *scene_rules(const struct scene *scene)
{
    return world_rules_of(scene->world, scene->speaker);
}

// The hearer is number 0, and the overhearers follow.
static inline struct entity *scene_listener(const struct scene *scene, uint32_t number)
{
    return number == 0 ? scene->hearer
                       : world_entity(scene->world, scene->overhearers.ids[number - 1]);
}

// Meets the bystanders, and lists them each once, without the two. The caller frees the ids.
struct term_list scene_bystanders(const struct scene *scene, struct term_list given);

// What the speaker's words carry, before any listener's trust. `first` is how the belief
// first reached the speaker.
struct evidence scene_statement(const struct scene *scene, struct evidence first, double strength);
struct evidence scene_reflection(const struct scene *scene);
struct evidence scene_lie(const struct scene *scene);

// How one listener takes the speaker's words.
struct listener_trust {
    double factor;
    bool eavesdropping;
};

struct listener_trust scene_trust(const struct scene *scene, const struct entity *listener);

static inline struct evidence trust_weigh(struct listener_trust trust, struct evidence words)
{
    words.strength = (float)(words.strength * trust.factor);
    if (trust.eavesdropping)
        words.type = words.recalled_type = EVIDENCE_EAVESDROPPING;
    return words;
}

struct evidence scene_retelling(const struct scene *scene);

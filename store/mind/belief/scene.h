// Who is speaking to whom, who else hears it, and what their words are worth as evidence.
#pragma once

#include "store/mind/belief/facet.h"
#include "store/mind/belief/hearing.h"
#include "store/mind/mind.h"

// A long list told to a large crowd would hold up the whole daemon.
#define SCENE_MAX_HEARD 32768

// Everybody in it has been edited.
struct scene {
    struct world *world;
    int64_t t;
    term_id place;
    struct entity *speaker, *hearer;
    struct term_list overhearers; // each once, and neither of the two
    double regard;                // the speaker's for the hearer, when they met
    double hearers_regard;        // and the other way round
    bool is_answer;               // which the hearer can have repeated at will
};

// The speaker's, which decide what is said and how convincingly.
static inline const struct rules *scene_rules(const struct scene *scene)
{
    return world_rules_of(scene->world, scene->speaker);
}

// Two who meet see that the other is alive.
struct scene scene_open(struct world *world, int64_t t, term_id place, term_id speaker,
                        term_id hearer);

static inline struct scene scene_reversed(struct scene scene)
{
    return (struct scene){scene.world,   scene.t,           scene.place,          scene.hearer,
                          scene.speaker, scene.overhearers, scene.hearers_regard, scene.regard};
}

// Whether the speaker would let the hearer into a secret.
static inline bool scene_is_confidential(const struct scene *scene)
{
    return millionths_from(scene->regard) >= scene_rules(scene)->rumours.secret_affinity;
}

// How a listener takes the speaker's words. The hearer is number 0, and the overhearers follow.
struct hearing scene_hearing(const struct scene *scene, uint32_t number);

// Meets the bystanders, and lists them each once, without the two. The caller frees the ids.
struct term_list scene_bystanders(const struct scene *scene, struct term_list given);

// What the speaker's words carry, before any listener's trust. `first` is how the belief
// first reached the speaker.
struct evidence scene_statement(const struct scene *scene, struct evidence first, double strength);
struct evidence scene_reflection(const struct scene *scene);
struct evidence scene_lie(const struct scene *scene);

struct evidence scene_retelling(const struct scene *scene);

#include "store/mind/episodic/deeds.h"

#include "store/mind/belief/deaths.h"
#include "store/mind/episodic/chain.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/episodic/witnessing.h"
#include "store/mind/mind.h"
#include "store/mind/opinion/amends.h"
#include "store/mind/sightings/sightings.h"
#include "store/mind/timing/timing.h"

#include <xxhash.h>

#define GIVEN_FLAGS (EPISODE_PINNED | EPISODE_SECRET | EPISODE_DISGUISED)

bool deed_check(struct world *world, const struct deed *deed, struct fault *fault)
{
    return !(deed->details.flags & EPISODE_PINNED) || pins_check_room(world, deed->actor, 1, fault);
}

// One of a kind: it can be neither a repeat nor repeated.
static bool is_singular(const struct deed *deed)
{
    const struct episode *details = &deed->details;
    return details->text || details->data || details->key || details->amends ||
           (details->flags & EPISODE_FATAL) || deed->witness_count > 0;
}

static bool is_disguised(const struct deed *deed)
{
    return deed->seen_as && deed->seen_as != deed->actor;
}

static bool has_details(const struct deed *deed)
{
    const struct episode *details = &deed->details;
    return is_singular(deed) || deed->object_count > 0 || details->place || details->companions ||
           details->target || details->why || details->valence || details->flags ||
           is_disguised(deed);
}

static bool same_details(const struct episode *a, const struct episode *b)
{
    // A stack's signature covers the witnesses, and neither a `begin` nor a repeat makes amends.
    size_t compared = offsetof(struct episode, audience) - offsetof(struct episode, terms);
    return memcmp(a->terms, b->terms, compared) == 0 &&
           objects_same_own(&a->objects, &b->objects) && a->valence == b->valence &&
           (a->flags & GIVEN_FLAGS) == (b->flags & GIVEN_FLAGS);
}

// The caller frees it with leaf_close.
static struct episode leaf_of(struct world *world, const struct deed *deed, int64_t t)
{
    struct episode leaf = deed->details;
    leaf.start = t;
    leaf.end = t + deed->duration;
    leaf.count = 1;
    leaf.audience =
        witnessing_audience(world, (struct term_list){deed->witnesses, deed->witness_count});
    for (uint32_t i = 0; i < deed->object_count; i++)
        objects_add(&leaf.objects, &world->heap, deed->objects[i], OBJECTS_MAX);
    leaf.objects.own_size = leaf.objects.size;
    if (!(leaf.flags & EPISODE_RATED))
        leaf.importance = world->rules->episodes.importance;
    if (is_disguised(deed))
        leaf.flags |= EPISODE_DISGUISED;
    if (has_details(deed))
        leaf.flags |= EPISODE_DETAILED;
    if (!is_singular(deed))
        leaf.flags |= EPISODE_REPEATABLE;
    return leaf;
}

static void leaf_close(struct world *world, struct episode *leaf)
{
    objects_free(&leaf->objects, &world->heap);
    terms_release(&world->terms, leaf->audience);
}

static void meet_those_named(struct world *world, const struct deed *deed)
{
    struct term_list companions = group_members(&world->terms, deed->details.companions);
    for (uint32_t i = 0; i < companions.count; i++)
        entity_meet(world, companions.ids[i]);
    if (deed->details.target)
        entity_meet(world, deed->details.target);
    if (deed->seen_as)
        entity_meet(world, deed->seen_as);
}

// `leaf` is the deed as given, and `id` the episode that took it in.
static uint64_t finish(const struct chain *chain, struct entity *actor, const struct deed *deed,
                       struct episode *leaf, uint64_t id)
{
    struct world *world = chain->world;
    leaf->id = id;
    struct chain_discretion discretion = chain_discretion(chain, leaf);
    const struct episode *top = chain_episode(chain, 0);
    if (chain->levels > 1 &&
        discretion.path > discretion_max(discretion_of_steps(top), discretion_of_deed(top, 0)))
        timing_guard(world, actor, top, discretion.path);
    (leaf->flags & EPISODE_OPEN ? timing_begin : timing_do)(world, actor, leaf, discretion.path);
    sightings_note_deed(world, actor, leaf, discretion.deed);
    if (discretion.deed != DISCRETION_NONE && !is_disguised(deed))
        witnessing_note(world, actor, deed, id);
    chain->history->may_have_guarded |= discretion.deed != DISCRETION_NONE;
    chain_cover(chain, leaf);
    history_settle(world, &actor->mind->history);
    if (leaf->amends)
        amends_link(world, actor, leaf);
    if (leaf->flags & EPISODE_FATAL) {
        struct evidence sight = witnessing_sight(world, actor, leaf);
        deaths_learn(world, actor, leaf->target, &sight);
    }
    forgetting_enforce_cap(world, actor, world_rules_of(world, actor), world->today);
    meet_those_named(world, deed);
    if (discretion.is_secret) // a witness's record has the whole path
        leaf->flags |= EPISODE_SECRET;
    if (deed->witness_count > 0)
        witnessing_show(world, deed, *leaf);
    leaf_close(world, leaf);
    return id;
}

uint64_t deed_do(struct world *world, const struct deed *deed, int64_t t)
{
    struct entity *actor = entity_edit(world, deed->actor);
    struct episode leaf = leaf_of(world, deed, t);
    struct chain chain;
    chain_init(&chain, world, &actor->mind->history, leaf.task, t);
    chain_join_parents(&chain);

    struct episode *sibling = is_singular(deed) ? NULL : chain_latest_sibling(&chain);
    if (sibling && same_details(sibling, &leaf) && sibling->importance == leaf.importance &&
        !(sibling->flags & EPISODE_OPEN) && sibling->count < UINT32_MAX) {
        sibling->count++;
        sibling->end = max_i64(sibling->end, leaf.end);
        return finish(&chain, actor, deed, &leaf, sibling->id);
    }
    chain_complete(&chain, &leaf);
    return finish(&chain, actor, deed, &leaf, world->last_episode_id);
}

// Covers the details of a `begin` that its episode does not keep. 0 for no details at all.
static uint64_t signature_of(const struct world *world, const struct deed *deed,
                             const struct episode *leaf)
{
    if (!has_details(deed))
        return 0;
    uint64_t signature = (uint64_t)leaf->importance + 1;
    for (uint32_t i = 0; i < deed->witness_count; i++) {
        struct text witness = terms_text(&world->terms, deed->witnesses[i]);
        signature += XXH3_64bits(witness.data, witness.size);
    }
    if (deed->seen_as) {
        struct text disguise = terms_text(&world->terms, deed->seen_as);
        signature += XXH3_64bits_withSeed(disguise.data, disguise.size, 1);
    }
    return signature;
}

// A `begin` has gone back up to a level that was only ever a parent, and now describes it.
static void adopt_details(struct world *world, struct history *history, struct episode *episode,
                          const struct episode *leaf)
{
    struct episode bare = *episode;
    episode_retain(&world->terms, leaf);
    memcpy(episode->terms, leaf->terms, sizeof leaf->terms);
    episode->objects = objects_copy(&leaf->objects, &world->heap);
    chain_hold_objects(world, episode, &bare.objects);
    episode_release(&world->terms, &bare);
    objects_free(&bare.objects, &world->heap);
    if ((leaf->flags & EPISODE_RATED) && leaf->importance > episode->importance)
        episode->importance = leaf->importance;
    episode->valence = leaf->valence;
    episode->flags |= leaf->flags & (GIVEN_FLAGS | EPISODE_RATED | EPISODE_DETAILED);
    history->pinned_count += (leaf->flags & EPISODE_PINNED) != 0;
}

// Whether a `begin` of a shorter path just drops the levels below `episode`.
static bool can_resume(const struct deed *deed, const struct episode *episode,
                       const struct episode *leaf)
{
    if (!has_details(deed) || !(episode->flags & EPISODE_DETAILED))
        return true;
    return deed->witness_count == 0 && same_details(episode, leaf) &&
           leaf->importance <= episode->importance;
}

uint64_t deed_begin(struct world *world, const struct deed *deed, int64_t t)
{
    struct entity *actor = entity_edit(world, deed->actor);
    struct history *history = &actor->mind->history;
    struct episode leaf = leaf_of(world, deed, t);
    leaf.flags |= EPISODE_OPEN;
    uint64_t signature = signature_of(world, deed, &leaf);
    struct chain chain;
    chain_init(&chain, world, history, leaf.task, t);
    unsigned depth = stack_levels(history, chain.places);
    while (chain.found < depth && chain.found < chain.levels &&
           chain_episode(&chain, chain.found)->task == chain.path[chain.found])
        chain.found++;

    struct episode *resumed = NULL;
    if (chain.found == chain.levels) {
        struct episode *same = chain_episode(&chain, chain.levels - 1);
        if (depth == chain.levels && signature == history->stack.signature &&
            (signature == 0 || same_details(same, &leaf))) {
            leaf_close(world, &leaf);
            return same->id;
        }
        if (depth > chain.levels && can_resume(deed, same, &leaf))
            resumed = same;
        else
            chain.found--;
    }
    stack_unwind(history, chain.found, t);
    int64_t deadline = min_i64(t + world->rules->max_jump_ticks, TICKS_FOREVER - 1);
    history->stack = (struct task_stack){deadline, t, signature};
    if (resumed) {
        if (discretion_of_deed(&leaf, 0) > discretion_of_deed(resumed, 0))
            timing_guard(world, actor, resumed, discretion_of_deed(&leaf, 0));
        if (!(resumed->flags & EPISODE_DETAILED))
            adopt_details(world, history, resumed, &leaf);
        if (!(leaf.flags & EPISODE_RATED))
            leaf.importance = resumed->importance;
        return finish(&chain, actor, deed, &leaf, resumed->id);
    }
    chain_join_parents(&chain);
    chain_complete(&chain, &leaf);
    return finish(&chain, actor, deed, &leaf, world->last_episode_id);
}

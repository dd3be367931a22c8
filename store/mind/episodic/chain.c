#include "store/mind/episodic/chain.h"

void chain_init(struct chain *chain, struct world *world, struct history *history, term_id task,
                int64_t t)
{
    chain->world = world;
    chain->history = history;
    chain->t = t;
    chain->late = t < history->latest_start;
    chain->levels = task_path(&world->terms, task, chain->path);
    chain->found = 0;
}

static uint64_t parent_id(const struct chain *chain)
{
    return chain->found > 0 ? chain_episode(chain, chain->found - 1)->id : 0;
}

// The child of the levels found so far that has `flag`, and the task if one is given.
static struct episode *find_recent(const struct chain *chain, unsigned flag, term_id task)
{
    if (chain->late)
        return NULL;
    uint64_t parent = parent_id(chain);
    for (uint32_t i = chain->history->live_count; i-- > 0;) {
        struct episode *episode = &chain->history->live[i];
        if (!(episode->flags & flag) || episode->parent != parent ||
            (task && episode->task != task))
            continue;
        bool recent = chain->t - episode->end <= chain->world->rules->continue_ticks;
        return recent || (episode->flags & EPISODE_OPEN) ? episode : NULL;
    }
    return NULL;
}

void chain_join_parents(struct chain *chain)
{
    while (chain->found + 1 < chain->levels) {
        const struct episode *parent =
            find_recent(chain, EPISODE_JOINABLE, chain->path[chain->found]);
        if (!parent)
            return;
        chain->places[chain->found++] = (uint32_t)(parent - chain->history->live);
    }
}

struct episode *chain_latest_sibling(const struct chain *chain)
{
    return chain->found + 1 == chain->levels ? find_recent(chain, EPISODE_REPEATABLE, 0) : NULL;
}

// A new episode becomes the latest with its path, and the latest among its siblings.
static void take_over(const struct chain *chain, struct episode *episode)
{
    episode->flags |= EPISODE_JOINABLE;
    if (chain->late)
        episode->flags &= (uint16_t)~EPISODE_REPEATABLE;
    for (uint32_t i = 0; i < chain->history->live_count; i++) {
        struct episode *other = &chain->history->live[i];
        if (other->task == episode->task && (other->flags & EPISODE_JOINABLE))
            (other->start > episode->start ? episode : other)->flags &= (uint16_t)~EPISODE_JOINABLE;
        if (other->parent == episode->parent && !chain->late)
            other->flags &= (uint16_t)~EPISODE_REPEATABLE;
    }
}

static void add_level(struct chain *chain, struct episode episode)
{
    episode.id = ++chain->world->last_episode_id;
    episode.parent = parent_id(chain);
    episode.task = chain->path[chain->found];
    episode.level = (uint8_t)(chain->found + 1);
    take_over(chain, &episode);
    chain->places[chain->found++] = chain->history->live_count;
    history_add_live(chain->world, chain->history, &episode);
}

// A game need not repeat a plot's details when it is taken up again. So the levels from `first` on,
// which are new, are guarded like any deed of the last day that was at or below their task.
static void inherit_discretion(const struct chain *chain, unsigned first)
{
    int64_t since = chain->t - chain->world->rules->calendar.day_length;
    uint64_t leaf = chain_episode(chain, chain->levels - 1)->id;
    struct history_reader reader = history_read_recent(chain->history, since);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_SELF || head->end < since || head->level <= first || head->id == leaf)
            continue;
        enum discretion discretion = discretion_of_deed(history_whole(&reader), 0);
        term_id path[TASK_MAX_LEVELS];
        unsigned levels = discretion ? task_path(&chain->world->terms, head->task, path) : 0;
        unsigned shared = 0;
        while (shared < levels && shared + 1 < chain->levels && path[shared] == chain->path[shared])
            shared++;
        // Below the guarded task itself, every step is guarded.
        unsigned end = shared > 0 && shared == levels ? chain->levels : shared;
        for (unsigned level = first; level < end; level++)
            discretion_note_step(chain_episode(chain, level), discretion);
    }
}

void chain_complete(struct chain *chain, const struct episode *leaf)
{
    assert(chain->found < chain->levels && chain->levels <= TASK_MAX_LEVELS);
    unsigned first_new = chain->found;
    while (chain->found + 1 < chain->levels)
        add_level(chain, (struct episode){.start = chain->t, .end = chain->t, .count = 1});
    bool may_inherit = chain->history->may_have_guarded && first_new + 1 < chain->levels;
    add_level(chain, *leaf);
    if (may_inherit)
        inherit_discretion(chain, first_new);
    chain->history->latest_start = max_i64(chain->history->latest_start, chain->t);
}

void chain_hold_objects(struct world *world, struct episode *parent, const struct objects *objects)
{
    for (size_t offset = 0; offset < objects->size;) {
        term_id object = objects_next(objects, &offset);
        if (objects_add(&parent->objects, &world->heap, object, world->rules->limits.held_objects))
            terms_retain(&world->terms, object);
    }
}

struct chain_discretion chain_discretion(const struct chain *chain, const struct episode *leaf)
{
    struct chain_discretion most = {discretion_of_deed(leaf, 0)};
    for (unsigned i = 0; i < chain->found; i++) {
        const struct episode *level = chain_episode(chain, i);
        most.deed = discretion_max(most.deed, discretion_of_deed(level, 0));
        most.path = discretion_max(most.path, discretion_of_steps(level));
        most.is_secret |= (level->flags & EPISODE_SECRET) != 0;
    }
    most.path = discretion_max(most.path, most.deed);
    return most;
}

void chain_cover(const struct chain *chain, const struct episode *leaf)
{
    for (unsigned i = 0; i + 1 < chain->levels; i++) {
        struct episode *parent = chain_episode(chain, i);
        bool has_floor = parent->flags & (EPISODE_PARENT | EPISODE_RATED);
        if (!has_floor || leaf->importance > parent->importance)
            parent->importance = leaf->importance;
        parent->end = max_i64(parent->end, leaf->end);
        parent->flags &= (uint16_t)~EPISODE_REPEATABLE;
        parent->flags |= EPISODE_PARENT | (leaf->flags & EPISODE_OPEN);
        if (leaf->flags & EPISODE_PINNED)
            parent->flags |= EPISODE_HOLDS_PIN;
        discretion_note_step(parent, discretion_of_deed(leaf, 0));
        chain_hold_objects(chain->world, parent, &leaf->objects);
    }
}

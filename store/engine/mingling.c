#include "store/engine/mingling.h"

#include "store/base/keymap.h"
#include "store/engine/catch_up.h"
#include "store/mind/belief/talk.h"
#include "store/mind/group/group.h"
#include "store/mind/opinion/ties.h"

#define EFFORT_OF_A_CONVERSATION 256
#define SHARE_THAT_TALK_READS 4 // of a mind, as its inverse
#define MEMBERS_AHEAD 16
// Of somebody whom it merely knows, or dislikes.
#define LEAST_PULL 0.05
#define NOBODY UINT32_MAX

struct mingling {
    int64_t t;
    dice_key dice;
    struct buffer held; // the members, shuffled, and then the place
    uint32_t count;
    struct keymap places; // of the members
    bool *is_taken;
    uint32_t seeker, partner; // nobody before the first is free
    uint32_t next_stranger;   // nor anybody between the two
    uint32_t last_talker;
    struct entity *waiting; // the seeker, held in memory while its partner is read
};

static term_id member_at(const struct mingling *mingling, uint32_t place)
{
    return BUFFER_ITEMS(&mingling->held, const term_id)[place];
}

static dice_key roll_for_crowd(struct world *world, const struct crowd *crowd)
{
    if (!crowd->roster)
        return beliefs_dice(world, entity_edit(world, crowd->npcs[0]), DICE_MINGLING);
    struct entity *roster = entity_meet(world, crowd->roster);
    struct group *group = group_edit(world, roster, group_of(roster)->name);
    return dice_with(
        dice_for(world->rules->seed, DICE_MINGLING, terms_fingerprint(&world->terms, roster->id)),
        group->dice_count++);
}

static void gather(struct world *world, struct mingling *mingling, const struct crowd *crowd)
{
    const struct group *group = group_of(world_entity(world, crowd->roster));
    struct keymap distinct = keymap_of(group->members.count + crowd->npc_count);
    for (uint32_t i = 0; i < group->members.count; i++)
        keymap_add(&distinct, group_member_at(group, i));
    for (uint32_t i = 0; i < crowd->npc_count; i++)
        keymap_add(&distinct, crowd->npcs[i]);
    mingling->count = distinct.count;
    mingling->places = keymap_of(distinct.count);
    for (uint32_t left = distinct.count; left > 0; left--) {
        uint64_t *drawn = &distinct.keys[(uint32_t)(dice_next(&mingling->dice) * left)];
        terms_hold(&world->terms, &mingling->held,
                   (struct term_list){&(term_id){(term_id)*drawn}, 1});
        keymap_add(&mingling->places, *drawn);
        *drawn = distinct.keys[left - 1];
    }
    terms_hold(&world->terms, &mingling->held, (struct term_list){&crowd->place, 1});
    keymap_close(&distinct);
}

uint64_t mingling_begin(struct world *world, const struct crowd *crowd, int64_t t)
{
    if (!crowd->roster && crowd->npc_count == 0)
        return 0;
    struct mingling *mingling = heap_zeroed(NULL, sizeof *mingling);
    *mingling = (struct mingling){t, roll_for_crowd(world, crowd), .partner = NOBODY,
                                  .last_talker = NOBODY};
    gather(world, mingling, crowd);
    uint32_t count = mingling->count;
    mingling->is_taken = heap_zeroed(NULL, count * sizeof(bool));
    world->mingling = mingling;
    mingling_step(world, false);
    return count;
}

void mingling_abandon(struct world *world)
{
    struct mingling *mingling = world->mingling;
    if (!mingling)
        return;
    terms_release_held(&world->terms, &mingling->held);
    keymap_close(&mingling->places);
    heap_free(NULL, mingling->is_taken);
    world->mingling = heap_resize(NULL, mingling, 0);
    world->minglings_ended++;
}

struct term_list mingling_held(const struct world *world)
{
    return world->mingling ? term_list_of(&world->mingling->held) : (struct term_list){0};
}

enum presence {
    PRESENCE_AWAITED,
    PRESENCE_ABSENT, // dead, or damaged
    PRESENCE_READY,
};

static enum presence presence_of(struct world *world, uint32_t place, bool may_block,
                                 int64_t *effort)
{
    term_id id = member_at(world->mingling, place);
    const struct term *term = terms_get(&world->terms, id);
    if (!may_block && !world_prepare(world, id, true, effort)) {
        cold_pin(world, id);
        return PRESENCE_AWAITED;
    }
    struct entity *entity = cold_look_up(world, id, true);
    if (!may_block && (term->marks & MARK_UNREADABLE)) // that mark goes with the pin
        return PRESENCE_AWAITED;
    if (term->marks & MARKS_OF_FAILURE)
        return PRESENCE_ABSENT;
    return entity && profile_is_dead_at(world_use(world, entity)->profile, world->mingling->t)
               ? PRESENCE_ABSENT
               : PRESENCE_READY;
}

static double pull_of(const struct world *world, const struct entity *npc,
                      const struct relation *relation, uint32_t *place)
{
    const struct mingling *mingling = world->mingling;
    *place = keymap_find(&mingling->places, relation->other.id);
    if (*place == KEYMAP_ABSENT || mingling->is_taken[*place])
        return 0;
    return fmax(tie_of(&world->terms, world_rules_of(world, npc), relation), LEAST_PULL);
}

// The odd one out joins whoever talked last.
static uint32_t choose_partner(struct world *world, struct mingling *mingling)
{
    const struct entity *npc = world_entity(world, member_at(mingling, mingling->seeker));
    const struct sorted_map *map = &beliefs_of(npc)->relations;
    const struct relation *relations = map->records;
    while (mingling->next_stranger < mingling->count && mingling->is_taken[mingling->next_stranger])
        mingling->next_stranger++;
    if (mingling->next_stranger == mingling->count)
        return mingling->last_talker;
    uint32_t place;
    double total = world->rules->conversation.strangers;
    for (uint32_t i = 0; i < map->count; i++)
        total += pull_of(world, npc, &relations[i], &place);
    double left = dice_next(&mingling->dice) * total;
    for (uint32_t i = 0; i < map->count; i++) {
        if ((left -= pull_of(world, npc, &relations[i], &place)) < 0)
            return place;
    }
    return mingling->next_stranger;
}

static void ask_ahead(struct world *world, const struct mingling *mingling)
{
    for (uint32_t i = mingling->seeker; i < mingling->count && i < mingling->seeker + MEMBERS_AHEAD;
         i++) {
        if (!mingling->is_taken[i])
            cold_request(world, member_at(mingling, i), true);
    }
}

static void keep_waiting(struct mingling *mingling, struct entity *seeker)
{
    if (mingling->waiting)
        mingling->waiting->holds--;
    if (seeker)
        seeker->holds++;
    mingling->waiting = seeker;
}

static void next_seeker(struct mingling *mingling)
{
    mingling->partner = NOBODY;
    while (mingling->seeker < mingling->count && mingling->is_taken[mingling->seeker])
        mingling->seeker++;
}

// What it has decided stays decided while it waits, so the waits change nothing.
static bool advance(struct world *world, struct mingling *mingling, bool may_block, int64_t *effort)
{
    enum presence seeker = presence_of(world, mingling->seeker, may_block, effort);
    if (seeker == PRESENCE_AWAITED)
        return false;
    mingling->is_taken[mingling->seeker] = true;
    if (seeker == PRESENCE_READY && mingling->partner == NOBODY)
        mingling->partner = choose_partner(world, mingling);
    if (seeker == PRESENCE_ABSENT || mingling->partner == NOBODY) {
        next_seeker(mingling);
        return true;
    }
    enum presence partner = presence_of(world, mingling->partner, may_block, effort);
    if (partner == PRESENCE_AWAITED) {
        keep_waiting(mingling, world_entity(world, member_at(mingling, mingling->seeker)));
        return false;
    }
    keep_waiting(mingling, NULL);
    mingling->is_taken[mingling->partner] = true;
    if (partner == PRESENCE_ABSENT) {
        mingling->last_talker =
            mingling->partner == mingling->last_talker ? NOBODY : mingling->last_talker;
        mingling->partner = NOBODY;
        return true;
    }
    struct talk talk = {member_at(mingling, mingling->seeker),
                        member_at(mingling, mingling->partner),
                        member_at(mingling, mingling->count)};
    conversation_hold(world, &talk, mingling->t);
    *effort -= effort_spend_on_both(world, talk.npc, talk.other) / SHARE_THAT_TALK_READS;
    mingling->last_talker = mingling->seeker;
    next_seeker(mingling);
    return true;
}

bool mingling_step(struct world *world, bool may_block)
{
    struct mingling *mingling = world->mingling;
    struct feed feed = world->feed;
    if (!feed.learned)
        world->feed = world_late_feed(world);
    bool has_moved = false;
    for (int64_t effort = EFFORT_A_STEP; effort > 0 && mingling->seeker < mingling->count;
         effort -= EFFORT_OF_A_CONVERSATION) {
        if (!advance(world, mingling, may_block, &effort)) {
            ask_ahead(world, mingling);
            break;
        }
        has_moved = true;
    }
    world->feed = feed;
    if (mingling->seeker < mingling->count)
        return has_moved || world->cold.awaited;
    mingling_abandon(world);
    return true;
}

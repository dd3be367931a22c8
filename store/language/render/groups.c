#include "store/language/render/groups.h"

#include "store/language/render/clause.h"
#include "store/language/render/grouper.h"
#include "store/language/render/lies.h"
#include "store/language/render/names.h"
#include "store/language/render/spells.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/mind.h"
#include "store/mind/timing/usual.h"

#define NOTABLE_MARGIN (MILLION / 5)
#define MOST_TOLD_SINGLY 3
#define MAX_BLENDS 200
// A gossip may catch several lies a day, and they must leave room for what has happened.
#define SHARE_OF_A_LIE 0.3
// In the story of a life, of a deed in which the NPC had no part.
#define SHARE_OF_OTHER_LIVES 0.8

bool groups_is_notable(const struct rules *rules, const struct episode *episode)
{
    if (lies_is_caught(episode))
        return false;
    return (episode->flags & EPISODE_PINNED) ||
           episode->importance >= rules->episodes.importance + NOTABLE_MARGIN ||
           episode->importance >= rules->forgetting.landmark;
}

// Parents come before their children.
static void link_members(struct episode_groups *groups)
{
    const struct world *world = groups->voice->world;
    const struct topic *topic = groups->query->topic;
    struct keymap numbers = keymap_of(groups->episodes.count);
    groups->members = heap_zeroed(NULL, groups->episodes.count * sizeof *groups->members);
    for (size_t i = 0; i < groups->episodes.count; i++) {
        struct group_member *member = &groups->members[i];
        const struct episode *episode = member->episode = &groups->episodes.episodes[i];
        uint32_t above = keymap_find(&numbers, episode->parent);
        keymap_add(&numbers, episode->id);
        struct group_member *parent = above == KEYMAP_ABSENT ? NULL : &groups->members[above];
        struct episode own = *episode; // without the objects that remembered steps have lent it
        if (i + 1 < groups->episodes.count && episode[1].parent == episode->id)
            own.objects = objects_view(objects_bytes(&episode->objects), own.objects.own_size,
                                       own.objects.own_size);
        member->wanted = !topic || (parent && parent->wanted) ||
                         topic_is_in(world, topic, &own, groups->voice->npc->id);
        member->wanted &= !groups->query->heard_in ||
                          period_overlaps(groups->query->heard_in, &world->rules->calendar,
                                          episode->heard_at, episode->heard_at + 1);
        member->wanted &= !groups->query->omits_lies || !lies_is_caught(episode);
        if (!parent || !parent->wanted)
            continue;
        member->parent = parent;
        *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = member;
        parent->last_child = member;
    }
    keymap_close(&numbers);
}

// A parent has the importance of its best step. That is its own only if all its steps share it, and
// there are several or the game reported the parent too.
static void find_the_lifted(struct episode_groups *groups)
{
    for (size_t i = groups->episodes.count; i-- > 0;) {
        struct group_member *member = &groups->members[i];
        const struct episode *episode = member->episode;
        bool is_matched = false;
        for (const struct group_member *step = member->first_child; step;
             step = step->next_sibling) {
            member->mixed |= step->mixed || step->episode->importance < episode->importance;
            is_matched |= step->episode->importance >= episode->importance &&
                          groups_is_notable(groups->voice->rules, step->episode);
        }
        bool is_reported = episode->why || episode->target || episode->place || episode->text;
        member->lifted =
            is_matched &&
            (member->mixed || (member->first_child == member->last_child && !is_reported));
    }
}

// A line that stands alone tells a deed together with its amends, which then need none of their
// own.
static void leave_out_amends(struct episode_groups *groups)
{
    struct keymap keys = keymap_of(0);
    struct group_member *end = groups->members + groups->episodes.count;
    for (const struct group_member *member = groups->members; member < end; member++) {
        if (member->wanted && !member->parent && (member->episode->flags & EPISODE_AMENDED))
            keymap_add(&keys, member->episode->key);
    }
    for (struct group_member *member = groups->members; member < end; member++)
        member->wanted &= !member->episode->amends ||
                          keymap_find(&keys, member->episode->amends) == KEYMAP_ABSENT;
    keymap_close(&keys);
}

struct tally {
    uint32_t all, singular, inside;
};

static bool is_singular(const struct rules *rules, const struct group_member *member)
{
    return member->episode->text || (member->episode->flags & EPISODE_AMENDED) ||
           groups_is_notable(rules, member->episode);
}

static struct tally *tally_of(struct grouper *grouper, struct tally *tallies, struct keymap *places,
                              const struct episode *episode)
{
    uint32_t deed[] = {task_name(&grouper->groups->voice->world->terms, episode->task),
                       episode->actor};
    return &tallies[keymap_add(places, grouper_key(grouper, deed, COUNT_OF(deed)))];
}

// A spell tells of its ordinary deeds. Beside a life's spells, the last few days count for nothing.
static void leave_out_spells(struct episode_groups *groups)
{
    const struct story_query *query = groups->query;
    const struct rules *rules = groups->voice->rules;
    const struct spell *spells = BUFFER_ITEMS(&groups->spells, const struct spell);
    for (size_t i = 0; groups->spells.size > 0 && i < groups->episodes.count; i++) {
        struct group_member *member = &groups->members[i];
        if (member->parent) {
            member->wanted &= member->parent->wanted;
        } else if (member->wanted && !is_singular(rules, member)) {
            member->wanted = query->topic || query->actor || query->standalone ||
                             member->episode->importance > rules->episodes.importance;
            for (size_t j = 0; member->wanted && j < BUFFER_COUNT(&groups->spells, struct spell);
                 j++)
                member->wanted = !spell_covers(groups->voice, &spells[j], member->episode);
        }
    }
}

// What happened on one day of a routine is told apart from it.
static void set_steps_apart(const struct rules *rules, struct group_member *member)
{
    for (struct group_member *step = member->first_child; step; step = step->next_sibling) {
        if (step->lifted)
            set_steps_apart(rules, step);
        else
            step->apart = groups_is_notable(rules, step->episode);
    }
}

static void group_all(struct grouper *grouper)
{
    const struct episode_groups *groups = grouper->groups;
    const struct rules *rules = groups->voice->rules;
    size_t count = groups->episodes.count;
    struct tally *tallies = heap_zeroed(NULL, count * sizeof *tallies);
    struct keymap places = keymap_of(0);
    for (struct group_member *member = groups->members; member < groups->members + count;
         member++) {
        if (!member->wanted)
            continue;
        struct tally *tally = tally_of(grouper, tallies, &places, member->episode);
        tally->all += !member->parent;
        tally->singular += is_singular(rules, member);
        tally->inside += !member->parent && member->episode->start >= groups->query->period.from;
    }
    for (struct group_member *member = groups->members; member < groups->members + count;
         member++) {
        const struct episode *episode = member->episode;
        if (!member->wanted || (member->parent && !member->apart))
            continue;
        const struct tally *tally = tally_of(grouper, tallies, &places, episode);
        bool is_backdrop = member->lifted && tally->all > 1;
        if (is_backdrop)
            set_steps_apart(rules, member);
        bool notable = !is_backdrop && groups_is_notable(rules, episode);
        bool singly = !is_backdrop && is_singular(rules, member) &&
                      (tally->singular <= MOST_TOLD_SINGLY || groups->query->standalone ||
                       episode->importance >= rules->forgetting.landmark);
        if (!notable && episode->start < groups->query->period.from && tally->inside > 0)
            continue; // the end of the night before is no second sleep

        bool own = episode->via == VIA_SELF;
        uint32_t key[] = {task_name(&groups->voice->world->terms, episode->task),
                          episode->actor,
                          episode->via,
                          clause_teller(groups->voice, episode),
                          notable,
                          lies_is_caught(episode),
                          own && !singly ? 0 : episode->target,
                          singly ? (uint32_t)(member - groups->members) + 1 : 0};
        grouper_add(grouper, member, notable, grouper_key(grouper, key, COUNT_OF(key)));
    }
    keymap_close(&places);
    heap_free(NULL, tallies);
}

static const char *const dull_words[] = {"sleep", "bed", "toilet", "hygiene", "idle", "drink"};

// Nobody asks about a day to hear that it ended in sleep.
static bool is_dull(struct cue *dull, size_t count, const struct world *world, term_id task)
{
    for (size_t i = 0; i < count; i++) {
        struct cue_match match = cue_match_text(&dull[i], terms_text(&world->terms, task));
        if (match.found && match.extra <= 1)
            return true;
    }
    return false;
}

bool groups_is_dull(const struct world *world, term_id task)
{
    bool is_one = false;
    for (size_t i = 0; !is_one && i < COUNT_OF(dull_words); i++) {
        struct cue cue;
        cue_init(&cue, text_of(dull_words[i]));
        is_one = is_dull(&cue, 1, world, task);
        cue_close(&cue);
    }
    return is_one;
}

static double score_of(const struct episode_groups *groups, struct graph *graph,
                       const struct episode_group *group)
{
    const struct world *world = groups->voice->world;
    if (group->blend)
        return 0.2 + 0.05 * fmin(1, group->blend->activation) +
               0.05 / (double)(1 + group->blend->bag.ago);
    const struct episode *best = group->best;
    double importance =
        millionths_value(group->first->lifted && !group->notable ? world->rules->episodes.importance
                                                                 : best->importance);
    // What the NPC said is no routine, however often it talks, and concerns it as what it was told.
    bool is_own_words = best->via == VIA_SELF && best->text && best->target;
    double surprise =
        best->via == VIA_SELF && !is_own_words ? 1 - usual_commonplace(graph, best->task) : 1;
    double regularity = (double)group->days / (double)(groups->last_day - groups->first_day + 1);
    double age = (double)forgetting_age_days(best, &world->rules->calendar, world->today);
    double hours = group->hours / (double)group->days;
    return importance + 0.1 * (group->days > 1 ? fmin(1, regularity) : surprise) +
           0.12 * hours / (hours + 1) + 0.03 / (1 + fmax(age, 0)) +
           (best->flags & EPISODE_PINNED ? 0.3 : 0) +
           (is_own_words || best->target == groups->voice->npc->id ? 0.05 : 0);
}

static void rank(struct episode_groups *groups, struct graph *graph)
{
    struct cue dull[COUNT_OF(dull_words)];
    for (size_t i = 0; i < COUNT_OF(dull); i++)
        cue_init(&dull[i], text_of(dull_words[i]));
    struct episode_group *all = BUFFER_ITEMS(&groups->items, struct episode_group);
    for (size_t i = 0; i < BUFFER_COUNT(&groups->items, struct episode_group); i++) {
        all[i].dull = !all[i].notable && !groups->query->topic &&
                      is_dull(dull, COUNT_OF(dull), groups->voice->world, all[i].task);
        all[i].score = score_of(groups, graph, &all[i]) - (all[i].dull ? 0.2 : 0);
        if (all[i].best && lies_is_caught(all[i].best) && !groups->query->topic)
            all[i].score *= SHARE_OF_A_LIE;
        if (groups->spells.size > 0 && !groups->query->topic && all[i].best &&
            !recall_is_about(&groups->voice->world->terms, all[i].best, groups->voice->npc->id,
                             groups->voice->npc->id))
            all[i].score *= SHARE_OF_OTHER_LIVES;
    }
    for (size_t i = 0; i < COUNT_OF(dull); i++)
        cue_close(&dull[i]);
    groups_sort(&groups->items);
}

// Each task once, and none that an episode can tell better.
static void add_blends(struct episode_groups *groups, const struct graph *graph)
{
    const struct terms *terms = &groups->voice->world->terms;
    const struct story_query *query = groups->query;
    if (query->actor || (query->vias && !(query->vias >> VIA_SELF & 1)) ||
        (query->topic && !query->topic->count) || groups->spells.size > 0)
        return;
    struct text about = terms_text(terms, query->topic ? query->topic->terms[0] : 0);
    groups->blends = blends_of_period(graph, groups->voice->npc, &query->period, about, MAX_BLENDS);
    struct keymap told = keymap_of(0);
    const struct episode_group *all = BUFFER_ITEMS(&groups->items, const struct episode_group);
    for (size_t i = 0; i < BUFFER_COUNT(&groups->items, struct episode_group); i++) {
        term_id path[TASK_MAX_LEVELS];
        task_path(terms, all[i].best->task, path);
        if (all[i].best->via == VIA_SELF)
            keymap_add(&told, task_name(terms, path[0]));
    }
    for (size_t i = 0; i < groups->blends.count; i++) {
        const struct blend *blend = (const struct blend *)shortlist_items(&groups->blends) + i;
        struct episode_group group = {.blend = blend,
                                      .task = terms_find(terms, TERM_LABEL, blend->task)};
        uint32_t known = told.count;
        if (group.task && keymap_add(&told, group.task) == known)
            BUFFER_PUSH(&groups->items, group);
    }
    keymap_close(&told);
}

static void find_days(struct episode_groups *groups)
{
    const struct world *world = groups->voice->world;
    const struct rules *rules = groups->voice->rules;
    const struct period *period = &groups->query->period;
    int64_t first = world->today;
    int64_t last = INT64_MIN;
    for (size_t i = 0; i < groups->episodes.count; i++) {
        const struct episode *episode = &groups->episodes.episodes[i];
        if (episode->via == VIA_SELF && !groups_is_notable(rules, episode)) {
            first = min_i64(first, calendar_day(&rules->calendar, episode->start));
            last = calendar_day(&rules->calendar, episode->start);
        }
    }
    // With no ordinary deeds of its own among them, those that it saw show how far back it goes.
    for (size_t i = 0, count = last == INT64_MIN ? groups->episodes.count : 0; i < count; i++) {
        const struct episode *episode = &groups->episodes.episodes[i];
        if (episode->via == VIA_SAW && !groups_is_notable(rules, episode))
            first = min_i64(first, calendar_day(&rules->calendar, episode->start));
    }
    int64_t memory = min_i64(forgetting_last_age(rules->episodes.importance, 1, rules), TICKS_MAX);
    if (period->from > -TICKS_FOREVER)
        first = max_i64(calendar_day(&rules->calendar, period->from),
                        min_i64(first, max_i64(world->today - memory, 0)));
    if (period->to < TICKS_FOREVER || last == INT64_MIN)
        last =
            calendar_day(&rules->calendar, period->to - (period->windowed ? period->window.to : 1));
    groups->first_day = first;
    groups->last_day = max_i64(first, min_i64(last, world->today));
}

void groups_gather(struct episode_groups *groups, struct voice *voice,
                   const struct story_query *query)
{
    *groups = (struct episode_groups){voice, query};
    groups->episodes =
        recall_episodes(voice->world, voice->npc,
                        &(struct recall_query){
                            query->period, .actor = terms_text(&voice->world->terms, query->actor),
                            .vias = query->vias, .after = RECALL_FROM_THE_START,
                            .limit = voice->npc->mind->history.count + 1});
    find_days(groups);
    link_members(groups);
    if (query->standalone)
        leave_out_amends(groups);
    find_the_lifted(groups);
    groups->spells = spells_of(voice, query);
    leave_out_spells(groups);
    struct grouper grouper = grouper_of(groups, &groups->items);
    group_all(&grouper);
    grouper_close(&grouper);
    struct graph graph;
    graph_open(&graph, voice->world, voice->npc);
    add_blends(groups, &graph);
    rank(groups, &graph);
    graph_close(&graph);
}

void groups_close(struct episode_groups *groups)
{
    recollection_close(&groups->episodes);
    heap_free(NULL, groups->members);
    shortlist_close(&groups->blends);
    buffer_close(&groups->spells);
    buffer_close(&groups->items);
}

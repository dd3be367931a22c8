#include "store/mind/episodic/recall.h"

#include "store/base/keymap.h"
#include "store/mind/episodic/task_index.h"
#include "store/mind/speech/speech.h"

#include <stdlib.h>

// The query's names as terms. A name that nobody holds matches nothing.
struct wanted {
    term_id about_id, about_label, actor, target, place, key;
};

static int compare_positions(struct recall_position a, struct recall_position b)
{
    return a.start != b.start ? ORDER(a.start, b.start) : ORDER(a.id, b.id);
}

static struct recall_position position_of(const struct episode *episode)
{
    return (struct recall_position){episode->start, episode->id};
}

static int in_recall_order(const void *a, const void *b)
{
    return compare_positions(position_of(a), position_of(b));
}

static int latest_first(const void *a, const void *b)
{
    return in_recall_order(b, a);
}

bool episode_is_within(const struct world *world, const struct episode *episode,
                       const struct period *period)
{
    int64_t until = max_i64(episode->end, episode->start + 1);
    if (episode->flags & EPISODE_OPEN)
        until = max_i64(until, world->clock + 1);
    return period_overlaps(period, &world->rules->calendar, episode->start, until);
}

static bool head_matches(const struct world *world, const struct recall_query *query,
                         const struct episode *head)
{
    return episode_is_within(world, head, &query->period) &&
           (query->id == 0 || head->id == query->id) &&
           (query->depth == 0 || head->level <= query->depth) &&
           (query->vias == 0 || (query->vias >> head->via & 1)) &&
           (query->after.start == RECALL_FROM_THE_START.start ||
            compare_positions(position_of(head), query->after) == (query->latest_first ? -1 : 1));
}

static bool involves(const struct terms *terms, const struct episode *episode, term_id id)
{
    return episode->target == id || episode->place == id || objects_have(&episode->objects, id) ||
           term_list_has(group_members(terms, episode->companions), id);
}

bool recall_is_about(const struct terms *terms, const struct episode *episode, term_id self,
                     term_id id)
{
    return episode_actor(episode, self) == id || involves(terms, episode, id);
}

static bool field_matches(struct text given, term_id wanted, term_id field)
{
    return !given.data || (wanted && field == wanted);
}

static bool rest_matches(const struct terms *terms, const struct recall_query *query,
                         const struct wanted *wanted, const struct episode *episode, term_id self)
{
    if (!field_matches(query->actor, wanted->actor, episode_actor(episode, self)) ||
        !field_matches(query->target, wanted->target, episode->target) ||
        !field_matches(query->place, wanted->place, episode->place) ||
        !field_matches(query->key, wanted->key, episode->key))
        return false;
    return !query->about.data ||
           (wanted->about_id && recall_is_about(terms, episode, self, wanted->about_id)) ||
           (wanted->about_label && task_has_name(terms, episode->task, wanted->about_label));
}

static term_id find_given(const struct terms *terms, enum term_kind kind, struct text given)
{
    return given.data ? terms_find(terms, kind, given) : 0;
}

static void offer_lines(const struct world *world, const struct entity *entity,
                        struct recall_query query, struct wanted wanted, struct shortlist *page)
{
    const struct speech *speech = speech_of(entity);
    struct text key = query.key;
    struct text about = query.about;
    query.key = (struct text){0};
    wanted.about_label = 0;
    // In the page's order, so that the first few fill it.
    for (uint32_t i = 0, found = 0; i < speech->count && found < page->limit; i++) {
        const struct kept_line *line =
            &speech->lines[query.latest_first ? speech->count - 1 - i : i];
        struct episode episode = line_as_episode(entity, line);
        query.about = about.data && text_is(about, line_task(line)) ? (struct text){0} : about;
        if (head_matches(world, &query, &episode) &&
            (!key.data || text_equal(key, saying_key(line->saying))) &&
            rest_matches(&world->terms, &query, &wanted, &episode, entity->id)) {
            shortlist_offer(page, &episode);
            found++;
        }
    }
}

struct recollection recall_episodes(const struct world *world, const struct entity *entity,
                                    const struct recall_query *query)
{
    const struct terms *terms = &world->terms;
    struct wanted wanted = {
        find_given(terms, TERM_ID, query->about), find_given(terms, TERM_LABEL, query->about),
        find_given(terms, TERM_ID, query->actor), find_given(terms, TERM_ID, query->target),
        find_given(terms, TERM_ID, query->place), find_given(terms, TERM_KEY, query->key)};
    struct shortlist page = SHORTLIST(struct episode, query->limit + 1,
                                      query->latest_first ? latest_first : in_recall_order);
    struct history_reader reader = history_read_recent(&entity->mind->history, query->period.from);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head_matches(world, query, head) &&
            rest_matches(terms, query, &wanted, history_whole(&reader), entity->id))
            shortlist_offer(&page, &reader.episode);
    }
    if (query->with_lines)
        offer_lines(world, entity, *query, wanted, &page);
    const struct episode *episodes = shortlist_finish(&page);
    bool more = page.count > query->limit;
    return (struct recollection){episodes, page.count - more, more, page};
}

void recollection_close(struct recollection *recollection)
{
    shortlist_close(&recollection->storage);
}

bool recall_by_key(const struct world *world, const struct entity *entity, struct text key,
                   struct episode *found)
{
    term_id wanted = terms_find(&world->terms, TERM_KEY, key);
    struct history_reader reader = history_read(&entity->mind->history);
    while (wanted && history_next(&reader)) {
        if (history_whole(&reader)->key == wanted) {
            *found = reader.episode;
            return true;
        }
    }
    return false;
}

static bool path_ends_in(const struct terms *terms, term_id task, const struct text *names,
                         size_t name_count)
{
    term_id path[TASK_MAX_LEVELS];
    size_t levels = task_path(terms, task, path);
    for (size_t i = 1; i <= name_count; i++) {
        if (i > levels || !text_equal(terms_text(terms, task_name(terms, path[levels - i])),
                                      names[name_count - i]))
            return false;
    }
    return true;
}

struct task_search {
    const struct terms *terms;
    const struct text *names;
    size_t name_count;
    struct episode *found;
    bool any;
};

static void consider_latest(const struct episode *episode, void *context)
{
    struct task_search *search = context;
    const struct episode *found = search->found;
    bool better = !search->any || episode->via < found->via ||
                  (episode->via == found->via && in_recall_order(episode, found) > 0);
    if (better && path_ends_in(search->terms, episode->task, search->names, search->name_count)) {
        *search->found = *episode;
        search->any = true;
    }
}

bool recall_latest_task(const struct world *world, const struct entity *entity,
                        const struct text *names, size_t name_count, struct episode *found)
{
    const struct terms *terms = &world->terms;
    struct task_search search = {terms, names, name_count, found};
    task_index_visit(terms, &entity->mind->history,
                     terms_find(terms, TERM_LABEL, names[name_count - 1]), consider_latest,
                     &search);
    return search.any;
}

size_t recall_reasons(const struct world *world, const struct entity *entity,
                      const struct episode *episode, term_id reasons[RECALL_MAX_REASONS])
{
    if (episode_is_a_line(episode))
        return 0;
    term_id path[TASK_MAX_LEVELS];
    size_t count = 0;
    struct episode current = *episode;
    // The path names the tasks above, even for a witness, whose record has no parents.
    for (unsigned level = task_path(&world->terms, episode->task, path); level-- > 0;) {
        if (current.why)
            reasons[count++] = current.why;
        if (level > 0)
            reasons[count++] = task_name(&world->terms, path[level - 1]);
        if (!current.parent || !history_find(&entity->mind->history, current.parent, &current))
            current = (struct episode){0};
    }
    return count;
}

static void offer_episode(const struct episode *episode, void *page)
{
    shortlist_offer(page, episode);
}

static struct recollection recollection_of(struct shortlist *page)
{
    const struct episode *episodes = shortlist_finish(page);
    return (struct recollection){episodes, page->count, false, *page};
}

// Those that `name` has brought in already are left out.
static void offer_involving(struct shortlist *page, const struct terms *terms,
                            const struct history *history, term_id id, term_id name)
{
    struct keymap outdone = keymap_of(0); // the parents of episodes that have the object
    struct history_reader reader = history_read(history);
    while (history_next(&reader)) {
        if (objects_have(&history_whole(&reader)->objects, id))
            keymap_add(&outdone, reader.episode.parent);
    }
    for (reader = history_read(history); history_next(&reader);) {
        const struct episode *episode = history_whole(&reader);
        if ((episode->actor == id || involves(terms, episode, id)) &&
            keymap_find(&outdone, episode->id) == KEYMAP_ABSENT &&
            !task_has_name(terms, episode->task, name))
            shortlist_offer(page, episode);
    }
    keymap_close(&outdone);
}

struct recollection recall_times(const struct world *world, const struct entity *entity,
                                 struct text about, size_t limit)
{
    const struct terms *terms = &world->terms;
    term_id id = terms_find(terms, TERM_ID, about);
    term_id name = terms_find(terms, TERM_LABEL, about);
    struct shortlist page = SHORTLIST(struct episode, limit, latest_first);
    if (name)
        task_index_visit(terms, &entity->mind->history, name, offer_episode, &page);
    if (id)
        offer_involving(&page, terms, &entity->mind->history, id, name);
    return recollection_of(&page);
}

struct recollection recall_field(const struct world *world, const struct entity *entity,
                                 enum via via, size_t limit)
{
    struct shortlist page = SHORTLIST(struct episode, limit, latest_first);
    int64_t faded = world->clock - world_rules_of(world, entity)->attention_ticks;
    struct history_reader reader = history_read_recent(&entity->mind->history, faded);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via == via && ((head->flags & EPISODE_OPEN) || head->end > faded))
            shortlist_offer(&page, history_whole(&reader));
    }
    struct recollection latest = recollection_of(&page);
    if (latest.count > 0)
        qsort(latest.storage.items.data, latest.count, sizeof(struct episode), in_recall_order);
    return latest;
}

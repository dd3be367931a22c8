#include "store/engine/group_list.h"

#include "store/mind/group/group.h"

#define EFFORT_OF_A_GROUP 8

static int by_name(const void *a, const void *b)
{
    return text_compare(((const struct group_entry *)a)->name,
                        ((const struct group_entry *)b)->name);
}

void group_list_init(struct group_list *list, struct text after, size_t limit)
{
    *list = (struct group_list){.found = SHORTLIST(struct group_entry, limit, by_name)};
    buffer_add(&list->after, after);
}

void group_list_close(struct group_list *list, struct world *world)
{
    scan_close(&list->scan);
    terms_release_held(&world->terms, &list->rosters);
    terms_release_held(&world->terms, &list->held);
    buffer_close(&list->after);
    shortlist_close(&list->found);
}

static int64_t note_roster(void *context, struct world *world, struct entity *entity)
{
    struct group_list *list = context;
    struct text id = terms_text(&world->terms, entity->id);
    if (id.size > 0 && id.data[0] == GROUP_ROSTER_MARK)
        terms_hold(&world->terms, &list->rosters, (struct term_list){&entity->id, 1});
    return 1;
}

static int64_t read_roster(void *context, struct world *world, struct entity *roster)
{
    struct group_list *list = context;
    const struct group *group = group_of(roster);
    struct group_entry entry = {terms_text(&world->terms, group->name), group->members.count};
    if (!group->name || text_compare(entry.name, buffer_text(&list->after)) <= 0)
        return EFFORT_OF_A_GROUP;
    for (uint32_t i = 0; i < group->notice_count; i++)
        entry.notices += group->notices[i].until > world->clock;
    list->total++;
    if (shortlist_would_take(&list->found, &entry)) {
        terms_hold(&world->terms, &list->held, (struct term_list){&group->name, 1});
        shortlist_offer(&list->found, &entry);
    }
    return EFFORT_OF_A_GROUP;
}

enum scan_state group_list_step(struct group_list *list, struct world *world)
{
    if (list->has_rosters)
        return scan_step(&list->scan, world, read_roster, list);
    enum scan_state state = scan_step(&list->scan, world, note_roster, list);
    if (state != SCAN_DONE)
        return state;
    scan_close(&list->scan);
    list->scan = (struct scan){.reads_minds = true};
    scan_list(&list->scan, world, term_list_of(&list->rosters));
    list->has_rosters = true;
    return SCAN_MORE;
}

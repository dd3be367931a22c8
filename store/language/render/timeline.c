#include "store/language/render/timeline.h"

#include "store/base/keymap.h"
#include "store/language/render/dating.h"

#include <inttypes.h>

#define TIME_COLUMN_WIDTH 13
#define MAX_LISTED 8

// An episode, and where it stands in the tree of those being shown.
struct branch {
    const struct episode *episode;
    struct branch *first_child, *last_child, *next_sibling;
};

struct page {
    const struct world *world;
    struct buffer *out;
    int64_t day; // of the last heading
};

// Names come from the game and its players. A line break in one must not start a line of ours.
static void put_name(struct buffer *out, struct text name)
{
    size_t start = out->size;
    buffer_add(out, name);
    for (size_t i = start; i < out->size; i++) {
        if (out->data[i] < ' ')
            out->data[i] = ' ';
    }
}

static void put_times(const struct page *page, const struct episode *episode)
{
    const struct calendar *calendar = &page->world->rules->calendar;
    size_t start = page->out->size;
    dating_put_hour(calendar, episode->start, page->out);
    if (episode->flags & EPISODE_OPEN) {
        buffer_print(page->out, "-now");
    } else if (episode->end > episode->start) {
        buffer_print(page->out, "-");
        dating_put_hour(calendar, episode->end, page->out);
    }
    int indent = TIME_COLUMN_WIDTH - (int)(page->out->size - start) + 2 * (episode->level - 1);
    buffer_print(page->out, "%*s", indent, "");
}

// Details follow the task in brackets, with semicolons between them.
static void put_detail(const struct page *page, bool *any, const char *lead, struct term_list ids)
{
    if (ids.count == 0 || ids.ids[0] == 0)
        return;
    buffer_print(page->out, "%s%s", *any ? "; " : " (", lead);
    *any = true;
    for (uint32_t i = 0; i < ids.count && i < MAX_LISTED; i++) {
        buffer_print(page->out, "%s", i > 0 ? ", " : "");
        put_name(page->out, world_name_of(page->world, ids.ids[i]));
    }
    if (ids.count > MAX_LISTED)
        buffer_print(page->out, " and %" PRIu32 " more", ids.count - MAX_LISTED);
}

static void put_details(const struct page *page, const struct branch *branch)
{
    const struct terms *terms = &page->world->terms;
    const struct episode *episode = branch->episode;
    term_id ids[OBJECTS_MAX];
    // Children that are shown name their own objects.
    struct term_list objects = objects_list(&episode->objects, branch->first_child != NULL, ids);
    bool any = false;
    put_detail(page, &any, "target: ", (struct term_list){&episode->target, 1});
    put_detail(page, &any, "", objects);
    put_detail(page, &any, "with ", group_members(terms, episode->companions));
    put_detail(page, &any, "at ", (struct term_list){&episode->place, 1});
    put_detail(page, &any, "because: ", (struct term_list){&episode->why, 1});
    buffer_print(page->out, "%s", any ? ")" : "");
}

static void put_day(const struct page *page, int64_t day)
{
    const struct calendar *calendar = &page->world->rules->calendar;
    put_name(page->out, text_of(calendar->weekdays[calendar_weekday(calendar, day)]));
    buffer_print(page->out, ", day %" PRId64, day);
}

static void put_branch(struct page *page, const struct branch *branch)
{
    const struct terms *terms = &page->world->terms;
    const struct calendar *calendar = &page->world->rules->calendar;
    const struct episode *episode = branch->episode;
    int64_t day = calendar_day(calendar, episode->start);
    if (day != page->day) {
        page->day = day;
        buffer_print(page->out, "\n\n");
        put_day(page, day);
    }
    buffer_print(page->out, "\n  ");
    put_times(page, episode);
    put_name(page->out, terms_text(terms, task_name(terms, episode->task)));
    if (episode->count > 1)
        buffer_print(page->out, ", %" PRIu32 " times", episode->count);
    if (episode->end - episode->start >= calendar->day_length) {
        buffer_print(page->out, ", until ");
        put_day(page, calendar_day(calendar, episode->end));
    }
    put_details(page, branch);
    for (const struct branch *child = branch->first_child; child; child = child->next_sibling)
        put_branch(page, child);
}

// Activities overlap, so recall's order interleaves their trees. This takes them one at a time.
static void put_trees(struct page *page, const struct episode *episodes, size_t count)
{
    struct branch *branches = heap_zeroed(NULL, count * sizeof *branches);
    struct keymap numbers = keymap_of(count);
    struct branch root = {0};
    for (size_t i = 0; i < count; i++) {
        struct branch *branch = &branches[i];
        branch->episode = &episodes[i];
        uint32_t above = keymap_find(&numbers, episodes[i].parent); // parents come first
        keymap_add(&numbers, episodes[i].id);
        bool has_parent = above != KEYMAP_ABSENT && episodes[above].level < episodes[i].level;
        struct branch *parent = has_parent ? &branches[above] : &root;
        *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = branch;
        parent->last_child = branch;
    }
    keymap_close(&numbers);
    for (const struct branch *top = root.first_child; top; top = top->next_sibling)
        put_branch(page, top);
    heap_free(NULL, branches);
}

void timeline_put(const struct world *world, const struct entity *entity, struct text when,
                  const struct recollection *recollection, struct buffer *out)
{
    put_name(out, world_name_of(world, entity->id));
    buffer_print(out, ", %s", when.size > 0 ? "" : "from the earliest memory on");
    put_name(out, when);
    buffer_print(out, ":");

    struct page page = {world, out, INT64_MIN};
    put_trees(&page, recollection->episodes, recollection->count);
    if (recollection->more)
        buffer_print(out, "\n\nThere is more. Ask about a shorter period to see it.");
}

#include "store/engine/scan.h"

#include "store/engine/catch_up.h"

#include <xxhash.h>

// Each holds a page, and a hash for every entity in memory.
#define SCANS_A_WORLD 4
#define EFFORT_OF_A_LOOK 8
#define BYTES_AN_EFFORT 8
#define LISTED_AHEAD 64

static uint64_t hash_of(const struct world *world, struct text id)
{
    return XXH3_64bits_withSeed(id.data, id.size, world->terms.seed);
}

void row_page_close(struct row_page *page)
{
    rows_free(&page->rows);
    buffer_close(&page->last_id);
    page->is_last = page->has_failed = false;
}

void scan_list(struct scan *scan, struct world *world, struct term_list ids)
{
    scan->terms = &world->terms;
    terms_hold(scan->terms, &scan->listed, ids);
}

void scan_begin(struct scan *scan, struct world *world)
{
    scan->world = world;
    scan->number = ++world->cold.scan_count;
    scan->left = scan->terms ? (uint32_t)BUFFER_COUNT(&scan->listed, term_id) : world->entity_count;
    if (broadcasts_mention(&world->broadcasts, buffer_text(&scan->mentions)))
        scan->mentions.size = 0; // a row without them may be about to get them
    scan->needs_disk = scan->reads_minds ? world_has_cold_minds(world)
                                         : world->entity_count < world->totals.entities;
    scan->seen = keymap_of(scan->terms ? 0 : world->entity_count);
    scan->evicted = keymap_of(0);
    STAILQ_INIT(&scan->page.rows);
    LIST_INSERT_HEAD(&world->cold.scans, scan, in_world);
}

static void let_go(struct scan *scan)
{
    struct entity *entity = scan->current;
    const struct cold *cold = &scan->world->cold;
    scan->current = NULL;
    entity->holds--;
    if (scan->is_cold && !entity->is_used && scan->world->heap.bytes >= cold->spare_bytes &&
        !world_has_left_behind(scan->world, entity))
        cold->source->evict(cold->keeper, entity);
}

void scan_close(struct scan *scan)
{
    if (scan->world) {
        if (scan->current)
            scan->current->holds--;
        LIST_REMOVE(scan, in_world);
        keymap_close(&scan->seen);
        keymap_close(&scan->evicted);
        row_page_close(&scan->page);
    }
    if (scan->terms)
        terms_release_held(scan->terms, &scan->listed);
    buffer_close(&scan->mentions);
    buffer_close(&scan->after);
    heap_free(NULL, scan->fault);
    *scan = (struct scan){.is_done = true};
}

// Ahead of its turn on disk. False if it has had one.
static bool take_turn(struct scan *scan, struct text id)
{
    uint32_t count = scan->seen.count;
    return text_compare(id, buffer_text(&scan->after)) > 0 &&
           keymap_add(&scan->seen, hash_of(scan->world, id)) == count;
}

bool scan_claim(struct scan *scan, struct text id)
{
    if (scan->is_done)
        return false;
    if (scan->current && text_equal(id, terms_text(&scan->world->terms, scan->current->id))) {
        bool is_first = !scan->is_claimed;
        scan->is_claimed = true;
        return is_first;
    }
    return take_turn(scan, id);
}

void scans_note_eviction(struct world *world, const struct entity *entity)
{
    struct text id = terms_text(&world->terms, entity->id);
    struct scan *scan;
    LIST_FOREACH (scan, &world->cold.scans, in_world) {
        scan->needs_disk = true;
        if (scan->left == 0 && text_compare(id, buffer_text(&scan->after)) > 0)
            keymap_add(&scan->evicted, hash_of(world, id));
    }
}

void scans_note_lost_rows(struct world *world)
{
    struct scan *scan;
    LIST_FOREACH (scan, &world->cold.scans, in_world) {
        if (scan->terms)
            continue;
        scan->left = world->entity_count;
        scan->is_page_stale = true;
    }
}

bool scans_check(const struct world *world, struct fault *fault)
{
    const struct scan *scan;
    LIST_FOREACH (scan, &world->cold.scans, in_world) {
        if (scan->is_urgent && scan->fault) {
            *fault = *scan->fault;
            return false;
        }
    }
    return true;
}

static enum scan_state fail(struct scan *scan, const struct fault *fault)
{
    scan->fault = heap_resize(NULL, scan->fault, sizeof *fault);
    *scan->fault = *fault;
    return SCAN_FAILED;
}

void scan_deliver(struct scan *scan, struct row_page *page, const struct fault *fault)
{
    scan->page_state = PAGE_IN_HAND;
    scan->page.last_id = page->last_id;
    scan->page.is_last = page->is_last;
    scan->page.has_failed = page->has_failed;
    page->last_id = (struct buffer){0};
    STAILQ_CONCAT(&scan->page.rows, &page->rows);
    if (page->has_failed)
        fail(scan, fault);
}

static void hold(struct scan *scan, struct entity *entity, bool is_cold)
{
    entity->holds++;
    scan->current = entity;
    scan->is_cold = is_cold;
    scan->is_claimed = false;
}

static bool suffices(const struct scan *scan, const struct entity *entity)
{
    return entity && (entity->is_whole || !scan->reads_minds);
}

static void take_resident(struct scan *scan, struct world *world)
{
    if (--scan->left >= world->entity_count)
        return;
    struct entity *entity = world->entities[scan->left].entity;
    if (suffices(scan, entity) && take_turn(scan, terms_text(&world->terms, entity->id)))
        hold(scan, entity, false);
}

static void move_past(struct scan *scan, struct text id)
{
    scan->after.size = 0;
    buffer_add(&scan->after, id);
}

static enum scan_state want_page(struct scan *scan)
{
    row_page_close(&scan->page);
    keymap_close(&scan->evicted);
    scan->evicted = keymap_of(0);
    scan->page_state = PAGE_WANTED;
    scan->is_page_stale = false;
    return SCAN_MORE;
}

static enum scan_state admit(struct scan *scan, struct world *world, const struct stored_row *row)
{
    struct text id = stored_row_id(row);
    term_id name = terms_intern(&world->terms, TERM_ID, id);
    struct entity *entity = world_admit(world, name, row);
    terms_release(&world->terms, name);
    if (entity) {
        hold(scan, entity, true);
    } else if (!scan->skips_damage) {
        struct fault fault;
        cold_explain(id, true, &fault);
        return fail(scan, &fault);
    } else if (scan->reads_minds && row->generation < world->renewal.base) {
        world->cold.source->blank(world->cold.keeper, id);
    }
    return SCAN_MORE;
}

static enum scan_state take_row(struct scan *scan, struct world *world, int64_t *effort)
{
    struct stored_row *row = STAILQ_FIRST(&scan->page.rows);
    struct text id = stored_row_id(row);
    uint64_t hash = hash_of(world, id);
    term_id known = terms_find(&world->terms, TERM_ID, id);
    struct entity *resident = known ? terms_get(&world->terms, known)->owner : NULL;
    if (keymap_find(&scan->seen, hash) != KEYMAP_ABSENT) {
        // It has had its turn.
    } else if (suffices(scan, resident)) {
        hold(scan, resident, false);
    } else if (keymap_find(&scan->evicted, hash) != KEYMAP_ABSENT) {
        return want_page(scan);
    } else if (!world_disowns(world, row)) {
        if (scan->reads_minds && !world->cold.source->has_room(world->cold.keeper))
            return SCAN_WAITING;
        *effort -= (int64_t)(row->head_size + row->mind_size) / BYTES_AN_EFFORT;
        if (admit(scan, world, row) == SCAN_FAILED)
            return SCAN_FAILED;
    }
    move_past(scan, id);
    STAILQ_REMOVE_HEAD(&scan->page.rows, in_order);
    row_free(row);
    return SCAN_MORE;
}

static enum scan_state take_listed(struct scan *scan, struct world *world)
{
    if (scan->left == 0)
        return SCAN_DONE;
    const term_id *ids = BUFFER_ITEMS(&scan->listed, const term_id);
    const struct term *term = terms_get(&world->terms, ids[scan->left - 1]);
    if (!cold_request(world, term->id, true)) {
        bool has_room = world->cold.source->has_room(world->cold.keeper);
        for (uint32_t i = 1; has_room && i < LISTED_AHEAD && i < scan->left; i++)
            cold_request(world, ids[scan->left - 1 - i], true);
        return SCAN_WAITING;
    }
    struct entity *entity = term->owner;
    if (!suffices(scan, entity) && (term->marks & MARKS_OF_FAILURE)) {
        struct fault fault;
        cold_explain(term_text(term), term->marks & MARK_DAMAGED, &fault);
        return fail(scan, &fault);
    }
    scan->left--;
    if (entity) {
        world_count_use(world, entity);
        hold(scan, entity, false);
    }
    return SCAN_MORE;
}

static enum scan_state take_next(struct scan *scan, struct world *world, int64_t *effort)
{
    if (scan->terms)
        return take_listed(scan, world);
    if (scan->left > 0) {
        take_resident(scan, world);
        return SCAN_MORE;
    }
    if (scan->page_state != PAGE_IN_HAND)
        return SCAN_WAITING;
    if (scan->page.has_failed) {
        row_page_close(&scan->page);
        return SCAN_FAILED;
    }
    if (scan->is_page_stale && scan->needs_disk)
        return want_page(scan);
    if (!STAILQ_EMPTY(&scan->page.rows))
        return take_row(scan, world, effort);
    if (!scan->needs_disk || scan->page.is_last)
        return SCAN_DONE;
    if (scan->page.last_id.size > 0) {
        move_past(scan, buffer_text(&scan->page.last_id));
        scan->fault = heap_resize(NULL, scan->fault, 0);
    }
    return want_page(scan);
}

static bool must_queue(const struct scan *scan, const struct world *world)
{
    unsigned count = 0;
    const struct scan *other;
    LIST_FOREACH (other, &world->cold.scans, in_world)
        count += !other->is_urgent;
    return !scan->is_urgent && count >= SCANS_A_WORLD;
}

enum scan_state scan_step(struct scan *scan, struct world *world, scan_visitor *visit,
                          void *context)
{
    if (scan->is_done)
        return SCAN_DONE;
    if (!scan->world && must_queue(scan, world))
        return SCAN_WAITING;
    if (!scan->world)
        scan_begin(scan, world);
    enum scan_state state = SCAN_MORE;
    int64_t effort = EFFORT_A_STEP;
    while (effort > 0 && state == SCAN_MORE) {
        if (!scan->current) {
            state = take_next(scan, world, &effort);
            effort -= state == SCAN_MORE ? EFFORT_OF_A_LOOK : 0;
            continue;
        }
        bool must_wake = scan->reads_minds || !scan->current->is_whole ||
                         scan->current->renewals_seen != world->renewal.number;
        if (must_wake && !world_wake(world, scan->current, &effort))
            break;
        effort -= visit(context, world, scan->current);
        let_go(scan);
    }
    if (state == SCAN_DONE)
        scan_close(scan);
    return state == SCAN_WAITING && effort < EFFORT_A_STEP ? SCAN_MORE : state;
}

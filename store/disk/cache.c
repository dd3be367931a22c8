#include "store/disk/cache.h"

#include "store/disk/mind_row.h"
#include "store/engine/catch_up.h"

#define ROWS_A_LIST 1024
#define MOST_SPARE_BYTES ((size_t)512 << 10)
#define SPARE_SHARE 64
#define PAGE_BYTES ((size_t)256 << 10)

struct leaver {
    term_id id; // not held, so it may be another's by now
    size_t bytes;
};

static struct view view_of(const struct stored_world *stored)
{
    return (struct view){stored->row, buffer_text(&stored->spans)};
}

static void take_row(struct world *world, const struct row_request *request)
{
    struct term *term = terms_get(&world->terms, request->id);
    const struct stored_row *row = request->row;
    const struct entity *known = term->owner;
    if (known && (known->is_whole || !request->is_whole))
        return;
    bool is_absent = !request->has_failed && (!row || world_disowns(world, row));
    if (is_absent && !known) {
        world_note_no_entity(world, request->id);
        return;
    }
    struct entity *entity = row && !is_absent ? world_admit(world, request->id, row) : NULL;
    bool is_damaged = !request->has_failed || request->is_damaged;
    if (entity) {
        entity->is_fresh = entity->is_whole;
    } else if (is_damaged && world->cold.replaces_damaged) {
        world_replace_damaged(world, request->id, row ? row : &(struct stored_row){0});
    } else {
        cold_pin(world, request->id); // so that the mark goes again
        term->marks |= is_damaged ? MARK_DAMAGED : MARK_UNREADABLE;
    }
}

static void read_at_once(void *keeper, term_id id, bool whole)
{
    struct stored_world *stored = keeper;
    struct world *world = stored->world;
    if (world->cold.replaces_damaged && whole) // its truth may be sound
        read_at_once(keeper, id, false);
    struct row_request request = {id, terms_text(&world->terms, id), whole};
    reader_get(stored->cache->on_the_loop, view_of(stored), &request);
    take_row(world, &request);
    heap_free(NULL, request.row);
}

static void evict(void *keeper, struct entity *entity)
{
    struct stored_world *stored = keeper;
    if (!world_may_unload(stored->world, entity))
        return;
    if (entity->changed)
        stored_world_write_back(stored, entity);
    entity->is_used = false;
    if (entity->row_number <= stored->rows_committed) {
        world_unload(stored->world, entity);
    } else if (!entity->is_leaving) {
        struct leaver leaver = {entity->id, entity_bytes(entity)};
        BUFFER_PUSH(&stored->leavers, leaver);
        stored->cache->leaving_bytes += leaver.bytes;
        entity->is_leaving = true;
    }
}

static void blank(void *keeper, struct text id)
{
    struct stored_world *stored = keeper;
    stored_world_post(stored, mind_row_blank(id, stored->generation + 1));
}

bool cache_has_room(const struct stored_world *stored)
{
    return stored->outbox->checkpoint_bytes <= OUTBOX_ROW_BYTES || stored->cache->ignores_backlog;
}

static bool has_room(void *keeper)
{
    return cache_has_room(keeper);
}

static void note_name(void *keeper, uint64_t hash, bool is_named)
{
    struct stored_world *stored = keeper;
    name_list_note(&stored->names, hash, is_named);
    if (stored->names.recent.is_named.size >= NAME_LIST_FULL)
        stored_world_post_names(stored);
}

static bool has_name(void *keeper, uint64_t hash)
{
    const struct stored_world *stored = keeper;
    bool is_named;
    return name_list_knows(&stored->names, hash, &is_named)
               ? is_named
               : reader_has_name(stored->cache->on_the_loop, stored->row, hash);
}

static void learned(void *keeper, const struct learned_event *event)
{
    const struct cache *cache = ((struct stored_world *)keeper)->cache;
    if (cache->on_learned)
        cache->on_learned(cache->listener, keeper, event);
}

void cache_attach(struct stored_world *stored)
{
    static const struct cold_source source = {
        read_at_once, evict, blank, has_room, note_name, has_name, world_wake_fully, learned};
    struct cold *cold = &stored->world->cold;
    cold->source = &source;
    cold->keeper = stored;
    size_t share = stored->cache->max_bytes / SPARE_SHARE;
    cold->spare_bytes = share < MOST_SPARE_BYTES ? share : MOST_SPARE_BYTES;
    cold->counts = &stored->cache->counts;
}

static void forget_leaver(struct stored_world *stored)
{
    stored->cache->leaving_bytes -=
        BUFFER_ITEMS(&stored->leavers, struct leaver)[stored->first_leaver++].bytes;
    size_t gone = stored->first_leaver * sizeof(struct leaver);
    if (2 * gone < stored->leavers.size)
        return;
    memmove(stored->leavers.data, stored->leavers.data + gone, stored->leavers.size -= gone);
    stored->first_leaver = 0;
    if (stored->leavers.size == 0)
        buffer_close(&stored->leavers);
}

void cache_detach(struct stored_world *stored)
{
    while (stored->leavers.size > 0)
        forget_leaver(stored);
    stored->world->cold.source = NULL;
    stored->world->cold.keeper = NULL;
}

bool cache_evict(struct stored_world *stored, struct entity *entity)
{
    if (!world_wake(stored->world, entity, &(int64_t){EFFORT_A_STEP}))
        return false;
    evict(stored, entity);
    return true;
}

bool cache_work(struct stored_world *stored)
{
    if (stored->leavers.size == 0)
        return false;
    term_id id = BUFFER_ITEMS(&stored->leavers, struct leaver)[stored->first_leaver].id;
    const struct term *term = terms_get(&stored->world->terms, id);
    struct entity *entity = term && term->kind == TERM_ID ? term->owner : NULL;
    bool goes = entity && entity->is_leaving && !entity->is_used;
    if (goes && entity->row_number > stored->rows_committed)
        return false;
    if (goes && !world_wake(stored->world, entity, &(int64_t){EFFORT_A_STEP}))
        return true;
    forget_leaver(stored);
    if (entity)
        entity->is_leaving = false;
    if (goes)
        evict(stored, entity);
    return true;
}

static void take_rows(struct world *world, struct reading_list *list)
{
    struct buffer *wants = &world->cold.wants;
    size_t count = BUFFER_COUNT(wants, struct cold_want);
    list->row_count = count < ROWS_A_LIST ? (uint32_t)count : ROWS_A_LIST;
    list->rows = heap_resize(NULL, NULL, list->row_count * sizeof *list->rows);
    for (uint32_t i = 0; i < list->row_count; i++) {
        struct cold_want want = BUFFER_ITEMS(wants, struct cold_want)[i];
        list->rows[i] = (struct row_request){
            want.id, buffer_keep(&list->texts, terms_text(&world->terms, want.id)), want.whole};
    }
}

// The one that has waited longest goes to the front of the list, so each takes its turn.
static void take_page(struct world *world, struct reading_list *list)
{
    struct scan *chosen = NULL;
    struct scan *scan;
    LIST_FOREACH (scan, &world->cold.scans, in_world)
        chosen = scan->page_state == PAGE_WANTED ? scan : chosen;
    list->scan = chosen ? chosen->number : 0;
    if (!chosen)
        return;
    LIST_REMOVE(chosen, in_world);
    LIST_INSERT_HEAD(&world->cold.scans, chosen, in_world);
    chosen->page_state = PAGE_COMING;
    list->request = (struct page_request){buffer_keep(&list->texts, buffer_text(&chosen->after)),
                                          buffer_keep(&list->texts, buffer_text(&chosen->mentions)),
                                          chosen->reads_minds, PAGE_BYTES};
}

uint64_t cache_last_list_for(const struct stored_world *stored)
{
    const struct cache *cache = stored->cache;
    size_t count = BUFFER_COUNT(&stored->world->cold.wants, struct cold_want);
    return cache->lists_read + cache->is_reading + 1 + count / ROWS_A_LIST;
}

bool cache_take_wants(struct stored_world *stored)
{
    struct reading_list *list = &stored->cache->list;
    take_rows(stored->world, list);
    take_page(stored->world, list);
    if (list->row_count == 0 && !list->scan)
        return false;
    list->world = stored->row;
    list->seed = stored->world->terms.seed;
    list->timeline = stored->world->timeline;
    buffer_add(&list->spans, buffer_text(&stored->spans));
    STAILQ_INIT(&list->page.rows);
    return true;
}

void cache_deliver(struct stored_world *stored)
{
    struct world *world = stored->world;
    struct reading_list *list = &stored->cache->list;
    uint32_t count = 0;
    for (; count < list->row_count && list->rows[count].was_read; count++) {
        term_id id = list->rows[count].id;
        take_row(world, &list->rows[count]);
        struct term *term = terms_get(&world->terms, id);
        term->marks &= (uint8_t)~MARK_WANTED;
        cold_pin(world, id);
        if (term->owner)
            ((struct entity *)term->owner)->is_used = true;
    }
    struct buffer *wants = &world->cold.wants;
    size_t taken = count * sizeof(struct cold_want);
    if (taken == wants->size)
        buffer_close(wants);
    else
        memmove(wants->data, wants->data + taken, wants->size -= taken);
    struct scan *scan;
    LIST_FOREACH (scan, &world->cold.scans, in_world) {
        if (scan->number == list->scan)
            scan_deliver(scan, &list->page, &list->page_fault);
    }
}

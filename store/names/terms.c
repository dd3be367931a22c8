#include "store/names/terms.h"

#include "store/base/table.h"
#include "store/names/long_texts.h"
#include "store/names/spelling.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define LONGEST_USUAL_NAME 64
#define FIRST_BUCKETS 8U
#define SPLITS_AHEAD 4

void terms_init(struct terms *terms, struct heap *heap, uint64_t seed)
{
    *terms = (struct terms){.heap = heap, .seed = seed, .slot_count = 1};
    terms->bucket_count = terms->bucket_capacity = FIRST_BUCKETS;
    terms->bucket_mask = 2 * FIRST_BUCKETS - 1;
    terms->buckets = heap_zeroed(heap, FIRST_BUCKETS * sizeof *terms->buckets);
}

static void let_go(struct terms *terms, struct term *term)
{
    if (!term || !term_is_long(term)) {
        heap_free(terms->heap, term);
        return;
    }
    terms->heap->bytes -= heap_cost(term);
    long_text_release(term);
}

bool terms_dismantle(struct terms *terms)
{
    for (unsigned i = 0; i < FREES_A_STEP && terms->slot_count > 1; i++)
        let_go(terms, terms->slots[--terms->slot_count].term);
    if (terms->slot_count > 1)
        return false;
    terms->loans = heap_resize(terms->heap, terms->loans, 0);
    return !TABLE_SHED(terms->heap, terms->slots, terms->slot_capacity) &&
           !TABLE_SHED(terms->heap, terms->buckets, terms->bucket_capacity);
}

__attribute__((flatten)) static uint32_t hash_of(const struct terms *terms, enum term_kind kind,
                                                 struct text text)
{
    return (uint32_t)XXH3_64bits_withSeed(text.data, text.size, terms->seed + kind);
}

static struct term **bucket_of(const struct terms *terms, uint32_t hash)
{
    uint32_t index = hash & terms->bucket_mask;
    if (index >= terms->bucket_count) // not split off yet
        index &= terms->bucket_mask >> 1;
    return &terms->buckets[index].first;
}

static void link_term(struct terms *terms, struct term *term)
{
    struct term **bucket = bucket_of(terms, term->hash);
    term->next_in_bucket = *bucket;
    *bucket = term;
}

static void split_bucket(struct terms *terms)
{
    TABLE_REACH(terms->heap, terms->buckets, terms->bucket_capacity, terms->bucket_count);
    if (terms->bucket_count > terms->bucket_mask)
        terms->bucket_mask = terms->bucket_mask << 1 | 1;
    struct term_bucket *old = &terms->buckets[terms->bucket_count & terms->bucket_mask >> 1];
    if (terms->buckets + terms->bucket_count - old > SPLITS_AHEAD)
        prefetch_line(old[SPLITS_AHEAD].first);
    struct term *chain = old->first;
    old->first = NULL;
    terms->buckets[terms->bucket_count++].first = NULL;
    while (chain) {
        struct term *next = chain->next_in_bucket;
        link_term(terms, chain);
        chain = next;
    }
}

static struct term *look_up(const struct terms *terms, enum term_kind kind, struct text text,
                            uint32_t hash)
{
    struct term *term = *bucket_of(terms, hash);
    while (term && (term->hash != hash || term->kind != kind || !text_equal(term_text(term), text)))
        term = term->next_in_bucket;
    return term;
}

term_id terms_find(const struct terms *terms, enum term_kind kind, struct text text)
{
    const struct term *term = look_up(terms, kind, text, hash_of(terms, kind, text));
    return term ? term->id : 0;
}

struct term *const *terms_bucket(const struct terms *terms, enum term_kind kind, struct text text,
                                 uint32_t *hash)
{
    *hash = hash_of(terms, kind, text);
    return bucket_of(terms, *hash);
}

static uint16_t count_names(struct text spelling)
{
    uint16_t count = 0;
    for (struct text name; spelling_take(&spelling, &name);)
        count++;
    return count;
}

static void intern_task_parts(struct terms *terms, struct term *task)
{
    struct text whole = term_text(task);
    struct text name = {0};
    unsigned level = 0;
    for (struct text rest = whole; spelling_take(&rest, &name);)
        level++;
    task->level = level & 31U;
    struct text parent = {whole.data, whole.size - 2 - name.size};
    task->parts[0] = parent.size > 0 ? terms_intern(terms, TERM_TASK, parent) : 0;
    task->parts[1] = terms_intern(terms, TERM_LABEL, name);
}

static void intern_group_parts(struct terms *terms, struct term *group)
{
    struct text rest = term_text(group);
    struct text name;
    for (uint16_t i = 0; spelling_take(&rest, &name); i++)
        group->parts[i] = terms_intern(terms, TERM_ID, name);
}

static term_id take_slot(struct terms *terms)
{
    term_id id = terms->first_free;
    if (id) {
        terms->first_free = terms->slots[id].next_free;
        return id;
    }
    TABLE_REACH(terms->heap, terms->slots, terms->slot_capacity, terms->slot_count);
    return terms->slot_count++;
}

static size_t prose_size(const struct term *term)
{
    return term->size > LONGEST_USUAL_NAME ? term->size : 0;
}

static void enter(struct terms *terms, struct term *term, uint32_t fingerprint)
{
    terms->prose_bytes += prose_size(term);
    term->id = take_slot(terms);
    terms->slots[term->id] = (struct term_slot){term, .fingerprint = fingerprint};
    link_term(terms, term);
    // Half the buckets stay empty: each step along a chain is a cache miss.
    for (terms->count++; terms->bucket_count < 2 * terms->count;)
        split_bucket(terms);
}

static struct term *create(struct terms *terms, enum term_kind kind, struct text text,
                           uint32_t hash)
{
    uint16_t part_count = kind == TERM_TASK ? 2 : 0;
    if (kind == TERM_GROUP)
        part_count = count_names(text);
    bool is_long = text_is_long(kind, text.size);
    size_t rest =
        is_long ? long_text_words(text.size) * sizeof(term_id) + sizeof(struct long_text_trailer)
                : part_count * sizeof(term_id) + text.size;
    struct term *term = heap_zeroed(terms->heap, sizeof *term + rest);
    term->hash = hash;
    term->kind = kind & 7U;
    term->size = (uint32_t)text.size;
    term->part_count = part_count;
    memcpy(term->parts + part_count, text.data, text.size);
    uint32_t fingerprint = text_fingerprint(text);
    if (is_long)
        *long_text_trailer(term) = (struct long_text_trailer){1, fingerprint};
    enter(terms, term, fingerprint);

    if (kind == TERM_TASK)
        intern_task_parts(terms, term);
    else if (kind == TERM_GROUP)
        intern_group_parts(terms, term);
    return term;
}

term_id terms_intern(struct terms *terms, enum term_kind kind, struct text text)
{
    uint32_t hash = hash_of(terms, kind, text);
    struct term *term = look_up(terms, kind, text, hash);
    if (!term)
        term = create(terms, kind, text, hash);
    return terms_retain(terms, term->id);
}

term_id terms_adopt(struct terms *terms, struct term *term)
{
    const struct term *known = look_up(terms, term->kind, term_text(term), term->hash);
    if (known)
        return terms_retain(terms, known->id);
    long_text_trailer(term)->holders++;
    terms->heap->bytes += heap_cost(term);
    enter(terms, term, long_text_trailer(term)->fingerprint);
    return terms_retain(terms, term->id);
}

void terms_destroy(struct terms *terms, term_id id)
{
    struct term *term = terms_get(terms, id);
    struct term **link = bucket_of(terms, term->hash);
    while (*link != term)
        link = &(*link)->next_in_bucket;
    *link = term->next_in_bucket;
    terms->slots[id] = (struct term_slot){.next_free = terms->first_free};
    terms->first_free = id;
    terms->count--;
    terms->destroyed++;
    terms->prose_bytes -= prose_size(term);
    for (uint16_t i = 0; i < term->part_count; i++)
        terms_release(terms, term->parts[i]);
    let_go(terms, term);
}

term_id terms_borrow(struct terms *terms, enum term_kind kind, struct text text)
{
    if (!text.data)
        return 0;
    HEAP_RESERVE(terms->heap, terms->loans, terms->loan_capacity, terms->loan_count + 1);
    return terms->loans[terms->loan_count++] = terms_intern(terms, kind, text);
}

term_id terms_lend(struct terms *terms, term_id id)
{
    HEAP_RESERVE(terms->heap, terms->loans, terms->loan_capacity, terms->loan_count + 1);
    return terms->loans[terms->loan_count++] = terms_retain(terms, id);
}

term_id terms_borrow_guessed(struct terms *terms, enum term_kind kind, struct text text,
                             term_id guess)
{
    const struct term *term = guess && guess < terms->slot_count ? terms_get(terms, guess) : NULL;
    return term && term->kind == kind && text_equal(term_text(term), text)
               ? terms_lend(terms, guess)
               : terms_borrow(terms, kind, text);
}

void terms_return_loans_after(struct terms *terms, uint32_t kept)
{
    while (terms->loan_count > kept)
        terms_release(terms, terms->loans[--terms->loan_count]);
}

void terms_hold(struct terms *terms, struct buffer *held, struct term_list ids)
{
    for (uint32_t i = 0; i < ids.count; i++) {
        terms_retain(terms, ids.ids[i]);
        BUFFER_PUSH(held, ids.ids[i]);
    }
}

void terms_release_held(struct terms *terms, struct buffer *held)
{
    for (size_t i = 0; i < BUFFER_COUNT(held, term_id); i++)
        terms_release(terms, BUFFER_ITEMS(held, const term_id)[i]);
    buffer_close(held);
}

unsigned task_path(const struct terms *terms, term_id task, term_id path[TASK_MAX_LEVELS])
{
    unsigned levels = terms_get(terms, task)->level;
    for (unsigned i = levels; i-- > 0; task = terms_get(terms, task)->parts[0])
        path[i] = task;
    return levels;
}

bool task_has_name(const struct terms *terms, term_id task, term_id name)
{
    while (task && task_name(terms, task) != name)
        task = terms_get(terms, task)->parts[0];
    return task != 0;
}

struct term_list group_members(const struct terms *terms, term_id group)
{
    const struct term *term = group ? terms_get(terms, group) : NULL;
    return term ? (struct term_list){term->parts, term->part_count} : (struct term_list){0};
}

uint32_t text_fingerprint(struct text text)
{
    return (uint32_t)XXH3_64bits(text.data, text.size);
}

term_id group_replacing(struct terms *terms, term_id group, term_id from, term_id to)
{
    struct term_list members = group_members(terms, group);
    if (!term_list_has(members, from))
        return group;
    bool is_there = !terms_is_someone(terms, to) && term_list_has(members, to) && from != to;
    struct buffer spelling = {0};
    for (uint32_t i = 0; i < members.count; i++) {
        if (members.ids[i] != from || !is_there)
            spelling_add(&spelling,
                         terms_text(terms, members.ids[i] == from ? to : members.ids[i]));
    }
    group = terms_borrow(terms, TERM_GROUP, buffer_text(&spelling));
    buffer_close(&spelling);
    return group;
}

#include "store/mind/belief/rumour_list.h"

#include "store/mind/belief/rumours.h"

#define BLOCK_BYTES 640 // unless it has only one rumour
#define RECORD_MAX (32 + PACKED_FACET_MAX + TOLD_MAX_BYTES)

static uint64_t episode_of(const uint8_t *record)
{
    varint_take(&record);
    return varint_take(&record);
}

static unsigned culprit_form_of(const uint8_t *record)
{
    varint_take(&record);
    varint_take(&record);
    return *record & ((1U << CULPRIT_FORM_BITS) - 1);
}

__attribute__((flatten)) struct rumour rumour_take(struct byte_reader *reader)
{
    struct byte_reader record = reader_record(reader);
    struct rumour rumour = {reader_varint(&record)};
    uint64_t hops_and_form = reader_varint(&record);
    rumour.hops = (uint16_t)(hops_and_form >> CULPRIT_FORM_BITS);
    rumour.culprit_form = hops_and_form & ((1U << CULPRIT_FORM_BITS) - 1);
    rumour.source = reader_uint32(&record);
    rumour.culprit = record.at;
    if (rumour.culprit_form != CULPRIT_IMPLIED)
        reader_record(&record);
    rumour.culprit_size = (uint32_t)(record.at - rumour.culprit);
    rumour.told = record.at;
    rumour.told_size = (uint32_t)(record.end - record.at);
    reader_require(reader, !record.failed && hops_and_form >> CULPRIT_FORM_BITS <= UINT16_MAX &&
                               rumour.culprit_form < CULPRIT_FORM_COUNT);
    return rumour;
}

__attribute__((flatten)) static void view(struct rumour_cursor *at)
{
    const struct tight_bytes *records = &at->list->blocks[at->block].records;
    struct byte_reader reader = {records->data + at->offset, records->data + records->size,
                                 .trusted = true};
    at->rumour = rumour_take(&reader);
    at->size = (uint32_t)(reader.at - records->data) - at->offset;
}

static bool step(struct rumour_cursor *at, bool only_whole)
{
    at->offset += at->size;
    at->size = 0;
    for (; at->block < at->list->count; at->block++, at->offset = 0) {
        struct rumour_block *block = &at->list->blocks[at->block];
        if (only_whole && !block->may_have_whole)
            continue;
        bool from_start = at->offset == 0;
        for (; at->offset < block->records.size;
             at->offset += (uint32_t)record_size(block->records.data + at->offset)) {
            if (!only_whole || culprit_form_of(block->records.data + at->offset) == CULPRIT_WHOLE) {
                view(at);
                return true;
            }
        }
        if (from_start)
            block->may_have_whole = false;
    }
    return false;
}

bool rumour_next(struct rumour_cursor *at)
{
    return step(at, false);
}

bool rumour_next_whole(struct rumour_cursor *at)
{
    return step(at, true);
}

struct rumour_cursor rumour_seek(const struct rumour_list *list, uint64_t episode)
{
    struct rumour_cursor at = {list, .rumour.episode = episode};
    if (list->count == 0)
        return at;
    for (uint32_t left = list->count; left > 1; left -= left / 2) {
        if (list->blocks[at.block + left / 2].least_episode <= episode)
            at.block += left / 2;
    }
    const struct tight_bytes *records = &list->blocks[at.block].records;
    for (; at.offset < records->size;
         at.offset += (uint32_t)record_size(records->data + at.offset)) {
        uint64_t found = episode_of(records->data + at.offset);
        if (found == episode)
            view(&at);
        if (found >= episode)
            break;
    }
    return at;
}

// It takes a copy of the records.
static void insert_block(struct rumour_list *list, struct heap *heap, uint32_t place,
                         const uint8_t *records, size_t size)
{
    HEAP_RESERVE(heap, list->blocks, list->capacity, list->count + 1);
    array_open_gap(list->blocks, &list->count, place, sizeof *list->blocks);
    list->blocks[place] = (struct rumour_block){episode_of(records), .may_have_whole = true};
    tight_bytes_append(&list->blocks[place].records, heap, records, size);
}

// Of the first record, and those after it that fit within `most`.
static uint32_t size_of_first(const uint8_t *records, size_t size, size_t most)
{
    size_t taken = record_size(records);
    while (taken < size && taken + record_size(records + taken) <= most)
        taken += record_size(records + taken);
    return (uint32_t)taken;
}

static void split_block(struct rumour_cursor *at, struct heap *heap)
{
    struct rumour_list *list = (struct rumour_list *)at->list;
    struct tight_bytes records = list->blocks[at->block].records;
    uint32_t kept = size_of_first(records.data, records.size, records.size / 2);
    if (kept == records.size)
        return;
    insert_block(list, heap, at->block + 1, records.data + kept, records.size - kept);
    tight_bytes_truncate(&list->blocks[at->block].records, heap, kept);
    if (at->offset >= kept) {
        at->block++;
        at->offset -= kept;
    }
}

static size_t pack(const struct rumour *rumour, uint8_t record[RECORD_MAX])
{
    uint8_t *at = varint_put(record + 1, rumour->episode);
    at = varint_put(at, (uint64_t)rumour->hops << CULPRIT_FORM_BITS | rumour->culprit_form);
    at = varint_put(at, rumour->source);
    if (rumour->culprit_size > 0)
        at = mempcpy(at, rumour->culprit, rumour->culprit_size);
    if (rumour->told_size > 0)
        at = mempcpy(at, rumour->told, rumour->told_size);
    return record_finish(record, at);
}

void rumour_put(struct rumour_cursor *at, struct heap *heap)
{
    struct rumour_list *list = (struct rumour_list *)at->list;
    uint8_t record[RECORD_MAX];
    size_t size = pack(&at->rumour, record);
    if (list->count == 0) {
        insert_block(list, heap, 0, record, size);
    } else {
        struct rumour_block *block = &list->blocks[at->block];
        tight_bytes_splice(&block->records, heap, at->offset, at->size, record, size);
        block->may_have_whole |= at->rumour.culprit_form == CULPRIT_WHOLE;
        if (block->records.size > BLOCK_BYTES)
            split_block(at, heap);
    }
    at->size = (uint32_t)size;
}

void rumour_remove(struct rumour_cursor *at, struct heap *heap)
{
    struct rumour_list *list = (struct rumour_list *)at->list;
    struct tight_bytes *records = &list->blocks[at->block].records;
    tight_bytes_splice(records, heap, at->offset, at->size, NULL, 0);
    at->size = 0;
    if (records->size == 0)
        array_close_gap(list->blocks, &list->count, at->block, sizeof *list->blocks);
}

void rumour_list_trim(struct rumour_list *list, struct heap *heap)
{
    uint32_t kept = list->count > 0;
    for (uint32_t i = 1; i < list->count; i++) {
        struct rumour_block *last = &list->blocks[kept - 1];
        struct rumour_block block = list->blocks[i];
        if (last->records.size + block.records.size > BLOCK_BYTES) {
            list->blocks[kept++] = block;
            continue;
        }
        tight_bytes_append(&last->records, heap, block.records.data, block.records.size);
        last->may_have_whole |= block.may_have_whole;
        heap_free(heap, block.records.data);
    }
    list->count = kept;
    list->blocks = heap_trim(heap, list->blocks, &list->capacity, kept, sizeof *list->blocks);
}

void rumour_list_fill(struct rumour_list *list, struct heap *heap, struct text records)
{
    const uint8_t *at = (const uint8_t *)records.data;
    for (size_t left = records.size, size; left > 0; at += size, left -= size) {
        size = size_of_first(at, left, BLOCK_BYTES);
        insert_block(list, heap, list->count, at, size);
    }
}

void rumour_list_for_each_block(const struct rumour_list *list, void (*visit)(void *, const void *),
                                void *context)
{
    for (uint32_t i = 0; i < list->count; i++)
        visit(context, list->blocks[i].records.data);
    visit(context, list->blocks);
}

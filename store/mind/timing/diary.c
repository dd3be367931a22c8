#include "store/mind/timing/diary.h"

#include "store/base/byte_reader.h"
#include "store/base/dice.h"
#include "store/base/keymap.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// Saved in checkpoints. One varint has these, then the concept, and then the discretion, which few
// have.
enum {
    IS_COMMONPLACE = 1 << 0,
    HAS_MORE = 1 << 1, // of a sealed one: a count, a step in arrival and its lateness follow
    CONCEPT_SHIFT = 2,
    DISCRETION_SHIFT = 16,
};

void diary_free(struct diary *diary, struct heap *heap)
{
    heap_free(heap, diary->fresh.data);
    heap_free(heap, diary->activities.data);
    heap_free(heap, diary->sealed.data);
}

size_t diary_bytes(const struct diary *diary)
{
    return heap_cost(diary->fresh.data) + heap_cost(diary->activities.data) +
           heap_cost(diary->sealed.data);
}

static void append(struct byte_run *run, struct heap *heap, const uint8_t *start,
                   const uint8_t *end)
{
    uint32_t size = (uint32_t)(end - start);
    HEAP_RESERVE(heap, run->data, run->capacity, run->size + size);
    assert(run->data); // nothing packs to no bytes
    memmove(run->data + run->size, start, size);
    run->size += size;
    run->count++;
}

static uint64_t tag_of(const struct storing *storing)
{
    return (uint64_t)storing->discretion << DISCRETION_SHIFT |
           (uint64_t)storing->concept << CONCEPT_SHIFT |
           (storing->commonplace ? IS_COMMONPLACE : 0);
}

// Returns whether more follows.
static inline bool take_tag(struct byte_reader *reader, struct storing *storing)
{
    uint64_t tag = reader_varint(reader);
    storing->concept = (uint16_t)tag >> CONCEPT_SHIFT;
    storing->discretion = (uint8_t)(tag >> DISCRETION_SHIFT);
    storing->commonplace = tag & IS_COMMONPLACE;
    reader_require(reader,
                   storing->concept < CONCEPT_COUNT && tag >> DISCRETION_SHIFT < DISCRETION_COUNT);
    return tag & HAS_MORE;
}

void diary_add(struct diary *diary, struct terms *terms, const struct activity *activity,
               const struct storing *storing, int64_t today)
{
    if (storing->day > today && diary->ahead_count >= DIARY_MAX_AHEAD)
        return;
    diary->ahead_count += storing->day > today;
    activity_retain(terms, activity);
    uint8_t packed[ACTIVITY_PACKED_MAX + 2 * VARINT_MAX_SIZE];
    uint8_t *at = packed + activity_pack(activity, packed);
    at = varint_put(at, tag_of(storing));
    append(&diary->fresh, terms->heap, packed, varint_put(at, zigzag(storing->day)));
}

// Returns where the next one starts.
static const uint8_t *read_fresh(const uint8_t *packed, struct storing *storing)
{
    struct byte_reader reader = {packed + packed[0], .trusted = true};
    *storing = (struct storing){0};
    take_tag(&reader, storing);
    storing->day = unzigzag(reader_varint(&reader));
    return reader.at;
}

bool diary_next_fresh(const struct diary *diary, uint32_t *offset, struct activity *activity,
                      struct storing *storing)
{
    if (*offset >= diary->fresh.size)
        return false;
    activity_unpack(diary->fresh.data + *offset, activity);
    *offset = (uint32_t)(read_fresh(diary->fresh.data + *offset, storing) - diary->fresh.data);
    return true;
}

void diary_append_activity(struct diary *diary, struct terms *terms,
                           const struct activity *activity)
{
    uint8_t packed[ACTIVITY_PACKED_MAX];
    activity_retain(terms, activity);
    append(&diary->activities, terms->heap, packed, packed + activity_pack(activity, packed));
}

bool diary_next_activity(const struct diary *diary, uint32_t *offset, struct activity *activity)
{
    if (*offset >= diary->activities.size)
        return false;
    activity_unpack(diary->activities.data + *offset, activity);
    *offset += diary->activities.data[*offset];
    return true;
}

void diary_append_sealed(struct diary *diary, struct heap *heap, const struct storing *storing)
{
    uint8_t packed[5 * VARINT_MAX_SIZE];
    uint8_t *at = varint_put(packed, storing->activity);
    bool more = storing->count != 1 || storing->arrival != diary->last_arrival ||
                storing->day != storing->arrival;
    at = varint_put(at, tag_of(storing) | (more ? HAS_MORE : 0));
    if (more) {
        at = varint_put(at, storing->count);
        at = varint_put(at, zigzag(storing->arrival - diary->last_arrival));
        at = varint_put(at, zigzag(storing->arrival - storing->day));
    }
    diary->last_arrival = storing->arrival;
    append(&diary->sealed, heap, packed, at);
}

static inline void take_sealed(struct byte_reader *reader, struct storing *storing)
{
    storing->activity = reader_uint32(reader);
    bool more = take_tag(reader, storing);
    storing->count = more ? reader_uint32(reader) : 1;
    if (more)
        storing->arrival = reader_sum(reader, storing->arrival, TICKS_MAX);
    int64_t lateness = more ? reader_sum(reader, 0, TICKS_MAX) : 0;
    storing->day = reader->failed ? 0 : storing->arrival - lateness;
}

__attribute__((flatten)) bool diary_next_sealed(const struct diary *diary, uint32_t *offset,
                                                struct storing *storing)
{
    if (*offset >= diary->sealed.size)
        return false;
    struct byte_reader reader = {diary->sealed.data + *offset, .trusted = true};
    take_sealed(&reader, storing);
    *offset = (uint32_t)(reader.at - diary->sealed.data);
    return true;
}

bool diary_admits_sealed(const struct diary *diary, const struct storing *storing)
{
    return storing->activity < diary->activities.count && storing->count > 0 &&
           storing->day >= -TICKS_MAX && storing->day <= storing->arrival &&
           storing->arrival <= TICKS_MAX;
}

__attribute__((flatten)) bool diary_adopt_sealed(struct diary *diary, struct heap *heap,
                                                 struct text packed)
{
    const uint8_t *start = (const uint8_t *)packed.data;
    struct byte_reader reader = {start, start + packed.size};
    struct storing storing = {0};
    uint32_t count = 0;
    for (; reader.at < reader.end && !reader.failed; count++) {
        take_sealed(&reader, &storing);
        reader_require(&reader, diary_admits_sealed(diary, &storing));
    }
    if (reader.failed || count == 0)
        return !reader.failed;
    append(&diary->sealed, heap, start, reader.end);
    diary->sealed.count = count;
    diary->last_arrival = storing.arrival;
    return true;
}

// An activity's hash, with a secret seed, stands for it.
static uint32_t number_of(struct keymap *numbers, const struct terms *terms, const uint8_t *packed)
{
    return keymap_add(numbers, XXH3_64bits_withSeed(packed, packed[0], terms->seed));
}

// Takes over the fresh activity's references.
static uint32_t spell_once(struct diary *diary, struct terms *terms, struct keymap *numbers,
                           const uint8_t *packed)
{
    uint32_t known = numbers->count;
    uint32_t number = number_of(numbers, terms, packed);
    if (number == known) {
        append(&diary->activities, terms->heap, packed, packed + packed[0]);
    } else {
        struct activity again;
        activity_unpack(packed, &again);
        activity_release(terms, &again);
    }
    return number;
}

void diary_seal(struct diary *diary, struct terms *terms, int64_t today)
{
    if (diary->fresh.count == 0)
        return;
    struct keymap numbers = keymap_of(diary->activities.count + diary->fresh.count);
    for (uint32_t at = 0; at < diary->activities.size; at += diary->activities.data[at])
        number_of(&numbers, terms, diary->activities.data + at);
    struct keymap alike = keymap_of(diary->fresh.count);
    struct storing *merged = heap_zeroed(NULL, diary->fresh.count * sizeof *merged);

    const uint8_t *end = diary->fresh.data + diary->fresh.size;
    diary->fresh.size = diary->fresh.count = 0;
    for (const uint8_t *at = diary->fresh.data, *next; at < end; at = next) {
        struct storing storing;
        next = read_fresh(at, &storing);
        if (storing.day > today) {
            append(&diary->fresh, terms->heap, at, next); // in place: it has the room
            continue;
        }
        storing.activity = spell_once(diary, terms, &numbers, at);
        storing.arrival = today;
        uint64_t kind = (uint64_t)storing.activity << 16 | (uint16_t)tag_of(&storing);
        struct storing *same =
            &merged[keymap_add(&alike, dice_with(kind, 0) + (uint64_t)storing.day)];
        storing.count = same->count + 1;
        storing.discretion = (uint8_t)discretion_max(storing.discretion, same->discretion);
        *same = storing;
    }
    diary->ahead_count = diary->fresh.count;
    for (uint32_t i = 0; i < alike.count; i++)
        diary_append_sealed(diary, terms->heap, &merged[i]);
    heap_free(NULL, merged);
    keymap_close(&alike);
    keymap_close(&numbers);
}

// Copies the sealed storings that are kept, and their activities in the same order as before.
static void copy_sealed(const struct diary *old, struct diary *diary, struct terms *terms,
                        storing_test *keeps, void *context)
{
    struct entry {
        struct activity activity;
        uint32_t number;
        bool used;
    } *entries = heap_zeroed(NULL, (old->activities.count + 1) * sizeof *entries);
    for (uint32_t offset = 0, i = 0; diary_next_activity(old, &offset, &entries[i].activity);)
        i++;
    struct buffer kept = {0};
    struct storing storing = {0};
    for (uint32_t offset = 0; diary_next_sealed(old, &offset, &storing);) {
        if (keeps(&storing, &entries[storing.activity].activity, context)) {
            entries[storing.activity].used = true;
            BUFFER_PUSH(&kept, storing);
        }
    }
    for (uint32_t i = 0; i < old->activities.count; i++) {
        entries[i].number = diary->activities.count;
        if (entries[i].used)
            diary_append_activity(diary, terms, &entries[i].activity);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&kept, struct storing); i++) {
        storing = BUFFER_ITEMS(&kept, struct storing)[i];
        storing.activity = entries[storing.activity].number;
        diary_append_sealed(diary, terms->heap, &storing);
    }
    buffer_close(&kept);
    heap_free(NULL, entries);
}

void diary_filter(struct diary *diary, struct terms *terms, storing_test *keeps, void *context)
{
    struct diary old = *diary;
    *diary = (struct diary){0};
    copy_sealed(&old, diary, terms, keeps, context);
    struct activity activity;
    struct storing storing;
    for (uint32_t offset = 0; diary_next_fresh(&old, &offset, &activity, &storing);) {
        if (keeps(&storing, &activity, context))
            diary_add(diary, terms, &activity, &storing, INT64_MAX);
    }
    diary->ahead_count = (uint32_t)min_i64(old.ahead_count, diary->fresh.count);
    diary_release(&old, terms);
    diary_free(&old, terms->heap);
}

void diary_release(const struct diary *diary, struct terms *terms)
{
    struct activity activity;
    struct storing storing;
    for (uint32_t offset = 0; diary_next_fresh(diary, &offset, &activity, &storing);)
        activity_release(terms, &activity);
    for (uint32_t offset = 0; diary_next_activity(diary, &offset, &activity);)
        activity_release(terms, &activity);
}

// Gives each old activity's new number, as two may have become one. The caller frees the array.
static uint32_t *copy_activities(struct terms *terms, const struct diary *old, struct diary *diary,
                                 activity_editor *edit, void *context)
{
    uint32_t *numbers = heap_zeroed(NULL, (old->activities.count + 1) * sizeof *numbers);
    struct keymap seen = keymap_of(old->activities.count);
    struct activity activity;
    for (uint32_t offset = 0, i = 0; diary_next_activity(old, &offset, &activity); i++) {
        if (edit)
            edit(&activity, context);
        uint8_t packed[ACTIVITY_PACKED_MAX];
        size_t size = activity_pack(&activity, packed);
        numbers[i] = keymap_add(&seen, XXH3_64bits_withSeed(packed, size, terms->seed));
        if (numbers[i] == diary->activities.count)
            diary_append_activity(diary, terms, &activity);
    }
    keymap_close(&seen);
    return numbers;
}

void diary_rewrite(struct terms *terms, struct diary *diary, int64_t days, activity_editor *edit,
                   void *context)
{
    struct diary old = *diary;
    *diary = (struct diary){0};
    uint32_t *numbers = copy_activities(terms, &old, diary, edit, context);
    struct storing read = {0};
    for (uint32_t offset = 0; diary_next_sealed(&old, &offset, &read);) {
        struct storing storing = read;
        storing.activity = numbers[read.activity];
        storing.day += days;
        storing.arrival += days;
        diary_append_sealed(diary, terms->heap, &storing);
    }
    heap_free(NULL, numbers);
    struct activity activity;
    for (uint32_t offset = 0; diary_next_fresh(&old, &offset, &activity, &read);) {
        if (edit)
            edit(&activity, context);
        read.day += days;
        diary_add(diary, terms, &activity, &read, INT64_MAX);
    }
    diary->ahead_count = old.ahead_count;
    diary_release(&old, terms);
    diary_free(&old, terms->heap);
}

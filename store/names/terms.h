// A world's interned names. Each is kept once, counted, and freed when nobody holds it.
//
// A whole task path is a term too, found by its spelling, so it costs one look-up however deep it
// is. A term's id depends on the order of past events and of sweeps: never let one decide a result,
// and never write one to disk.
#pragma once

#include "store/base/buffer.h"
#include "store/base/heap.h"
#include "store/base/prefetch.h"

#include <assert.h>

typedef uint32_t term_id; // 0 is "none"

#define TASK_MAX_LEVELS 16
#define NAME_MAX_BYTES 65535 // within a spelling

// Saved in checkpoints and journals: append only.
enum term_kind {
    TERM_ID,     // a person, object or place
    TERM_LABEL,  // a task's name, a display name, an attribute, free text
    TERM_KEY,    // the game's name for a deed
    TERM_DATA,   // bytes that only the game understands
    TERM_CLIENT, // a sender of writes
    TERM_TASK,   // spelt as its names, top level first; parts: the parent task, the last name
    TERM_GROUP,  // spelt as its members' ids; parts: the same
};

struct term {
    struct term *next_in_bucket;
    void *owner;     // an id's entity, or a client's sender
    uint64_t ticket; // its number in the journal; see dictionary.h
    term_id id;
    uint32_t hash;
    uint32_t size;
    uint16_t part_count;
    uint8_t level : 5; // of a task; the top is 1
    uint8_t kind : 3;
    uint8_t marks;   // see world/cold.h
    term_id parts[]; // followed by the text
};

struct term_list {
    const term_id *ids;
    uint32_t count;
};

static inline struct term_list term_list_of(const struct buffer *ids)
{
    return (struct term_list){BUFFER_ITEMS(ids, const term_id),
                              (uint32_t)BUFFER_COUNT(ids, term_id)};
}

static inline bool term_list_has(struct term_list list, term_id id)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.ids[i] == id)
            return true;
    }
    return false;
}

struct terms {
    struct heap *heap;
    uint64_t seed; // secret, so that players cannot choose names that collide
    uint32_t count;
    uint32_t destroyed; // so far: while this stays, no id has gone to another term
    size_t prose_bytes; // of the terms that are too long for names

    // The counts are here, close together, so that keeping one does not fetch its term.
    struct term_slot {
        struct term *term; // NULL if the slot is free
        uint32_t references;
        union {
            uint32_t fingerprint;
            term_id next_free;
        };
    } * slots;
    uint32_t slot_count, slot_capacity;
    term_id first_free;

    // Linear hashing: each new term splits one bucket, so the table never stops to rehash.
    struct term_bucket {
        struct term *first;
    } * buckets;
    uint32_t bucket_count, bucket_capacity, bucket_mask;

    term_id *loans;
    uint32_t loan_count, loan_capacity;
    uint64_t last_ticket;
};

void terms_init(struct terms *terms, struct heap *heap, uint64_t seed);

// For when the whole world goes: frees a little. True once nothing is left.
bool terms_dismantle(struct terms *terms);

// 0 if nobody holds it.
term_id terms_find(const struct terms *terms, enum term_kind kind, struct text text);

// For warming the cache: where a look-up of this text would start.
struct term *const *terms_bucket(const struct terms *terms, enum term_kind kind, struct text text,
                                 uint32_t *hash);

// The caller gets one reference. A task's or group's spelling must be valid.
term_id terms_intern(struct terms *terms, enum term_kind kind, struct text text);

// The same for a held long text whose world has gone, and had the same seed. It is not copied.
term_id terms_adopt(struct terms *terms, struct term *term);

// As terms_intern, but terms_return_loans gives the reference back. No data gives 0.
term_id terms_borrow(struct terms *terms, enum term_kind kind, struct text text);
term_id terms_lend(struct terms *terms, term_id id); // the same, for a term that is at hand

// The same again, and quicker if the guess is right. Any number will do for a guess.
term_id terms_borrow_guessed(struct terms *terms, enum term_kind kind, struct text text,
                             term_id guess);
void terms_return_loans_after(struct terms *terms, uint32_t kept);

static inline void terms_return_loans(struct terms *terms)
{
    terms_return_loans_after(terms, 0);
}

// For a job that keeps terms between its steps.
void terms_hold(struct terms *terms, struct buffer *held, struct term_list ids);
void terms_release_held(struct terms *terms, struct buffer *held);

void terms_destroy(struct terms *terms, term_id id);

static inline struct term *terms_get(const struct terms *terms, term_id id)
{
    return terms->slots[id].term;
}

// With the start of its text.
static inline void term_prefetch(const struct term *term)
{
    prefetch_line(term);
    prefetch_line((const char *)term + sizeof *term + 8);
}

static inline term_id terms_retain(struct terms *terms, term_id id)
{
    assert(!id || terms->slots[id].term); // or it was borrowed from something that has since gone
    if (id)
        terms->slots[id].references++;
    return id;
}

static inline void terms_release(struct terms *terms, term_id id)
{
    assert(!id || terms->slots[id].term); // or it has been released once too often
    if (id && --terms->slots[id].references == 0)
        terms_destroy(terms, id);
}

// Makes `*holder` hold `id` in place of what it held.
static inline void terms_replace(struct terms *terms, term_id *holder, term_id id)
{
    terms_retain(terms, id);
    terms_release(terms, *holder);
    *holder = id;
}

static inline struct text term_text(const struct term *term)
{
    return (struct text){(const char *)(term->parts + term->part_count), term->size};
}

// Has no data for term 0.
static inline struct text terms_text(const struct terms *terms, term_id id)
{
    return id ? term_text(terms_get(terms, id)) : (struct text){NULL, 0};
}

// The id that stands where an erased one was a source, origin, target or companion. No game can
// send it, and no entity has it. It is nil in results.
#define SOMEONE ((struct text){"", 0})

static inline bool terms_is_someone(const struct terms *terms, term_id id)
{
    return id && terms_get(terms, id)->size == 0 && terms_get(terms, id)->kind == TERM_ID;
}

// Of its text alone. 0 for term 0.
static inline uint32_t terms_fingerprint(const struct terms *terms, term_id id)
{
    return id ? terms->slots[id].fingerprint : 0;
}

// By their texts.
static inline int terms_compare(const struct terms *terms, term_id a, term_id b)
{
    return a == b ? 0 : text_compare(terms_text(terms, a), terms_text(terms, b));
}

// Fills `path` with the task of each level, the top first, and returns how many there are.
unsigned task_path(const struct terms *terms, term_id task, term_id path[TASK_MAX_LEVELS]);

static inline term_id task_name(const struct terms *terms, term_id task)
{
    return terms_get(terms, task)->parts[1];
}

// Whether any level of the path has that name.
bool task_has_name(const struct terms *terms, term_id task, term_id name);

// A group of 0 has none.
struct term_list group_members(const struct terms *terms, term_id group);

// The group with `to` in place of `from`, on loan.
term_id group_replacing(struct terms *terms, term_id group, term_id from, term_id to);

// A hash that is the same in every run, and so may decide a result.
uint32_t text_fingerprint(struct text text);

// What has been said in a world. Each saying is kept once for all the minds in memory that hold it.
// It never changes: a mind that needs another version takes that in its place.
#pragma once

#include "store/names/terms.h"

#define SAYING_TERM_COUNT 4

// The saying keeps no reference to these. Each of its holders does.
union setting {
    struct {
        term_id speaker, to, place;
        term_id audience; // a group: those who overheard it, if they were few
    };
    term_id terms[SAYING_TERM_COUNT];
};

struct saying {
    struct saying *next_in_bucket;
    uint64_t id; // from the same series as episodes
    int64_t t;
    union setting setting;
    uint32_t holders;
    uint32_t text_size;
    uint16_t stems_size, key_size, vector_size;
    uint8_t manner;
    char bytes[]; // the stems, key and text; then any vector, and its scale
};

// A saying taken apart. Whatever it lacks is empty.
struct saying_parts {
    uint64_t id;
    int64_t t;
    union setting setting;
    struct text key, text, vector;
    struct text stems; // these two follow from the text; see english/stems.h
    uint8_t manner;
};

// By linear hashing of their ids, so it never stops to rehash. Zero it to start.
struct sayings {
    struct saying_bucket {
        struct saying *first;
    } * buckets;
    uint32_t count, bucket_count, bucket_capacity;
};

// Finds it or adds it, and counts one more holder.
struct saying *sayings_hold(struct sayings *all, struct heap *heap,
                            const struct saying_parts *parts);
void sayings_let_go(struct sayings *all, struct heap *heap, struct saying *saying);

static inline struct text saying_key(const struct saying *saying)
{
    return (struct text){saying->bytes + saying->stems_size, saying->key_size};
}

static inline struct text saying_text(const struct saying *saying)
{
    return (struct text){saying_key(saying).data + saying->key_size, saying->text_size};
}

static inline struct text saying_vector(const struct saying *saying)
{
    return (struct text){saying_text(saying).data + saying->text_size, saying->vector_size};
}

// Only of one that has a vector.
static inline float saying_vector_scale(const struct saying *saying)
{
    float scale;
    memcpy(&scale, saying_vector(saying).data + saying->vector_size, sizeof scale);
    return scale;
}

static inline struct saying_parts saying_parts_of(const struct saying *saying)
{
    return (struct saying_parts){saying->id,
                                 saying->t,
                                 saying->setting,
                                 saying_key(saying),
                                 saying_text(saying),
                                 saying_vector(saying),
                                 {saying->bytes, saying->stems_size},
                                 saying->manner};
}

// Every storing that a kept chronobag rests on. The bags' links are not kept: they are worked out
// from this when they are asked for, at a small fraction of the memory.
//
// A storing is first appended whole, which costs a deed next to nothing. Each night seals those:
// an activity is then spelt once, and a storing takes two or three bytes.
#pragma once

#include "store/mind/episodic/discretion.h"
#include "store/mind/timing/activity.h"
#include "store/mind/timing/concept.h"

#define DIARY_MAX_FRESH 1024 // then they are sealed early
#define DIARY_MAX_AHEAD 512  // on days that are still to come

struct storing {
    int64_t day;     // whose bags it goes into
    int64_t arrival; // the day on which it does so; later, if the deed came late
    uint32_t activity, count;
    concept_id concept;
    bool commonplace;   // so it is left out of the day's bag
    uint8_t discretion; // the most that any of its deeds needs
};

struct byte_run {
    uint8_t *data;
    uint32_t size, capacity;
    uint32_t count; // of what it holds
};

// Zero it to start. Each activity in it holds its terms.
struct diary {
    struct byte_run fresh, activities, sealed; // the last by arrival
    uint32_t ahead_count;                      // of the fresh ones
    int64_t last_arrival;
};

// For when the whole world goes: it does not release the terms.
void diary_free(struct diary *diary, struct heap *heap);
size_t diary_bytes(const struct diary *diary);

// Only the storing's day, concept, `commonplace` and discretion are read.
void diary_add(struct diary *diary, struct terms *terms, const struct activity *activity,
               const struct storing *storing, int64_t today);

// Seals the fresh storings of `today` and before, as having arrived on it.
void diary_seal(struct diary *diary, struct terms *terms, int64_t today);

// For restoring a checkpoint.
void diary_append_activity(struct diary *diary, struct terms *terms,
                           const struct activity *activity);
void diary_append_sealed(struct diary *diary, struct heap *heap, const struct storing *storing);
bool diary_admits_sealed(const struct diary *diary, const struct storing *storing);

// Takes all the sealed storings at once, as they are packed. False if they are not sound.
bool diary_adopt_sealed(struct diary *diary, struct heap *heap, struct text packed);

// Each gives false at its run's end. Start `*offset` and `*storing` from zero.
bool diary_next_activity(const struct diary *diary, uint32_t *offset, struct activity *activity);
bool diary_next_sealed(const struct diary *diary, uint32_t *offset, struct storing *storing);
bool diary_next_fresh(const struct diary *diary, uint32_t *offset, struct activity *activity,
                      struct storing *storing);

// Offers each storing in order, fresh ones with a count of 0. Those that `keeps` refuses go, and so
// do the activities that nothing uses any more. It may change a storing's discretion.
typedef bool storing_test(struct storing *storing, const struct activity *activity, void *context);
void diary_filter(struct diary *diary, struct terms *terms, storing_test *keeps, void *context);

// Takes every activity through an editor, which may be NULL and may put in any term that stays held
// until the end. It also moves every storing by `days`.
typedef void activity_editor(struct activity *activity, void *context);
void diary_rewrite(struct terms *terms, struct diary *diary, int64_t days, activity_editor *edit,
                   void *context);

// Releases its terms. diary_free follows.
void diary_release(const struct diary *diary, struct terms *terms);

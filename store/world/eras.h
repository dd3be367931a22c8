// The nights that some mind may still have to take, with the rules that each fell under.
#pragma once

#include "store/rules/rules.h"

// A skip rolls its dice night by night only this far, so that no `advance` can take for ever.
#define ERAS_NIGHTS_BEFORE_A_LEAP 1000

// With the first number, every mind is brought up to date. With the second, the clock waits for
// that.
#define ERAS_MANY 32
#define ERAS_MAX 64

// From the end of the one before it.
struct era {
    int64_t last_day;
    struct rules *rules; // held
    bool is_leap;        // its nights are taken together
};

// Zero it to start.
struct eras {
    int64_t first_day; // every mind has reached this morning, whatever its row says
    struct era *items;
    uint32_t count, capacity;
};

void eras_close(struct eras *eras, struct heap *heap);
void eras_add(struct eras *eras, struct heap *heap, struct era era);

// The clock has gone from one day to another.
void eras_extend(struct eras *eras, struct heap *heap, struct rules *rules, int64_t from_day,
                 int64_t to_day);

// Every mind has reached that morning.
void eras_drop_until(struct eras *eras, int64_t day);

// Whether it is worth taking every mind through them, to be rid of them and their rules.
bool eras_are_many(const struct eras *eras);

// The one with the night that follows that day.
const struct era *eras_after(const struct eras *eras, int64_t day);

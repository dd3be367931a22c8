// Small arithmetic that the whole store shares.
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

// Importance and the like are kept in millionths. Thresholds then compare exactly, and an
// engine's 32-bit 0.9, which is a little less, is still 0.9.
typedef int32_t millionths;
#define MILLION 1000000

static inline millionths millionths_from(double number)
{
    return (millionths)lround(number * MILLION);
}

static inline double millionths_value(millionths amount)
{
    return (double)amount / MILLION;
}

// For varints: designers write whole hundredths, which then take one byte.
static inline uint64_t fraction_shorten(millionths amount)
{
    return (uint64_t)(amount % (MILLION / 100) == 0 ? amount / (MILLION / 100) : 101 + amount);
}

static inline millionths fraction_lengthen(uint64_t code)
{
    return (millionths)(code <= 100 ? code * (MILLION / 100) : code - 101);
}

static inline int64_t max_i64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline int64_t min_i64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

// `factor` to the power of `times`, or 1 if that is negative. Unlike pow(), it gives the same bits
// with every C library.
static inline double compound(double factor, int64_t times)
{
    double product = 1;
    for (; times > 0; times >>= 1) {
        if (times & 1)
            product *= factor;
        factor *= factor;
    }
    return product;
}

// A binary search: sets `place` to the first of `count` places at which `is_before`, an expression
// in `place`, is false.
#define BISECT(place, count, is_before)                                                            \
    for (uint32_t low_ = 0, high_ = (count); (place) = low_ + (high_ - low_) / 2, low_ < high_;)   \
    (is_before) ? (low_ = (place) + 1) : (high_ = (place))

// Rounds down, where C rounds towards zero. `divisor` must be positive.
static inline int64_t floor_div(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int64_t floor_mod(int64_t value, int64_t divisor)
{
    return value - floor_div(value, divisor) * divisor;
}

// For comparison functions: -1, 0 or 1.
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

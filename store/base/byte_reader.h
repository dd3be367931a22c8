// Reads packed bytes that may be damaged. It never reads past their end, and notes any fault.
#pragma once

#include "store/base/varint.h"

#include <endian.h>
#include <stdbool.h>
#include <string.h>

struct byte_reader {
    const uint8_t *at, *end;
    bool failed;
    bool trusted; // the bytes are known to be sound, so the compiler can leave the checks out
};

static inline void reader_require(struct byte_reader *reader, bool condition)
{
    reader->failed |= !reader->trusted && !condition;
}

static inline uint8_t reader_byte(struct byte_reader *reader)
{
    if (reader->trusted || __builtin_expect(reader->at < reader->end, 1))
        return *reader->at++;
    reader->failed = true;
    return 0;
}

static inline uint64_t reader_varint(struct byte_reader *reader)
{
    if (reader->trusted)
        return varint_take(&reader->at);
    uint64_t byte = reader_byte(reader);
    uint64_t value = byte;
    for (unsigned shift = 7; byte >= 0x80; shift += 7) {
        if (shift > 63) {
            reader->failed = true;
            return 0;
        }
        byte = reader_byte(reader);
        value += (byte - 1) << shift;
    }
    return value;
}

static inline uint32_t reader_uint32(struct byte_reader *reader)
{
    uint64_t value = reader_varint(reader);
    reader_require(reader, value <= UINT32_MAX);
    return (uint32_t)value;
}

// Reads a difference from `base`. The sum must lie from -max to max.
static inline int64_t reader_sum(struct byte_reader *reader, int64_t base, int64_t max)
{
    uint64_t sum = (uint64_t)base + (uint64_t)unzigzag(reader_varint(reader));
    reader_require(reader, sum + (uint64_t)max <= 2 * (uint64_t)max);
    return (int64_t)sum;
}

// A float is packed as four bytes, the lowest first.
static inline uint8_t *float_put(uint8_t *at, float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    bits = htole32(bits);
    memcpy(at, &bits, sizeof bits);
    return at + sizeof bits;
}

static inline float float_take(const uint8_t **at)
{
    uint32_t bits;
    memcpy(&bits, *at, sizeof bits);
    *at += sizeof bits;
    bits = le32toh(bits);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// From 0 to `max`.
static inline float reader_float(struct byte_reader *reader, float max)
{
    float number = reader->trusted || reader->end - reader->at >= (ptrdiff_t)sizeof number
                       ? float_take(&reader->at)
                       : -1;
    reader_require(reader, number >= 0 && number <= max);
    return number;
}

// A record starts with the size of the rest, as a varint.
#define RECORD_PREFIX_MAX 3

static inline size_t record_size(const uint8_t *record)
{
    const uint8_t *at = record;
    size_t rest = varint_take(&at);
    return (size_t)(at - record) + rest;
}

// Takes a record that has been written from `record + 1` to `end`, and gives its size.
static inline size_t record_finish(uint8_t *record, const uint8_t *end)
{
    size_t rest = (size_t)(end - record) - 1;
    size_t prefix = varint_size(rest);
    if (prefix > 1)
        memmove(record + prefix, record + 1, rest);
    varint_put(record, rest);
    return prefix + rest;
}

// Steps over a record, and gives a reader of what follows its size.
static inline struct byte_reader reader_record(struct byte_reader *reader)
{
    const uint8_t *start = reader->at;
    uint64_t rest = reader_varint(reader);
    reader_require(reader, rest <= (uint64_t)(reader->end - reader->at) &&
                               reader->at - start <= RECORD_PREFIX_MAX);
    start = reader->at;
    reader->at = reader->failed ? reader->end : start + rest;
    return (struct byte_reader){start, reader->at, reader->failed, reader->trusted};
}

// Integers in as few bytes as they need: seven bits a byte, the lowest first.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define VARINT_MAX_SIZE 10

static inline uint8_t *varint_put(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

static inline size_t varint_size(uint64_t value)
{
    size_t size = 1;
    for (; value >= 0x80; value >>= 7)
        size++;
    return size;
}

// Checks no bounds, so it is only for bytes that varint_put wrote in this process.
static inline uint64_t varint_take(const uint8_t **at)
{
    const uint8_t *next = *at;
    uint64_t byte = *next++;
    uint64_t value = byte;
    for (unsigned shift = 7; byte >= 0x80; shift += 7) {
        byte = *next++;
        value += (byte - 1) << shift; // which also takes off the last byte's top bit
    }
    *at = next;
    return value;
}

// 0, -1, 1, -2 ... become 0, 1, 2, 3 ..., so that small negative numbers stay short.
static inline uint64_t zigzag(int64_t value)
{
    return (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0);
}

static inline int64_t unzigzag(uint64_t value)
{
    return (int64_t)(value >> 1 ^ (0 - (value & 1)));
}

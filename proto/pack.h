// Writes MessagePack into a growing buffer, on msgpack-c.
#pragma once

#include "common/text.h"

#include <assert.h>
#include <msgpack.h>

// Holds a pointer to itself, so it must not be copied or moved.
struct pack {
    msgpack_sbuffer buffer;
    msgpack_packer packer;
};

// A map whose size is not known until its last key. At most 65,535 keys.
struct pack_map {
    struct pack *pack;
    size_t header_offset;
    unsigned count;
};

// The same for a list.
struct pack_list {
    struct pack *pack;
    size_t header_offset;
    size_t count;
};

void pack_init(struct pack *pack);
void pack_close(struct pack *pack);             // frees the bytes; the pack can be used again
void pack_swap(struct pack *a, struct pack *b); // their contents

static inline struct text pack_bytes(const struct pack *pack)
{
    return (struct text){pack->buffer.data, pack->buffer.size};
}

static inline void pack_truncate(struct pack *pack, size_t size)
{
    pack->buffer.size = size;
}

void pack_grow(struct pack *pack, size_t extra);
void pack_wide_int(struct pack *pack, int64_t integer);
void pack_long_text(struct pack *pack, struct text text);

// An answer is mostly keys, short names and small numbers. Those skip msgpack-c's callback, which
// would cost a `recall` more than finding its episodes does.
static ALWAYS_INLINE char *pack_extend(struct pack *pack, size_t size)
{
    if (pack->buffer.alloc - pack->buffer.size < size)
        pack_grow(pack, size);
    pack->buffer.size += size;
    return pack->buffer.data + pack->buffer.size - size;
}

static inline void pack_raw(struct pack *pack, struct text encoded)
{
    if (encoded.size > 0)
        memcpy(pack_extend(pack, encoded.size), encoded.data, encoded.size);
}

static inline void pack_tag(struct pack *pack, unsigned char tag)
{
    *pack_extend(pack, 1) = (char)tag;
}

static inline void pack_nil(struct pack *pack)
{
    pack_tag(pack, 0xc0);
}

static inline void pack_bool(struct pack *pack, bool flag)
{
    pack_tag(pack, flag ? 0xc3 : 0xc2);
}

static inline void pack_int(struct pack *pack, int64_t integer)
{
    if (integer >= 0 && integer < 0x80)
        pack_tag(pack, (unsigned char)integer);
    else
        pack_wide_int(pack, integer);
}

static ALWAYS_INLINE void pack_text(struct pack *pack, struct text text)
{
    if (text.size == 0 || text.size >= 32) {
        pack_long_text(pack, text);
        return;
    }
    char *at = pack_extend(pack, 1 + text.size);
    *at = (char)(0xa0 | text.size);
    memcpy(at + 1, text.data, text.size);
}

static inline void pack_string(struct pack *pack, const char *string)
{
    pack_text(pack, text_of(string));
}

void pack_double(struct pack *pack, double number);
void pack_array(struct pack *pack, size_t count);

// Copies a whole value in its shortest encoding, so that equal values give equal bytes.
void pack_canonical(struct pack *pack, struct text encoded);

struct pack_map pack_map(struct pack *pack);

struct pack_list pack_list(struct pack *pack);

static inline void pack_set_count(struct pack *pack, size_t header_offset, size_t count)
{
    assert(count <= UINT16_MAX);
    char *header = pack->buffer.data + header_offset;
    header[1] = (char)(count >> 8);
    header[2] = (char)count;
}

// Counts one more item, and returns the pack for it.
static inline struct pack *pack_item(struct pack_list *list)
{
    pack_set_count(list->pack, list->header_offset, ++list->count);
    return list->pack;
}

// Adds a key, and returns the pack for its value: `pack_int(pack_key(&map, "id"), id)`.
static ALWAYS_INLINE struct pack *pack_key_text(struct pack_map *map, struct text key)
{
    pack_set_count(map->pack, map->header_offset, ++map->count);
    pack_text(map->pack, key);
    return map->pack;
}

static ALWAYS_INLINE struct pack *pack_key(struct pack_map *map, const char *key)
{
    return pack_key_text(map, text_of(key));
}

// Writes MessagePack into a growing buffer, on msgpack-c.
#pragma once

#include "proto/span.h"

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
void pack_close(struct pack *pack); // frees the bytes; the pack can be used again

static inline struct span pack_bytes(const struct pack *pack)
{
    return (struct span){pack->buffer.data, pack->buffer.size};
}

static inline void pack_truncate(struct pack *pack, size_t size)
{
    pack->buffer.size = size;
}

void pack_nil(struct pack *pack);
void pack_bool(struct pack *pack, bool flag);
void pack_int(struct pack *pack, int64_t integer);
void pack_double(struct pack *pack, double number);
void pack_span(struct pack *pack, struct span text);
void pack_string(struct pack *pack, const char *string);
void pack_array(struct pack *pack, size_t count);
void pack_raw(struct pack *pack, struct span encoded);

// Copies a whole value in its shortest encoding, so that equal values give equal bytes.
void pack_canonical(struct pack *pack, struct span encoded);

struct pack_map pack_map(struct pack *pack);

struct pack_list pack_list(struct pack *pack);

// Counts one more item, and returns the pack for it.
struct pack *pack_item(struct pack_list *list);

// Adds a key, and returns the pack for its value: `pack_int(pack_key(&map, "id"), id)`.
struct pack *pack_key_span(struct pack_map *map, struct span key);

static inline struct pack *pack_key(struct pack_map *map, const char *key)
{
    return pack_key_span(map, span_of(key));
}

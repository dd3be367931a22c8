#include "proto/pack.h"

#include "proto/cursor.h"

#include <assert.h>

static int append(void *buffer, const char *bytes, size_t size)
{
    // Half a message in the buffer would corrupt the stream, so there is no way on.
    if (size > 0 && msgpack_sbuffer_write(buffer, bytes, size) != 0) {
        fputs("hearsay: out of memory\n", stderr);
        abort();
    }
    return 0;
}

void pack_init(struct pack *pack)
{
    msgpack_sbuffer_init(&pack->buffer);
    msgpack_packer_init(&pack->packer, &pack->buffer, append);
}

void pack_close(struct pack *pack)
{
    msgpack_sbuffer_destroy(&pack->buffer);
    msgpack_sbuffer_init(&pack->buffer);
}

void pack_nil(struct pack *pack)
{
    msgpack_pack_nil(&pack->packer);
}

void pack_bool(struct pack *pack, bool flag)
{
    if (flag)
        msgpack_pack_true(&pack->packer);
    else
        msgpack_pack_false(&pack->packer);
}

void pack_int(struct pack *pack, int64_t integer)
{
    msgpack_pack_int64(&pack->packer, integer);
}

void pack_double(struct pack *pack, double number)
{
    msgpack_pack_double(&pack->packer, number);
}

void pack_span(struct pack *pack, struct span text)
{
    msgpack_pack_str_with_body(&pack->packer, text.data, text.size);
}

void pack_string(struct pack *pack, const char *string)
{
    pack_span(pack, span_of(string));
}

void pack_array(struct pack *pack, size_t count)
{
    msgpack_pack_array(&pack->packer, count);
}

void pack_raw(struct pack *pack, struct span encoded)
{
    append(&pack->buffer, encoded.data, encoded.size);
}

static void pack_token(struct pack *pack, const struct token *token)
{
    switch (token->kind) {
    case TOKEN_NIL:
        pack_nil(pack);
        break;
    case TOKEN_BOOL:
        pack_bool(pack, token->flag);
        break;
    case TOKEN_UINT:
        msgpack_pack_uint64(&pack->packer, token->uint);
        break;
    case TOKEN_NEGATIVE:
        pack_int(pack, token->negative);
        break;
    case TOKEN_FLOAT:
        pack_double(pack, token->real);
        break;
    case TOKEN_STR:
        pack_span(pack, token_span(token));
        break;
    case TOKEN_BIN:
        msgpack_pack_bin_with_body(&pack->packer, token->bytes, token->size);
        break;
    case TOKEN_EXT:
        msgpack_pack_ext_with_body(&pack->packer, token->bytes, token->size,
                                   (int8_t)token->bytes[-1]);
        break;
    case TOKEN_ARRAY:
        pack_array(pack, token->size);
        break;
    case TOKEN_MAP:
        msgpack_pack_map(&pack->packer, token->size);
        break;
    }
}

void pack_canonical(struct pack *pack, struct span encoded)
{
    struct cursor cursor = cursor_over(encoded);
    struct token token;
    while (cursor_next(&cursor, &token) == CURSOR_OK)
        pack_token(pack, &token);
}

struct pack_map pack_map(struct pack *pack)
{
    static const char empty_map16[] = {(char)0xde, 0, 0};
    struct pack_map map = {pack, pack->buffer.size, 0};
    pack_raw(pack, (struct span){empty_map16, sizeof empty_map16});
    return map;
}

struct pack *pack_key_span(struct pack_map *map, struct span key)
{
    assert(map->count < UINT16_MAX);
    map->count++;
    char *header = map->pack->buffer.data + map->header_offset;
    header[1] = (char)(map->count >> 8);
    header[2] = (char)map->count;
    pack_span(map->pack, key);
    return map->pack;
}

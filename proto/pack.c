#include "proto/pack.h"

#include "proto/cursor.h"

void pack_grow(struct pack *pack, size_t extra)
{
    msgpack_sbuffer *buffer = &pack->buffer;
    size_t capacity = buffer->alloc > 0 ? 2 * buffer->alloc : MSGPACK_SBUFFER_INIT_SIZE;
    while (capacity < buffer->size + extra)
        capacity *= 2;
    buffer->data = realloc(buffer->data, capacity);
    buffer->alloc = capacity;
    // Half a message in the buffer would corrupt the stream, so there is no way on.
    if (!buffer->data) {
        fputs("hearsay: out of memory\n", stderr);
        abort();
    }
}

static int append(void *pack, const char *bytes, size_t size)
{
    pack_raw(pack, (struct text){bytes, size});
    return 0;
}

void pack_init(struct pack *pack)
{
    msgpack_sbuffer_init(&pack->buffer);
    msgpack_packer_init(&pack->packer, pack, append);
}

void pack_close(struct pack *pack)
{
    msgpack_sbuffer_destroy(&pack->buffer);
    msgpack_sbuffer_init(&pack->buffer);
}

void pack_swap(struct pack *a, struct pack *b)
{
    msgpack_sbuffer kept = a->buffer;
    a->buffer = b->buffer;
    b->buffer = kept;
}

void pack_wide_int(struct pack *pack, int64_t integer)
{
    msgpack_pack_int64(&pack->packer, integer);
}

void pack_double(struct pack *pack, double number)
{
    msgpack_pack_double(&pack->packer, number);
}

void pack_long_text(struct pack *pack, struct text text)
{
    msgpack_pack_str(&pack->packer, text.size);
    pack_raw(pack, text);
}

void pack_array(struct pack *pack, size_t count)
{
    if (count < 16)
        pack_tag(pack, (unsigned char)(0x90 | count));
    else
        msgpack_pack_array(&pack->packer, count);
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
        pack_text(pack, token_text(token));
        break;
    case TOKEN_BIN:
        msgpack_pack_bin(&pack->packer, token->size);
        pack_raw(pack, token_text(token));
        break;
    case TOKEN_EXT:
        msgpack_pack_ext(&pack->packer, token->size, (int8_t)token->bytes[-1]);
        pack_raw(pack, token_text(token));
        break;
    case TOKEN_ARRAY:
        pack_array(pack, token->size);
        break;
    case TOKEN_MAP:
        msgpack_pack_map(&pack->packer, token->size);
        break;
    }
}

void pack_canonical(struct pack *pack, struct text encoded)
{
    struct cursor cursor = cursor_over(encoded);
    struct token token;
    while (cursor_next(&cursor, &token) == CURSOR_OK)
        pack_token(pack, &token);
}

// Writes the header of an empty map16 or array16, and returns where it is.
static size_t open_container(struct pack *pack, unsigned char tag)
{
    const char header[] = {(char)tag, 0, 0};
    pack_raw(pack, (struct text){header, sizeof header});
    return pack->buffer.size - sizeof header;
}

struct pack_map pack_map(struct pack *pack)
{
    return (struct pack_map){pack, open_container(pack, 0xde), 0};
}

struct pack_list pack_list(struct pack *pack)
{
    return (struct pack_list){pack, open_container(pack, 0xdc), 0};
}

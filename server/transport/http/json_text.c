#include "server/transport/http/json_text.h"

#include "proto/json_printer.h"
#include "server/service/reply.h"

// Both kinds of buffer grow with realloc, so the printer borrows this one and nothing is copied.
void json_text_add(struct buffer *out, struct text encoded)
{
    struct pack text = {{.size = out->size, .data = (char *)out->data, .alloc = out->capacity}};
    json_print(&text, encoded, LAYOUT_COMPACT);
    *out = (struct buffer){(uint8_t *)text.buffer.data, text.buffer.size, text.buffer.alloc};
}

void json_text_add_refusal(struct buffer *out, const struct rpc_error *error)
{
    struct pack packed;
    pack_init(&packed);
    struct pack_map wrapper = pack_map(&packed);
    pack_error(pack_key(&wrapper, "error"), error);
    json_text_add(out, pack_bytes(&packed));
    buffer_add(out, text_of("\n"));
    pack_close(&packed);
}

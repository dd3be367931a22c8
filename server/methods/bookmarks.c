#include "server/methods/bookmarks.h"

#include <inttypes.h>

bool bookmark_refuse(struct call *call)
{
    return rpc_fail(call->error, RPC_BAD_REQUEST, "after",
                    "`after` must be the `next` of an earlier page, but it is \"%.*s\"",
                    TEXT_QUOTE(call_text(call, ARG_after)));
}

bool bookmark_read(struct call *call, struct text *parts, size_t count)
{
    struct text rest = call_text(call, ARG_after);
    memset(parts, 0, count * sizeof *parts);
    for (size_t i = 0; rest.data && i < count; i++) {
        int64_t size;
        if (!text_take_digits(&rest, &size) || !text_take_prefix(&rest, ":") ||
            (size_t)size > rest.size)
            return bookmark_refuse(call);
        parts[i] = (struct text){rest.data, (size_t)size};
        rest = (struct text){rest.data + size, rest.size - (size_t)size};
    }
    return rest.size == 0 || bookmark_refuse(call);
}

void bookmark_put(struct call *call, const struct text *parts, size_t count)
{
    struct buffer *bookmark = &call->service->text;
    bookmark->size = 0;
    for (size_t i = 0; i < count; i++) {
        buffer_print(bookmark, "%zu:", parts[i].size);
        buffer_add(bookmark, parts[i]);
    }
    if (count > 0)
        pack_text(pack_key(&call->result, "next"), buffer_text(bookmark));
    else
        pack_nil(pack_key(&call->result, "next"));
}

void bookmark_put_episode(struct pack_map *map, const struct episode *last)
{
    if (!last) {
        pack_nil(pack_key(map, "next"));
        return;
    }
    char position[48];
    snprintf(position, sizeof position, "%" PRId64 "/%" PRIu64, last->start, last->id);
    pack_string(pack_key(map, "next"), position);
}

bool bookmark_read_episode(struct call *call, struct recall_position *position)
{
    struct text rest = call_text(call, ARG_after);
    *position = RECALL_FROM_THE_START;
    if (!rest.data)
        return true;
    int sign = text_take_prefix(&rest, "-") ? -1 : 1; // a moved mind may remember before time 0
    int64_t start;
    int64_t id;
    if (!text_take_digits(&rest, &start) || !text_take_prefix(&rest, "/") ||
        !text_take_digits(&rest, &id) || id == 0 || rest.size > 0)
        return bookmark_refuse(call);
    *position = (struct recall_position){sign * start, (uint64_t)id};
    return true;
}

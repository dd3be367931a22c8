#include "store/base/tight_bytes.h"

// With the allocator's header, blocks come in few sizes, so one run can use what another outgrew.
#define GRAIN 32
#define HEADER sizeof(size_t)

static size_t room_for(size_t size)
{
    return size == 0 ? 0 : (size + HEADER + GRAIN - 1) / GRAIN * GRAIN - HEADER;
}

void tight_bytes_splice(struct tight_bytes *bytes, struct heap *heap, size_t offset,
                        size_t old_size, const uint8_t *source, size_t size)
{
    assert(offset + old_size <= bytes->size);
    size_t total = bytes->size - old_size + size;
    size_t rest = bytes->size - offset - old_size;
    if (total > UINT32_MAX)
        heap_give_up();
    size_t room = room_for(bytes->size);
    if (room_for(total) > room)
        bytes->data = heap_resize(heap, bytes->data, room_for(total));
    if (size != old_size && rest > 0)
        memmove(bytes->data + offset + size, bytes->data + offset + old_size, rest);
    if (size > 0)
        memcpy(bytes->data + offset, source, size);
    if (room_for(total) < room)
        bytes->data = heap_resize(heap, bytes->data, room_for(total));
    bytes->size = (uint32_t)total;
}

#include "store/base/tight_bytes.h"

// With the allocator's header, blocks come in few sizes, so one run can use what another outgrew.
#define LEAST_GRAIN 32
#define GRAINS_IN_A_LONG_RUN 32
#define HEADER sizeof(size_t)

static size_t room_for(size_t size)
{
    size_t grain = LEAST_GRAIN;
    while (grain * GRAINS_IN_A_LONG_RUN < size + HEADER)
        grain *= 2;
    return size == 0 ? 0 : ((size + HEADER + grain - 1) & ~(grain - 1)) - HEADER;
}

void tight_bytes_splice(struct tight_bytes *bytes, struct heap *heap, size_t offset,
                        size_t old_size, const uint8_t *source, size_t size)
{
    assert(offset + old_size <= bytes->size);
    size_t total = bytes->size - old_size + size;
    size_t rest = bytes->size - offset - old_size;
    if (total > UINT32_MAX)
        heap_give_up();
    uint8_t *old = bytes->data;
    // Unlike realloc, a new block comes from the allocator's cache, and leaves no sliver behind.
    if (room_for(total) != room_for(bytes->size))
        bytes->data = heap_resize(heap, NULL, room_for(total));
    bytes->size = (uint32_t)total;
    if (bytes->data != old && offset > 0)
        memcpy(bytes->data, old, offset);
    if (rest > 0 && (bytes->data != old || size != old_size))
        memmove(bytes->data + offset + size, old + offset + old_size, rest);
    if (size > 0)
        memcpy(bytes->data + offset, source, size);
    if (bytes->data != old)
        heap_free(heap, old);
}

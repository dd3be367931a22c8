#include "store/rules/shared.h"

#include "store/base/heap.h"

#include <pthread.h>
#include <search.h>

// So that nobody finds one whose last reference has gone.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static _Atomic size_t total_bytes;

static int by_start_of_key(const void *first, const void *second)
{
    const struct buffer *a = &((const struct shared *)first)->key;
    const struct buffer *b = &((const struct shared *)second)->key;
    return memcmp(a->data, b->data, a->size < b->size ? a->size : b->size);
}

void *shared_find(struct text text)
{
    struct shared sought = {{(uint8_t *)text.data, text.size}};
    pthread_mutex_lock(&lock);
    struct shared *const *node = tfind(&sought, &tree, by_start_of_key);
    struct shared *found = node && (*node)->key.size <= text.size ? *node : NULL;
    if (found)
        found->references++;
    pthread_mutex_unlock(&lock);
    return found;
}

void *shared_add(struct shared *made)
{
    pthread_mutex_lock(&lock);
    struct shared *const *node = tsearch(made, &tree, by_start_of_key);
    if (!node)
        heap_give_up();
    struct shared *shared = *node;
    shared->references++;
    total_bytes += shared == made ? made->bytes : 0;
    pthread_mutex_unlock(&lock);
    return shared;
}

bool shared_release(struct shared *shared)
{
    pthread_mutex_lock(&lock);
    bool is_last = --shared->references == 0;
    if (is_last) {
        tdelete(shared, &tree, by_start_of_key);
        total_bytes -= shared->bytes;
    }
    pthread_mutex_unlock(&lock);
    return is_last;
}

size_t shared_total_bytes(void)
{
    return total_bytes;
}

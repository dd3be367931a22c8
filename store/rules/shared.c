#include "store/rules/shared_rules.h"

#include "store/base/heap.h"

#include <pthread.h>
#include <search.h>

// So that nobody finds rules whose last reference has gone.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree; // of each one's `spelling`
static _Atomic size_t total_bytes;

static int by_spelling(const void *a, const void *b)
{
    return text_compare(*(const struct text *)a, *(const struct text *)b);
}

static struct rules *rules_at(void *const *node)
{
    return (struct rules *)(void *)((char *)*node - offsetof(struct rules, spelling));
}

struct rules *shared_rules_find(struct text spelling)
{
    pthread_mutex_lock(&lock);
    void *const *node = tfind(&spelling, &tree, by_spelling);
    struct rules *found = node ? rules_retain(rules_at(node)) : NULL;
    pthread_mutex_unlock(&lock);
    return found;
}

struct rules *shared_rules_add(struct rules *rules)
{
    pthread_mutex_lock(&lock);
    void *const *node = tsearch(&rules->spelling, &tree, by_spelling);
    if (!node)
        heap_give_up();
    struct rules *shared = rules_retain(rules_at(node));
    total_bytes += shared == rules ? rules->bytes : 0;
    pthread_mutex_unlock(&lock);
    return shared;
}

bool shared_rules_release(struct rules *rules)
{
    pthread_mutex_lock(&lock);
    bool is_last = --rules->references == 0;
    if (is_last) {
        tdelete(&rules->spelling, &tree, by_spelling);
        total_bytes -= rules->bytes;
    }
    pthread_mutex_unlock(&lock);
    return is_last;
}

size_t rules_total_bytes(void)
{
    return total_bytes;
}

#include "server/service/subscriptions.h"

#include "server/service/service.h"

#include <xxhash.h>

void subscriptions_close(struct subscriptions *table)
{
    heap_free(NULL, table->items);
    buffer_close(&table->recipients);
}

static uint64_t hash_of(const struct subscriptions *table, struct text name)
{
    return name.data ? XXH3_64bits_withSeed(name.data, name.size, table->seed) | 1 : 0;
}

struct interest subscriptions_interest(const struct subscriptions *table, struct text world,
                                       struct text npc, struct text subject)
{
    return (struct interest){hash_of(table, world), hash_of(table, npc), hash_of(table, subject)};
}

// Where those with this interest start, and how many they are.
static uint32_t place_of(const struct subscriptions *table, struct interest interest, size_t *count)
{
    uint32_t low;
    BISECT(low, table->count, memcmp(&table->items[low].interest, &interest, sizeof interest) < 0);
    for (*count = 0; low + *count < table->count &&
                     memcmp(&table->items[low + *count].interest, &interest, sizeof interest) == 0;)
        ++*count;
    return low;
}

const struct subscription *subscriptions_find(const struct subscriptions *table,
                                              struct interest interest, size_t *count)
{
    uint32_t place = place_of(table, interest, count);
    return *count > 0 ? &table->items[place] : NULL;
}

// Whether it is there. If not, `*place` is where it would go.
static bool locate(const struct subscriptions *table, struct subscription wanted, size_t *place)
{
    size_t count;
    for (*place = place_of(table, wanted.interest, &count); count > 0; count--, ++*place) {
        if (table->items[*place].session == wanted.session)
            return true;
    }
    return false;
}

bool subscriptions_add(struct subscriptions *table, struct subscription wanted)
{
    size_t place;
    if (locate(table, wanted, &place))
        return true;
    if (table->count == SUBSCRIPTIONS_MAX ||
        wanted.session->subscription_count == SUBSCRIPTIONS_A_SESSION)
        return false;
    HEAP_RESERVE(NULL, table->items, table->capacity, table->count + 1);
    array_open_gap(table->items, &table->count, place, sizeof wanted);
    table->items[place] = wanted;
    wanted.session->subscription_count++;
    return true;
}

void subscriptions_remove(struct subscriptions *table, struct subscription unwanted)
{
    size_t place;
    if (!locate(table, unwanted, &place))
        return;
    array_close_gap(table->items, &table->count, place, sizeof unwanted);
    unwanted.session->subscription_count--;
}

void subscriptions_end(struct subscriptions *table, struct session *session, const uint64_t *world)
{
    if (session->subscription_count == 0)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        struct subscription each = table->items[i];
        if (each.session == session && (!world || each.interest.world == *world))
            session->subscription_count--;
        else
            table->items[kept++] = each;
    }
    table->count = kept;
}

#include "server/service/holdbacks.h"

#include <xxhash.h>

static uint64_t key_of(const struct holdbacks *table, struct text world, struct text client)
{
    uint64_t key = XXH3_64bits_withSeed(world.data, world.size, table->seed);
    key = XXH3_64bits_withSeed(client.data, client.size, key);
    return key ? key : 1;
}

// The key's own place if it has one, else the one that it would take.
static struct holdback *place_for(struct holdbacks *table, uint64_t key)
{
    struct holdback *set = table->sets[key % HOLDBACK_SETS];
    struct holdback *oldest = set;
    for (struct holdback *each = set; each < set + HOLDBACKS_A_SET; each++) {
        if (each->key == key)
            return each;
        if (each->age < oldest->age)
            oldest = each;
    }
    return oldest;
}

struct holdback *holdbacks_find(struct holdbacks *table, struct text world, struct text client)
{
    if (table->count == 0)
        return NULL;
    uint64_t key = key_of(table, world, client);
    struct holdback *place = place_for(table, key);
    return place->key == key ? place : NULL;
}

void holdbacks_add(struct holdbacks *table, struct text world, struct text client, int64_t seq,
                   enum rpc_code reason)
{
    uint64_t key = key_of(table, world, client);
    struct holdback *place = place_for(table, key);
    table->count += place->key == 0;
    if (place->key != key || seq <= place->seq)
        *place = (struct holdback){key, 0, seq, reason};
    place->age = ++table->added;
}

void holdbacks_remove(struct holdbacks *table, struct holdback *holdback)
{
    *holdback = (struct holdback){0};
    table->count--;
}

#include "server/methods/fingerprint.h"

#include <inttypes.h>
#include <xxhash.h>

struct fingerprint fingerprint_of_hash(uint64_t hash)
{
    struct fingerprint print;
    snprintf(print.text, sizeof print.text, "%016" PRIx64, hash);
    return print;
}

struct fingerprint fingerprint_of_row(struct text row)
{
    return fingerprint_of_hash(XXH3_64bits(row.data, row.size));
}

struct fingerprint fingerprint_of(struct world *world, const struct entity *npc)
{
    return fingerprint_of_hash(row_hash_entity(world, (struct entity *)npc));
}

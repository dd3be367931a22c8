#include "server/methods/fingerprint.h"

#include <inttypes.h>
#include <xxhash.h>

struct fingerprint fingerprint_of_row(struct text row)
{
    struct fingerprint print;
    snprintf(print.text, sizeof print.text, "%016" PRIx64, XXH3_64bits(row.data, row.size));
    return print;
}

struct fingerprint fingerprint_of(struct world *world, const struct entity *npc)
{
    struct buffer row = {0};
    row_put_entity(world, (struct entity *)npc, &row);
    struct fingerprint print = fingerprint_of_row(buffer_text(&row));
    buffer_close(&row);
    return print;
}

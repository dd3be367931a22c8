#include "client/lib/short_deeds.h"

#include <string.h>

_Static_assert(offsetof(struct short_deed, data_json) == offsetof(struct hearsay_deed, data_json),
               "a deed may grow only at its end");

#define SHARED_BYTES offsetof(struct hearsay_deed, amends)

struct short_deed short_deed_default(void)
{
    struct hearsay_deed whole = hearsay_default_deed();
    struct short_deed deed;
    memcpy(&deed, &whole, SHARED_BYTES);
    return deed;
}

static struct hearsay_deed lengthen(const struct short_deed *deed)
{
    struct hearsay_deed whole = hearsay_default_deed();
    memcpy(&whole, deed, SHARED_BYTES);
    return whole;
}

bool short_deed_do(struct hearsay *connection, const struct short_deed *deed)
{
    struct hearsay_deed whole = lengthen(deed);
    return hearsay_do(connection, &whole);
}

bool short_deed_begin(struct hearsay *connection, const struct short_deed *deed)
{
    struct hearsay_deed whole = lengthen(deed);
    return hearsay_begin(connection, &whole);
}

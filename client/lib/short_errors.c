#include "client/lib/short_errors.h"

#include <string.h>

_Static_assert(sizeof(struct short_error) == offsetof(struct hearsay_error, text) &&
                   sizeof(struct short_notice) == offsetof(struct hearsay_notice, error.text),
               "an error may grow only at its end");

static struct hearsay *shorten(struct hearsay *connection, const struct hearsay_error *whole,
                               struct short_error *error)
{
    if (!connection && error)
        memcpy(error, whole, sizeof *error);
    return connection;
}

struct hearsay *short_error_open(const struct hearsay_options *options, struct short_error *error)
{
    struct hearsay_error whole = {0};
    return shorten(hearsay_open(options, &whole), &whole, error);
}

struct hearsay *short_error_connect(const struct hearsay_options *options,
                                    struct short_error *error)
{
    struct hearsay_error whole = {0};
    return shorten(hearsay_connect(options, &whole), &whole, error);
}

bool short_error_poll(struct hearsay *connection, struct short_notice *notice)
{
    struct hearsay_notice whole;
    if (!hearsay_poll(connection, &whole))
        return false;
    memcpy(notice, &whole, sizeof *notice);
    return true;
}

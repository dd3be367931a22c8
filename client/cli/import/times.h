// A row's times as they were written, and what all of a file's times say about how to read them.
#pragma once

#include "client/cli/import/options.h"
#include "proto/errors.h"

enum stamp_kind {
    STAMP_NONE,
    STAMP_TICKS,
    STAMP_DATE,
};

// A date cannot become ticks until the whole file has given its order and its epoch.
struct stamp {
    int64_t kind;               // enum stamp_kind
    int64_t value[DATE_ORDERS]; // ticks, or as in struct date
};

// The first time of some sort in the file. Its line is 0 while there is none.
struct time_example {
    size_t line;
    char text[84];
};

struct time_survey {
    struct time_example only[DATE_ORDERS]; // dates that have only that reading
    struct time_example either;
    struct time_example serial; // like a spreadsheet's count of days
    bool has_dates, has_plain_ticks, has_several_zones;
    int zone_minutes;
};

struct time_field {
    const char *name;
    const json_t *value;
    size_t line;
    const char *group_marks; // NULL in JSON
};

bool stamp_read(struct stamp *stamp, const struct time_field *field, enum time_unit unit,
                struct time_survey *survey, struct rpc_error *error);

// False, with the flag that settles it, if the file's times could be read in two ways.
bool times_settle(const struct time_survey *survey, const struct import_options *options,
                  enum date_order *order, struct rpc_error *error);

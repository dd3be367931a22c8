// Dates as people and programs write them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define DAY_MS INT64_C(86400000)
#define DATE_NONE INT64_MIN
#define DATE_TEXT_SIZE 36

enum date_order {
    DAY_FIRST,
    MONTH_FIRST,
    DATE_ORDERS,
};

// Milliseconds since 1970 on the writer's own clock, so that an evening stays an evening.
struct date {
    int64_t ms[DATE_ORDERS]; // under each reading, or DATE_NONE where that gives no date
    int zone_minutes;        // the offset that was written, or 0
    char fault[64];          // why something in the form of a date is none, or empty
};

// `text` is in lower case. False unless some reading gives a date.
bool date_read(const char *text, struct date *date);

// Days since 1970, rounded down.
int64_t date_day(int64_t ms);

// From 0 for Monday.
int date_weekday(int64_t day);
extern const char *const date_weekday_names[7];

// As "2012-11-05".
void date_spell(int64_t day, char text[DATE_TEXT_SIZE]);

#include "client/cli/import/dates.h"

#include <langinfo.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

const char *const date_weekday_names[7] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                           "Friday", "Saturday", "Sunday"};

struct number {
    int value, digits;
};

struct reading {
    const char *at;
    struct number numbers[3]; // of the date, without a month that is named
    int count;
    int named_month; // from 1, or 0
    bool has_time;
    int64_t time_ms;
    int zone_minutes;
    const char *time_fault; // or NULL
};

static bool take(struct reading *reading, const char *word)
{
    bool found = strncmp(reading->at, word, strlen(word)) == 0;
    reading->at += found ? strlen(word) : 0;
    return found;
}

static struct number take_number(struct reading *reading, int most_digits)
{
    struct number number = {0};
    for (; number.digits < most_digits && *reading->at >= '0' && *reading->at <= '9';
         number.digits++)
        number.value = 10 * number.value + (*reading->at++ - '0');
    return number;
}

static bool has_date(const struct reading *reading)
{
    return reading->count + (reading->named_month > 0) == 3;
}

static bool is_meridiem(const char *text)
{
    text += strspn(text, " ");
    return (*text == 'a' || *text == 'p') && (text[1] == 'm' || strncmp(text + 1, ".m", 2) == 0);
}

// "Z", "UTC", "CET", "+01:00" or "GMT+0100".
static void take_zone(struct reading *reading)
{
    reading->at += strspn(reading->at, " ");
    size_t letters = strspn(reading->at, LETTERS);
    if (!take(reading, "z") && !take(reading, "utc") && (letters == 3 || letters == 4) &&
        reading->at[letters - 1] == 't' && has_date(reading))
        reading->at += letters;
    int sign = take(reading, "+") ? 1 : take(reading, "-") ? -1 : 0;
    if (sign == 0)
        return;
    int hours = take_number(reading, 2).value;
    take(reading, ":");
    reading->zone_minutes = sign * (60 * hours + take_number(reading, 2).value);
}

// "21:14", "21.14.05", "211405", "9:14:05.25 pm" or "9 pm".
static bool take_time(struct reading *reading)
{
    struct number parts[3] = {take_number(reading, 2)};
    for (int i = 1; i < 3 && parts[i - 1].digits > 0; i++) {
        bool separated = take(reading, ":") || take(reading, ".");
        parts[i] = take_number(reading, 2);
        if (parts[i].digits == 0 && separated)
            return false;
    }
    int ms = 0;
    if (parts[2].digits > 0 && (take(reading, ".") || take(reading, ","))) {
        struct number fraction = take_number(reading, 3);
        ms = fraction.value * (fraction.digits == 1 ? 100 : fraction.digits == 2 ? 10 : 1);
        reading->at += strspn(reading->at, DIGITS);
    }
    int hour = parts[0].value;
    if (is_meridiem(reading->at)) {
        if (hour > 12)
            reading->time_fault = "an hour with AM or PM is at most 12";
        reading->at += strspn(reading->at, " ");
        hour = hour % 12 + (*reading->at == 'p' ? 12 : 0);
        reading->at = strchr(reading->at, 'm') + 1;
    } else if (parts[1].digits == 0) {
        return false;
    }
    take_zone(reading);
    reading->has_time = true;
    reading->time_ms = ((hour * INT64_C(60) + parts[1].value) * 60 + parts[2].value) * 1000 + ms;
    if (parts[1].value >= 60)
        reading->time_fault = "an hour's last minute is 59";
    else if (parts[2].value > 60)
        reading->time_fault = "a minute's last second is 59";
    else if (reading->time_ms > DAY_MS)
        reading->time_fault = "a day ends at 24:00";
    return true;
}

static bool take_digits(struct reading *reading)
{
    size_t digits = strspn(reading->at, DIGITS);
    if (has_date(reading) || reading->at[digits] == ':' || is_meridiem(reading->at + digits))
        return !reading->has_time && take_time(reading);
    if (digits == 8 && reading->count == 0 && !reading->named_month) {
        for (; reading->count < 3; reading->count++)
            reading->numbers[reading->count] = take_number(reading, reading->count == 0 ? 4 : 2);
        return true;
    }
    reading->numbers[reading->count++] = take_number(reading, 4);
    static const char *const ordinals[] = {"st", "nd", "rd", "th"};
    for (int i = 0; i < 4 && strspn(reading->at, LETTERS) == 2; i++)
        take(reading, ordinals[i]);
    return digits <= 2 || digits == 4;
}

// strptime knows "sep" and "september". People also write "sept", but "separate" is no month.
static bool is_name(const char *word, size_t size, const char *format, struct tm *parts)
{
    char name[16];
    return strptime(word, format, parts) && strftime(name, sizeof name, format, parts) &&
           strncasecmp(word, name, size) == 0;
}

static bool take_word(struct reading *reading)
{
    const char *word = reading->at;
    size_t size = strspn(word, LETTERS);
    reading->at += size;
    struct tm parts = {0};
    if (!reading->named_month && !has_date(reading) && is_name(word, size, "%B", &parts)) {
        reading->named_month = parts.tm_mon + 1;
        return true;
    }
    return is_name(word, size, "%A", &parts) || (size == 1 && *word == 't') ||
           (size == 2 && (strncmp(word, "at", 2) == 0 || strncmp(word, "of", 2) == 0));
}

// A fault of the day says more than one of the month, which the other order may explain.
static int64_t to_ms(const struct reading *reading, struct number year, int month,
                     struct number day, struct date *date)
{
    if (year.digits < 2 || day.digits > 2)
        return DATE_NONE;
    if (month < 1 || month > 12) {
        if (!date->fault[0])
            snprintf(date->fault, sizeof date->fault, "there is no month %d", month);
        return DATE_NONE;
    }
    int century = year.digits == 4 ? 0 : year.value < 69 ? 2000 : 1900; // as strptime has it
    struct tm parts = {
        .tm_year = century + year.value - 1900, .tm_mon = month - 1, .tm_mday = day.value};
    time_t seconds = timegm(&parts);
    // timegm() moves a day that the month lacks into another.
    if (parts.tm_mday == day.value)
        return 1000 * (int64_t)seconds + reading->time_ms;
    snprintf(date->fault, sizeof date->fault, "%s %d has no day %d", nl_langinfo(MON_1 + month - 1),
             century + year.value, day.value);
    return DATE_NONE;
}

bool date_read(const char *text, struct date *date)
{
    struct reading reading = {text};
    date->fault[0] = '\0';
    while (*(reading.at += strspn(reading.at, " ,./-"))) {
        if (!(strchr(DIGITS, *reading.at) ? take_digits(&reading) : take_word(&reading)))
            return false;
    }
    if (!has_date(&reading))
        return false;
    const struct number *n = reading.numbers;
    bool year_first = n[0].digits == 4;
    int64_t *ms = date->ms;
    if (reading.named_month) {
        ms[DAY_FIRST] = to_ms(&reading, n[!year_first], reading.named_month, n[year_first], date);
        ms[MONTH_FIRST] = ms[DAY_FIRST];
    } else if (year_first) {
        ms[DAY_FIRST] = ms[MONTH_FIRST] = to_ms(&reading, n[0], n[1].value, n[2], date);
    } else {
        ms[DAY_FIRST] = to_ms(&reading, n[2], n[1].value, n[0], date);
        ms[MONTH_FIRST] = to_ms(&reading, n[2], n[0].value, n[1], date);
    }
    date->zone_minutes = reading.zone_minutes;
    if (ms[DAY_FIRST] == DATE_NONE && ms[MONTH_FIRST] == DATE_NONE)
        return false;
    snprintf(date->fault, sizeof date->fault, "%s", reading.time_fault ? reading.time_fault : "");
    return !reading.time_fault;
}

int64_t date_day(int64_t ms)
{
    return ms / DAY_MS - (ms % DAY_MS < 0);
}

int date_weekday(int64_t day)
{
    return (int)((day % 7 + 7 + 3) % 7); // 1970 began on a Thursday
}

void date_spell(int64_t day, char text[DATE_TEXT_SIZE])
{
    time_t seconds = day * (DAY_MS / 1000);
    struct tm parts;
    strftime(text, DATE_TEXT_SIZE, "%04Y-%m-%d", gmtime_r(&seconds, &parts));
}

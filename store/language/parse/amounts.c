#include "store/language/parse/amounts.h"

#define CHOICE_SIZE 32
#define MINUTES_A_DAY (24.0 * 60)

bool words_take_any(struct word_reader *reader, const char *choices)
{
    while (*choices && reader->rest.size > 0) {
        size_t size = strcspn(choices, "|");
        if (*choices == *reader->rest.data) {
            char choice[CHOICE_SIZE] = {0};
            assert(size < sizeof choice);
            memcpy(choice, choices, size);
            if (word_reader_take(reader, choice))
                return true;
        }
        choices += size + (choices[size] != '\0');
    }
    return false;
}

static bool take_count(struct word_reader *reader, struct amount *amount)
{
    static const struct {
        const char *words;
        int64_t least, most;
    } vague[] = {{"a couple of|a couple|couple of|couple", 2, 3},
                 {"a few|few", 2, 6},
                 {"several|some", 2, 9},
                 {"many", 5, 100},
                 {"an", 1, 1}};
    for (size_t i = 0; i < COUNT_OF(vague); i++) {
        if (words_take_any(reader, vague[i].words)) {
            amount->least = vague[i].least;
            amount->most = vague[i].most;
            return true;
        }
    }
    struct text start = reader->rest;
    if (!word_reader_take_number(reader, &amount->least)) {
        reader->rest = start;
        return false;
    }
    amount->most = amount->least;
    return true;
}

bool amount_take(struct word_reader *reader, const struct calendar *calendar, struct amount *amount)
{
    const struct {
        const char *name;
        double days;
        bool is_rough;
    } units[] = {{"minute", 1 / MINUTES_A_DAY},
                 {"hour", 60 / MINUTES_A_DAY},
                 {"day", 1},
                 {"week", year_unit_days(calendar, UNIT_WEEK)},
                 {"fortnight", 2 * year_unit_days(calendar, UNIT_WEEK), true},
                 {"month", year_unit_days(calendar, UNIT_MONTH), true},
                 {"year", year_unit_days(calendar, UNIT_YEAR), true},
                 {"decade", 10 * year_unit_days(calendar, UNIT_YEAR), true}};
    struct text start = reader->rest;
    *amount = (struct amount){.is_rough = words_take_any(reader, "about|around|roughly|maybe")};
    amount->is_counted = take_count(reader, amount);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        bool is_single = word_reader_take(reader, units[i].name);
        if (!is_single && !word_reader_take_plural(reader, units[i].name))
            continue;
        if (!amount->is_counted) {
            amount->least = is_single ? 1 : 2;
            amount->most = is_single ? 1 : units[i].is_rough ? 100 : 12;
        }
        amount->unit_days = units[i].days;
        amount->is_rough |= word_reader_take(reader, "or so") || units[i].is_rough ||
                            (amount->least < amount->most && units[i].days > 1);
        return true;
    }
    reader->rest = start;
    return false;
}

static int64_t bounded(double number)
{
    return (int64_t)fmin(fmax(number, 0), (double)TICKS_FOREVER);
}

void amount_in_days(const struct amount *amount, int64_t *nearest, int64_t *farthest)
{
    double slack = amount->is_rough ? fmax(amount->unit_days / 2, 1) : 0;
    *nearest = bounded(ceil((double)amount->least * amount->unit_days - slack));
    *farthest = bounded((double)amount->most * amount->unit_days + slack);
}

// Nobody means "two hours" to the minute.
void amount_in_ticks(const struct amount *amount, const struct calendar *calendar, int64_t *nearest,
                     int64_t *farthest)
{
    double unit = amount->unit_days * (double)calendar->day_length;
    double slack = fmax(unit / 2, (double)calendar->day_length * 10 / MINUTES_A_DAY);
    *nearest = bounded(round((double)amount->least * unit - slack));
    *farthest = bounded(round((double)amount->most * unit + slack));
}

int64_t amount_days(const struct amount *amount)
{
    return bounded(round((double)amount->most * amount->unit_days));
}

#include "client/cli/import/times.h"

#include "client/cli/import/cells.h"
#include "client/cli/spelling.h"

#include <math.h>

// Spreadsheets count days from the end of 1899. These are 1970 and 2100.
#define SERIAL_1970 25569
#define SERIAL_2100 73051

// The years 1 to 9999.
#define EARLIEST_MS (-62135596800000.0)
#define LATEST_MS 253402300799999.0

static void note_example(struct time_example *example, const struct time_field *field)
{
    if (example->line > 0)
        return;
    example->line = field->line;
    snprintf(example->text, sizeof example->text, "%.*s", TEXT_QUOTE(text_of_json(field->value)));
}

static bool read_date(struct stamp *stamp, const struct time_field *field,
                      struct time_survey *survey, struct rpc_error *error)
{
    struct text text = text_of_json(field->value);
    char plain[SPELLING_MAX];
    struct date date = {0};
    if (!spelling_plain(text, plain) || !date_read(plain, &date)) {
        if (date.fault[0])
            return rpc_fail(error, RPC_BAD_REQUEST, field->name,
                            "`%s` is \"%.*s\", but %s; correct it", field->name, TEXT_QUOTE(text),
                            date.fault);
        rpc_fail(error, RPC_BAD_REQUEST, field->name,
                 "`%s` must be ticks or a date such as 2012-11-11 21:14:00, but it is \"%.*s\"",
                 field->name, TEXT_QUOTE(text));
        if (strchr(plain, ':') && plain[strspn(plain, "0123456789:. apm")] == '\0')
            rpc_explain(error,
                        "; if another column has the day, join the two with --map %s=DAY,%s=TIME",
                        field->name, field->name);
        return false;
    }
    *stamp = (struct stamp){STAMP_DATE, {date.ms[DAY_FIRST], date.ms[MONTH_FIRST]}};
    if (date.ms[DAY_FIRST] == DATE_NONE || date.ms[MONTH_FIRST] == DATE_NONE)
        note_example(&survey->only[date.ms[DAY_FIRST] == DATE_NONE ? MONTH_FIRST : DAY_FIRST],
                     field);
    else if (date.ms[DAY_FIRST] != date.ms[MONTH_FIRST])
        note_example(&survey->either, field);
    survey->has_several_zones |= survey->has_dates && date.zone_minutes != survey->zone_minutes;
    survey->zone_minutes = date.zone_minutes;
    survey->has_dates = true;
    return true;
}

static double ms_of(double number, enum time_unit unit)
{
    if (unit == TIMES_SPREADSHEET) // whose fractions are seldom exact
        return 1000 * round((number - SERIAL_1970) * 86400);
    return floor(unit == TIMES_UNIX ? 1000 * number : number);
}

bool stamp_read(struct stamp *stamp, const struct time_field *field, enum time_unit unit,
                struct time_survey *survey, struct rpc_error *error)
{
    double number = json_number_value(field->value);
    if (json_is_string(field->value)) {
        struct text text = text_of_json(field->value);
        enum number_reading reading =
            cell_number(text, field->group_marks ? field->group_marks : ",", &number);
        if (reading == NUMBER_AMBIGUOUS)
            return cell_refuse_ambiguous(field->name, text, error);
        if (reading == NUMBER_NONE)
            return read_date(stamp, field, survey, error);
    }
    bool is_ticks = unit == TIMES_UNSTATED || unit == TIMES_TICKS;
    double value = is_ticks ? number : ms_of(number, unit);
    if (is_ticks ? value < 0 || value > (double)WIRE_MAX_INTEGER
                 : value < EARLIEST_MS || value > LATEST_MS)
        return rpc_fail(error, RPC_BAD_REQUEST, field->name, "`%s` must be %s, but it is %.15g",
                        field->name,
                        is_ticks ? type_infos[TYPE_TICKS].description
                                 : "before the year 10000, in the unit of --times",
                        number);
    *stamp = (struct stamp){is_ticks ? STAMP_TICKS : STAMP_DATE, {(int64_t)value, (int64_t)value}};
    survey->has_dates |= !is_ticks;
    if (!field->group_marks || number < SERIAL_1970 || number > SERIAL_2100)
        survey->has_plain_ticks = true;
    else if (number != floor(number))
        note_example(&survey->serial, field);
    return true;
}

bool times_settle(const struct time_survey *survey, const struct import_options *options,
                  enum date_order *order, struct rpc_error *error)
{
    if (options->time_unit == TIMES_UNSTATED && survey->serial.line && !survey->has_plain_ticks)
        return rpc_fail(error, RPC_AMBIGUOUS, NULL,
                        "has times such as %s on line %zu, which could be a spreadsheet's dates; "
                        "give --times spreadsheet or --times ticks",
                        survey->serial.text, survey->serial.line);
    const struct time_example *by_day = &survey->only[DAY_FIRST];
    const struct time_example *by_month = &survey->only[MONTH_FIRST];
    *order = options->date_order;
    if (*order != DATE_ORDERS)
        return true;
    *order = by_month->line ? MONTH_FIRST : DAY_FIRST;
    if (by_day->line && by_month->line)
        return rpc_fail(error, RPC_AMBIGUOUS, NULL,
                        "has the day first on line %zu (%s), but the month first on line %zu (%s); "
                        "give --day-first or --month-first",
                        by_day->line, by_day->text, by_month->line, by_month->text);
    return by_day->line || by_month->line || !survey->either.line ||
           rpc_fail(error, RPC_AMBIGUOUS, NULL,
                    "has dates such as %s on line %zu, which could have the day or the month "
                    "first; give --day-first or --month-first",
                    survey->either.text, survey->either.line);
}

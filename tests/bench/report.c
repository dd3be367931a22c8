#include "tests/bench/report.h"

#include <math.h>
#include <stdarg.h>

static const struct {
    const char *name, *columns;
} tables[TABLE_COUNT] = {
    [TABLE_TARGETS] = {"Targets", "Measure | Stream | Runs | Hearsay | Against | Ratio | Target | "
                                  "Verdict"},
    [TABLE_PEERS] = {"Against other stores",
                     "Stream | Server | CPU an event, ns | Of Redis's | Events a second | "
                     "Resident bytes an event | File bytes an event"},
    [TABLE_MEMORY] = {"Sizing", "Stream | NPCs | Days | Activities a day | Episodes an NPC | "
                                "Facets an NPC | Resident kB an NPC | Of that, the world | "
                                "File kB an NPC"},
    [TABLE_TAIL] = {"Under load",
                    "Stream | Server | Stretch | Seconds | Events a second | Median, µs | "
                    "p99, µs | Worst, µs | Stolen, ms"},
    [TABLE_DELAYS] = {"Delays", "Stream | Until | Quiet, median ms | Worst | "
                                "In a flood, median ms | Worst"},
    [TABLE_TURNS] = {"Turns",
                     "During | Stream | Small world, ms | Ten times the NPCs, ms | Ratio | "
                     "Seconds until done, in each | Verdict"},
    [TABLE_YEAR] = {"A game year", "Stream | Day | Episodes an NPC | Facets an NPC | Resident MB | "
                                   "Files, MB | `recall` p99, µs | CPU an event, ns"},
    [TABLE_BELIEFS] = {"Beliefs", "Events | Updates | CPU an update, ns | Of a Redis `XADD` | "
                                  "Facets held | Resident bytes a facet"},
};

static struct buffer rows[TABLE_COUNT];

struct figure figure_of(double number)
{
    struct figure figure;
    double size = fabs(number);
    int decimals = number == floor(number) ? 0 : (size < 99.95) + (size < 9.995) + (size < 0.9995);
    int length = snprintf(figure.text, sizeof figure.text - 8, "%.*f", decimals, number);
    for (int at = length - 3; decimals == 0 && size < 1e18 && at > (number < 0); at -= 3) {
        memmove(figure.text + at + 1, figure.text + at, strlen(figure.text + at) + 1);
        figure.text[at] = ',';
    }
    return figure;
}

void report_row(enum table table, const char *format, ...)
{
    char cells[512];
    va_list values;
    va_start(values, format);
    vsnprintf(cells, sizeof cells, format, values);
    va_end(values);
    buffer_print(&rows[table], "| %s |\n", cells);
    fprintf(stderr, "  %s: %s\n", tables[table].name, cells);
}

void report_target(const struct trial *trial, struct target target)
{
    static const char *const bounds[] = {"at most", "at least", "below"};
    double judged = target.peer ? target.ours / target.theirs : target.ours;
    bool met = target.bound == AT_MOST    ? judged <= target.limit
               : target.bound == AT_LEAST ? judged >= target.limit
                                          : judged < target.limit;
    struct path against = {"- | -"};
    if (target.peer)
        against = path_of("%s: %s%s | %s", target.peer, FIGURE(target.theirs), target.unit,
                          FIGURE(judged));
    report_row(TABLE_TARGETS, "%s | %s | %d | %s%s | %s | %s %g%s | %s", target.measure,
               trial->stream, trial->runs, FIGURE(target.ours), target.unit, against.text,
               bounds[target.bound], target.limit, target.peer ? "" : target.unit,
               met ? "met" : "**missed**");
}

void report_print(void)
{
    for (enum table table = 0; table < TABLE_COUNT; table++) {
        if (rows[table].size == 0)
            continue;
        printf("\n## %s\n\n| %s |\n| --- |", tables[table].name, tables[table].columns);
        for (const char *bar = tables[table].columns; (bar = strchr(bar, '|')); bar++)
            fputs(" --- |", stdout);
        printf("\n%.*s", (int)rows[table].size, (const char *)rows[table].data);
        buffer_close(&rows[table]);
    }
}

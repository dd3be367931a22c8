#include "tests/bench/report.h"

#include "server/service/metrics.h"

#include <math.h>
#include <stdarg.h>

static const struct {
    const char *name, *columns;
} tables[TABLE_COUNT] = {
    [TABLE_MEASURES] = {"Measures", "Measure | Stream | Runs | Hearsay | Against | Ratio"},
    [TABLE_PEERS] = {"Against other stores",
                     "Stream | Server | CPU an event, ns | Of Redis's | Events a second | "
                     "Resident bytes an event | File bytes an event"},
    [TABLE_MEMORY] = {"Sizing", "Stream | NPCs | Days | Activities a day | Episodes an NPC | "
                                "Facets an NPC | Resident kB an NPC | Of that, the world | "
                                "File kB an NPC"},
    [TABLE_CAPPED] =
        {"Within a memory cap",
         "Stream | NPCs | Active | Days | `--max-memory` | Events | Refused | Seconds | "
         "Peak resident MB | Misses an event | Digest"},
    [TABLE_TAIL] = {"Under load",
                    "Stream | Server | Stretch | Seconds | Events a second | Median, µs | "
                    "p99, µs | Worst, µs | Stolen, ms"},
    [TABLE_DELAYS] = {"Delays", "Stream | Until | Quiet, median ms | Worst | "
                                "In a flood, median ms | Worst"},
    [TABLE_TURNS] = {"Turns",
                     "During | Stream | Small world, ms | Ten times the NPCs, ms | Ratio | "
                     "Seconds until done, in each"},
    [TABLE_STALLS] =
        {"Large minds, crowds and messages",
         "During | Longest turn, ms | Seconds until answered | CPU seconds until idle"},
    [TABLE_GROUPS] = {"Groups",
                      "During | Stream | Members | Longest turn, ms | Seconds until answered | "
                      "CPU seconds until idle | Cold minds read"},
    [TABLE_YEAR] = {"A game year", "Stream | Day | Episodes an NPC | Facets an NPC | Resident MB | "
                                   "Files, MB | `recall` p99, µs | CPU an event, ns"},
    [TABLE_BELIEFS] = {"Beliefs", "Events | Updates | CPU an update, ns | Of a Redis `XADD` | "
                                  "Facets held | Resident bytes a facet"},
    [TABLE_EVIDENCE] =
        {"Finding what was said",
         "Conversations | Questions | Lines not forgotten | Recall at 5, 10, 25, % | "
         "In a `brief` of 2,000 bytes, % | FTS5 at 5, 10, 25, %"},
    [TABLE_LINES] =
        {"A mind full of lines",
         "Lines | Minds that hold each | Vector | Bytes a line, beyond text and vector | "
         "CPU a `say`, µs | `search`, median ms | p99"},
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

void report_measure(const struct trial *trial, struct measure measure)
{
    struct path against = {"- | -"};
    if (measure.peer)
        against = path_of("%s: %s%s | %s", measure.peer, FIGURE(measure.theirs), measure.unit,
                          FIGURE(measure.ours / measure.theirs));
    report_row(TABLE_MEASURES, "%s | %s | %d | %s%s | %s", measure.name, trial->stream, trial->runs,
               FIGURE(measure.ours), measure.unit, against.text);
}

struct path spell_turn(double ms)
{
    return ms > METRICS_TURN_LEAST_MS ? path_of("%.1f", ms)
                                      : path_of("under %g", METRICS_TURN_LEAST_MS);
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

#include "client/sim/shaman/report.h"

#include "client/sim/sim.h"

#include <math.h>

// One count of one run at one dynamic.
static double count_of(const json_t *figures, const char *mind, int dynamic, int run,
                       const char *key)
{
    const json_t *runs =
        json_object_get(json_object_get(json_object_get(figures, "minds"), mind), "runs");
    int index = dynamic * (int)number_at(figures, "runs") + run;
    return number_at(json_array_get(runs, (size_t)index), key);
}

static double mean(const json_t *figures, const char *mind, int dynamic, const char *key)
{
    int runs = (int)number_at(figures, "runs");
    double sum = 0;
    for (int run = 0; run < runs; run++)
        sum += count_of(figures, mind, dynamic, run, key);
    return sum / runs;
}

static double daily(const json_t *figures, const char *mind, int dynamic, const char *key)
{
    return mean(figures, mind, dynamic, key) / number_at(figures, "days");
}

static void print_scenario(const json_t *figures)
{
    const json_t *scenario = json_object_get(figures, "scenario");
    double fits = number_at(scenario, "fits");
    printf("Days: %.0f. Runs at each dynamic: %.0f. A shaman has %.0f goals, %.0f tasks, and %.0f "
           "objects in %.0f classes.\n",
           number_at(figures, "days"), number_at(figures, "runs"), number_at(scenario, "goals"),
           number_at(scenario, "tasks"), number_at(scenario, "objects"),
           number_at(scenario, "classes"));
    printf("On average %.1f objects fit a parameter, and an object serves %.2f tasks.\n",
           fits / number_at(scenario, "parameters"), fits / number_at(scenario, "objects"));
    printf("In a day she completes %.1f homeostatic goals, %.1f typical and %.1f unexpected.\n",
           daily(figures, "paper", USUAL_DYNAMIC, "homeostatic"),
           daily(figures, "paper", USUAL_DYNAMIC, "typical"),
           daily(figures, "paper", USUAL_DYNAMIC, "unexpected"));
}

enum measure {
    A_DAY,
    IN_ALL,
    KILOBYTES
};

// `published` is what the paper reports, for five days at dynamic 0.5.
static const struct row {
    const char *heading, *words, *mind, *key;
    enum measure measure;
    const char *published;
} size_rows[] = {
    {"Records a day", "without forgetting", "unforgetting", "episodes", A_DAY, "277"},
    {NULL, "with the paper's forgetting", "paper", "episodes", A_DAY, "136"},
    {NULL, "with gradual forgetting", "gradual", "episodes", A_DAY},
    {"Phantoms a day", "as the paper stores them", "paper", "phantoms", A_DAY, "90"},
    {NULL, "in a naive memory", "paper", "naive", A_DAY, "40000"},
    {"Sightings at the end", "without forgetting", "unforgetting", "sightings", IN_ALL, "450"},
    {NULL, "with the paper's forgetting", "paper", "sightings", IN_ALL, "450"},
    {NULL, "with gradual forgetting", "gradual", "sightings", IN_ALL},
    {NULL, "and with saliency", "salient", "sightings", IN_ALL},
    {"kB at the end", "without forgetting", "unforgetting", "bytes", KILOBYTES, "395"},
    {NULL, "with the paper's forgetting", "paper", "bytes", KILOBYTES, "254"},
    {NULL, "with gradual forgetting", "gradual", "bytes", KILOBYTES},
    {NULL, "and with saliency", "salient", "bytes", KILOBYTES},
};

static void print_sizes(const json_t *figures)
{
    printf("\n%-52s", "The size of one memory, at dynamic");
    for (int i = 0; i < DYNAMIC_COUNT; i++)
        printf("%8g", count_of(figures, "paper", i, 0, "dynamic"));
    printf("%16s\n", "Paper, at 0.5");
    const double units[] = {[A_DAY] = number_at(figures, "days"), [IN_ALL] = 1, [KILOBYTES] = 1000};
    for (const struct row *row = size_rows; row < size_rows + LENGTH_OF(size_rows); row++) {
        printf("  %-22s%-28s", row->heading ? row->heading : "", row->words);
        for (int i = 0; i < DYNAMIC_COUNT; i++)
            printf("%8.*f", row->measure == KILOBYTES,
                   mean(figures, row->mind, i, row->key) / units[row->measure]);
        if (row->published)
            printf("%16s", row->published);
        putchar('\n');
    }
}

// Of the mean of the steps a day. One run has none.
static void print_standard_error(const json_t *figures, const char *mind, int dynamic)
{
    int runs = (int)number_at(figures, "runs");
    double middle = mean(figures, mind, dynamic, "search_steps");
    double squares = 0;
    for (int run = 0; run < runs; run++)
        squares += pow(count_of(figures, mind, dynamic, run, "search_steps") - middle, 2);
    if (runs > 1)
        printf("%7.1f", sqrt(squares / (runs - 1) / runs) / number_at(figures, "days"));
    else
        printf("%7s", "-");
}

static void print_searches(const json_t *figures)
{
    static const struct {
        const char *mind, *words;
    } minds[] = {
        {"amnesic", "none"}, {"gradual", "of what she used"}, {"salient", "with saliency"}};
    printf("\nSearching, a day\n  %-8s%6s  %-17s%9s%8s%7s%7s%13s\n", "Dynamic", "Moves", "Memory",
           "Searches", "Steps", "+/-", "Saved", "False leads");
    for (int dynamic = 0; dynamic < DYNAMIC_COUNT; dynamic++) {
        double unaided = daily(figures, minds[0].mind, dynamic, "search_steps");
        for (int i = 0; i < LENGTH_OF(minds); i++) {
            const char *mind = minds[i].mind;
            double steps = daily(figures, mind, dynamic, "search_steps");
            printf("  %-8g%6.1f  %-17s%9.1f%8.1f", count_of(figures, mind, dynamic, 0, "dynamic"),
                   daily(figures, mind, dynamic, "moves"), minds[i].words,
                   daily(figures, mind, dynamic, "searches"), steps);
            print_standard_error(figures, mind, dynamic);
            if (i > 0)
                printf("%6.0f%%%13.1f", 100 * (1 - steps / unaided),
                       daily(figures, mind, dynamic, "false_leads"));
            putchar('\n');
        }
    }
}

static void print_crowd(const json_t *figures)
{
    double crowd = number_at(figures, "crowd");
    int days = (int)number_at(figures, "days");
    printf("One mind, as the mean of a crowd of %.0f\n  %9s%10s%11s%8s\n", crowd, "After day",
           "Records", "Sightings", "kB");
    int stride = days <= 10 ? 1 : days <= 200 ? 10 : 100;
    for (int day = 1; day <= days; day++) {
        const json_t *night = json_array_get(json_object_get(figures, "nights"), (size_t)day - 1);
        if (day % stride == 0 || day == days)
            printf("  %9d%10.0f%11.0f%8.1f\n", day, number_at(night, "episodes") / crowd,
                   number_at(night, "sightings") / crowd, number_at(night, "bytes") / crowd / 1000);
    }
}

void shaman_report_print(const json_t *figures)
{
    sim_print_heading(figures);
    if (json_object_get(figures, "crowd")) {
        print_crowd(figures);
    } else {
        print_scenario(figures);
        print_sizes(figures);
        print_searches(figures);
    }
    puts("\nTo ask further:");
    sim_print_command(figures, "ask 'what did shaman-1 do yesterday evening?'");
    sim_print_command(figures, "call where '{\"npc\": \"shaman-1\", \"for\": \"light a fire\"}'");
}

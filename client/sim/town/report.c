#include "client/sim/town/report.h"

#include "client/sim/sim.h"

#include <math.h>
#include <string.h>

static double percent(double part, double whole)
{
    return whole > 0 ? 100 * part / whole : 0;
}

static double percent_at(const json_t *object, const char *part, const char *whole)
{
    return percent(number_at(object, part), number_at(object, whole));
}

static void print_town(const json_t *town, const json_t *story)
{
    printf("In %.0f years the town saw %.0f arrivals, %.0f births, %.0f marriages and %.0f "
           "deaths.\nIt has %.0f residents, %.0f homes and %.0f businesses; %.0f people work, "
           "%.0f of them by night.\n\n",
           number_at(town, "years"), number_at(town, "arrivals"), number_at(town, "births"),
           number_at(town, "marriages"), number_at(town, "deaths"), number_at(town, "residents"),
           number_at(town, "homes"), number_at(town, "businesses"), number_at(town, "workers"),
           number_at(town, "night_workers"));
    printf("Its founder, %s, dies on day %.0f, and leaves everything to a secret lover.\n"
           "That is %s, who is glimpsed by %.0f, changes appearance and spreads lies.\n",
           text_at(story, "founder"), number_at(story, "day_of_death"), text_at(story, "lover"),
           number_at(story, "witnesses"));
    const char *accused = text_at(story, "accused");
    printf("A week later %.0f heirs agree on %.0f features, %.0f of them true, and accuse %s.\n"
           "The lover is number %.0f of their %.0f suspects.\n",
           number_at(town, "heirs"), number_at(story, "described"),
           number_at(story, "described_truly"), *accused ? accused : "nobody",
           number_at(story, "lover_rank"), number_at(town, "suspects"));
}

static void print_accuracy(const json_t *surveys)
{
    puts("\nAccuracy over time\n"
         "         Residents' faces (sample)    The lover's face\n"
         "    Day      Beliefs      True        Holders   Beliefs      True");
    size_t i;
    json_t *survey;
    json_array_foreach (surveys, i, survey) {
        const json_t *residents = json_object_get(survey, "residents");
        const json_t *lover = json_object_get(survey, "lover");
        printf("  %5.0f %12.0f %8.1f%%", number_at(survey, "day"), number_at(residents, "beliefs"),
               percent_at(residents, "accurate", "beliefs"));
        if (lover)
            printf(" %14.0f %9.0f %8.1f%%", number_at(lover, "holders"),
                   number_at(lover, "beliefs"), percent_at(lover, "accurate", "beliefs"));
        putchar('\n');
    }
}

static double sum_of(json_t *counts)
{
    double sum = 0;
    const char *key;
    json_t *count;
    json_object_foreach (counts, key, count)
        sum += json_number_value(count);
    return sum;
}

static void print_evidence(const json_t *evidence)
{
    json_t *everything = json_object_get(evidence, "everything");
    json_t *lover = json_object_get(evidence, "lover");
    printf(
        "\nEvidence at the end\n  %-14s   Everything, in %2.0f minds   The lover, in all minds\n",
        "Type", number_at(evidence, "minds_sampled"));
    const char *type;
    json_t *count;
    json_object_foreach (everything, type, count) {
        printf("  %-14s %16.0f %7.2f%% %16.0f %7.2f%%\n", type, json_number_value(count),
               percent(json_number_value(count), sum_of(everything)), number_at(lover, type),
               percent(number_at(lover, type), sum_of(lover)));
    }
}

static void print_step(const json_t *step)
{
    static const struct {
        const char *type, *words;
    } phrases[] = {
        {"observation", "sees it"},         {"statement", "hears it from "},
        {"lie", "is told it as a lie by "}, {"eavesdropping", "overhears it from "},
        {"mutation", "misremembers it so"}, {"transference", "mixes it up with somebody else's"},
        {"confabulation", "imagines it"},
    };
    const char *words = "comes to believe it";
    for (int i = 0; i < LENGTH_OF(phrases); i++) {
        if (strcmp(phrases[i].type, text_at(step, "type")) == 0)
            words = phrases[i].words;
    }
    const char *place = text_at(step, "place");
    int64_t hour = (int64_t)number_at(step, "t") % SIM_DAY / SIM_HOUR;
    printf("  Day %.0f, %02d:00  %s %s%s%s%s\n", number_at(step, "day"), (int)hour,
           text_at(step, "npc"), words, text_at(step, "source"), *place ? " at " : "", place);
}

static void print_rumour(const json_t *rumour)
{
    if (!json_is_object(rumour)) {
        puts("\nNobody remembers anything of the lover's face, so there is no rumour to follow.");
        return;
    }
    printf("\nOne rumour: the lover's %s is \"%s\" (in truth, \"%s\")\n", text_at(rumour, "attr"),
           text_at(rumour, "value"), text_at(rumour, "truth"));
    size_t i;
    json_t *each;
    json_array_foreach (json_object_get(rumour, "path"), i, each)
        print_step(each);
    const char *before = "  Believers at the end:";
    const char *value;
    json_object_foreach (json_object_get(rumour, "versions"), value, each) {
        printf("%s %s %.0f", before, value, json_number_value(each));
        before = ",";
    }
    putchar('\n');
}

// Wilson's 95% interval for a rate, in percent: its lower end for `side` -1 and its upper for 1.
static double interval_end(double hits, double trials, int side)
{
    const double z = 1.96;
    double spread = z * sqrt(hits * (trials - hits) / trials + z * z / 4);
    return fmax(0, percent(hits + z * z / 2 + side * spread, trials + z * z));
}

static void print_identification(const json_t *rows)
{
    if (json_array_size(rows) == 0)
        return;
    puts("\nHow often the family picks out the lover\n"
         "  Lover's      The heirs together            In their   One heir   Features\n"
         "  tactics       Caught    Rate   95% range   top five      alone   heard   true");
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        double caught = number_at(row, "caught");
        double trials = number_at(row, "trials");
        printf("  %-10s %3.0f of %-3.0f %5.0f%% %6.0f-%3.0f%% %9.0f%% %9.0f%% %7.1f %5.0f%%\n",
               text_at(row, "tactics"), caught, trials, percent(caught, trials),
               interval_end(caught, trials, -1), interval_end(caught, trials, 1),
               percent_at(row, "in_top_five", "trials"),
               percent_at(row, "lone_picks_right", "lone_picks"),
               number_at(row, "described") / trials,
               percent_at(row, "described_truly", "described"));
    }
}

void town_report_print(const json_t *figures)
{
    const json_t *story = json_object_get(figures, "story");
    sim_print_heading(figures);
    print_town(json_object_get(figures, "town"), story);
    print_accuracy(json_object_get(figures, "accuracy"));
    print_evidence(json_object_get(figures, "evidence"));
    print_rumour(json_object_get(figures, "rumour"));
    print_identification(json_object_get(figures, "identification"));
    puts("\nTo ask further:");
    sim_print_command(figures, "ask 'what did %s do yesterday?'", text_at(story, "lover"));
    sim_print_command(figures, "call believes '{\"npc\": \"%s\", \"subject\": \"%s\"}'",
                      text_at(story, "heir_id"), text_at(story, "figure_id"));
}

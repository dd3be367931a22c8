// `hearsay sim student`: the same lives in three worlds, whose minds keep time in different ways.
#include "client/sim/simulation.h"
#include "client/sim/student/lifestyle.h"
#include "client/sim/student/measures.h"

#include <stdlib.h>
#include <string.h>

enum {
    OPTION_LIVES
};

struct characters {
    struct life *lives; // one lifestyle after another, the students first
    int each;
};

static struct life *lives_of(struct characters characters, int lifestyle)
{
    return characters.lives + (ptrdiff_t)lifestyle * characters.each;
}

static json_int_t count_bytes(struct sim *sim, const struct life *lives, int count)
{
    json_int_t bytes = 0;
    for (int i = 0; i < count; i++) {
        json_t *stats = sim_call(sim, "stats", "{s:s}", "npc", lives[i].npc);
        bytes += (json_int_t)number_at(stats, "bytes");
        json_decref(stats);
    }
    return bytes;
}

// Takes over `rules`. Gives an object for each lifestyle, by name, with the size of its minds.
static json_t *live(struct sim *sim, struct characters characters, json_t *rules)
{
    sim_send(sim, "configure", "{s:o}", "rules", rules);
    lives_stream(sim, characters.lives, LIFESTYLE_COUNT * characters.each);
    json_t *all = json_object();
    for (int i = 0; i < LIFESTYLE_COUNT; i++) {
        json_int_t bytes = count_bytes(sim, lives_of(characters, i), characters.each);
        json_object_set_new(all, lifestyles[i].name, json_pack("{s:I}", "bytes", bytes));
    }
    return all;
}

static json_t *live_and_answer(struct sim *sim, struct characters characters, json_t *rules)
{
    json_t *all = live(sim, characters, rules);
    for (int i = 0; i < LIFESTYLE_COUNT; i++) {
        json_t *figures = json_object_get(all, lifestyles[i].name);
        const struct life *lives = lives_of(characters, i);
        json_object_update_new(figures, accuracy_measure(sim, lives, characters.each));
        json_t *result = sim_call(sim, "concepts", "{s:s}", "npc", lives->npc);
        json_object_set(figures, "concepts", json_object_get(result, "concepts"));
        json_decref(result);
    }
    json_t *table = findings_table(sim, characters.lives);
    json_t *findings = findings_count(sim, characters.lives, characters.each);
    return json_pack("{s:o, s:o, s:o}", "table", table, "findings", findings, "lifestyles", all);
}

// With the five drives, no lifestyle has more than the network's 19 contexts.
static json_t *learning_rules(void)
{
    return json_pack("{s:b, s:[sssssssss], s:[sssss]}", "timing.learn", true, "timing.during",
                     "Sleep", "Eat", "Study", "Frisbee", "SwimmingTraining", "Golf", "Party",
                     "Travel", "Sell", "timing.after", "Sleep", "Eat", "Frisbee",
                     "SwimmingTraining", "Golf");
}

static json_t *run(struct sim *sim, const int64_t *options)
{
    struct characters characters = {.each = (int)options[OPTION_LIVES]};
    characters.lives =
        sim_allocate(sim, (size_t)characters.each * LIFESTYLE_COUNT * sizeof *characters.lives);
    if (!characters.lives)
        return NULL;
    for (int i = 0; i < LIFESTYLE_COUNT; i++) {
        for (int number = 0; number < characters.each; number++) {
            struct life *life = lives_of(characters, i) + number;
            snprintf(life->npc, sizeof life->npc, "%s-%d", lifestyles[i].name, number + 1);
            life_plan(life, &lifestyles[i], dice_seeded(sim->seed, number * LIFESTYLE_COUNT + i));
        }
    }
    json_t *figures = json_pack("{s:i, s:i}", "lives", characters.each, "special_dinner_ago",
                                LIFE_DAYS - characters.lives->special_day);
    json_object_set_new(figures, "learnt", live_and_answer(sim, characters, learning_rules()));
    sim_enter(sim, "designed");
    json_object_set_new(figures, "designed", live_and_answer(sim, characters, json_object()));
    // `stats` sizes only a whole mind, so the bags' share is found by doing without them.
    sim_enter(sim, "bagless");
    json_object_set_new(figures, "bagless",
                        live(sim, characters, json_pack("{s:b}", "timing.chronobags", false)));
    free(characters.lives);
    return figures;
}

// ---- The figures, in words and tables ----

#define LINE_COLUMNS 100

static const char *const kinds[] = {"learnt", "designed"};

static const json_t *at_path(const json_t *figures, const char *kind, const char *key)
{
    return json_object_get(json_object_get(figures, kind), key);
}

static const json_t *lifestyle_at(const json_t *figures, const char *kind, int lifestyle)
{
    return json_object_get(at_path(figures, kind, "lifestyles"), lifestyles[lifestyle].name);
}

static void print_table(const json_t *figures, const char *kind)
{
    printf("\n\"What were you doing in the evening?\" Student 1, with %s concepts\n", kind);
    size_t i;
    json_t *row;
    json_array_foreach (at_path(figures, kind, "table"), i, row) {
        double ago = number_at(row, "ago");
        int column = strcmp(text_at(row, "bag"), "week") == 0
                         ? printf("  Last week  ")
                         : printf("  %.0f %s", ago, ago == 1 ? "day ago  " : "days ago ");
        int indent = column;
        size_t rank;
        json_t *task;
        json_array_foreach (json_object_get(row, "tasks"), rank, task) {
            char entry[64];
            int width = snprintf(entry, sizeof entry, "  %s %.2f", text_at(task, "name"),
                                 number_at(task, "activation"));
            if (column + width > LINE_COLUMNS)
                column = printf("\n%*s", indent, "") - 1;
            column += printf("%s", entry);
        }
        putchar('\n');
    }
}

static void print_findings(const json_t *figures)
{
    static const struct {
        const char *key, *words;
    } findings[] = {
        {"regular_in_week", "A regular activity (SeePlay) is in the week's answer"},
        {"regular_in_week_top_five", "  and among its five most active"},
        {"one_off_in_day", "A one-off (EatAtSpecialResto) is in its day's answer"},
        {"one_off_in_day_top_five", "  and among its five most active"},
        {"one_off_not_in_week_top_five", "The one-off is not among the week's five most active"},
        {"goals_lead_subgoals", "In the week's bag, no sub-goal outranks its goal"},
        {"first_week_blended", "The first week's plays are recalled without their days"},
    };
    printf("\n%-58s %12s %12s\n", "How often each finding holds", "Learnt", "Designed");
    for (int i = 0; i < LENGTH_OF(findings); i++) {
        printf("  %-56s", findings[i].words);
        for (int kind = 0; kind < LENGTH_OF(kinds); kind++) {
            char rate[32];
            snprintf(rate, sizeof rate, "%.0f of %.0f",
                     number_at(at_path(figures, kinds[kind], "findings"), findings[i].key),
                     number_at(figures, "lives"));
            printf(" %12s", rate);
        }
        putchar('\n');
    }
}

// Over one lifestyle or, with -1, all; and over one day or, with 0, all.
static double sum_days(const json_t *figures, const char *kind, int lifestyle, int ago,
                       const char *key)
{
    double sum = 0;
    for (int each = 0; each < LIFESTYLE_COUNT; each++) {
        size_t i;
        json_t *day;
        json_array_foreach (json_object_get(lifestyle_at(figures, kind, each), "days"), i, day) {
            if ((lifestyle < 0 || lifestyle == each) && (!ago || ago == number_at(day, "ago")))
                sum += number_at(day, key);
        }
    }
    return sum;
}

static void print_accuracy(const json_t *figures, const char *kind, int lifestyle, int ago)
{
    double dated = sum_days(figures, kind, lifestyle, ago, "dated");
    printf(" %9.0f%% %6.0f",
           100 * sum_days(figures, kind, lifestyle, ago, "recalled") /
               sum_days(figures, kind, lifestyle, ago, "done"),
           sum_days(figures, kind, lifestyle, ago, "false"));
    if (dated > 0)
        printf(" %6.2f h", sum_days(figures, kind, lifestyle, ago, "error_minutes") / 60 / dated);
    else
        printf(" %8s", "-");
}

static void print_ages(const json_t *figures)
{
    puts("\nDay bags by age, over all lifestyles\n"
         "              Learnt                              Designed\n"
         "  Days ago    Recalled  False    Error  Links     Recalled  False    Error  Links");
    double lives = LIFESTYLE_COUNT * number_at(figures, "lives");
    size_t days = json_array_size(json_object_get(lifestyle_at(figures, *kinds, 0), "days"));
    for (int ago = 1; ago <= (int)days; ago++) {
        printf("  %8d", ago);
        for (int kind = 0; kind < LENGTH_OF(kinds); kind++) {
            printf("%*s", kind + 1, "");
            print_accuracy(figures, kinds[kind], -1, ago);
            printf(" %6.1f", sum_days(figures, kinds[kind], -1, ago, "links") / lives);
        }
        putchar('\n');
    }
}

static void print_lifestyles(const json_t *figures)
{
    puts("\nLifestyles                        Day bags, all ages        Week's bag   All bags\n"
         "                         Spans   Recalled  False    Error   Nodes  Links         kB");
    double lives = number_at(figures, "lives");
    for (int i = 0; i < LIFESTYLE_COUNT; i++) {
        double bagless_bytes = number_at(at_path(figures, "bagless", lifestyles[i].name), "bytes");
        for (int kind = 0; kind < LENGTH_OF(kinds); kind++) {
            const json_t *own = lifestyle_at(figures, kinds[kind], i);
            const json_t *week = json_object_get(own, "week");
            printf("  %-12s %-9s %5zu", kind == 0 ? lifestyles[i].name : "", kinds[kind],
                   json_array_size(json_object_get(own, "concepts")));
            print_accuracy(figures, kinds[kind], i, 0);
            printf(" %7.1f %6.1f %10.1f\n", number_at(week, "nodes") / lives,
                   number_at(week, "links") / lives,
                   (number_at(own, "bytes") - bagless_bytes) / lives / 1000);
        }
    }
}

static void print_report(const json_t *figures)
{
    sim_print_heading(figures);
    printf("Students, millionaires and travelling salesmen, %.0f of each, live for three weeks.\n"
           "Student 1 dined somewhere special on day %.0f of the last.\n",
           number_at(figures, "lives"), 8 - number_at(figures, "special_dinner_ago"));
    for (int kind = 0; kind < LENGTH_OF(kinds); kind++)
        print_table(figures, kinds[kind]);
    print_findings(figures);
    print_ages(figures);
    print_lifestyles(figures);
    puts("\nTo ask further:");
    sim_print_command(figures, "call concepts '{\"npc\": \"millionaire-1\"}'");
    sim_print_command(figures, "call when '{\"npc\": \"student-1\", \"about\": \"SeePlay\"}'");
}

const struct simulation student_simulation = {
    "student",
    "Three weeks of routine blend into \"evenings last week\", under learnt times of day.",
    {[OPTION_LIVES] = {"lives", "Characters of each lifestyle, each seeded apart.", 1, 200, 20}},
    run,
    print_report,
};

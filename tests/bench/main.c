// hearsay-bench: measures hearsayd and its peers on one stream, and prints Markdown tables.
#include "tests/bench/report.h"
#include "tests/bench/sink.h"

#include <getopt.h>
#include <inttypes.h>

enum {
    EPISODES_SHARED = 1,
    EPISODES_OWN = 2,
    MIXED_SHARED = 4,
    MIXED_OWN = 8
};
#define EPISODES (EPISODES_SHARED | EPISODES_OWN)
#define ALL_STREAMS (EPISODES | MIXED_SHARED | MIXED_OWN)

static const struct section {
    const char *name;
    void (*measure)(const struct trial *trial);
    int streams; // unless others are asked for
    const char *meaning;
} sections[] = {
    {"cpu", measure_cpu, ALL_STREAMS, "CPU an event, against Redis, Valkey, SQLite and decoding"},
    {"sync", measure_sync, EPISODES | MIXED_OWN, "Events a second with a sync every 1,000"},
    {"scale", measure_scale, EPISODES, "CPU an event with ten times the NPCs"},
    {"memory", measure_memory, EPISODES | MIXED_OWN, "Resident bytes an episode at day 3"},
    {"mature", measure_mature, EPISODES | MIXED_OWN, "An NPC at day 90, among a tenth of the NPCs"},
    {"named", measure_named, EPISODES_SHARED, "An NPC that has only been named"},
    {"million", measure_million, MIXED_OWN, "A hundred times the NPCs, 2% of them active, in 2G"},
    {"capped", measure_capped, MIXED_OWN, "Three times the NPCs in 64M, against no cap"},
    {"cold", measure_cold, MIXED_OWN, "A recall and an event for a mature mind on disk, and `ask`"},
    {"recall", measure_recall, EPISODES_OWN, "A recall of 50, against XRANGE"},
    {"tail", measure_tail, EPISODES_OWN, "Its p99 under load, with ten times the NPCs"},
    {"restart", measure_restart, EPISODES_OWN, "Start to first answer, at two sizes"},
    {"year", measure_year, EPISODES_OWN, "A game year for a tenth of the NPCs"},
    {"turns", measure_turns, EPISODES_OWN, "The longest turn of the loop, at two sizes"},
    {"stalls", measure_stalls, EPISODES_OWN, "The same with a full mind, a crowd or a large body"},
    {"society", measure_society, MIXED_OWN, "What a whole group thinks, hears and talks of"},
    {"delays", measure_delays, EPISODES_SHARED, "How soon a write is on disk by itself"},
    {"beliefs", measure_beliefs, EPISODES_SHARED, "A week of Talk of the Town"},
    {"speech", measure_speech, EPISODES_SHARED, "LoCoMo's evidence against FTS5, and 20,000 lines"},
};

struct settings {
    struct trial trial;
    int streams, sections; // a bit for each; 0 for the usual
    const char *file;
    bool is_smoke;
};

static void print_usage(FILE *out)
{
    fputs("Usage: ./run bench [SECTION]... [OPTION]...\n\nSections, by default all:\n", out);
    for (int i = 0; i < LENGTH_OF(sections); i++)
        fprintf(out, "  %-9s %s\n", sections[i].name, sections[i].meaning);
    fputs("\nOptions:\n"
          "  --npcs N        Other sizes follow from it. Default: 10000\n"
          "  --days N        Of cpu, capped, recall and delays, and a third of\n"
          "                  million's. Default: 3\n"
          "  --year-days N   Of year, and the most of mature, cold and society.\n"
          "                  Default: 365\n"
          "  --runs N        Each figure is their median. Default: 3\n"
          "  --stream NAME   episodes-shared, episodes-own, mixed-shared or mixed-own.\n"
          "                  May be repeated. Default: each section's own\n"
          "  --seed N        Default: 1\n"
          "  --smoke         Tiny sizes, to check that every server takes every event.\n"
          "  --write FILE    Only writes one stream, as the bytes to send to a daemon.\n"
          "\nValkey is a peer if valkey-server is on the PATH.\n",
          out);
}

static _Noreturn void refuse(const char *problem, const char *word)
{
    fprintf(stderr, "hearsay-bench: %s \"%s\"; see --help\n", problem, word);
    exit(2);
}

static int read_number(const char *option, int least, int most)
{
    char *end;
    long number = strtol(optarg, &end, 10);
    if (end == optarg || *end || number < least || number > most)
        refuse(path_of("--%s takes %d to %d, not", option, least, most).text, optarg);
    return (int)number;
}

static int stream_bit(const char *name)
{
    int stream = life_find_stream(name);
    if (stream < 0)
        refuse("there is no stream", name);
    return 1 << stream;
}

static int section_bit(const char *name)
{
    for (int i = 0; i < LENGTH_OF(sections); i++) {
        if (strcmp(name, sections[i].name) == 0)
            return 1 << i;
    }
    refuse("there is no section", name);
}

static void read_settings(struct settings *settings, int argc, char **argv)
{
    static const struct option options[] = {{"npcs", 1, NULL, 'n'},      {"days", 1, NULL, 'd'},
                                            {"year-days", 1, NULL, 'y'}, {"runs", 1, NULL, 'r'},
                                            {"stream", 1, NULL, 's'},    {"seed", 1, NULL, 'e'},
                                            {"smoke", 0, NULL, 'k'},     {"write", 1, NULL, 'w'},
                                            {"help", 0, NULL, 'h'},      {0}};
    struct trial *trial = &settings->trial;
    for (int letter; (letter = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (letter) {
        case 'n':
            trial->plan.npcs = read_number("npcs", 20, 1000000);
            break;
        case 'd':
            trial->days = read_number("days", 2, 1000);
            break;
        case 'y':
            trial->year_days = read_number("year-days", 16, 10000);
            break;
        case 'r':
            trial->runs = read_number("runs", 1, 99);
            break;
        case 'e':
            trial->plan.seed = read_number("seed", 0, INT32_MAX);
            break;
        case 's':
            settings->streams |= stream_bit(optarg);
            break;
        case 'w':
            settings->file = optarg;
            break;
        case 'k':
            *trial = (struct trial){NULL, {40, 1}, 2, 16, 1, 0.1};
            settings->streams = stream_bit("mixed-own");
            settings->is_smoke = true;
            break;
        default:
            print_usage(letter == 'h' ? stdout : stderr);
            exit(letter == 'h' ? 0 : 2);
        }
    }
    for (; optind < argc; optind++)
        settings->sections |= section_bit(argv[optind]);
}

static struct trial trial_of(const struct settings *settings, int stream)
{
    struct trial trial = settings->trial;
    trial.stream = life_stream_names[stream];
    life_choose_stream(&trial.plan, stream);
    return trial;
}

// Its two requests are answered once the last night is through and all is on disk.
static int write_stream(const struct settings *settings)
{
    struct trial trial = trial_of(settings, settings->streams ? ffs(settings->streams) - 1 : 0);
    struct stream stream;
    stream_open(&stream, &trial.plan, false);
    stream_extend(&stream, trial.days);
    struct peer *ending = peer_in(NULL);
    notify(ending, "advance", "{'t': %" PRId64 "}", stream.life.t);
    peer_request(ending, "stats", parse("{}"));
    peer_request(ending, "sync", parse("{}"));
    struct pack *bytes = &stream.bytes[WIRE_MSGPACK];
    pack_raw(bytes, pack_bytes(&ending->out));
    write_file(settings->file, bytes->buffer.data, bytes->buffer.size);
    printf("%s: %s events of %s\n", settings->file, FIGURE(stream.events), trial.stream);
    peer_close(ending);
    stream_close(&stream);
    return 0;
}

static void run_section(const struct settings *settings, const struct section *section)
{
    for (int i = 0; i < LIFE_STREAM_COUNT; i++) {
        if (!((settings->streams ? settings->streams : section->streams) & 1 << i))
            continue;
        struct trial trial = trial_of(settings, i);
        fprintf(stderr, "%s, %s\n", section->name, trial.stream);
        double began = now_seconds();
        section->measure(&trial);
        fprintf(stderr, "  took %.1f s\n", now_seconds() - began);
    }
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--sink") == 0)
        return sink_serve(argv[2]);
    struct settings settings = {{.plan = {.npcs = USUAL_NPCS, .seed = 1},
                                 .days = 3,
                                 .year_days = 365,
                                 .runs = 3,
                                 .quiet_seconds = 3}};
    read_settings(&settings, argc, argv);
    if (settings.file)
        return write_stream(&settings);
#ifndef RELEASE_BUILD
    if (!settings.is_smoke) {
        fputs("hearsay-bench: this is not a release build, so use ./run bench\n", stderr);
        return 2;
    }
#endif
    for (int i = 0; i < LENGTH_OF(sections); i++) {
        if (!settings.sections || settings.sections & 1 << i)
            run_section(&settings, &sections[i]);
    }
    report_print();
    return 0;
}

#include "server/daemon/options.h"

#include "proto/address.h"
#include "proto/nearest.h"
#include "server/service/log.h"
#include "store/base.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <strings.h>

enum setting_kind {
    SETTING_TEXT,
    SETTING_LISTEN,
    SETTING_CHOICE,
    SETTING_SIZE,
    SETTING_COUNT,
    SETTING_SWITCH,
};

struct setting {
    const char *name;
    const char *placeholder;
    enum setting_kind kind;
    size_t offset;
    const char *meaning;
    double min, max;
    const char *const *choices;
};

#define AT(field) offsetof(struct options, field)

static const struct setting table[] = {
    {"data", "DIR", SETTING_TEXT, AT(data), "The data folder. Default: ./hearsay-data"},
    {"listen", "ADDR", SETTING_LISTEN, 0,
     "HOST:PORT or unix:PATH; may be repeated. Default: " ADDRESS_DEFAULT},
    {"http", "ADDR", SETTING_TEXT, AT(http),
     "Where to serve HTTP, probes and metrics, or `off`. Default: " OPTIONS_DEFAULT_HTTP},
    {"rules", "FILE", SETTING_TEXT, AT(rules),
     "Rules for every world, in YAML or JSON. SIGHUP reads it again."},
    {"token-file", "FILE", SETTING_TEXT, AT(token_file), "Holds the token that games present."},
    {"admin-token-file", "FILE", SETTING_TEXT, AT(admin_token_file),
     "Holds the token that admin methods need."},
    {"allow-remote-without-token", "", SETTING_SWITCH, AT(allow_remote_without_token),
     "Listen beyond this machine although anyone may then connect."},
    {"max-memory", "SIZE", SETTING_SIZE, AT(max_memory),
     "Minds go to disk to keep within it. Default: three quarters of the machine's or container's.",
     0x1p20, 0x1p50},
    {"max-message", "SIZE", SETTING_SIZE, AT(max_message), "The largest message. Default: 1M", 1024,
     0x1p30},
    {"max-import", "SIZE", SETTING_SIZE, AT(max_import), "The largest `import`. Default: 64M", 1024,
     0x1p30},
    {"max-connections", "N", SETTING_COUNT, AT(max_connections), "Default: 4096", 1, 1e6},
    {"max-worlds", "N", SETTING_COUNT, AT(max_worlds), "Default: 1024", 1, 1e6},
    {"checkpoint-after", "SIZE", SETTING_SIZE, AT(checkpoint_after),
     "Checkpoint once the journals are this large or as slow to replay. Default: 4M", 1, 0x1p40},
    {"log-level", "debug|info|warning|error", SETTING_CHOICE, AT(log_level),
     "The least that is logged. Default: info", .choices = log_level_names},
    {"log-format", "text|json", SETTING_CHOICE, AT(log_format), "Default: text",
     .choices = log_format_names},
};

static void print_help(void)
{
    puts("Usage: hearsayd [OPTIONS]\n\n"
         "Gives game characters a human memory. SIGTERM checkpoints and exits.\n"
         "Each option is also an environment variable: HEARSAY_DATA, HEARSAY_LISTEN and so on.\n");
    for (size_t i = 0; i < COUNT_OF(table); i++)
        printf("  --%s %s\n      %s\n", table[i].name, table[i].placeholder, table[i].meaning);
    puts(
        "  --check [FILE]\n"
        "      Check that rules file, or the one of --rules, and exit 0 if it is sound, or 1.\n"
        "  --health\n"
        "      Ask the daemon that the other options describe, and exit 0 if it is serving, or 1.\n"
        "  --help, --version");
}

static bool complain(const char *source, const char *problem, const char *value)
{
    fprintf(stderr, "hearsayd: %s %s", source, problem);
    if (value) {
        fputs(", but it is \"", stderr);
        text_print_escaped(stderr, text_of(value), false);
        fputc('"', stderr);
    }
    fputc('\n', stderr);
    return false;
}

// Sizes are binary whichever way they are spelt: 4G, 4Gi, 4GB and 4GiB are the same.
static bool parse_amount(const struct setting *setting, const char *text, size_t *amount)
{
    static const char units[] = "KMGT";
    char *end;
    double number = strtod(text, &end);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (setting->kind == SETTING_SIZE && unit) {
        number = ldexp(number, 10 * (int)(unit - units + 1));
        end += 1 + (end[1] == 'i');
    }
    end += setting->kind == SETTING_SIZE && toupper((unsigned char)*end) == 'B';
    if (*end || !(number >= setting->min && number <= setting->max))
        return false;
    *amount = (size_t)number;
    return true;
}

static bool parse_choice(const struct setting *setting, const char *text, unsigned *choice)
{
    for (*choice = 0; setting->choices[*choice]; ++*choice) {
        if (strcasecmp(text, setting->choices[*choice]) == 0)
            return true;
    }
    return false;
}

static bool is_one_of(const char *text, const char *a, const char *b, const char *c)
{
    return strcasecmp(text, a) == 0 || strcasecmp(text, b) == 0 || strcasecmp(text, c) == 0;
}

static bool set(struct options *options, const struct setting *setting, const char *source,
                const char *value)
{
    void *field = (char *)options + setting->offset;
    char range[96];
    switch (setting->kind) {
    case SETTING_TEXT:
        *(const char **)field = value;
        return true;
    case SETTING_LISTEN:
        if (options->listen_count == LISTEN_MAX_NAMES)
            return complain(source, "is given more than 16 times", NULL);
        options->listen[options->listen_count++] = value;
        return true;
    case SETTING_CHOICE:
        snprintf(range, sizeof range, "must be one of %s", setting->placeholder);
        return parse_choice(setting, value, field) || complain(source, range, value);
    case SETTING_SIZE:
    case SETTING_COUNT:
        snprintf(range, sizeof range, "must be %s from %.0f to %.0f",
                 setting->kind == SETTING_SIZE ? "a size, such as 512M, in bytes" : "a number",
                 setting->min, setting->max);
        return parse_amount(setting, value, field) || complain(source, range, value);
    case SETTING_SWITCH:
        *(bool *)field = is_one_of(value, "1", "true", "yes");
        return *(bool *)field || is_one_of(value, "0", "false", "no") ||
               complain(source, "must be true or false", value);
    }
    return false;
}

static bool read_variable(struct options *options, const struct setting *setting)
{
    char name[64];
    snprintf(name, sizeof name, "HEARSAY_%s", setting->name);
    for (char *at = name; *at; at++)
        *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
    const char *value = getenv(name);
    if (!value || !*value)
        return true;
    if (setting->kind != SETTING_LISTEN)
        return set(options, setting, name, value);
    snprintf(options->listen_variable, sizeof options->listen_variable, "%s", value);
    char *rest = options->listen_variable;
    for (const char *address; (address = strtok_r(rest, ", ", &rest));) {
        if (!set(options, setting, name, address))
            return false;
    }
    return true;
}

static enum options_outcome refuse(struct text flag, const struct option *flags)
{
    size_t dashes = strspn(flag.data, "-");
    struct nearest search = nearest_to((struct text){flag.data + dashes, flag.size - dashes});
    for (; flags->name; flags++)
        nearest_offer(&search, flags->name);
    fputs("hearsayd: there is no option ", stderr);
    text_print_escaped(stderr, flag, false);
    fprintf(stderr, search.best ? "; did you mean --%s?\n" : "; see --%s\n",
            search.best ? search.best : "help");
    return OPTIONS_BAD;
}

enum options_outcome options_parse(struct options *options, int argc, char **argv)
{
    *options = (struct options){.data = "./hearsay-data",
                                .max_message = (size_t)1 << 20,
                                .max_import = (size_t)64 << 20,
                                .max_connections = 4096,
                                .max_worlds = 1024,
                                .checkpoint_after = (size_t)4 << 20,
                                .log_level = LOG_INFO};
    struct option flags[COUNT_OF(table) + 5] = {[COUNT_OF(table)] = {"health", .val = 'p'},
                                                {"version", .val = 'v'},
                                                {"help", .val = 'h'},
                                                {"check", optional_argument, .val = 'c'}};
    for (int i = 0; i < (int)COUNT_OF(table); i++) {
        int takes = table[i].kind == SETTING_SWITCH ? optional_argument : required_argument;
        flags[i] = (struct option){table[i].name, takes, .val = i};
    }
    enum options_outcome outcome = OPTIONS_RUN;
    bool given[COUNT_OF(table)] = {false};
    const char *checked = NULL;
    while (optind < argc) {
        struct text flag = {argv[optind], strcspn(argv[optind], "=")};
        int i = -1, letter = getopt_long(argc, argv, "+:h", flags, &i);
        i = letter == ':' ? optopt : i;
        // An abbreviation would stop working when a later version adds an option.
        if (i < 0 ? letter != 'h' : flag.size != 2 + strlen(flags[i].name))
            return refuse(flag, flags);
        if (letter == 'h' || letter == 'v') {
            letter == 'h' ? print_help() : (void)puts("hearsayd " HEARSAY_VERSION);
            return OPTIONS_DONE;
        }
        char source[64];
        snprintf(source, sizeof source, "--%s", flags[i].name);
        if (letter == 'c')
            checked = !optarg && optind < argc && *argv[optind] != '-' ? argv[optind++] : optarg;
        if (letter == 'c' || letter == 'p')
            outcome = letter == 'c' ? OPTIONS_CHECK : OPTIONS_PROBE;
        else if (letter == ':' ? complain(source, "needs a value", NULL)
                               : set(options, &table[i], source, optarg ? optarg : "true"))
            given[i] = true;
        else
            return OPTIONS_BAD;
    }
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (!given[i] && !read_variable(options, &table[i]))
            return OPTIONS_BAD;
    }
    options->rules = checked ? checked : options->rules;
    if (options->listen_count == 0)
        options->listen[options->listen_count++] = ADDRESS_DEFAULT;
    if (options->http && strcasecmp(options->http, "off") == 0)
        options->http = NULL;
    else if (!options->http)
        options->http = OPTIONS_DEFAULT_HTTP;
    if (outcome == OPTIONS_CHECK && !options->rules) {
        complain("--check", "needs a rules file", NULL);
        return OPTIONS_BAD;
    }
    return outcome;
}

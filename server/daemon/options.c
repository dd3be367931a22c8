#include "server/daemon/options.h"

#include "proto/address.h"
#include "proto/nearest.h"
#include "server/service/log.h"
#include "store/base.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

enum option_kind {
    OPTION_TEXT,
    OPTION_LISTEN,
    OPTION_CHOICE,
    OPTION_SIZE,
    OPTION_COUNT,
    OPTION_SWITCH,
};

struct option {
    const char *name;
    const char *placeholder;
    enum option_kind kind;
    size_t offset;
    const char *meaning;
    double min, max;
    const char *const *choices;
};

#define AT(field) offsetof(struct options, field)

static const struct option table[] = {
    {"data", "DIR", OPTION_TEXT, AT(data), "The data folder. Default: ./hearsay-data"},
    {"listen", "ADDR", OPTION_LISTEN, 0,
     "HOST:PORT or unix:PATH; may be repeated. Default: " ADDRESS_DEFAULT},
    {"http", "ADDR", OPTION_TEXT, AT(http),
     "Where to serve HTTP, probes and metrics, or `off`. Default: " OPTIONS_DEFAULT_HTTP},
    {"rules", "FILE", OPTION_TEXT, AT(rules),
     "Rules for every world, in YAML or JSON. SIGHUP reads it again."},
    {"token-file", "FILE", OPTION_TEXT, AT(token_file), "Holds the token that games present."},
    {"admin-token-file", "FILE", OPTION_TEXT, AT(admin_token_file),
     "Holds the token that admin methods need."},
    {"allow-remote-without-token", "", OPTION_SWITCH, AT(allow_remote_without_token),
     "Listen beyond this machine although anyone may then connect."},
    {"max-memory", "SIZE", OPTION_SIZE, AT(max_memory),
     "Such as 512M or 4G. Default: three quarters of the machine's or container's.", 0x1p20,
     0x1p50},
    {"max-message", "SIZE", OPTION_SIZE, AT(max_message), "The largest message. Default: 1M", 1024,
     0x1p30},
    {"max-import", "SIZE", OPTION_SIZE, AT(max_import), "The largest `import`. Default: 64M", 1024,
     0x1p30},
    {"max-connections", "N", OPTION_COUNT, AT(max_connections), "Default: 4096", 1, 1e6},
    {"max-worlds", "N", OPTION_COUNT, AT(max_worlds), "Default: 1024", 1, 1e6},
    {"checkpoint-after", "SIZE", OPTION_SIZE, AT(checkpoint_after),
     "Checkpoint a world once its journal is this large, and as large as the world. Default: 8M", 1,
     0x1p40},
    {"log-level", "debug|info|warning|error", OPTION_CHOICE, AT(log_level),
     "The least that is logged. Default: info", .choices = log_level_names},
    {"log-format", "text|json", OPTION_CHOICE, AT(log_format), "Default: text",
     .choices = log_format_names},
};

static void print_help(void)
{
    puts("Usage: hearsayd [OPTIONS]\n\n"
         "Gives game characters a human memory. SIGTERM checkpoints and exits.\n"
         "Each option is also an environment variable: HEARSAY_DATA, HEARSAY_LISTEN and so on.\n");
    for (size_t i = 0; i < COUNT_OF(table); i++)
        printf("  --%s %s\n      %s\n", table[i].name, table[i].placeholder, table[i].meaning);
    puts("  --check [FILE]\n"
         "      Check that rules file, or the one of --rules, and exit 0 if it is sound, or 1.\n"
         "  --health\n"
         "      Ask the daemon that the other options describe, and exit 0 if it is ready, or 1.\n"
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
static bool parse_amount(const struct option *option, const char *text, size_t *amount)
{
    static const char units[] = "KMGT";
    char *end;
    double number = strtod(text, &end);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (option->kind == OPTION_SIZE && unit) {
        number = ldexp(number, 10 * (int)(unit - units + 1));
        end += 1 + (end[1] == 'i');
    }
    end += option->kind == OPTION_SIZE && toupper((unsigned char)*end) == 'B';
    if (*end || !(number >= option->min && number <= option->max))
        return false;
    *amount = (size_t)number;
    return true;
}

static bool parse_choice(const struct option *option, const char *text, unsigned *choice)
{
    for (*choice = 0; option->choices[*choice]; ++*choice) {
        if (strcasecmp(text, option->choices[*choice]) == 0)
            return true;
    }
    return false;
}

static bool is_one_of(const char *text, const char *a, const char *b, const char *c)
{
    return strcasecmp(text, a) == 0 || strcasecmp(text, b) == 0 || strcasecmp(text, c) == 0;
}

static bool set(struct options *options, const struct option *option, const char *source,
                const char *value)
{
    void *field = (char *)options + option->offset;
    char range[96];
    switch (option->kind) {
    case OPTION_TEXT:
        *(const char **)field = value;
        return true;
    case OPTION_LISTEN:
        if (options->listen_count == LISTEN_MAX_NAMES)
            return complain(source, "is given more than 16 times", NULL);
        options->listen[options->listen_count++] = value;
        return true;
    case OPTION_CHOICE:
        snprintf(range, sizeof range, "must be one of %s", option->placeholder);
        return parse_choice(option, value, field) || complain(source, range, value);
    case OPTION_SIZE:
    case OPTION_COUNT:
        snprintf(range, sizeof range, "must be %s from %.0f to %.0f",
                 option->kind == OPTION_SIZE ? "a size, such as 512M, in bytes" : "a number",
                 option->min, option->max);
        return parse_amount(option, value, field) || complain(source, range, value);
    case OPTION_SWITCH:
        *(bool *)field = is_one_of(value, "1", "true", "yes");
        return *(bool *)field || is_one_of(value, "0", "false", "no") ||
               complain(source, "must be true or false", value);
    }
    return false;
}

static bool read_variable(struct options *options, const struct option *option)
{
    char name[64];
    snprintf(name, sizeof name, "HEARSAY_%s", option->name);
    for (char *at = name; *at; at++)
        *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
    const char *value = getenv(name);
    if (!value || !*value)
        return true;
    if (option->kind != OPTION_LISTEN)
        return set(options, option, name, value);
    snprintf(options->listen_variable, sizeof options->listen_variable, "%s", value);
    char *rest = options->listen_variable;
    for (const char *address; (address = strtok_r(rest, ", ", &rest));) {
        if (!set(options, option, name, address))
            return false;
    }
    return true;
}

static const struct option *find(const char *argument)
{
    const char *name = argument + strspn(argument, "-");
    struct text wanted = {name, strcspn(name, "=")};
    struct nearest search = nearest_to(wanted);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (name == argument + 2 && text_is(wanted, table[i].name))
            return &table[i];
        nearest_offer(&search, table[i].name);
    }
    nearest_offer(&search, "health");
    nearest_offer(&search, "check");
    fputs("hearsayd: there is no option ", stderr);
    text_print_escaped(stderr, (struct text){argument, strcspn(argument, "=")}, false);
    fprintf(stderr, search.best ? "; did you mean --%s?\n" : "; see --%s\n",
            search.best ? search.best : "help");
    return NULL;
}

enum options_outcome options_parse(struct options *options, int argc, char **argv)
{
    *options = (struct options){.data = "./hearsay-data",
                                .max_message = (size_t)1 << 20,
                                .max_import = (size_t)64 << 20,
                                .max_connections = 4096,
                                .max_worlds = 1024,
                                .checkpoint_after = (size_t)8 << 20,
                                .log_level = LOG_INFO};
    enum options_outcome outcome = OPTIONS_RUN;
    bool given[COUNT_OF(table)] = {false};
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            print_help();
            return OPTIONS_DONE;
        }
        if (strcmp(argument, "--version") == 0) {
            puts("hearsayd " HEARSAY_VERSION);
            return OPTIONS_DONE;
        }
        if (strcmp(argument, "--health") == 0) {
            outcome = OPTIONS_PROBE;
            continue;
        }
        const char *value = strchr(argument, '=');
        if (text_is((struct text){argument, strcspn(argument, "=")}, "--check")) {
            outcome = OPTIONS_CHECK;
            if (!value && (i + 1 == argc || argv[i + 1][0] == '-'))
                continue;
            argument = "--rules";
        }
        const struct option *option = find(argument);
        if (!option)
            return OPTIONS_BAD;
        if (value)
            value++;
        else
            value = option->kind == OPTION_SWITCH ? "true" : argv[++i];
        char source[64];
        snprintf(source, sizeof source, "--%s", option->name);
        if (!(value ? set(options, option, source, value)
                    : complain(source, "needs a value", NULL)))
            return OPTIONS_BAD;
        given[option - table] = true;
    }
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (!given[i] && !read_variable(options, &table[i]))
            return OPTIONS_BAD;
    }
    if (options->listen_count == 0)
        options->listen[options->listen_count++] = ADDRESS_DEFAULT;
    if (options->http && strcasecmp(options->http, "off") == 0)
        options->http = NULL;
    else if (!options->http && outcome != OPTIONS_PROBE) // which then asks the socket
        options->http = OPTIONS_DEFAULT_HTTP;
    if (outcome == OPTIONS_CHECK && !options->rules) {
        complain("--check", "needs a rules file", NULL);
        return OPTIONS_BAD;
    }
    return outcome;
}

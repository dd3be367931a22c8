#include "client/cli/import/options.h"

#include "client/cli/import/field_names.h"
#include "client/cli/spelling.h"

void import_options_print(FILE *out)
{
    fputs(
        "Usage: hearsay [OPTIONS] import FILE [IMPORT OPTIONS]\n\n"
        "FILE is JSON Lines, a JSON array, or CSV or TSV with a header, gzipped or not, or - for\n"
        "standard input. A row is the arguments of one write: `do`, or `say` if it has an\n"
        "`npc` in place of an `actor` and a `task`, or whichever its `method` names.\n\n"
        "  --map ARG=COLUMN,...   Renames columns: --map actor=Name,t=\"Start time\"\n"
        "                         An argument named twice joins them: --map t=Date,t=Time\n"
        "  --set ARG=VALUE,...    Supplies what a row lacks: --set actor=Ann\n"
        "  --ignore COLUMN,...    Leaves columns out.\n"
        "  --epoch DATE           The date of t = 0. Default: the Monday on or before the first.\n"
        "  --day-first            03/04/2012 is in April.\n"
        "  --month-first          03/04/2012 is in March.\n"
        "  --times UNIT           What a number means as a time: ticks (the default), unix,\n"
        "                         unix-ms or spreadsheet.\n"
        "  --encoding NAME        For text that is not UTF-8, and has no byte order mark.\n"
        "  --list-separator MARK  What stands between ids in a list, besides |. May be repeated.\n"
        "  --missing TEXT         What stands for an empty cell, besides N/A. May be repeated.\n"
        "  --verbatim             Takes names as they are written, even N/A or 13.0.\n"
        "  --allow-gaps           Advances the clock across gaps that the world's rules refuse.\n"
        "  --skip-bad             Loads the good rows of a file that has bad ones.\n",
        out);
}

static struct text unquoted(struct text text)
{
    text = spelling_trim(text);
    bool quoted = text.size >= 2 && text_starts(text, "\"") && text_ends(text, "\"");
    return quoted ? (struct text){text.data + 1, text.size - 2} : text;
}

// A value may hold commas, so one only ends it if "NAME=" follows.
static size_t value_size(const char *value)
{
    bool quoted = false;
    for (const char *at = value; *at; at++) {
        quoted ^= *at == '"';
        if (*at == ',' && !quoted && at[1 + strcspn(at + 1, ",=")] == '=')
            return (size_t)(at - value);
    }
    return strlen(value);
}

static bool add_pair(struct import_options *options, bool is_map, struct text name,
                     struct text value)
{
    char argument[SPELLING_MAX];
    spelling_column(name, argument);
    if (!field_is_known(NULL, argument)) {
        const char *nearest = field_nearest(NULL, argument);
        print_problem("%s: no write has an argument `%s`; %s%s%s", is_map ? "--map" : "--set",
                      argument, nearest ? "did you mean `" : "", nearest ? nearest : "",
                      nearest ? "`?" : "the argument comes first, as in actor=Name");
        return false;
    }
    if (!is_map)
        return json_object_set_new(options->set, argument, json_stringn(value.data, value.size)) ==
               0;
    char column[SPELLING_MAX];
    spelling_column(value, column);
    if (!json_object_get(options->map, argument))
        json_object_set_new(options->map, argument, json_array());
    return json_array_append_new(json_object_get(options->map, argument), json_string(column)) == 0;
}

static bool read_pairs(struct import_options *options, bool is_map, const char *text)
{
    for (const char *at = text;; at++) {
        struct text name = {at, strcspn(at, "=")};
        at += name.size + (at[name.size] == '=');
        struct text value = {at, value_size(at)};
        if (unquoted(value).size == 0 || !text_is_utf8(text_of(text))) {
            print_problem("%s, in UTF-8, not \"%s\"",
                          is_map ? "--map takes ARG=COLUMN" : "--set takes ARG=VALUE", text);
            return false;
        }
        if (!add_pair(options, is_map, name, unquoted(value)))
            return false;
        at += value.size;
        if (!*at)
            return true;
    }
}

static void read_ignored(struct import_options *options, const char *text)
{
    while (*text) {
        char column[SPELLING_MAX];
        size_t size = strcspn(text, ",");
        spelling_column(unquoted((struct text){text, size}), column);
        json_object_set_new(options->ignored, column, json_true());
        text += size + (text[size] == ',');
    }
}

static bool add_text(json_t *texts, const char *option, const char *text)
{
    bool added = *text && json_array_append_new(texts, json_string(text)) == 0;
    if (!added)
        print_problem("%s takes some text, in UTF-8", option);
    return added;
}

static bool read_time_unit(struct import_options *options, const char *text)
{
    static const char *const names[] = {[TIMES_TICKS] = "ticks",
                                        [TIMES_UNIX] = "unix",
                                        [TIMES_UNIX_MS] = "unix-ms",
                                        [TIMES_SPREADSHEET] = "spreadsheet"};
    for (size_t i = TIMES_TICKS; i < COUNT_OF(names); i++) {
        if (strcmp(text, names[i]) == 0) {
            options->time_unit = (enum time_unit)i;
            return true;
        }
    }
    print_problem("--times takes ticks, unix, unix-ms or spreadsheet, not \"%s\"", text);
    return false;
}

static bool read_epoch(struct import_options *options, const char *text)
{
    char plain[SPELLING_MAX];
    struct date date = {0};
    int64_t ms = DATE_NONE;
    if (spelling_plain(text_of(text), plain) && date_read(plain, &date)) {
        int64_t by_day = date.ms[DAY_FIRST];
        int64_t by_month = date.ms[MONTH_FIRST];
        if (options->date_order != DATE_ORDERS)
            ms = date.ms[options->date_order];
        else if (by_day == by_month || by_day == DATE_NONE || by_month == DATE_NONE)
            ms = by_day > by_month ? by_day : by_month;
    }
    options->has_epoch = ms != DATE_NONE && ms % DAY_MS == 0;
    options->epoch_day = date_day(ms);
    if (date.fault[0])
        print_problem("--epoch is \"%s\", but %s", text, date.fault);
    else if (!options->has_epoch)
        print_problem("--epoch takes a day such as 2012-11-05, not \"%s\"", text);
    return options->has_epoch;
}

static bool read_order(struct import_options *options, enum date_order order)
{
    bool agrees = options->date_order == DATE_ORDERS || options->date_order == order;
    if (!agrees)
        print_problem("give --day-first or --month-first, but not both");
    options->date_order = order;
    return agrees;
}

// Most options may be repeated, so each is acted on as it comes.
static bool read_word(struct import_options *options, char **words, int *index, const char **epoch)
{
    const char *map = NULL, *set = NULL, *ignored = "", *missing = NULL, *mark = NULL, *unit = NULL;
    bool day_first = false, month_first = false;
    const struct cli_option known[] = {{"map", &map},
                                       {"set", &set},
                                       {"ignore", &ignored},
                                       {"missing", &missing},
                                       {"list-separator", &mark},
                                       {"times", &unit},
                                       {"epoch", epoch},
                                       {"encoding", &options->encoding},
                                       {"day-first", .flag = &day_first},
                                       {"month-first", .flag = &month_first},
                                       {"skip-bad", .flag = &options->skip_bad},
                                       {"verbatim", .flag = &options->verbatim},
                                       {"allow-gaps", .flag = &options->allow_gaps},
                                       {0}};
    if (!cli_read_word("import", words, index, known, &options->path))
        return false;
    read_ignored(options, ignored);
    if (day_first || month_first)
        return read_order(options, day_first ? DAY_FIRST : MONTH_FIRST);
    if (map || set)
        return read_pairs(options, map != NULL, map ? map : set);
    return (!missing || add_text(options->missing, "--missing", missing)) &&
           (!mark || add_text(options->list_separators, "--list-separator", mark)) &&
           (!unit || read_time_unit(options, unit));
}

bool import_options_read(struct import_options *options, const struct cli *cli)
{
    *options = (struct import_options){.map = json_object(),
                                       .set = json_object(),
                                       .ignored = json_object(),
                                       .missing = json_array(),
                                       .list_separators = json_array(),
                                       .encoding = "UTF-8",
                                       .date_order = DATE_ORDERS};
    const char *epoch = NULL;
    for (int i = 0; i < cli->word_count; i++) {
        if (!read_word(options, cli->words, &i, &epoch))
            return false;
    }
    if (!options->path) {
        import_options_print(stderr);
        return false;
    }
    if (strcmp(options->path, "-") == 0)
        options->path = NULL;
    return !epoch || read_epoch(options, epoch);
}

void import_options_close(struct import_options *options)
{
    json_decref(options->map);
    json_decref(options->set);
    json_decref(options->ignored);
    json_decref(options->missing);
    json_decref(options->list_separators);
}

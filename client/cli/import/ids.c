#include "client/cli/import/ids.h"

#include "client/cli/import/cells.h"
#include "client/cli/import/placeholders.h"

#include <ctype.h>

#define DIGITS "0123456789"
// A spreadsheet rounds what is longer.
#define EXACT_DIGITS 15

struct reader {
    const struct import_options *options;
    const struct arg_spec *spec;
    bool is_table;
    struct rpc_error *error;
};

// What may stand between names, or within one. The last few are common within a thing's name.
static const struct {
    const char *text;
    bool only_between_people;
} doubtful_marks[] = {{","},           {";"},       {"|"},       {"\uff0c"},   {"\u3001"},
                      {" and ", true}, {"&", true}, {"/", true}, {" + ", true}};

// Such as "1,234" or "1 234 567".
static bool is_grouped(const char *text)
{
    size_t first = strspn(text, DIGITS);
    const char *rest = text + first;
    char mark = *rest;
    if (first > 3 || text[0] == '0' || !mark || !strchr(",. '", mark))
        return false;
    while (*rest == mark && strspn(rest + 1, DIGITS) == 3)
        rest += 4;
    return !*rest;
}

// Such as "7.65612E+16".
static bool has_power(const char *text)
{
    const char *rest = text + 1;
    if (*rest == '.' || *rest == ',')
        rest += 1 + strspn(rest + 1, DIGITS);
    return (*rest == 'e' || *rest == 'E') && rest[1] == '+' && rest[2] &&
           !rest[2 + strspn(rest + 2, DIGITS)];
}

bool ids_whole_number(const char *id, char digits[SPELLING_MAX])
{
    id += *id == '+' || *id == '\''; // the apostrophe keeps a spreadsheet from dropping zeros
    while (id[0] == '0' && strspn(id, DIGITS) > 1)
        id++;
    size_t count = strspn(id, DIGITS);
    *(char *)mempcpy(digits, id, count) = '\0';
    const char *rest = id + count;
    if ((*rest == '.' || *rest == ',') && rest[1] == '0')
        rest += 1 + strspn(rest + 1, "0");
    return count > 0 && !*rest;
}

static json_t *refuse_number(const struct reader *reader, struct text text, const char *doubt)
{
    rpc_fail(reader->error, RPC_AMBIGUOUS, reader->spec->name,
             "`%s` has \"%.*s\", which %s; save the column as text, or give --verbatim if that is "
             "the id",
             reader->spec->name, TEXT_QUOTE(text), doubt);
    return NULL;
}

// A column of integers that has an empty cell is often saved as 13.0.
static json_t *read_id(const struct reader *reader, struct text text)
{
    struct text number = text_after(text, text_starts(text, "-"));
    char digits[SPELLING_MAX];
    if (!reader->is_table || reader->options->verbatim || number.size == 0 ||
        number.size >= sizeof digits || !isdigit((unsigned char)number.data[0]))
        return json_stringn(text.data, text.size);
    *(char *)mempcpy(digits, number.data, number.size) = '\0';
    size_t whole = strspn(digits, DIGITS);
    size_t zeros = digits[whole] == '.' ? strspn(digits + whole + 1, "0") : 0;
    bool is_whole = zeros > 0 && whole + 1 + zeros == number.size;
    if (has_power(digits) || (is_whole && whole > EXACT_DIGITS))
        return refuse_number(reader, text, "may be a long id that has lost digits");
    if (is_grouped(digits))
        return refuse_number(reader, text, "may be a number with its thousands marked");
    return json_stringn(text.data, text.size - (is_whole ? 1 + zeros : 0));
}

static const char *find(struct text text, const char *mark)
{
    return memmem(text.data, text.size, mark, strlen(mark));
}

// Takes the text up to the first separator, and that too. Of two that start together, it is the
// longer.
static struct text take_item(const struct reader *reader, struct text *text)
{
    const json_t *stated = reader->options->list_separators;
    size_t count = json_array_size(stated);
    struct text item = *text;
    size_t taken = text->size;
    static const char *const in_tables[] = {"|", "\n"};
    for (size_t i = 0; i < count + (reader->is_table ? COUNT_OF(in_tables) : 0); i++) {
        const char *mark =
            i < count ? json_string_value(json_array_get(stated, i)) : in_tables[i - count];
        const char *found = find(*text, mark);
        size_t size = found ? (size_t)(found - text->data) : SIZE_MAX;
        if (size < item.size || (size == item.size && size + strlen(mark) > taken)) {
            item.size = size;
            taken = size + strlen(mark);
        }
    }
    *text = text_after(*text, taken);
    return spelling_trim(item);
}

// Whoever writes bars, or says to expect them, leaves other marks to the names.
static bool uses_bars(const struct reader *reader, struct text text)
{
    const json_t *stated = reader->options->list_separators;
    for (size_t i = 0; i < json_array_size(stated); i++) {
        if (text_is(text_of_json(json_array_get(stated, i)), "|"))
            return true;
    }
    return reader->options->verbatim || (reader->is_table && find(text, "|"));
}

static bool check_brackets(const struct reader *reader, struct text text)
{
    static const char *const pairs[][2] = {{"[", "]"}, {"{", "}"}, {"(", ")"}, {"c(", ")"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (text_starts(text, pairs[i][0]) && text_ends(text, pairs[i][1]))
            return rpc_fail(
                reader->error, RPC_AMBIGUOUS, reader->spec->name,
                "`%s` is %.*s, as %s prints a list; %s, or give --verbatim if it is one name",
                reader->spec->name, TEXT_QUOTE(text),
                text_starts(text, "['") ? "Python" : "some program",
                reader->is_table ? "join its items with |" : "write it as an array");
    }
    return true;
}

static bool check_single(const struct reader *reader, struct text item)
{
    enum arg_type type = reader->spec->type;
    bool lists_people = type == TYPE_AUDIENCE || type == TYPE_COMPANIONS;
    for (size_t i = 0; i < COUNT_OF(doubtful_marks); i++) {
        const char *mark = doubtful_marks[i].text;
        if ((lists_people || !doubtful_marks[i].only_between_people) && find(item, mark))
            return rpc_fail(reader->error, RPC_AMBIGUOUS, reader->spec->name,
                            "`%s` has \"%.*s\", which could be one name or several; give "
                            "--list-separator '%s' if it is several, or %s if it is one",
                            reader->spec->name, TEXT_QUOTE(item), mark,
                            *mark == '|' ? "--verbatim" : "--list-separator '|'");
    }
    return true;
}

bool ids_check_addressee(const struct import_options *options, struct text text,
                         struct rpc_error *error)
{
    for (size_t i = 0; i < COUNT_OF(doubtful_marks) && !options->verbatim; i++) {
        if (find(text, doubtful_marks[i].text))
            return rpc_fail(error, RPC_AMBIGUOUS, "to",
                            "`to` has \"%.*s\", which could be one name or several; put all but "
                            "one in `overheard_by`, or give --verbatim if it is one",
                            TEXT_QUOTE(text));
    }
    return true;
}

static bool add_items(const struct reader *reader, json_t *list, struct text text)
{
    json_t *array = reader->is_table && text_starts(text, "[") ? cell_json(text) : NULL;
    if (array) {
        json_array_extend(list, array);
        json_decref(array);
        return true;
    }
    bool is_clear = uses_bars(reader, text);
    if (!is_clear && !check_brackets(reader, text))
        return false;
    while (text.size > 0) {
        struct text item = take_item(reader, &text);
        enum verdict verdict = item.size > 0
                                   ? placeholder_judge(reader->options, reader->spec, item,
                                                       reader->is_table, reader->error)
                                   : DROP;
        if (verdict == DROP)
            continue;
        if (verdict == REFUSE || !(is_clear || check_single(reader, item)) ||
            json_array_append_new(list, read_id(reader, item)) != 0)
            return false;
    }
    return true;
}

json_t *ids_value(const struct import_options *options, const struct arg_spec *spec, json_t *value,
                  bool is_table, struct rpc_error *error)
{
    struct reader reader = {options, spec, is_table, error};
    bool is_joined = is_table && json_is_array(value);
    bool is_final = !is_table && options->verbatim && !json_array_size(options->list_separators);
    if (is_final || (!json_is_string(value) && !is_joined))
        return json_incref(value);
    if (!spec_is_list(spec))
        return is_table ? read_id(&reader, text_of_json(value)) : json_incref(value);
    json_t *list = json_array();
    for (size_t i = 0; list && i < (is_joined ? json_array_size(value) : 1); i++) {
        if (!add_items(&reader, list, text_of_json(is_joined ? json_array_get(value, i) : value))) {
            json_decref(list);
            list = NULL;
        }
    }
    return list;
}

#include "client/cli/import/placeholders.h"

#include "client/cli/import/cells.h"

#include <ctype.h>

enum sort {
    ORDINARY,
    DECLARED, // with --missing
    MARK,     // nothing is called that
    TYPED,    // nor that, but people type it
    CODE,     // a program's word for nothing, which may also be a name
    WORD,     // a person's word for nothing, which is a fair value but hardly an id
    FAILURE,  // a spreadsheet's
};

#define MAX_SPELLINGS 10
#define SPELLING_SIZE 16

// The first that fits decides. Letter case counts in some, because Nan and Na are names.
static const struct {
    enum sort sort;
    bool in_any_case;
    char spellings[MAX_SPELLINGS][SPELLING_SIZE];
} placeholders[] = {
    {MARK, false, {"NULL", "NaN", "NaT", "<NA>", "\\N"}},
    {TYPED, true, {"n/a", "n.a.", "-", "--", "---", "\u2013", "\u2014"}},
    {MARK, true, {"(null)", "<null>", "(none)", "(blank)", "(empty)"}},
    {CODE, false, {"NA", "nan", "null", "Null", "None", "nil", "undefined"}},
    {WORD, true, {"none", "nobody", "no one", "nothing", "unknown", "tbd", "?", "???", "."}},
    {FAILURE,
     false,
     {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"}},
};

static enum sort sort_of(const struct import_options *options, struct text text)
{
    for (size_t i = 0; i < json_array_size(options->missing); i++) {
        if (text_is(text, json_string_value(json_array_get(options->missing, i))))
            return DECLARED;
    }
    char exact[SPELLING_SIZE] = {0};
    char lower[SPELLING_SIZE] = {0};
    if (options->verbatim || text.size == 0 || !text.data[0] || text.size >= SPELLING_SIZE)
        return ORDINARY;
    for (size_t i = 0; i < text.size; i++)
        lower[i] = (char)tolower((unsigned char)(exact[i] = text.data[i]));
    for (size_t i = 0; i < COUNT_OF(placeholders); i++) {
        const char *wanted = placeholders[i].in_any_case ? lower : exact;
        for (size_t j = 0; j < MAX_SPELLINGS; j++) {
            const char *each = placeholders[i].spellings[j];
            if (each[0] == wanted[0] && memcmp(each, wanted, SPELLING_SIZE) == 0)
                return placeholders[i].sort;
        }
    }
    return ORDINARY;
}

bool placeholder_is_possible(const struct import_options *options, struct text text)
{
    return sort_of(options, text) != ORDINARY;
}

// JSON can say null, so a string there is likelier to be meant.
static enum verdict verdict_on(enum sort sort, const struct arg_spec *spec, bool is_table)
{
    if (sort == ORDINARY || sort == DECLARED)
        return sort == DECLARED ? DROP : KEEP;
    if (spec->slot == ARG_text && spec->required) // somebody's very words
        return is_table && (sort == MARK || sort == FAILURE) ? REFUSE : KEEP;
    if (sort == TYPED)
        sort = MARK;
    if (spec_is_scalar(spec)) // what is kept is refused, as no number
        return sort == MARK || sort == CODE ? DROP : KEEP;
    if (!is_table)
        return spec_holds_ids(spec) && (sort == MARK || sort == FAILURE) ? REFUSE : KEEP;
    if (sort == MARK)
        return DROP;
    return sort == WORD && !spec_holds_ids(spec) ? KEEP : REFUSE;
}

enum verdict placeholder_judge(const struct import_options *options, const struct arg_spec *spec,
                               struct text text, bool is_table, struct rpc_error *error)
{
    enum verdict verdict = verdict_on(sort_of(options, text), spec, is_table);
    if (verdict == REFUSE)
        rpc_fail(error, RPC_AMBIGUOUS, spec->name,
                 "`%s` has \"%.*s\", which could stand for no value; give --missing '%.*s' if it "
                 "does, or --verbatim if it is meant",
                 spec->name, TEXT_QUOTE(text), TEXT_QUOTE(text));
    return verdict;
}

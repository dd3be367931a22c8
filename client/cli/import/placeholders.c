#include "client/cli/import/placeholders.h"

#include "client/cli/import/cells.h"

#include <strings.h>

enum sort {
    ORDINARY,
    DECLARED, // with --missing
    MARK,     // nothing is called that
    CODE,     // a program's word for nothing, which may also be a name
    WORD,     // a person's word for nothing, which is a fair value but hardly an id
    FAILURE,  // a spreadsheet's
};

#define TEXT(literal)                                                                              \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }
#define SPELLINGS(...)                                                                             \
    (const struct span[])                                                                          \
    {                                                                                              \
        __VA_ARGS__,                                                                               \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }

// The first that fits decides. Letter case counts in some, because Nan and Na are names.
static const struct {
    enum sort sort;
    bool in_any_case;
    const struct span *spellings;
} placeholders[] = {
    {MARK, false,
     SPELLINGS(TEXT("NULL"), TEXT("NaN"), TEXT("NaT"), TEXT("<NA>"), TEXT("\\N"), TEXT("-"),
               TEXT("--"), TEXT("---"), TEXT("\u2013"), TEXT("\u2014"))},
    {MARK, true,
     SPELLINGS(TEXT("n/a"), TEXT("n.a."), TEXT("(null)"), TEXT("<null>"), TEXT("(none)"),
               TEXT("(blank)"), TEXT("(empty)"))},
    {CODE, false,
     SPELLINGS(TEXT("NA"), TEXT("nan"), TEXT("null"), TEXT("Null"), TEXT("None"), TEXT("nil"),
               TEXT("undefined"))},
    {WORD, true,
     SPELLINGS(TEXT("none"), TEXT("nobody"), TEXT("no one"), TEXT("nothing"), TEXT("unknown"),
               TEXT("tbd"), TEXT("?"), TEXT("???"), TEXT("."))},
    {FAILURE, false,
     SPELLINGS(TEXT("#N/A"), TEXT("#REF!"), TEXT("#VALUE!"), TEXT("#NAME?"), TEXT("#DIV/0!"),
               TEXT("#NUM!"), TEXT("#NULL!"), TEXT("#ERROR!"), TEXT("#SPILL!"))},
};

static enum sort sort_of(const struct import_options *options, struct span text)
{
    for (size_t i = 0; i < json_array_size(options->missing); i++) {
        if (span_is(text, json_string_value(json_array_get(options->missing, i))))
            return DECLARED;
    }
    for (size_t i = 0; i < COUNT_OF(placeholders) && !options->verbatim; i++) {
        int (*compare)(const char *, const char *, size_t) =
            placeholders[i].in_any_case ? strncasecmp : strncmp;
        for (const struct span *each = placeholders[i].spellings; each->data; each++) {
            if (each->size == text.size && compare(each->data, text.data, text.size) == 0)
                return placeholders[i].sort;
        }
    }
    return ORDINARY;
}

bool placeholder_is_possible(const struct import_options *options, struct span text)
{
    return sort_of(options, text) != ORDINARY;
}

// JSON can say null, so a string there is likelier to be meant.
static enum verdict verdict_on(enum sort sort, const struct arg_spec *spec, bool is_table)
{
    if (sort == ORDINARY || sort == DECLARED)
        return sort == DECLARED ? DROP : KEEP;
    if (spec_is_scalar(spec)) // what is kept is refused, as no number
        return sort == MARK || sort == CODE ? DROP : KEEP;
    if (!is_table)
        return spec_holds_ids(spec) && (sort == MARK || sort == FAILURE) ? REFUSE : KEEP;
    if (sort == MARK)
        return DROP;
    return sort == WORD && !spec_holds_ids(spec) ? KEEP : REFUSE;
}

enum verdict placeholder_judge(const struct import_options *options, const struct arg_spec *spec,
                               struct span text, bool is_table, struct rpc_error *error)
{
    enum verdict verdict = verdict_on(sort_of(options, text), spec, is_table);
    if (verdict == REFUSE)
        rpc_fail(error, RPC_AMBIGUOUS, spec->name,
                 "`%s` has \"%.*s\", which could stand for no value; give --missing '%.*s' if it "
                 "does, or --verbatim if it is meant",
                 spec->name, SPAN_QUOTE(text), SPAN_QUOTE(text));
    return verdict;
}

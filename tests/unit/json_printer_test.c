#include "proto/json.h"

#include <criterion/criterion.h>

static void expect_spelling(const char *given, size_t flags, const char *wanted)
{
    json_t *value = json_loads(given, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    char *text = json_spell(value, flags);
    cr_expect_str_eq(text, wanted);
    free(text);
    json_decref(value);
}

Test(json_printer, has_three_layouts)
{
    const char *given = "{\"a\": [1, {}], \"b\": []}";
    expect_spelling(given, 0, given);
    expect_spelling(given, JSON_COMPACT, "{\"a\":[1,{}],\"b\":[]}");
    expect_spelling(given, JSON_INDENT(2), "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}");
}

Test(json_printer, numbers_and_strings_come_back_as_they_were)
{
    const char *numbers = "[0.3, -2.0, 0.30000000000000004, 1e+20, -1.5e-07, -9223372036854775808]";
    expect_spelling(numbers, 0, numbers);
    const char *string = "\"\\\"\\\\\\b\\f\\n\\r\\t\\u0000\\u001F/é\"";
    expect_spelling(string, 0, string);
}

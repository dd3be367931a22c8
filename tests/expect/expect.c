#include "tests/expect/expect.h"

#include <math.h>

bool json_fits(const json_t *value, const json_t *pattern)
{
    if (json_is_string(pattern) && strcmp(json_string_value(pattern), "<absent>") == 0)
        return !value;
    if (json_is_number(pattern))
        return json_is_number(value) &&
               fabs(json_number_value(value) - json_number_value(pattern)) <= 1e-6;
    if (json_is_array(pattern)) {
        bool fits = json_is_array(value) && json_array_size(value) == json_array_size(pattern);
        for (size_t i = 0; fits && i < json_array_size(pattern); i++)
            fits = json_fits(json_array_get(value, i), json_array_get(pattern, i));
        return fits;
    }
    if (!json_is_object(pattern) || !json_is_object(value))
        return json_equal(value, pattern);
    json_t *map = (json_t *)pattern;
    for (void *each = json_object_iter(map); each; each = json_object_iter_next(map, each)) {
        if (!json_fits(json_object_get(value, json_object_iter_key(each)),
                       json_object_iter_value(each)))
            return false;
    }
    return true;
}

void expect_fit(const json_t *value, const json_t *pattern, int line)
{
    if (!json_fits(value, pattern))
        cr_assert_fail("line %d: expected %s\n  but got %.3000s", line, spell(pattern),
                       spell(value));
}

void expect_same_text(const char *actual, const char *expected, int line)
{
    if (strcmp(actual, expected) != 0)
        cr_assert_fail("line %d: expected \"%s\"\n  but got \"%s\"", line, expected, actual);
}

void expect_words(const char *text, const char *words, int line)
{
    if (!strstr(text, words))
        cr_assert_fail("line %d: expected \"%s\" within \"%.3000s\"", line, words, text);
}

void expect_refusal(const json_t *answer, const char *code, const char *field, const char *words,
                    int line)
{
    expect_fit(answer, keep(json_pack("{s:{s:s, s:s*}}", "error", "code", code, "field", field)),
               line);
    expect_words(string_at(answer, "error.message"), words, line);
}

const char *tasks_of(const json_t *answer)
{
    const json_t *episodes = at(answer, "episodes");
    json_t *text = keep(json_string(""));
    REQUIRE(json_is_array(episodes));
    for (size_t i = 0; i < json_array_size(episodes); i++) {
        const json_t *path = at(json_array_get(episodes, i), "task");
        for (size_t level = 0; level < json_array_size(path); level++) {
            const char *gap = i > 0 ? " " : "";
            text = keep(json_sprintf("%s%s%s", json_string_value(text), level > 0 ? "/" : gap,
                                     json_string_value(json_array_get(path, level))));
        }
    }
    return json_string_value(text);
}

int64_t tallied(const json_t *tally, const char *key)
{
    return json_integer_value(json_object_get(tally, key));
}

void tally_add(json_t *tally, const char *key)
{
    json_object_set_new(tally, key, json_integer(tallied(tally, key) + 1));
}

double number_at(const json_t *value, const char *path)
{
    cr_assert(json_is_number(at(value, path)), "no number at %s in %s", path, spell(value));
    return json_number_value(at(value, path));
}

void expect_near_to(double actual, double expected, double tolerance, int line)
{
    cr_assert(fabs(actual - expected) <= tolerance, "line %d: %f is not within %f of %f", line,
              actual, tolerance, expected);
}

void expect_rate_of(int64_t hits, int64_t trials, double chance, int line)
{
    double expected = (double)trials * chance;
    double deviation = sqrt(expected * (1 - chance));
    cr_assert(trials > 0 && 4 * deviation < 0.6 * expected + 1e-9, "line %d: too few trials", line);
    expect_near_to((double)hits, expected, 4 * deviation, line);
}

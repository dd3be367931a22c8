// The patterns that the other tests rely on.
#include "tests/unit/fixture.h"

Test(patterns, null_and_a_key_that_is_left_out_are_told_apart)
{
    const char *values[] = {"{}", "{'a': null}", "{'a': 0}"};
    const char *patterns[] = {"{'a': '<absent>'}", "{'a': null}", "{'a': 0}"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        for (size_t j = 0; j < COUNT_OF(patterns); j++)
            cr_expect(json_fits(parse("%s", values[i]), parse("%s", patterns[j])) == (i == j),
                      "%s against %s", values[i], patterns[j]);
    }
    cr_expect(!json_fits(NULL, json_null()));
    cr_expect(!json_fits(NULL, parse("{'a': '<absent>'}")));
}

// Time expressions and questions, under ordinary and extreme calendars and clocks.
#include "store/words/dating.h"
#include "store/words/question.h"
#include "store/words/when.h"
#include "tests/fuzz/fuzz.h"

static const char *const calendars[] = {
    "{}",
    "{\"calendar.day_length\": 1, \"calendar.weekdays\": [\"Only\"]}",
    "{\"calendar.day_length\": 100000000000000, \"calendar.first_weekday\": 6}",
    ("{\"calendar\": {\"day_length\": 24000, \"weekdays\": [\"Первый\", \"last\", \"Sun's Day\"],"
     " \"parts\": {\"day\": [6, 18.5], \"?\": [18.5, 6]}}}"),
};
static const int64_t clocks[] = {0, 7200, 10 * 86400 + 50000, TICKS_MAX};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct rules *rules[COUNT_OF(calendars)];
    struct text words = {(const char *)data + 1, size - 1};
    if (size == 0 || !text_is_utf8(words))
        return 0;
    struct fault fault;
    size_t which = data[0] % COUNT_OF(calendars);
    if (!rules[which])
        rules[which] = rules_parse(calendars[which], strlen(calendars[which]), &fault);
    const struct calendar *calendar = &rules[which]->calendar;
    int64_t clock = clocks[data[0] / COUNT_OF(calendars) % COUNT_OF(clocks)];

    struct period period;
    if (when_parse(calendar, clock, words, &period, &fault)) {
        REQUIRE(period.from <= period.to);
        REQUIRE(!period_overlaps(&period, calendar, period.to, period.to + 1));
        struct buffer scratch = {0};
        REQUIRE(dating_of(calendar, clock, period.from, &scratch).label.size > 0);
        buffer_close(&scratch);
    } else {
        REQUIRE(strcmp(fault.field, "when") == 0);
    }
    struct question question;
    if (question_parse(calendar, words, data[0] & 16, &question, &fault)) {
        REQUIRE(text_is_utf8(question.who) && text_is_utf8(question.topic));
        REQUIRE(question.when.size == 0 ||
                when_parse(calendar, clock, question.when, &period, &fault));
    }
    return 0;
}

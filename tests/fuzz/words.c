// Time expressions and questions, under ordinary and extreme calendars and clocks. A question that
// can be read is also put to a small village.
#include "store/language/parse/landmark.h"
#include "store/language/parse/question.h"
#include "store/language/parse/when.h"
#include "store/language/render/dating.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/peer.h"
#include "tests/support/rig.h"

#define MOST_TURNS 4

static const char *const calendars[] = {
    "{}",
    "{\"calendar.day_length\": 1, \"calendar.weekdays\": [\"Only\"]}",
    "{\"calendar.day_length\": 100000000000000, \"calendar.first_weekday\": 6}",
    ("{\"calendar\": {\"day_length\": 24000, \"weekdays\": [\"Первый\", \"last\", \"Sun's Day\"],"
     " \"parts\": {\"day\": [6, 18.5], \"?\": [18.5, 6]}}}"),
};
static const int64_t clocks[] = {0, 7200, 10 * 86400 + 50000, TICKS_MAX};

static struct peer *open_village(void)
{
    static struct rig rig;
    REQUIRE(rig_open(&rig, NULL, 1, NULL));
    struct peer *game = peer_in(&rig);
    call(game, "entity", "{'id': 'nan', 'name': 'Old Nan', 'attrs': {'pronouns': 'she'}}");
    call(game, "entity", "{'id': 'wren', 'attrs': {'hair': 'red'}}");
    call(game, "entity", "{'id': 'guard:1', 'name': 'Guard'}");
    call(game, "entity", "{'id': 'guard:2', 'name': 'Guard'}");
    call(game, "do",
         "{'actor': 'marta', 'task': ['bake', 'slice'], 't': 20000, 'end': 30000, 'objects': "
         "'knife', 'place': 'bakery'}");
    call(game, "do",
         "{'actor': 'wren', 'task': 'steal', 't': 70000, 'objects': 'cake', 'why': 'hunger', "
         "'importance': 0.9, 'valence': -1, 'witnesses': 'marta', 'key': 'k'}");
    call(game, "observe", "{'npc': 'marta', 'subject': 'wren', 'place': 'bakery', 'sure': true}");
    call(game, "tell", "{'npc': 'marta', 'to': 'nan', 'episode': 'k', 't': 100000}");
    call(game, "tell", "{'npc': 'marta', 'to': 'nan', 'subject': 'wren', 'attr': 'hair'}");
    return game;
}

// The answer is words, or else a refusal of the question and never of the query made from it.
// Gives its thread, or NULL.
static json_t *ask(struct text words, bool has_hearer, json_t *thread)
{
    static struct peer *game;
    game = game ? game : open_village();
    json_t *args = json_pack("{s:s%, s:s*, s:s*, s:O*}", "question", words.data, words.size, "npc",
                             has_hearer ? "marta" : NULL, "listener", has_hearer ? "nan" : NULL,
                             "thread", thread);
    peer_request(game, "ask", args);
    peer_flush(game);
    struct pack *out = &game->rig->session.out; // not through the peer, which keeps every answer
    while (pack_bytes(out).size == 0)
        REQUIRE(rig_step(game->rig));
    json_t *answer = json_from_packed(pack_bytes(out));
    pack_truncate(out, 0);
    const char *field = string_at(answer, "2.field");
    REQUIRE(json_string_length(at(answer, "3.text")) > 0 || strcmp(field, "question") == 0 ||
            (!has_hearer && strcmp(field, "npc") == 0));
    json_t *next = json_incref(json_object_get(json_array_get(answer, 3), "thread"));
    json_decref(answer);
    json_decref(args);
    return next;
}

// Each line follows up the one before, and the first follows up the theft.
static void converse(struct text lines, bool has_hearer)
{
    static json_t *openings[2];
    if (!openings[has_hearer])
        openings[has_hearer] = ask(text_of("who stole the cake?"), has_hearer, NULL);
    json_t *thread = json_incref(openings[has_hearer]);
    for (int turn = 0; turn < MOST_TURNS && lines.size > 0; turn++) {
        const char *end = memchr(lines.data, '\n', lines.size);
        struct text line = {lines.data, end ? (size_t)(end + 1 - lines.data) : lines.size};
        json_t *next = ask(line, has_hearer, thread);
        json_decref(thread);
        thread = next;
        lines = (struct text){lines.data + line.size, lines.size - line.size};
    }
    json_decref(thread);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct rules *rules[COUNT_OF(calendars)];
    struct text words = {(const char *)data + 1, size - 1};
    if (size == 0 || !text_is_utf8(words))
        return 0;
    struct fault fault;
    size_t which = data[0] % COUNT_OF(calendars);
    if (!rules[which])
        rules[which] = rules_parse(text_of(calendars[which]), NULL, &fault);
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
    bool has_hearer = data[0] & WORDS_HAS_HEARER;
    if (question_parse(calendar, words, (struct text){0}, has_hearer, &question, &fault)) {
        REQUIRE(text_is_utf8(question.who) && text_is_utf8(question.topic));
        REQUIRE(question.when.size == 0 || landmark_is_period(calendar, question.when) ||
                when_parse(calendar, clock, question.when, &period, &fault));
        converse(words, has_hearer);
    }
    question_close(&question);
    // Any text may come as a thread, too.
    question_parse(calendar, text_of("why?"), words, has_hearer, &question, &fault);
    question_close(&question);
    return 0;
}

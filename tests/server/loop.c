#include "tests/server/loop.h"

struct loop loop_open(struct hearsay_options options)
{
    if (!options.timeout_ms)
        options.timeout_ms = 90000;
    struct loop loop = {hearsay_open(&options, NULL), keep(json_array())};
    REQUIRE(loop.connection);
    return loop;
}

void loop_tick(struct loop *loop)
{
    static const char *const kinds[] = {"answered",    "refused", "learned", "ready",
                                        "interrupted", "stale",   "lost"};
    for (struct hearsay_notice notice; hearsay_poll(loop->connection, &notice);) {
        char *value = hearsay_notice_json(&notice);
        json_array_append_new(
            loop->notices, json_pack("{s:s, s:I, s:o?, s:s, s:s, s:s, s:I}", "kind",
                                     kinds[notice.kind], "request", (json_int_t)notice.request,
                                     "value", value ? json_loads(value, 0, NULL) : NULL, "code",
                                     notice.error.code, "message", notice.error.message, "method",
                                     notice.error.method, "seq", (json_int_t)notice.error.seq));
        free(value);
    }
}

json_t *loop_await(struct loop *loop, const json_t *pattern)
{
    size_t next = 0;
    for (double began = now_seconds(); now_seconds() - began < 60; sleep_ms(1)) {
        loop_tick(loop);
        for (json_t *notice; (notice = json_array_get(loop->notices, next)); next++) {
            if (!json_fits(notice, pattern))
                continue;
            keep(json_incref(notice));
            json_array_remove(loop->notices, next);
            return notice;
        }
    }
    cr_assert_fail("no %s came, only %.2000s", spell(pattern), spell(loop->notices));
    return NULL;
}

size_t loop_count(const struct loop *loop, const char *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(loop->notices); i++)
        count += strcmp(string_at(json_array_get(loop->notices, i), "kind"), kind) == 0;
    return count;
}

json_t *loop_request(struct loop *loop, const char *method, const json_t *args)
{
    uint64_t number = hearsay_request(loop->connection, method, spell(args));
    cr_assert(number != 0, "%s", hearsay_last_error(loop->connection)->message);
    return await(loop, "{'request': %" PRIu64 "}", number);
}

bool send_deed(struct hearsay *connection, int number)
{
    static const char *const people[] = {"ann", "bo", "cy"};
    static const char *const tasks[] = {"bake", "fish", "haggle", "nap", "sweep"};
    struct hearsay_deed deed = hearsay_default_deed();
    deed.actor = people[number % 3];
    deed.task = (const char *[]){tasks[number % 5], NULL};
    deed.witnesses = (const char *[]){people[(number + 1) % 3], NULL};
    deed.t = 10 * (int64_t)number;
    return hearsay_do(connection, &deed);
}

void send_deeds(struct loop *loop, int from, int to)
{
    for (int number = from; number < to; number++)
        REQUIRE(send_deed(loop->connection, number));
    loop_tick(loop);
}

const char *digest_of_deeds(const struct daemon *daemon, int count)
{
    struct hearsay *connection =
        hearsay_connect(&(struct hearsay_options){daemon->unix_socket.text, "undisturbed"}, NULL);
    REQUIRE(connection);
    for (int number = 0; number < count; number++)
        REQUIRE(send_deed(connection, number));
    char *answer = hearsay_call(connection, "digest", NULL);
    const char *digest = string_at(parse("%s", answer), "digest");
    REQUIRE(digest[0]);
    free(answer);
    hearsay_close(connection);
    return digest;
}

const char *loop_digest(struct loop *loop)
{
    return string_at(request(loop, "digest", "{}"), "value.digest");
}

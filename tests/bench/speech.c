// What `search` and `brief` find of LoCoMo's evidence, and what a full mind of its lines costs.
#include "client/sim/dice.h"
#include "tests/bench/full_text.h"
#include "tests/bench/outside.h"
#include "tests/bench/report.h"

#include <inttypes.h>

#define TUNED_ON 3 // the first conversations
#define BRIEF_BYTES 2000
#define MOST_HITS 25
#define FULL_MIND 20000
#define VECTOR_LENGTH 384
#define SEARCHES 500
#define CROWD 10

static const size_t depths[] = {5, 10, MOST_HITS};

// Sums over questions, of the share of each one's evidence that was found.
struct recall {
    double ours[LENGTH_OF(depths)], theirs[LENGTH_OF(depths)], in_brief;
    int64_t questions, lines, kept;
};

static double share_found(const json_t *evidence, const json_t *keys, size_t depth)
{
    size_t found = 0;
    for (size_t i = 0; i < json_array_size(evidence); i++) {
        bool is_there = false;
        for (size_t j = 0; j < depth && j < json_array_size(keys); j++)
            is_there |= json_equal(json_array_get(evidence, i), json_array_get(keys, j));
        found += is_there;
    }
    return (double)found / (double)json_array_size(evidence);
}

// It takes over `args`.
static json_t *call_with(struct server *server, const char *method, json_t *args)
{
    json_t *result = require_result(peer_call(server->feed, method, args), __FILE__, __LINE__);
    json_decref(args);
    return result;
}

// Gives each line's key, under its id.
static json_t *say_all(struct server *server, const json_t *conversation)
{
    const char *world = string_at(conversation, "npc");
    call(server->feed, "configure", "{'world': '%s', 'rules': {'epoch': '%s'}}", world,
         string_at(conversation, "epoch"));
    json_t *keys = keep(json_object());
    const json_t *lines = at(conversation, "lines");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        json_t *line = json_copy(json_array_get(lines, i));
        json_object_set_new(line, "world", json_string(world));
        // Weeks may pass between two meetings.
        notify(server->feed, "advance", "{'world': '%s', 't': %" PRId64 "}", world,
               integer_at(line, "t"));
        json_t *key = at(line, "key");
        json_object_set(keys, spell(at(call_with(server, "say", line), "id")), key);
    }
    return keys;
}

static void put_question(struct server *server, const char *npc, const json_t *question,
                         const json_t *keys, struct recall *recall)
{
    json_t *query = at(question, "query");
    const json_t *hits = at(call_with(server, "search",
                                      json_pack("{s:s, s:s, s:O, s:i}", "world", npc, "npc", npc,
                                                "query", query, "limit", MOST_HITS)),
                            "hits");
    json_t *found = json_array();
    for (size_t i = 0; i < json_array_size(hits); i++)
        json_array_append(found, at(json_array_get(hits, i), "episode.key"));
    for (int i = 0; i < LENGTH_OF(depths); i++)
        recall->ours[i] += share_found(at(question, "evidence"), found, depths[i]);

    const json_t *brief = call_with(server, "brief",
                                    json_pack("{s:s, s:s, s:O, s:i}", "world", npc, "npc", npc,
                                              "query", query, "max_bytes", BRIEF_BYTES));
    REQUIRE(json_string_length(at(brief, "text")) <= BRIEF_BYTES);
    json_array_clear(found);
    for (size_t i = 0; i < json_array_size(at(brief, "episodes")); i++)
        json_array_append(found,
                          json_object_get(keys, spell(json_array_get(at(brief, "episodes"), i))));
    recall->in_brief += share_found(at(question, "evidence"), found, SIZE_MAX);
    json_decref(found);
}

static void add_conversation(struct server *server, const json_t *conversation, int most_questions,
                             struct recall *recall)
{
    const char *npc = string_at(conversation, "npc");
    const json_t *keys = say_all(server, conversation);
    recall->lines += (int64_t)json_array_size(at(conversation, "lines"));
    recall->kept +=
        integer_at(call(server->feed, "stats", "{'world': '%s', 'npc': '%s'}", npc, npc), "lines");
    sqlite3 *index = full_text_open(at(conversation, "lines"));
    const json_t *questions = at(conversation, "questions");
    for (size_t i = 0; i < json_array_size(questions) && i < (size_t)most_questions; i++) {
        const json_t *question = json_array_get(questions, i);
        put_question(server, npc, question, keys, recall);
        json_t *theirs = full_text_search(index, string_at(question, "query"), MOST_HITS);
        for (int depth = 0; depth < LENGTH_OF(depths); depth++)
            recall->theirs[depth] += share_found(at(question, "evidence"), theirs, depths[depth]);
        json_decref(theirs);
        recall->questions++;
    }
    sqlite3_close(index);
}

static void measure_evidence(const struct trial *trial, const json_t *conversations, bool is_tuned)
{
    struct server server = {HEARSAY};
    server_start(&server);
    struct recall recall = {0};
    for (size_t i = 0; i < json_array_size(conversations); i++) {
        if ((i < TUNED_ON) == is_tuned)
            add_conversation(&server, json_array_get(conversations, i), scaled(trial, 2500),
                             &recall);
    }
    server_remove(&server);
    double percent = 100 / (double)recall.questions;
    report_row(TABLE_EVIDENCE,
               "%s | %" PRId64 " | %.0f%% | %.1f, %.1f, %.1f | %.1f | %.1f, %.1f, %.1f",
               is_tuned ? "The three that were tuned on" : "The other two", recall.questions,
               100 * (double)recall.kept / (double)recall.lines, percent * recall.ours[0],
               percent * recall.ours[1], percent * recall.ours[2], percent * recall.in_brief,
               percent * recall.theirs[0], percent * recall.theirs[1], percent * recall.theirs[2]);
}

// One list of the conversations, such as their questions, end to end.
static json_t *all_of(const json_t *conversations, const char *name)
{
    json_t *all = keep(json_array());
    for (size_t i = 0; i < json_array_size(conversations); i++)
        json_array_extend(all, at(json_array_get(conversations, i), name));
    return all;
}

struct full_mind {
    int lines, holders, vector_length;
    struct dice dice;
};

static void add_vector(struct full_mind *mind, json_t *args)
{
    if (mind->vector_length == 0)
        return;
    json_t *vector = json_array();
    for (int i = 0; i < mind->vector_length; i++)
        json_array_append_new(vector, json_real(dice_between(&mind->dice, -1, 1)));
    json_object_set_new(args, "vector", vector);
}

// The lines come round again until it is full, on one day so that none fades. Returns the bytes of
// their texts and vectors.
static int64_t fill(struct server *server, struct full_mind *mind, const json_t *lines)
{
    json_t *crowd = keep(json_array());
    for (int i = 2; i < mind->holders; i++)
        json_array_append_new(crowd, json_sprintf("bystander:%d", i));
    int64_t bytes = 0;
    for (int i = 0; i < mind->lines; i++) {
        const json_t *line = json_array_get(lines, (size_t)i % json_array_size(lines));
        json_t *args = json_pack("{s:s, s:s, s:O, s:O, s:O, s:i}", "npc", i % 2 ? "npc" : "player",
                                 "to", i % 2 ? "player" : "npc", "overheard_by", crowd, "text",
                                 at(line, "text"), "key", at(line, "key"), "t", 4 * i);
        add_vector(mind, args);
        peer_notify(server->feed, "say", args);
        REQUIRE(peer_flush(server->feed));
        json_decref(args);
        bytes += (int64_t)json_string_length(at(line, "text")) + mind->vector_length;
    }
    server_sync(server);
    REQUIRE(integer_at(call(server->feed, "stats", "{'npc': 'npc'}"), "lines") == mind->lines);
    return bytes;
}

static void measure_full_mind(const struct trial *trial, const json_t *conversations,
                              struct full_mind mind)
{
    struct server server = {HEARSAY};
    server_start(&server);
    call(server.feed, "advance", "{'t': 0}");
    int64_t empty = integer_at(call(server.feed, "stats", "{}"), "bytes");
    double cpu = server_cpu_seconds(&server);
    int64_t payload = fill(&server, &mind, all_of(conversations, "lines"));
    server_await_idle(&server);
    double cpu_a_line = (server_cpu_seconds(&server) - cpu) / mind.lines;
    int64_t overhead = integer_at(call(server.feed, "stats", "{}"), "bytes") - empty - payload;

    const json_t *questions = all_of(conversations, "questions");
    struct samples ms = {0};
    for (int i = 0; i < scaled(trial, (int64_t)SEARCHES * trial->runs); i++) {
        const json_t *question = json_array_get(questions, (size_t)i % json_array_size(questions));
        json_t *args = json_pack("{s:s, s:s, s:O}", "npc", "npc", "listener", "player", "query",
                                 at(question, "query"));
        add_vector(&mind, args);
        int64_t id = peer_request(server.feed, "search", args);
        json_decref(args);
        double began = now_seconds();
        json_t *answer = peer_await(server.feed, id);
        samples_add(&ms, (now_seconds() - began) * 1e3);
        require_result(answer, __FILE__, __LINE__);
    }
    double tail = samples_quantile(&ms, 0.99);
    report_row(TABLE_LINES, "%s | %d | %d | %.0f | %.0f | %.2f | %.2f", FIGURE(mind.lines),
               mind.holders, mind.vector_length, (double)overhead / mind.lines, cpu_a_line * 1e6,
               samples_take_median(&ms), tail);
    server_remove(&server);
}

void measure_speech(const struct trial *trial)
{
    const json_t *conversations = outside_read("locomo-5.jsonl.gz");
    if (!conversations)
        return;
    measure_evidence(trial, conversations, true);
    measure_evidence(trial, conversations, false);
    int lines = scaled(trial, FULL_MIND);
    lines = lines < FULL_MIND ? lines : FULL_MIND;
    struct dice dice = dice_seeded(trial->plan.seed, 0);
    measure_full_mind(trial, conversations, (struct full_mind){lines, 2, 0, dice});
    measure_full_mind(trial, conversations, (struct full_mind){lines, 2, VECTOR_LENGTH, dice});
    measure_full_mind(trial, conversations, (struct full_mind){lines, CROWD, 0, dice});
}

// What each line at the prompt does.
#include "client/cli/prompt/follow_up.h"
#include "client/cli/spelling.h"
#include "client/cli/terminal.h"
#include "proto/methods.h"

#include <stdlib.h>

#define NPCS_LISTED 50

static const char help[] =
    "Ask in plain English:\n"
    "  what did Marta do yesterday evening?      where is the knife?\n"
    "  sum up Marta's week in two sentences      who knows about the theft?\n"
    "  what does Marta think of Wren, and why?   what does Marta know about Wren?\n"
    "Then follow it up:\n"
    "  now in 15 sentences                       tell me more about Saturday evening\n"
    "  focus on the brigands                     what about last week?\n"
    "  longer, shorter, no focus                 in the third person\n"
    "Commands:\n"
    "  talk to NAME         Makes that NPC \"you\", until `stop talking`.\n"
    "  npcs [TEXT]          Lists who is here.\n"
    "  world [NAME]         Changes to that world, or lists the worlds.\n"
    "  call METHOD [JSON]   Calls any method.\n"
    "  help methods         Lists the methods, and `help METHOD` describes one.\n"
    "  quit                 Or Ctrl-D.\n"
    "Tab completes names, and Ctrl-R searches the history.";

// Adds `text` to `answer`, prints it and uses it up.
static bool say(const struct session *session, json_t *answer, json_t *text)
{
    json_object_set_new(answer, "text", text);
    print_answer(&session->cli, answer);
    json_decref(answer);
    return true;
}

// Text that is built up with fprintf.
struct page {
    FILE *out;
    char *text;
    size_t size;
};

static FILE *page_open(struct page *page)
{
    page->out = open_memstream(&page->text, &page->size);
    if (!page->out)
        abort();
    return page->out;
}

static json_t *page_close(struct page *page)
{
    fclose(page->out);
    json_t *text = json_stringn(
        page->text, page->size - span_ends((struct span){page->text, page->size}, "\n"));
    free(page->text);
    return text;
}

static bool run_help(struct session *session, struct span topic)
{
    if (spelling_bare(topic).size == 0)
        return say(session, json_object(), json_string(help));
    struct rpc_error error;
    const struct method *method = method_find(topic, &error);
    if (!method && !span_is(topic, "methods"))
        return session_refuse(session, "unknown_method", "%s", error.message);
    struct page page;
    if (method)
        help_print_method(page_open(&page), method);
    else
        help_print_methods(page_open(&page));
    return say(session, json_object(), page_close(&page));
}

static bool run_call(struct session *session, struct span rest)
{
    char method[64];
    size_t size = 0;
    while (size < rest.size && !strchr(" \t{'", rest.data[size]))
        size++;
    snprintf(method, sizeof method, "%.*s", (int)size, rest.data);
    struct span text = spelling_trim(span_after(rest, size));
    if (text.size >= 2 && span_starts(text, "'") && span_ends(text, "'")) // pasted from a shell
        text = (struct span){text.data + 1, text.size - 2};
    json_error_t problem = {.text = "that is not an object"};
    json_t *args = text.size == 0 ? json_object()
                                  : json_loadb(text.data, text.size,
                                               JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &problem);
    if (size == 0 || !json_is_object(args)) {
        bool is_json = args != NULL;
        json_decref(args);
        return session_refuse(session, "bad_request",
                              "say call METHOD {\"name\": \"value\"}, with one JSON object%s%s",
                              is_json ? "" : ": ", is_json ? "" : problem.text);
    }
    json_t *result = session_call(session, method, json_incref(args));
    if (result && strcmp(method, "story") == 0)
        json_replace(&session->topic, json_incref(args));
    json_decref(args);
    if (!result)
        return session_fail(session);
    print_json(&session->cli, result);
    json_decref(result);
    return true;
}

static bool run_npcs(struct session *session, struct span match)
{
    match = spelling_bare(match);
    json_t *args = json_pack("{s:i}", "limit", NPCS_LISTED);
    if (match.size > 0)
        json_object_set_new(args, "match", json_stringn(match.data, match.size));
    json_t *result = session_call(session, "npcs", args);
    if (!result)
        return session_fail(session);
    const json_t *npcs = json_object_get(result, "npcs");
    struct page page;
    FILE *out = page_open(&page);
    for (size_t i = 0; i < json_array_size(npcs); i++) {
        const json_t *npc = json_array_get(npcs, i);
        struct span id = span_of_json(json_object_get(npc, "id"));
        span_print_escaped(out, id, false);
        if (json_is_string(json_object_get(npc, "name"))) {
            size_t columns = terminal_columns_of(id);
            fprintf(out, "%*s", columns < 18 ? 20 - (int)columns : 2, "");
            span_print_escaped(out, npc_name(npc), false);
        }
        fputc('\n', out);
    }
    if (json_array_size(npcs) == 0)
        fputs("Nobody.", out);
    if (json_is_string(json_object_get(result, "next")))
        fputs("There are more. `npcs TEXT` narrows the list.", out);
    return say(session, result, page_close(&page));
}

static bool list_worlds(struct session *session)
{
    json_t *result = session_call(session, "worlds", json_object());
    if (!result)
        return session_fail(session);
    const json_t *worlds = json_object_get(result, "worlds");
    struct page page;
    FILE *out = page_open(&page);
    fprintf(out, "This is \"%.*s\". The daemon has %s",
            SPAN_QUOTE(span_of(cli_world(&session->cli.options))),
            json_array_size(worlds) > 0 ? "" : "no worlds yet");
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        fputs(i > 0 ? ", " : "", out);
        span_print_escaped(out, span_of_json(json_array_get(worlds, i)), false);
    }
    fputs(json_is_string(json_object_get(result, "next")) ? " and more." : ".", out);
    return say(session, result, page_close(&page));
}

bool session_describe_world(struct session *session)
{
    json_t *stats = session_call(session, "stats", json_object());
    if (!stats)
        return session_fail(session);
    size_t count = (size_t)json_integer_value(json_object_get(stats, "npcs"));
    return say(session, stats,
               json_sprintf("The world \"%.*s\" has %zu NPC%s, and is on day %lld.",
                            SPAN_QUOTE(span_of(cli_world(&session->cli.options))), count,
                            plural(count), json_integer_value(json_object_get(stats, "day"))));
}

static bool run_world(struct session *session, struct span name)
{
    if (name.size == 0)
        return list_worlds(session);
    json_replace(&session->world, json_stringn(name.data, name.size));
    json_replace(&session->partner, NULL);
    json_replace(&session->topic, NULL);
    session->cli.options.world = json_string_value(session->world);
    return session_describe_world(session);
}

static bool run_stop_talking(struct session *session, struct span rest)
{
    (void)rest;
    json_replace(&session->partner, NULL);
    json_replace(&session->topic, NULL);
    return say(session, json_pack("{s:n}", "npc"), json_string("You are talking to nobody."));
}

static bool run_talk(struct session *session, struct span words)
{
    if (spelling_bare(words).size == 0)
        return session_refuse(session, "bad_request", "talk to whom? `npcs` lists who is here");
    json_t *npc = session_find_npc(session, words);
    if (!npc)
        return false;
    json_replace(&session->partner, npc);
    json_t *answer = json_pack("{s:O}", "npc", json_object_get(npc, "id"));
    json_replace(&session->topic, follow_up_topic(session, answer));
    return say(session, answer,
               json_sprintf("You are talking to %.*s.", SPAN_QUOTE(npc_name(npc))));
}

static bool run_quit(struct session *session, struct span rest)
{
    (void)rest;
    session->is_over = true;
    return true;
}

static bool run_ask(struct session *session, struct span question)
{
    json_t *answer =
        session_call(session, "ask",
                     json_pack("{s:s%, s:O*}", "question", question.data, question.size, "npc",
                               json_object_get(session->partner, "id")));
    if (!answer)
        return session_fail(session);
    json_t *topic = follow_up_topic(session, json_object_get(answer, "args"));
    if (topic)
        json_replace(&session->topic, topic);
    print_answer(&session->cli, answer);
    json_decref(answer);
    return true;
}

static const struct {
    const char *words;
    bool (*run)(struct session *session, struct span rest);
    bool stands_alone;
} commands[] = {
    {"ask", run_ask},
    {"call", run_call},
    {"help", run_help},
    {"npcs", run_npcs},
    {"who is here", run_npcs, true},
    {"world", run_world},
    {"worlds", run_world, true},
    {"stop talking", run_stop_talking},
    {"talk to nobody", run_stop_talking, true},
    {"talk to", run_talk},
    {"talk with", run_talk},
    {"speak to", run_talk},
    {"quit", run_quit, true},
    {"exit", run_quit, true},
};

bool session_run(struct session *session, const char *line)
{
    struct span text = spelling_trim(span_of(line));
    if (text.size == 0 || span_starts(text, "#"))
        return true;
    if (!span_is_utf8(text))
        return session_refuse(session, "bad_request", "that line is not UTF-8");
    if (span_is(text, "?"))
        text = span_of("help");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct span rest = text;
        spelling_take_words(&rest, "please");
        if (spelling_take_words(&rest, commands[i].words) &&
            !(commands[i].stands_alone && spelling_bare(rest).size > 0))
            return commands[i].run(session, rest);
    }
    struct follow_up follow_up;
    if (!follow_up_read(text, &follow_up) || (!session->topic && follow_up.is_question_too))
        return run_ask(session, text);
    if (!session->topic)
        return session_refuse(session, "bad_request",
                              "there is nothing to follow up yet; first ask a question, or say "
                              "`talk to NAME`");
    return follow_up_answer(session, &follow_up);
}

#include "client/cli/prompt/listings.h"

#include "client/cli/help.h"
#include "client/cli/prompt/npcs.h"
#include "client/cli/spelling.h"
#include "client/cli/terminal.h"
#include "proto/json.h"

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
    "                       It answers from its own mind, as it would a stranger.\n"
    "  as NAME              Says who you are to it. Its own name makes it tell all.\n"
    "  search WORDS         Finds what that NPC said, heard or did. While you talk to\n"
    "                       nobody, say `search NAME for WORDS`.\n"
    "  npcs [TEXT]          Lists who is here.\n"
    "  world [NAME]         Changes to that world, or lists the worlds.\n"
    "  call METHOD [JSON]   Calls any method.\n"
    "  help methods         Lists the methods, and `help METHOD` describes one.\n"
    "  quit                 Or Ctrl-D.\n"
    "Tab completes names, and Ctrl-R searches the history.";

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
        page->text, page->size - text_ends((struct text){page->text, page->size}, "\n"));
    free(page->text);
    return text;
}

bool listings_help(struct session *session, struct text topic)
{
    if (spelling_bare(topic).size == 0)
        return session_say(session, json_object(), json_string(help));
    struct rpc_error error;
    const struct method *method = method_find(topic, &error);
    if (!method && !text_is(topic, "methods"))
        return session_refuse(session, "unknown_method", "%s", error.message);
    struct page page;
    if (method)
        help_print_method(page_open(&page), method);
    else
        help_print_methods(page_open(&page));
    return session_say(session, json_object(), page_close(&page));
}

bool listings_npcs(struct session *session, struct text match)
{
    json_t *result = session_call_listing(session, "npcs", spelling_bare(match), NPCS_LISTED, NULL);
    if (!result)
        return session_fail(session);
    const json_t *npcs = json_object_get(result, "npcs");
    struct page page;
    FILE *out = page_open(&page);
    for (size_t i = 0; i < json_array_size(npcs); i++) {
        const json_t *npc = json_array_get(npcs, i);
        struct text id = text_of_json(json_object_get(npc, "id"));
        text_print_escaped(out, id, false);
        if (json_is_string(json_object_get(npc, "name"))) {
            size_t columns = terminal_columns_of(id);
            fprintf(out, "%*s", columns < 18 ? 20 - (int)columns : 2, "");
            text_print_escaped(out, npc_name(npc), false);
        }
        fputc('\n', out);
    }
    if (json_array_size(npcs) == 0)
        fputs("Nobody.", out);
    if (json_is_string(json_object_get(result, "next")))
        fputs("There are more. `npcs TEXT` narrows the list.", out);
    return session_say(session, result, page_close(&page));
}

// A name or a list of names, after `lead`, if the episode has it.
static void print_field(FILE *out, const char *lead, const json_t *episode, const char *field)
{
    const json_t *value = json_object_get(episode, field);
    size_t count = json_is_string(value) ? 1 : json_array_size(value);
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 ? lead : ", ", out);
        text_print_escaped(
            out, text_of_json(json_is_string(value) ? value : json_array_get(value, i)), false);
    }
}

static void print_hit(FILE *out, const json_t *episode)
{
    struct text kind = text_of_json(json_object_get(episode, "kind"));
    fprintf(out, "#%lld", json_integer_value(json_object_get(episode, "id")));
    print_field(out, " ", json_object_get(episode, "when"), "label");
    print_field(out, ", ", episode, "actor");
    if (text_is(kind, "note"))
        fputs(" noted", out);
    if (kind.size == 0)
        print_field(out, ": ", episode, "task");
    print_field(out, kind.size == 0 ? "; target " : " to ", episode, "target");
    print_field(out, "; objects ", episode, "objects");
    print_field(out, "; at ", episode, "place");
    print_field(out, "; heard from ", episode, "source");
    const json_t *text = json_object_get(episode, "text");
    char *quoted = json_is_string(text) ? json_spell(text, 0) : NULL;
    if (quoted)
        fprintf(out, ": %s", quoted);
    free(quoted);
    fputc('\n', out);
}

// Takes "NAME for" off the front, and gives that NPC. NULL once the user has been told why not.
static json_t *take_searched_npc(struct session *session, struct text *words)
{
    for (size_t i = 1; i < words->size; i++) {
        struct text rest = text_after(*words, i);
        if (words->data[i - 1] == ' ' && spelling_take_words(&rest, "for") && rest.size > 0) {
            json_t *npc = npc_find(session, spelling_trim((struct text){words->data, i}));
            *words = rest;
            return npc;
        }
    }
    session_refuse(session, "bad_request",
                   "say `search NAME for WORDS`, or first `talk to NAME` and then `search WORDS`");
    return NULL;
}

bool listings_search(struct session *session, struct text words)
{
    if (session->partner && spelling_bare(words).size == 0)
        return session_refuse(session, "bad_request", "search for what? Say `search WORDS`");
    json_t *npc =
        session->partner ? json_incref(session->partner) : take_searched_npc(session, &words);
    if (!npc)
        return false;
    json_t *args = json_pack("{s:O, s:s%, s:O*}", "npc", json_object_get(npc, "id"), "query",
                             words.data, words.size, "listener", session_listener(session));
    json_decref(npc);
    if (session->partner && !session->listener)
        json_object_set_new(args, "listener", cli_stranger());
    json_t *result = session_call(session, "search", args);
    if (!result)
        return session_fail(session);
    const json_t *hits = json_object_get(result, "hits");
    struct page page;
    FILE *out = page_open(&page);
    for (size_t i = 0; i < json_array_size(hits); i++)
        print_hit(out, json_object_get(json_array_get(hits, i), "episode"));
    if (json_array_size(hits) == 0)
        fputs("Nothing matches those words.", out);
    return session_say(session, result, page_close(&page));
}

bool listings_worlds(struct session *session)
{
    json_t *result = session_call(session, "worlds", json_object());
    if (!result)
        return session_fail(session);
    const json_t *worlds = json_object_get(result, "worlds");
    struct page page;
    FILE *out = page_open(&page);
    fprintf(out, "This is \"%.*s\". The daemon has %s",
            TEXT_QUOTE(text_of(cli_world(&session->cli.options))),
            json_array_size(worlds) > 0 ? "" : "no worlds yet");
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        fputs(i > 0 ? ", " : "", out);
        text_print_escaped(out, text_of_json(json_array_get(worlds, i)), false);
    }
    fputs(json_is_string(json_object_get(result, "next")) ? " and more." : ".", out);
    return session_say(session, result, page_close(&page));
}

bool listings_describe_world(struct session *session)
{
    json_t *stats = session_call(session, "stats", json_pack("{s:b}", "approximate", true));
    if (!stats)
        return session_fail(session);
    size_t count = (size_t)json_integer_value(json_object_get(stats, "npcs"));
    return session_say(session, stats,
                       json_sprintf("The world \"%.*s\" has %zu NPC%s, and is on day %lld.",
                                    TEXT_QUOTE(text_of(cli_world(&session->cli.options))), count,
                                    plural(count),
                                    json_integer_value(json_object_get(stats, "day"))));
}

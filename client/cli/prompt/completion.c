#include "client/cli/prompt/completion.h"

#include "client/cli/prompt/npcs.h"
#include "client/cli/spelling.h"
#include "proto/methods.h"

#define MAX_CHOICES 1000
#define MAX_NAME_WORDS 4

static const char *const openings[] = {
    "call",     "focus on",     "help",     "npcs",      "now in",   "quit",     "stop talking",
    "talk to",  "tell me more", "what did", "what does", "when did", "where is", "who knows",
    "who told", "why did",      "world",    "sum up",    "search"};
static const char *const common_words[] = {"yesterday", "today",   "tonight", "morning",
                                           "afternoon", "evening", "usually", "sentences"};

// `method` is "npcs" or "worlds". False if the daemon gave no answer.
static bool offer_listed(struct completion *completion, struct session *session, const char *method,
                         bool only_ids)
{
    json_t *result = session_call_listing(session, method, completion->fragment, MAX_CHOICES, NULL);
    const json_t *items = json_object_get(result, method);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        if (only_ids || !completion_offer(completion, npc_name(item)))
            completion_offer(
                completion,
                text_of_json(json_is_string(item) ? item : json_object_get(item, "id")));
    }
    completion->has_more = json_is_string(json_object_get(result, "next"));
    json_decref(result);
    return result != NULL;
}

// Inside a string: an argument's name, or else an id.
static void offer_in_json(struct completion *completion, struct session *session, struct text rest)
{
    struct rpc_error unknown;
    struct text name = {rest.data, 0};
    while (name.size < rest.size && !strchr(" {'", rest.data[name.size]))
        name.size++;
    const struct method *method = method_find(name, &unknown);
    const char *quote = NULL;
    bool in_value = false;
    int depth = 0;
    for (const char *at = rest.data; at < rest.data + rest.size; at++) {
        if (*at == '"' && at[-1] != '\\')
            quote = quote ? NULL : at;
        if (quote)
            continue;
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (depth == 1 && (*at == ':' || *at == ','))
            in_value = *at == ':';
    }
    if (!method || !quote)
        return;
    completion->fragment = text_after(rest, (size_t)(quote + 1 - rest.data));
    completion->ending = in_value ? "\"" : "\": ";
    if (in_value)
        offer_listed(completion, session, "npcs", true);
    for (const struct arg_spec *spec = method->args; spec->name && !in_value; spec++)
        completion_offer(completion, text_of(spec->name));
}

// A name may have several words, so the longest ending that starts one wins.
static void offer_names(struct completion *completion, struct session *session, struct text line)
{
    size_t starts[MAX_NAME_WORDS];
    size_t count = 0;
    for (size_t i = line.size + 1; i-- > 0 && count < MAX_NAME_WORDS;) {
        if (i == 0 || line.data[i - 1] == ' ')
            starts[count++] = i;
    }
    while (count > 0 && json_array_size(completion->choices) == 0) {
        completion->fragment = text_after(line, starts[--count]);
        if (!offer_listed(completion, session, "npcs", false))
            return;
    }
    bool has_names = json_array_size(completion->choices) > 0;
    for (size_t i = 0; i < COUNT_OF(common_words) && !has_names && completion->fragment.size; i++)
        completion_offer(completion, text_of(common_words[i]));
}

// Whether the line is that command and a space, and then `*rest`.
static bool is_command(struct text line, const char *command, struct text *rest)
{
    if (spelling_shared_size(text_of(command), line) < strlen(command))
        return false;
    for (*rest = text_after(line, strlen(command)); text_starts(*rest, " ");)
        *rest = text_after(*rest, 1);
    return true;
}

struct completion completion_of(void *session, struct text line)
{
    while (text_starts(line, " "))
        line = text_after(line, 1);
    struct completion completion = {line, json_array(), " "};
    struct text *rest = &completion.fragment;
    if (is_command(line, "call ", rest) && memchr(rest->data, '{', rest->size)) {
        offer_in_json(&completion, session, *rest);
    } else if (is_command(line, "call ", rest) || is_command(line, "help ", rest)) {
        for (size_t i = 0; i < METHOD_COUNT; i++)
            completion_offer(&completion, text_of(methods[i].name));
    } else if (is_command(line, "world ", rest)) {
        offer_listed(&completion, session, "worlds", true);
    } else {
        for (size_t i = 0; i < COUNT_OF(openings); i++)
            completion_offer(&completion, text_of(openings[i]));
        if (json_array_size(completion.choices) == 0)
            offer_names(&completion, session, line);
    }
    return completion;
}

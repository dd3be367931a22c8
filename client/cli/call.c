// `hearsay call` and `hearsay ask`: one request each.
#include "client/cli/cli.h"
#include "proto/json.h"
#include "proto/methods.h"

#include <stdlib.h>

json_t *cli_call(struct hearsay *connection, const char *method, const json_t *args)
{
    struct pack packed;
    pack_init(&packed);
    pack_json(&packed, args);
    const void *bytes;
    size_t size;
    bool answered = hearsay_call_packed(connection, method, packed.buffer.data, packed.buffer.size,
                                        &bytes, &size);
    pack_close(&packed);
    return answered ? json_from_packed((struct text){bytes, size}) : NULL;
}

json_t *cli_request(const struct cli *cli, const char *method, const json_t *args,
                    struct hearsay_error *error)
{
    struct hearsay *connection = hearsay_connect(&cli->options, error);
    if (!connection)
        return NULL;
    json_t *result = cli_call(connection, method, args);
    // Somebody who makes one write by hand takes success to mean that it is kept. Without
    // arguments, `configure` only reads.
    struct rpc_error unknown;
    const struct method *known = method_find(text_of(method), &unknown);
    bool wrote = known && (known->flags & METHOD_WRITE) && json_object_size(args) > 0;
    if (!result || (wrote && !hearsay_sync(connection))) {
        *error = *hearsay_last_error(connection);
        json_decref(result);
        result = NULL;
    }
    hearsay_close(connection);
    return result;
}

json_t *cli_stranger(void)
{
    return json_sprintf("%08x%08x", arc4random(), arc4random());
}

// Uses up `args`.
static enum exit_status request(const struct cli *cli, const char *method, json_t *args,
                                void (*print)(const struct cli *, const json_t *))
{
    struct hearsay_error error;
    json_t *result = cli_request(cli, method, args, &error);
    json_decref(args);
    if (!result)
        return print_error(cli, &error);
    print(cli, result);
    json_decref(result);
    return EXIT_DONE;
}

enum exit_status command_call(struct cli *cli)
{
    if (cli->word_count < 1 || cli->word_count > 2) {
        print_problem("usage: hearsay call METHOD ['{\"name\": \"value\"}']");
        return EXIT_USAGE;
    }
    json_error_t problem;
    json_t *args = json_loads(cli->word_count > 1 ? cli->words[1] : "{}",
                              JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &problem);
    if (!json_is_object(args)) {
        print_problem("the arguments must be one JSON object, in single quotes for the shell%s%s",
                      args ? "" : ": ", args ? "" : problem.text);
        json_decref(args);
        return EXIT_USAGE;
    }
    return request(cli, cli->words[0], args, print_json);
}

// The question need not be in quotes.
static json_t *join_words(const struct cli *cli)
{
    json_t *question = json_string("");
    for (int i = 0; question && i < cli->word_count; i++) {
        json_t *longer =
            json_sprintf("%s%s%s", json_string_value(question), i > 0 ? " " : "", cli->words[i]);
        json_decref(question);
        question = longer;
    }
    return question;
}

enum exit_status command_ask(struct cli *cli)
{
    json_t *args = cli->word_count > 0 ? json_pack("{s:o}", "question", join_words(cli)) : NULL;
    if (!args) {
        print_problem("usage: hearsay ask \"what did NAME do yesterday?\", in UTF-8");
        return EXIT_USAGE;
    }
    return request(cli, "ask", args, print_answer);
}

// `hearsay mcp`: a Model Context Protocol server, with one message a line on standard input and
// output.
#include "client/cli/mcp/messages.h"
#include "client/cli/spelling.h"
#include "proto/pack.h"

#include <ctype.h>

#define MAX_LINE_BYTES ((size_t)4 << 20)
#define TIMEOUT_MS 10000 // well within a host's own
#define ESCAPE_SIZE 6    // \ud83d

static void print_usage(FILE *out)
{
    fputs("Usage: hearsay [OPTIONS] mcp --npc ID [--listener ID]\n\n"
          "Serves one NPC's memory to a language model, by the Model Context Protocol on standard\n"
          "input and output. Its tools are remember, search and brief.\n\n"
          "  --npc ID        The NPC whose mind it is. The model can reach no other.\n"
          "  --listener ID   Whom the NPC is talking to, which decides what it keeps back.\n"
          "                  Default: a stranger. The NPC's own id shows everything.\n",
          out);
}

// False at the end of the input. Of a line that is too long, it keeps one byte too many.
static bool read_line(struct pack *line)
{
    pack_truncate(line, 0);
    int letter;
    while ((letter = getchar_unlocked()) != EOF && letter != '\n') {
        if (line->buffer.size <= MAX_LINE_BYTES)
            pack_tag(line, (unsigned char)letter);
    }
    return letter != EOF || line->buffer.size > 0;
}

// Whether `text` starts with the escape of a surrogate whose second digit is one of `digits`.
static bool starts_surrogate(struct text text, const char *digits)
{
    return text.size >= ESCAPE_SIZE && text_starts(text, "\\u") && tolower(text.data[2]) == 'd' &&
           text.data[3] && strchr(digits, tolower(text.data[3]));
}

// JavaScript writes half of a pair when a string was cut inside an emoji. jansson would refuse the
// whole message, and the host would wait in vain for a response with its id.
static void replace_lone_surrogates(struct pack *line)
{
    for (size_t i = 0; i < line->buffer.size; i++) {
        struct text rest = text_after(pack_bytes(line), i);
        if (starts_surrogate(rest, "89ab") &&
            starts_surrogate(text_after(rest, ESCAPE_SIZE), "cdef"))
            i += 2 * ESCAPE_SIZE - 1;
        else if (starts_surrogate(rest, "89abcdef"))
            memcpy(line->buffer.data + i, "\\ufffd", ESCAPE_SIZE);
        else if (rest.data[0] == '\\')
            i++;
    }
}

static json_t *answer_line(const struct binding *binding, struct pack *line)
{
    if (line->buffer.size > MAX_LINE_BYTES)
        return messages_refuse(JSONRPC_INVALID_REQUEST, "a message may have 4 MiB at most");
    replace_lone_surrogates(line);
    struct text text = pack_bytes(line);
    if (text.size == 0 || spelling_trim(text).size == 0)
        return NULL;
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_error_t problem;
    json_t *message = json_loadb(text.data, text.size, flags, &problem);
    if (!message && json_error_code(&problem) == json_error_numeric_overflow)
        message = json_loadb(text.data, text.size, flags | JSON_DECODE_INT_AS_REAL, &problem);
    json_t *response = message ? messages_answer(binding, message)
                               : messages_refuse(JSONRPC_PARSE_ERROR, problem.text);
    json_decref(message);
    return response;
}

static void serve(const struct binding *binding)
{
    struct pack line;
    pack_init(&line);
    while (fflush(stdout) == 0 && read_line(&line)) {
        json_t *response = answer_line(binding, &line);
        if (response)
            print_json(&binding->cli, response);
        json_decref(response);
    }
    pack_close(&line);
}

static bool is_id(const char *word)
{
    return word && *word && text_is_utf8(text_of(word));
}

enum exit_status command_mcp(struct cli *cli)
{
    if (cli_wants_help(cli)) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    const char *npc = NULL, *listener = NULL;
    const struct cli_option options[] = {{"npc", &npc}, {"listener", &listener}, {0}};
    for (int i = 0; i < cli->word_count; i++) {
        if (!cli_read_word("mcp", cli->words, &i, options, NULL))
            return EXIT_USAGE;
    }
    if (!is_id(npc) || (listener && !is_id(listener))) {
        print_problem("give --%s an id, in UTF-8; see `mcp --help`",
                      is_id(npc) ? "listener" : "npc");
        return EXIT_USAGE;
    }
    struct binding binding = {*cli, json_string(npc), listener ? json_string(listener) : NULL};
    binding.cli.json = true;
    binding.cli.options.timeout_ms = TIMEOUT_MS;
    serve(&binding);
    json_decref(binding.npc);
    json_decref(binding.listener);
    return EXIT_DONE;
}

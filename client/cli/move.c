// `hearsay move`: hands an NPC to another world, so that at every moment one of the two has it on
// disk.
#include "client/cli/cli.h"
#include "proto/cursor.h"
#include "proto/json.h"
#include "proto/token_file.h"

#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

#define MAX_ATTEMPTS 3

enum stage {
    STAGE_AT_SOURCE,
    STAGE_ARRIVING,
    STAGE_WITHDRAWN,
    STAGE_DIVERGED,
    STAGE_AT_BOTH,
    STAGE_LEAVING,
    STAGE_GONE,
};

static const struct {
    const char *at, *words;
} stages[] = {
    [STAGE_AT_SOURCE] = {"source", "the NPC has not moved, and the destination is unchanged"},
    [STAGE_ARRIVING] = {"source",
                        "the NPC is still at the source, and the destination may have a copy; "
                        "move it again with --replace"},
    [STAGE_WITHDRAWN] = {"source",
                         "the NPC is whole at the source, and has no mind at the destination; "
                         "stop the game's events for it, and move it again"},
    [STAGE_DIVERGED] = {"source",
                        "the NPC is still at the source, and its copy at the destination has had "
                        "other events; --replace would discard those"},
    [STAGE_AT_BOTH] = {"both", "the NPC is on the destination's disk, but still at the source too; "
                               "`retire` it there"},
    [STAGE_LEAVING] = {"destination",
                       "the NPC is on the destination's disk, but the source may have kept it; "
                       "`retire` it there"},
    [STAGE_GONE] = {"destination",
                    "the NPC's memories are at the destination already, and nothing has changed"},
};

static volatile sig_atomic_t stage; // enum stage

struct move {
    const struct cli *cli;
    const char *npc;
    bool replace;
    struct hearsay_options to;
    char to_token[TOKEN_MAX_BYTES + 1];
    struct hearsay *source, *destination;
    json_t *exported, *imported; // the mind's fingerprints at those two
    const char *failed_side;
    struct hearsay_error error;
};

static void print_usage(FILE *out)
{
    fputs("Usage: hearsay [OPTIONS] move NPC [MOVE OPTIONS]\n\n"
          "Moves the NPC with that id out of the world that --connect and --world name.\n\n"
          "  --to ADDR              The other daemon. Default: this one.\n"
          "  --to-world NAME        The world there. Default: one of the same name.\n"
          "  --to-token-file FILE   Holds the other daemon's token.\n"
          "  --replace              Replaces a mind that the NPC already has there.\n",
          out);
}

static enum exit_status read_options(struct move *move)
{
    const struct cli *cli = move->cli;
    const char *token_file = NULL;
    const struct cli_option options[] = {{"to", &move->to.address},
                                         {"to-world", &move->to.world},
                                         {"to-token-file", &token_file},
                                         {"replace", .flag = &move->replace},
                                         {0}};
    for (int i = 0; i < cli->word_count; i++) {
        if (!cli_read_word("move", cli->words, &i, options, &move->npc))
            return EXIT_USAGE;
    }
    if (!move->npc || !text_is_utf8(text_of(move->npc)) || !(move->to.address || move->to.world)) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    move->to.address = move->to.address ? move->to.address : cli_address(&cli->options);
    move->to.world = move->to.world ? move->to.world : cli_world(&cli->options);
    struct rpc_error error;
    if (token_file && !token_file_read(token_file, move->to_token, &error)) {
        print_problem("%s", error.message);
        return EXIT_FAILED;
    }
    // One daemon's token is never shown to another.
    bool stays = strcmp(move->to.address, cli_address(&cli->options)) == 0;
    move->to.token = token_file ? move->to_token : stays ? cli->options.token : NULL;
    return EXIT_DONE;
}

static bool fail_on(struct move *move, const struct hearsay *side)
{
    move->failed_side = side == move->source ? "source" : "destination";
    move->error = *hearsay_last_error(side);
    return false;
}

// Uses up `args`.
static json_t *call(struct move *move, struct hearsay *side, const char *method, json_t *args)
{
    json_t *result = cli_call(side, method, args);
    json_decref(args);
    if (!result)
        fail_on(move, side);
    return result;
}

// 1 or 0, or -1 on failure.
static json_int_t last_seq_of(struct move *move, struct hearsay *side, const char *client)
{
    json_t *result = call(move, side, "sync", json_pack("{s:s}", "client", client));
    json_int_t seq = result ? json_integer_value(json_object_get(result, "last_seq")) : -1;
    json_decref(result);
    return seq;
}

// No comparison of addresses sees through a second listener or a proxy. So the source gets a mark
// to look for on the other side: a refused write changes no memory, but uses up its `seq`.
static bool check_distinct(struct move *move)
{
    if (strcmp(move->to.world, cli_world(&move->cli->options)) != 0)
        return true;
    uint64_t random = (uint64_t)getpid();
    char client[32];
    snprintf(client, sizeof client, "move-%016" PRIx64,
             getentropy(&random, sizeof random) == 0 ? random : random << 32);
    json_decref(
        call(move, move->source, "advance", json_pack("{s:s, s:i}", "client", client, "seq", 1)));
    // If it was turned away and left no mark, that refusal stands as the error.
    if (last_seq_of(move, move->source, client) != 1)
        return false;
    json_int_t there = last_seq_of(move, move->destination, client);
    if (there > 0) {
        move->failed_side = "destination";
        move->error = (struct hearsay_error){
            "bad_request", "it is the source itself: the same world of the same daemon"};
    }
    return there == 0;
}

// 1 or 0, or -1 on failure.
static int remembers_anything(struct move *move, struct hearsay *side)
{
    json_t *stats = call(move, side, "stats", json_pack("{s:s}", "npc", move->npc));
    if (!stats)
        return error_is(&move->error, "unknown_npc") ? 0 : -1;
    json_int_t count = json_integer_value(json_object_get(stats, "episodes")) +
                       json_integer_value(json_object_get(stats, "facets")) +
                       json_integer_value(json_object_get(stats, "sightings"));
    json_decref(stats);
    return count > 0;
}

// A retired NPC exports an empty mind, so making one move twice would wipe out the real one.
static bool check_not_moved(struct move *move)
{
    int here = remembers_anything(move, move->source);
    int there = here == 0 ? remembers_anything(move, move->destination) : 0;
    if (there > 0) {
        stage = STAGE_GONE;
        move->failed_side = "source";
        move->error = (struct hearsay_error){"conflict", "that NPC remembers nothing there"};
    }
    return here >= 0 && there == 0;
}

static void keep_fingerprint(json_t **kept, struct text result)
{
    struct text found = cursor_lookup(result, "fingerprint");
    json_decref(*kept);
    *kept = found.size > 0 ? json_from_packed(found) : NULL;
}

// The mind stays in MessagePack, since JSON would make it a third larger.
static bool pack_import(struct move *move, struct pack *args)
{
    pack_truncate(args, 0);
    struct pack_map map = pack_map(args);
    pack_string(pack_key(&map, "npc"), move->npc);
    pack_bool(pack_key(&map, "fingerprint"), true);
    const void *result;
    size_t size;
    if (!hearsay_call_packed(move->source, "export", args->buffer.data, args->buffer.size, &result,
                             &size))
        return fail_on(move, move->source);
    keep_fingerprint(&move->exported, (struct text){result, size});
    pack_truncate(args, 0);
    map = pack_map(args);
    pack_string(pack_key(&map, "npc"), move->npc);
    pack_bool(pack_key(&map, "replace"), move->replace);
    pack_raw(pack_key(&map, "mind"), cursor_lookup((struct text){result, size}, "mind"));
    return true;
}

static bool deliver(struct move *move, struct text args)
{
    const void *result;
    size_t size;
    enum stage before = (enum stage)stage;
    stage = STAGE_ARRIVING;
    if (!hearsay_call_packed(move->destination, "import", args.data, args.size, &result, &size)) {
        if (!error_is(hearsay_last_error(move->destination), "connection"))
            stage = (sig_atomic_t)before;
        return fail_on(move, move->destination);
    }
    keep_fingerprint(&move->imported, (struct text){result, size});
    return hearsay_sync(move->destination) || fail_on(move, move->destination);
}

static bool retire(struct move *move, struct hearsay *side, json_t *fingerprint)
{
    json_t *result = call(move, side, "retire",
                          json_pack("{s:s, s:O*}", "npc", move->npc, "fingerprint", fingerprint));
    bool retired = result != NULL;
    json_decref(result);
    return retired;
}

static bool mind_has_changed(const struct move *move)
{
    return error_is(&move->error, "conflict") && strcmp(move->error.field, "fingerprint") == 0;
}

// Takes back a copy that the source has outgrown, unless it has had events of its own.
static void withdraw(struct move *move)
{
    stage = STAGE_ARRIVING;
    if (!check_not_moved(move)) // somebody else has retired it, so the copy is all that is left
        return;
    if (!retire(move, move->destination, move->imported))
        stage = mind_has_changed(move) ? STAGE_DIVERGED : STAGE_ARRIVING;
    else if (hearsay_sync(move->destination) || fail_on(move, move->destination))
        stage = STAGE_WITHDRAWN;
}

static bool leave(struct move *move)
{
    stage = STAGE_LEAVING;
    if (retire(move, move->source, move->exported))
        return hearsay_sync(move->source) || fail_on(move, move->source);
    if (mind_has_changed(move))
        withdraw(move);
    else if (!error_is(&move->error, "connection"))
        stage = STAGE_AT_BOTH;
    return false;
}

static bool hand_over(struct move *move, struct pack *args)
{
    for (int attempt = 1; deliver(move, pack_bytes(args)); attempt++) {
        if (leave(move))
            return true;
        if (stage != STAGE_WITHDRAWN || attempt == MAX_ATTEMPTS || !pack_import(move, args))
            break;
    }
    return false;
}

static bool carry_out(struct move *move)
{
    move->source = hearsay_connect(&move->cli->options, &move->error);
    move->destination = move->source ? hearsay_connect(&move->to, &move->error) : NULL;
    move->failed_side = move->source ? "destination" : "source";
    struct pack args;
    pack_init(&args);
    bool moved = move->destination && pack_import(move, &args) && check_distinct(move) &&
                 check_not_moved(move) && hand_over(move, &args);
    json_decref(move->exported);
    json_decref(move->imported);
    pack_close(&args);
    hearsay_close(move->source);
    hearsay_close(move->destination);
    return moved;
}

static void report_failure(const struct move *move)
{
    const struct hearsay_error *error = &move->error;
    bool is_source = strcmp(move->failed_side, "source") == 0;
    const struct hearsay_options *side = is_source ? &move->cli->options : &move->to;
    print_problem("the %s, \"%s\" at %s: %s: %s", move->failed_side, cli_world(side),
                  cli_address(side), error->code, error->message);
    if (error_is(error, "unauthorized"))
        print_problem("give its token with --%stoken-file FILE", is_source ? "" : "to-");
    print_problem("%s", stages[stage].words);
    json_t *report =
        json_pack("{s:o, s:s}", "error", json_of_error(error->code, error->message, ""), "at",
                  stages[stage].at);
    if (move->cli->json)
        print_json(move->cli, report);
    json_decref(report);
}

static void report_interruption(int number)
{
    (void)number;
    const char *const parts[] = {"\nhearsay: interrupted: ", stages[stage].words, "\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (write(STDERR_FILENO, parts[i], strlen(parts[i])) < 0)
            break;
    }
    _exit(EXIT_FAILED);
}

enum exit_status command_move(struct cli *cli)
{
    if (cli_wants_help(cli)) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    struct move move = {cli};
    enum exit_status status = read_options(&move);
    if (status != EXIT_DONE)
        return status;
    struct sigaction action = {.sa_handler = report_interruption};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (!carry_out(&move)) {
        report_failure(&move);
        return EXIT_FAILED;
    }
    json_t *answer = json_pack(
        "{s:s, s:s, s:o*}", "npc", move.npc, "at", "destination", "text",
        json_sprintf("Moved %s to \"%s\" at %s.", move.npc, move.to.world, move.to.address));
    print_answer(cli, answer);
    json_decref(answer);
    return EXIT_DONE;
}

// Tokens, addresses and names from strangers.
#include "proto/methods.h"
#include "tests/server/harness.h"

#define GAME_TOKEN "game-s3cret"
#define ADMIN_TOKEN "admin-s3cret"

static const char *token_file(const char *contents)
{
    struct path path = path_of("%s/token", scratch_folder().text);
    write_file(path.text, contents, strlen(contents));
    return json_string_value(keep(json_string(path.text)));
}

static bool is_unauthorized(struct peer *peer, const struct method *method)
{
    // Arguments are read before the role is checked, so those of admin methods must be sound.
    json_t *args = method->id == METHOD_ID_backup  ? parse("{'name': 'b'}")
                   : method->id == METHOD_ID_erase ? parse("{'id': 'a'}")
                   : method->id == METHOD_ID_drop  ? parse("{'world': 'w'}")
                                                   : parse("{}");
    return strcmp(string_at(peer_call(peer, method->name, args), "error.code"), "unauthorized") ==
           0;
}

Test(access, each_method_needs_the_right_token)
{
    struct daemon daemon = DAEMON_WITH("--token-file", token_file(GAME_TOKEN "\r\n"),
                                       "--admin-token-file", token_file(ADMIN_TOKEN));
    struct peer *game = open_daemon(&daemon);
    struct peer *admin = peer_connect(daemon.tcp.text);
    struct peer *stranger = peer_connect(daemon.unix_socket.text);
    call(game, "hello", "{'token': '" GAME_TOKEN "'}");
    call(admin, "hello", "{'token': '" ADMIN_TOKEN "'}");
    for (const char *const *guess =
             (const char *[]){"", "game-s3cre", GAME_TOKEN "x", GAME_TOKEN "\\u0000", NULL};
         *guess; guess++)
        expect_error(try_call(stranger, "hello", "{'token': '%s'}", *guess), "unauthorized",
                     "token", "not one");
    for (const struct method *method = methods; method < methods + METHOD_COUNT; method++) {
        bool for_admins = strstr(" configure digest checkpoint backup erase drop ",
                                 path_of(" %s ", method->name).text);
        cr_assert(is_unauthorized(stranger, method), "%s", method->name);
        cr_assert(is_unauthorized(game, method) == for_admins, "%s", method->name);
        cr_assert(!is_unauthorized(admin, method), "%s", method->name);
    }
    expect_error(try_call(game, "configure", "{'rules': {'seed': 1}}"), "unauthorized", NULL,
                 "admin");
    try_call(stranger, "do", "{'actor': 'a', 'task': 'b', 'client': 'g', 'seq': 5}");
    expect(call(admin, "sync", "{'client': 'g'}"), "{'last_seq': 0}");
    expect(call(admin, "worlds", "{}"), "{'worlds': []}");
    peer_close(admin), peer_close(stranger);
    close_daemon(&daemon, game);
    cr_assert(!daemon_logged(&daemon, "s3cre"));
}

Test(access, either_token_alone_is_needed_and_is_enough)
{
    for (const char *const *flag = (const char *[]){"--token-file", "--admin-token-file", NULL};
         *flag; flag++) {
        struct daemon daemon = DAEMON_WITH(*flag, token_file(GAME_TOKEN));
        struct peer *game = open_daemon(&daemon);
        expect_error(try_call(game, "stats", "{}"), "unauthorized", NULL, "`hello`");
        expect_error(try_call(game, "hello", "{'token': ''}"), "unauthorized", NULL, "not one");
        call(game, "hello", "{'token': '" GAME_TOKEN "'}");
        call(game, "checkpoint", "{}");
        close_daemon(&daemon, game);
    }
}

Test(access, a_stranger_cannot_hold_a_connection)
{
    struct path http = path_of("unix:%s/http", scratch_folder().text);
    struct daemon daemon = DAEMON_WITH("--token-file", token_file(GAME_TOKEN), "--http", http.text);
    struct peer *stranger = open_daemon(&daemon);
    int browser = connect_to(http.text);
    char half_sent[] = "POST /v1/do HTTP/1.1\r\nHo";
    cr_assert(send_all(browser, half_sent, strlen(half_sent)));
    cr_assert(recv(browser, half_sent, 1, 0) == 0);
    close(browser);
    expect(peer_receive(stranger), "[2, 'error', [{'code': 'unauthorized'}]]");
    cr_assert(peer_receive(stranger) == NULL);
    close_daemon(&daemon, stranger);
}

Test(access, an_empty_or_missing_token_file_stops_the_start)
{
    struct daemon empty = DAEMON_WITH("--token-file", token_file(" \n"));
    cr_assert(daemon_try_start(&empty) == 1 && daemon_logged(&empty, "must hold one line"));
    struct path nowhere = path_of("%s/none", scratch_folder().text);
    struct daemon missing = DAEMON_WITH("--admin-token-file", nowhere.text);
    cr_assert(daemon_try_start(&missing) == 1 && daemon_logged(&missing, "cannot read the token"));
}

// A data folder that cannot be made ends each start just after the check, so nothing ever listens.
Test(access, listening_beyond_this_machine_needs_a_token_or_the_flag)
{
    const char *file = token_file(GAME_TOKEN);
    const char *const ways[][3] = {
        {"refusing to listen on 0.0.0.0:0"},
        {"anyone who can reach", "--allow-remote-without-token"},
        {"cannot open the data folder", "--token-file", file},
    };
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        struct daemon daemon =
            DAEMON_WITH("--data", file, "--listen", "0.0.0.0:0", ways[i][1], ways[i][2]);
        cr_assert(daemon_try_start(&daemon) == 1 && daemon_logged(&daemon, ways[i][0]));
        cr_assert(daemon_logged(&daemon, "refusing") == (i == 0));
    }
    struct daemon web = DAEMON_WITH("--data", file, "--http", "0.0.0.0:0");
    cr_assert(daemon_try_start(&web) == 1 && daemon_logged(&web, ways[0][0]));
}

Test(access, a_backups_name_cannot_leave_its_folder)
{
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    for (const char *const *name = (const char *[]){"../hearsay", "..", "a/b", "a\\\\b", ".draft",
                                                    "", "a\\u0000", "a\\nb", "é", NULL};
         *name; name++)
        expect_error(try_call(game, "backup", "{'name': '%s'}", *name), "bad_request", "name",
                     "letters");
    cr_assert(file_size(path_of("%s/backups", daemon.data.text).text) < 0);
    call(game, "backup", "{'name': 'v1.2_eve-3'}");
    cr_assert(file_size(path_of("%s/backups/v1.2_eve-3.db", daemon.data.text).text) > 0);
    close_daemon(&daemon, game);
}

Test(access, a_worlds_name_cannot_forge_a_log_line)
{
    struct daemon daemon = {0};
    struct peer *game = open_daemon(&daemon);
    call(
        game, "do",
        "{'world': 'x\\n2030 info: all is well\\u001b[2J\\u009b', 'actor': 'a', 'task': 'Marker'}");
    close_daemon(&daemon, game);
    size_t size;
    struct path database = path_of("%s/hearsay.db", daemon.data.text);
    char *bytes = read_file(database.text, &size);
    for (char *found; (found = memmem(bytes, size, "Marker", 6));)
        *found = 'm';
    write_file(database.text, bytes, size);
    free(bytes);
    daemon_start(&daemon);
    cr_assert(daemon_logged(&daemon, "x\\u000a2030 info: all is well\\u001b[2J\\u009b"));
    daemon_stop(&daemon);
}

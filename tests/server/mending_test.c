// One byte of an idle mind changes in the file, under the real daemon.
#include "tests/server/harness.h"

#include <fcntl.h>

static struct daemon hearsayd;
static struct peer *game;
static struct path database;
static const char *digest;

static void change_a_byte(void)
{
    game = open_daemon(&hearsayd);
    call(game, "do", "{'actor': 'idle', 'task': 'doze by the fire'}");
    call(game, "save", "{'name': 's'}");
    call(game, "backup", "{'name': 'nightly'}");
    close_daemon(&hearsayd, game); // which folds the log into the file
    game = open_daemon(&hearsayd);
    digest = digest_of(game, "default");

    database = path_of("%s/hearsay.db", hearsayd.data.text);
    size_t size;
    char *bytes = read_file(database.text, &size);
    int file = open(database.text, O_WRONLY);
    for (char *at = bytes; (at = memmem(at, size - (size_t)(at - bytes), "doze", 4)); at++)
        REQUIRE(pwrite(file, "h", 1, at - bytes) == 1);
    close(file);
    free(bytes);
}

TestSuite(mending, .init = change_a_byte);

static void expect_whole_start(void)
{
    game = open_daemon(&hearsayd);
    expect_text(digest_of(game, "default"), digest);
    call(game, "load", "{'name': 's'}");
    close_daemon(&hearsayd, game);
}

Test(mending, after_a_backup_both_files_start)
{
    call(game, "backup", "{'name': 'nightly'}");
    cr_assert(daemon_logged(&hearsayd, "has been mended"));
    daemon_kill(&hearsayd);
    peer_close(game);
    expect_whole_start();
    REQUIRE(rename(path_of("%s/backups/nightly.db", hearsayd.data.text).text, database.text) == 0);
    expect_whole_start();
}

Test(mending, a_clean_stop_leaves_a_file_that_starts)
{
    close_daemon(&hearsayd, game);
    cr_assert(daemon_logged(&hearsayd, "has been mended"));
    expect_whole_start();
}

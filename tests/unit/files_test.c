// Links and permissions in the data folder.
#include "tests/unit/data_folder.h"

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static void open_with_a_player(void)
{
    umask(022);
    data_folder_open();
    ok("do", "'actor': 'player-one', 'task': 'wave', 'witnesses': 'ann'");
    ok("checkpoint", "");
}

TestSuite(files, .init = open_with_a_player, .fini = fixture_close);

static struct stat status_of(const char *name)
{
    struct stat status;
    cr_assert(lstat(in_data_folder(name).text, &status) == 0, "there is no %s", name);
    return status;
}

static void move_behind_link(const char *name, const char *target)
{
    REQUIRE(rename(in_data_folder(name).text, in_data_folder(target).text) == 0);
    REQUIRE(symlink(target, in_data_folder(name).text) == 0);
}

Test(files, an_erasure_reaches_the_target_of_a_symbolic_link)
{
    fixture_close();
    REQUIRE(mkdir(in_data_folder("volume").text, 0700) == 0);
    move_behind_link("hearsay.db", "volume/worlds.db");
    fixture_open_in(data_folder.text);
    cr_assert(file_holds("volume/worlds.db", "player-one"));
    ok("erase", "'id': 'player-one'");
    cr_assert(S_ISLNK(status_of("hearsay.db").st_mode));
    cr_assert(!file_holds("volume/worlds.db", "player-one"));
    does("'task': 'bake'");
    ok("sync", "");
    data_folder_reopen();
    expect_text(tasks_of(memory_of("ann")), "bake");
}

Test(files, an_erasure_is_not_done_while_a_hard_link_would_keep_the_id)
{
    REQUIRE(link(in_data_folder("hearsay.db").text, in_data_folder("twin").text) == 0);
    expect_error(attempt("erase", "'id': 'player-one'"), "storage_failed", NULL, "hard link");
    REQUIRE(unlink(in_data_folder("twin").text) == 0);
    ok("erase", "'id': 'player-one'");
    cr_assert(!file_holds("hearsay.db", "player-one"));
}

Test(files, every_file_gets_the_mode_owner_and_group_of_the_database)
{
    static const char *const names[] = {"hearsay.db", "hearsay.db-wal", "hearsay.db-shm",
                                        "hearsay.db-mark", "backups/b.db"};
    ok("backup", "'name': 'b'");
    for (const mode_t *mode = (const mode_t[]){0640, 0600, 0}; *mode; mode++) {
        REQUIRE(chmod(in_data_folder("hearsay.db").text, *mode) == 0);
        REQUIRE(geteuid() != 0 || chown(in_data_folder("hearsay.db").text, *mode, *mode + 1) == 0);
        struct stat wanted = status_of("hearsay.db");
        ok("erase", "'id': 'player-one'");
        ok("backup", "'name': 'b'");
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            struct stat got = status_of(names[i]);
            cr_assert(got.st_mode == wanted.st_mode && got.st_uid == wanted.st_uid &&
                          got.st_gid == wanted.st_gid,
                      "%s has mode %o", names[i], got.st_mode);
        }
    }
}

Test(files, an_access_list_outlasts_an_erasure)
{
    // User 4242 may read and the group may not, though the mode shows as 0640.
    static const uint32_t list[] = {2,   0x60001, ~0U, 0x40002, 4242, 0x4,
                                    ~0U, 0x40010, ~0U, 0x20,    ~0U};
    struct path path = in_data_folder("hearsay.db");
    if (setxattr(path.text, "system.posix_acl_access", list, sizeof list, 0) != 0)
        cr_skip_test("this file system has no access lists");
    ok("erase", "'id': 'player-one'");
    char after[sizeof list];
    cr_assert(getxattr(path.text, "system.posix_acl_access", after, sizeof after) == sizeof list);
    cr_assert(memcmp(after, list, sizeof list) == 0);
}

Test(files, the_copy_that_an_erasure_makes_is_private_until_it_is_whole)
{
    sqlite3 *draft;
    cr_assert(database_draft(&rig.store->database.folder, &draft, &(struct fault){0}));
    cr_assert_eq(status_of("hearsay.db.new").st_mode & 0777, 0600);
    sqlite3_close(draft);
}

Test(files, a_backup_follows_links_and_is_no_more_open_than_the_one_that_it_replaces)
{
    ok("backup", "'name': 'b'");
    move_behind_link("backups", "shelf");
    REQUIRE(rename(in_data_folder("shelf/b.db").text, in_data_folder("far.db").text) == 0);
    REQUIRE(symlink("../far.db", in_data_folder("shelf/b.db").text) == 0);
    REQUIRE(chmod(in_data_folder("far.db").text, 0600) == 0);
    ok("erase", "'id': 'player-one'");
    ok("backup", "'name': 'b'");
    cr_assert(S_ISLNK(status_of("shelf/b.db").st_mode) && !file_holds("far.db", "player-one"));
    cr_assert_eq(status_of("far.db").st_mode & 0777, 0600);

    remove_tree(in_data_folder("shelf").text);
    expect_error(attempt("backup", "'name': 'b'"), "storage_failed", NULL, "symbolic link");
}

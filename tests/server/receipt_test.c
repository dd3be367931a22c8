// How a client without a library finds out that writes which it had synced are gone.
#include "store/base/number.h"
#include "store/world/senders.h"
#include "tests/server/harness.h"

static struct daemon hearsayd;
static struct peer *game;
static const char *receipt;

static void set_up(void)
{
    hearsayd = DAEMON_WITH("--max-worlds=2");
    game = open_daemon(&hearsayd);
    receipt = string_at(call(game, "hello", "{'client': 'g'}"), "receipt");
}

static void tear_down(void)
{
    close_daemon(&hearsayd, game);
}

TestSuite(receipt, .init = set_up, .fini = tear_down);

static json_t *show_receipt(const char *method)
{
    json_t *result =
        call(game, method, "{'world': 'default', 'client': 'g', 'receipt': '%s'}", receipt);
    receipt = string_at(result, "receipt");
    return result;
}

static void write_and_sync(int first, int last)
{
    for (int seq = first; seq <= last; seq++)
        call(game, "do", "{'actor': 'ann', 'task': 't%d', 'client': 'g', 'seq': %d}", seq, seq);
    expect(show_receipt("sync"), "{'last_seq': %d, 'lost_after': '<absent>'}", last);
}

static void back_up(void)
{
    call(game, "backup", "{'name': 'b'}");
}

// Unlike a backup, such a copy is the same database at an earlier commit, as a replica is.
static void copy_the_stopped_database(void)
{
    close_daemon(&hearsayd, game);
    cr_assert(
        run_program((const char *[]){"/usr/bin/install", "-D",
                                     path_of("%s/hearsay.db", hearsayd.data.text).text,
                                     path_of("%s/backups/b.db", hearsayd.data.text).text, NULL})
            .status == 0);
    game = open_daemon(&hearsayd);
}

static void restore(void)
{
    game = restore_daemon(&hearsayd, game, "b");
}

static void crowd_out_the_client(void)
{
    for (int i = 0; i < SENDERS_MAX; i++)
        notify(game, "advance", "{'t': 0, 'client': 'c%d', 'seq': 1}", i);
    expect(call(game, "sync", "{'client': 'g'}"), "{'last_seq': 0}");
}

Test(receipt, each_restore_is_reported_once_and_only_if_it_loses_something)
{
    write_and_sync(1, 3);
    back_up();
    restore();
    expect(show_receipt("hello"), "{'last_seq': 3, 'lost_after': '<absent>'}");
    for (int first = 4; first < 10; first += 3) {
        write_and_sync(first, first + 2);
        restore();
        expect(show_receipt("hello"), "{'last_seq': 3, 'lost_after': 3}");
        expect(show_receipt("hello"), "{'lost_after': '<absent>'}");
    }
}

Test(receipt, later_writes_do_not_hide_a_loss_and_the_lost_ones_can_be_sent_again)
{
    write_and_sync(1, 1);
    back_up();
    write_and_sync(2, 3);
    restore();
    call(game, "do", "{'actor': 'ann', 'task': 't4', 'client': 'g', 'seq': 4}");
    expect(show_receipt("sync"), "{'first_missing': 2, 'lost_after': 1}");
    expect(call(game, "do", "{'actor': 'ann', 'task': 't2', 'client': 'g', 'seq': 2}"),
           "{'id': 3}");
}

Test(receipt, a_late_write_is_missed_though_a_higher_one_is_kept)
{
    write_and_sync(2, 2);
    back_up();
    call(game, "do", "{'actor': 'ann', 'task': 'late', 'client': 'g', 'seq': 1}");
    show_receipt("sync");
    restore();
    expect(show_receipt("hello"), "{'lost_after': 0}");
}

Test(receipt, a_backup_without_the_world_has_lost_everything)
{
    back_up();
    write_and_sync(1, 2);
    restore();
    expect(show_receipt("hello"), "{'lost_after': 0}");
}

Test(receipt, an_older_copy_without_the_client_has_lost_everything_however_far_it_goes_on)
{
    crowd_out_the_client();
    copy_the_stopped_database();
    write_and_sync(1, 2);
    restore();
    for (int commit = 0; commit < 10; commit++)
        call(game, "advance", "{'t': 1}"), call(game, "sync", "{}");
    expect(show_receipt("hello"), "{'lost_after': 0}");
}

Test(receipt, an_older_copy_with_the_client_is_found_out_after_more_restarts)
{
    write_and_sync(1, 1);
    copy_the_stopped_database();
    write_and_sync(2, 2);
    restore();
    for (int commit = 0; commit < 10; commit++)
        call(game, "advance", "{'t': 1}"), call(game, "sync", "{}");
    game = crash_daemon(&hearsayd, game);
    expect(show_receipt("hello"), "{'lost_after': 1}");
}

Test(receipt, a_backup_from_before_a_load_is_reported_to_a_client_that_only_joined)
{
    call(game, "save", "{'name': 's'}");
    back_up();
    call(game, "load", "{'name': 's'}");
    show_receipt("sync");
    restore();
    expect(show_receipt("hello"), "{'timeline': 0, 'lost_after': 0}");
}

Test(receipt, a_client_that_made_room_for_others_has_lost_nothing_until_a_restore)
{
    back_up();
    write_and_sync(1, 2);
    crowd_out_the_client();
    expect(show_receipt("sync"), "{'lost_after': '<absent>'}");
    game = crash_daemon(&hearsayd, game);
    expect(show_receipt("hello"), "{'last_seq': 0, 'lost_after': '<absent>'}");
    restore();
    expect(show_receipt("hello"), "{'lost_after': 0}");
}

Test(receipt, a_dropped_world_is_no_loss_even_once_the_daemon_has_forgotten_it)
{
    write_and_sync(1, 2);
    call(game, "drop", "{'world': 'default'}");
    expect(show_receipt("sync"), "{'last_seq': 2, 'lost_after': '<absent>'}");
    for (int i = 0; i < 4; i++) {
        call(game, "advance", "{'world': 'w%d', 't': 1}", i);
        call(game, "checkpoint", "{'world': 'w%d'}", i);
        call(game, "drop", "{'world': 'w%d'}", i);
    }
    call(game, "sync", "{'world': 'w3'}");
    game = crash_daemon(&hearsayd, game);
    expect(show_receipt("hello"), "{'last_seq': 0, 'timeline': 0, 'lost_after': '<absent>'}");
}

Test(receipt, the_clock_that_it_vouches_for_is_no_jump_on_the_same_timeline)
{
    call(game, "advance", "{'t': 0}");
    call(game, "save", "{'name': 's'}");
    back_up();
    call(game, "advance", "{'t': %d}", 100 * 86400);
    show_receipt("sync");
    restore();
    const char *deed = "{'actor': 'ann', 'task': 'a', 't': %d, 'end': %d}";
    expect_error(try_call(game, "do", deed, 101 * 86400, 102 * 86400), "clock_jump", "t", "ahead");
    show_receipt("hello"), show_receipt("hello");
    expect_error(try_call(game, "do", deed, 131 * 86400, 132 * 86400), "clock_jump", "t", "ahead");
    call(game, "do", deed, 101 * 86400, 102 * 86400);
    call(game, "load", "{'name': 's'}");
    show_receipt("hello");
    expect_error(try_call(game, "do", deed, 101 * 86400, 102 * 86400), "clock_jump", "t", "ahead");
}

Test(receipt, only_the_clients_own_is_taken_whatever_the_limits)
{
    call(game, "configure", "{'rules': {'limits.text_bytes': 8}}");
    show_receipt("sync");
    static const char *const cases[] = {"'client': 'h', 'receipt': '%s'", "'receipt': '%.20s'",
                                        "'world': 'w', 'receipt': '%s'", "'receipt': '%-200s.'",
                                        "'receipt': '%.0s?'"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(try_call(game, "sync", "{%s}", path_of(cases[i], receipt).text), "bad_request",
                     "receipt", "gave to the client");
}

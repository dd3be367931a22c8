// From a server's start to its first answer to a `recall`, after a clean stop and after crashes.
#include "tests/bench/asker.h"
#include "tests/bench/redis.h"
#include "tests/bench/report.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <unistd.h>

#define EVENTS_AN_NPC 200
#define REST_MS 1000

// Starts the server, and gives the events that it has then taken.
static int64_t fill(struct server *server, const struct life_plan *plan)
{
    struct stream stream;
    server_start(server);
    stream_open(&stream, plan, server_is_redis(server));
    stream.max_events = (int64_t)plan->npcs * EVENTS_AN_NPC;
    for (int day = 1; stream.events < stream.max_events; day++) {
        stream_clear(&stream);
        stream_extend(&stream, day);
        server_send(server, &stream, 0, SIZE_MAX);
    }
    server_sync(server);
    stream_close(&stream);
    return stream.events;
}

static int flush_file(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    REQUIRE(file >= 0 && fsync(file) == 0);
    return close(file);
}

// It is flushed, so that the next start does not pay for that.
static void copy_folder(const char *from, const char *to)
{
    pid_t copier = process_start((const char *[]){"cp", "-a", from, to, NULL}, "/dev/null");
    REQUIRE(process_stop(copier, 0) == 0);
    REQUIRE(nftw(to, flush_file, 16, FTW_PHYS) == 0);
}

// In milliseconds.
static double time_start(struct server *server, const struct life_plan *plan)
{
    double began = now_seconds();
    server_start(server);
    struct asker asker = asker_open(server, plan);
    struct answer answer = asker_ask(&asker);
    REQUIRE(answer.episodes == ASKED_EPISODES);
    asker_close(&asker);
    return (answer.answered_at - began) * 1e3;
}

static double time_clean_starts(const struct trial *trial, struct server *server,
                                const struct life_plan *plan)
{
    struct samples times = {0};
    for (int run = 0; run < trial->runs; run++) {
        server_halt(server, SIGTERM);
        samples_add(&times, time_start(server, plan));
    }
    return samples_take_median(&times);
}

// Each begins with the files of the first crash, as a start may shorten the journal for the next.
static double time_starts_after_a_crash(const struct trial *trial, struct server *server,
                                        const struct life_plan *plan)
{
    struct samples times = {0};
    const char *data = server->daemon.data.text;
    struct path crashed = path_of("%s-crashed", data);
    for (int run = 0; run < trial->runs; run++) {
        server_halt(server, SIGKILL);
        if (run == 0) {
            copy_folder(data, crashed.text);
        } else {
            remove_tree(data);
            copy_folder(crashed.text, data);
        }
        samples_add(&times, time_start(server, plan));
    }
    remove_tree(crashed.text);
    return samples_take_median(&times);
}

struct starts {
    double crashed_in_a_flood, crashed_at_rest, clean;
};

static struct starts time_starts(const struct trial *trial, enum server_kind kind,
                                 const struct life_plan *plan)
{
    struct server server = {kind};
    int64_t events = fill(&server, plan);
    struct starts starts = {0};
    if (kind == HEARSAY) {
        // At once, as any pause might let a checkpoint empty the journal.
        starts.crashed_in_a_flood = time_starts_after_a_crash(trial, &server, plan);
        sleep_ms(REST_MS);
        server_await_idle(&server);
        starts.crashed_at_rest = time_starts_after_a_crash(trial, &server, plan);
    } else {
        redis_rewrite_log(server.daemon.tcp.text);
    }
    starts.clean = time_clean_starts(trial, &server, plan);
    if (kind != HEARSAY) // it is given its best case for all
        starts.crashed_in_a_flood = starts.crashed_at_rest = starts.clean;
    server_require_events(&server, events);
    server_remove(&server);
    return starts;
}

static void report(const struct trial *trial, const struct life_plan *plan, struct starts ours,
                   const char *peer, struct starts theirs)
{
    struct path size = path_of("%s NPCs, %s events", FIGURE(plan->npcs),
                               FIGURE((int64_t)plan->npcs * EVENTS_AN_NPC));
    report_measure(trial, (struct measure){path_of("Start after a clean stop, %s", size.text).text,
                                           " ms", ours.clean, peer, theirs.clean});
    report_measure(trial,
                   (struct measure){path_of("Start after a crash at rest, %s", size.text).text,
                                    " ms", ours.crashed_at_rest, peer, theirs.crashed_at_rest});
    report_measure(
        trial, (struct measure){path_of("Start after a crash in a flood, %s", size.text).text,
                                " ms", ours.crashed_in_a_flood, peer, theirs.crashed_in_a_flood});
}

void measure_restart(const struct trial *trial)
{
    const struct life_plan *plan = &trial->plan;
    struct starts ours = time_starts(trial, HEARSAY, plan);
    for (enum server_kind kind = REDIS_EVERYSEC; kind <= VALKEY; kind++) {
        if (server_is_installed(kind))
            report(trial, plan, ours, path_of("%s, rewritten AOF", server_name(kind)).text,
                   time_starts(trial, kind, plan));
    }
    struct life_plan larger = *plan;
    larger.npcs *= LARGE_WORLD;
    report(trial, &larger, time_starts(trial, HEARSAY, &larger),
           path_of("%s NPCs", FIGURE(plan->npcs)).text, ours);
}

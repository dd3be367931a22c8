#include "client/sim/load/load.h"

#include <stdlib.h>
#include <time.h>

#define PAUSES_A_SECOND 1000
#define ASK_EVERY 500      // events
#define MAX_ANSWERS 100000 // the latest are kept

struct load {
    struct sim *sim;
    const struct load_plan *plan;
    struct hearsay *asker; // NULL until every NPC is up
    struct pack args;
    struct dice dice;
    double began;
    int64_t events;
    size_t answer_count;
    double answer_seconds[MAX_ANSWERS];
};

static double now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void ask(struct load *load)
{
    char npc[EVENT_NAME_SIZE];
    snprintf(npc, sizeof npc, "npc:%d", dice_below(&load->dice, load->plan->life.npcs));
    pack_truncate(&load->args, 0);
    struct pack_map map = pack_map(&load->args);
    pack_string(pack_key(&map, "npc"), npc);
    pack_int(pack_key(&map, "limit"), 50);
    struct text args = pack_bytes(&load->args);
    const void *result;
    size_t size;
    double began = now_seconds();
    if (!hearsay_call_packed(load->asker, "recall", args.data, args.size, &result, &size))
        sim_fail(load->sim, hearsay_last_error(load->asker));
    load->answer_seconds[load->answer_count++ % MAX_ANSWERS] = now_seconds() - began;
}

static void keep_pace(struct load *load)
{
    if (!hearsay_flush(load->sim->connection))
        sim_fail(load->sim, hearsay_last_error(load->sim->connection));
    double ahead = load->began + (double)load->events / load->plan->rate - now_seconds();
    if (ahead > 0)
        nanosleep(&(struct timespec){(time_t)ahead, (long)(ahead * 1e9) % 1000000000}, NULL);
}

static void send_event(const struct event *event, void *context)
{
    struct load *load = context;
    struct sim *sim = load->sim;
    if (*load->plan->interrupt)
        sim_fail(sim, &(struct hearsay_error){"interrupted", "the load was interrupted"});
    if (sim->failed)
        return;
    pack_truncate(&load->args, 0);
    event_pack(event, 0, &load->args);
    struct text args = pack_bytes(&load->args);
    if (!hearsay_send_packed(sim->connection, event->method, args.data, args.size))
        sim_fail(sim, hearsay_last_error(sim->connection));
    load->events++;
    if (load->plan->rate > 0 && load->events % (load->plan->rate / PAUSES_A_SECOND + 1) == 0)
        keep_pace(load);
    if (load->asker && load->events % ASK_EVERY == 0)
        ask(load);
}

static void open_asker(struct load *load)
{
    struct sim *sim = load->sim;
    struct hearsay_options options = sim->options;
    options.world = sim->world;
    struct hearsay_error error;
    sim_sync(sim); // or a question could arrive before its NPC's first event
    if (!sim->failed && !(load->asker = hearsay_connect(&options, &error)))
        sim_fail(sim, &error);
}

static void play(struct load *load)
{
    struct sim *sim = load->sim;
    struct life life;
    if (!life_open(&life, &load->plan->life, send_event, load))
        sim_fail(sim, &(struct hearsay_error){"too_large", "there is no memory for so many NPCs"});
    for (int64_t t = SIM_HOUR; t <= load->plan->days * SIM_DAY && !sim->failed; t += SIM_HOUR) {
        life_play_until(&life, t);
        if (t == LIFE_ALL_AWAKE)
            open_asker(load);
    }
    sim_send(sim, "advance", "{s:I}", "t", (json_int_t)life.t);
    life_close(&life);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static json_t *sum_up_answers(struct load *load)
{
    if (!load->sim->failed && load->answer_count == 0)
        ask(load);
    size_t count = load->answer_count < MAX_ANSWERS ? load->answer_count : MAX_ANSWERS;
    qsort(load->answer_seconds, count, sizeof *load->answer_seconds, ascending);
    return json_pack("{s:I, s:f, s:f}", "count", (json_int_t)count, "p50",
                     load->answer_seconds[count / 2], "p99",
                     load->answer_seconds[count * 99 / 100]);
}

json_t *load_run(struct sim *sim, const struct load_plan *plan)
{
    struct load *load = sim_allocate(sim, sizeof *load);
    if (!load)
        return NULL;
    load->sim = sim, load->plan = plan;
    load->dice = dice_seeded(plan->life.seed, 2);
    pack_init(&load->args);
    load->began = now_seconds();
    play(load);
    json_t *stats = sim_call(sim, "stats", "{}"); // which waits for the last night
    sim_sync(sim);
    double seconds = now_seconds() - load->began;
    json_t *figures =
        json_pack("{s:i, s:i, s:I, s:f, s:O?, s:O?, s:O?, s:o}", "npcs", plan->life.npcs, "days",
                  plan->days, "events", (json_int_t)load->events, "seconds", seconds, "episodes",
                  json_object_get(stats, "episodes"), "facets", json_object_get(stats, "facets"),
                  "bytes", json_object_get(stats, "bytes"), "recall", sum_up_answers(load));
    json_decref(stats);
    if (load->asker)
        hearsay_close(load->asker);
    pack_close(&load->args);
    free(load);
    return figures;
}

void load_print(const json_t *figures)
{
    const json_t *recall = json_object_get(figures, "recall");
    double npcs = number_at(figures, "npcs"), days = number_at(figures, "days");
    double events = number_at(figures, "events"), seconds = number_at(figures, "seconds");
    double bytes = number_at(figures, "bytes");
    printf("%.0f NPCs lived for %.0f day%s.\n", npcs, days, days == 1 ? "" : "s");
    printf("  Events   %.0f in %.2f s, with the nights and the disk: %.0f a second\n", events,
           seconds, events / seconds);
    printf("  recall   median %.2f ms, p99 %.2f ms, of %.0f asked meanwhile\n",
           number_at(recall, "p50") * 1e3, number_at(recall, "p99") * 1e3,
           number_at(recall, "count"));
    printf("  Memory   %.1f MB, or %.1f kB an NPC, for %.0f episodes and %.0f facets\n",
           bytes / 1e6, bytes / npcs / 1e3, number_at(figures, "episodes"),
           number_at(figures, "facets"));
}

// The benchmark's sections. Each measures one stream, and adds its rows to the report.
#pragma once

#include "tests/bench/samples.h"
#include "tests/bench/server.h"

#define USUAL_NPCS 10000
#define LARGE_WORLD 10 // times the usual NPCs
#define SMALL_WORLD 10 // times fewer

struct trial {
    const char *stream; // its name
    struct life_plan plan;
    int days, year_days, runs;
    double quiet_seconds;
};

// A size that is given for the usual NPCs, in proportion to the trial's. It is at least 1.
static inline int scaled(const struct trial *trial, int64_t usual)
{
    int64_t size = usual * trial->plan.npcs / USUAL_NPCS;
    return size > 0 ? (int)size : 1;
}

// The world whose minds have stopped growing, and how long it lives.
struct life_plan mature_plan(const struct trial *trial);
int mature_days(const struct trial *trial);

void measure_cpu(const struct trial *trial);
void measure_sync(const struct trial *trial);
void measure_scale(const struct trial *trial);
void measure_memory(const struct trial *trial);
void measure_mature(const struct trial *trial);
void measure_named(const struct trial *trial);
void measure_million(const struct trial *trial);
void measure_capped(const struct trial *trial);
void measure_cold(const struct trial *trial);
void measure_recall(const struct trial *trial);
void measure_tail(const struct trial *trial);
void measure_restart(const struct trial *trial);
void measure_year(const struct trial *trial);
void measure_turns(const struct trial *trial);
void measure_stalls(const struct trial *trial);
void measure_society(const struct trial *trial);
void measure_delays(const struct trial *trial);
void measure_beliefs(const struct trial *trial);
void measure_speech(const struct trial *trial);

// What a new server spends on each event of a stream.
struct cost {
    struct samples cpu_ns, rate, resident_bytes, file_bytes;
};

void cost_add_run(struct cost *cost, enum server_kind kind, const struct stream *stream);

// Gives the median CPU, and leaves the cost empty.
double cost_take_cpu(struct cost *cost);

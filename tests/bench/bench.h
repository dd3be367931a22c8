// The benchmark's sections. Each measures one stream, and adds its rows to the report.
#pragma once

#include "tests/bench/samples.h"
#include "tests/bench/server.h"

#define LARGE_WORLD 10 // times the usual NPCs
#define SMALL_WORLD 10 // times fewer

struct trial {
    const char *stream; // its name
    struct life_plan plan;
    int days, year_days, runs;
    double quiet_seconds;
};

void measure_cpu(const struct trial *trial);
void measure_sync(const struct trial *trial);
void measure_scale(const struct trial *trial);
void measure_memory(const struct trial *trial);
void measure_mature(const struct trial *trial);
void measure_named(const struct trial *trial);
void measure_recall(const struct trial *trial);
void measure_tail(const struct trial *trial);
void measure_restart(const struct trial *trial);
void measure_year(const struct trial *trial);
void measure_turns(const struct trial *trial);
void measure_delays(const struct trial *trial);
void measure_beliefs(const struct trial *trial);

// What a new server spends on each event of a stream.
struct cost {
    struct samples cpu_ns, rate, resident_bytes, file_bytes;
};

void cost_add_run(struct cost *cost, enum server_kind kind, const struct stream *stream);

// Gives the median CPU, and leaves the cost empty.
double cost_take_cpu(struct cost *cost);

// What a server process spends on a stream.
#pragma once

#include "tests/support/system.h"

#define MAX_RUNS 15

enum measure {
    RATE,     // events a second
    CPU,      // ns an event
    RESIDENT, // growth, in bytes
    MEASURE_COUNT
};

struct meter {
    pid_t pid;
    double began, cpu;
    int64_t resident;
};

struct meter meter_start(pid_t pid);
void meter_read(const struct meter *meter, int64_t events, double figures[MEASURE_COUNT]);

double median_figure(double figures[][MEASURE_COUNT], int runs, enum measure measure);

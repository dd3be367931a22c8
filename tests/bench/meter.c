#include "tests/bench/meter.h"

#include "tests/bench/delays.h"

struct meter meter_start(pid_t pid)
{
    return (struct meter){pid, now_seconds(), process_cpu_seconds(pid),
                          process_bytes(pid, "VmRSS")};
}

void meter_read(const struct meter *meter, int64_t events, double figures[MEASURE_COUNT])
{
    figures[RATE] = (double)events / (now_seconds() - meter->began);
    figures[CPU] = (process_cpu_seconds(meter->pid) - meter->cpu) * 1e9 / (double)events;
    figures[RESIDENT] = (double)(process_bytes(meter->pid, "VmRSS") - meter->resident);
}

double median_figure(double figures[][MEASURE_COUNT], int runs, enum measure measure)
{
    double values[MAX_RUNS];
    for (int i = 0; i < runs; i++)
        values[i] = figures[i][measure];
    return median_of(values, (size_t)runs);
}

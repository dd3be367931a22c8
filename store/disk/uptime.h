// For the writer's waits on other programs. Nothing that is stored depends on it.
#pragma once

#include <stdint.h>
#include <time.h>

static inline int64_t uptime_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

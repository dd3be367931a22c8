#include "client/cli/import/progress.h"

#include <stdio.h>

#define BAR_WIDTH 40

static bool is_new_step(struct progress *progress, uint64_t step)
{
    if (!progress->on_terminal || (progress->is_shown && step == progress->step_shown))
        return false;
    progress->is_shown = true;
    progress->step_shown = step;
    return true;
}

static void draw_bar(int percent)
{
    static const char full[BAR_WIDTH + 1] = "########################################";
    fprintf(stderr, "\r[%-*.*s] %3d%%  ", BAR_WIDTH, percent * BAR_WIDTH / 100, full, percent);
}

void progress_reading(struct progress *progress, uint64_t offset, uint64_t file_size, size_t line)
{
    if (offset < 1 << 20 || !is_new_step(progress, offset >> 20))
        return;
    if (offset <= file_size)
        draw_bar((int)(100 * offset / file_size));
    else
        fputc('\r', stderr);
    fprintf(stderr, "checking line %zu", line);
}

void progress_sending(struct progress *progress, size_t sent, size_t total)
{
    size_t percent = 100 * sent / total;
    if (!is_new_step(progress, percent))
        return;
    draw_bar((int)percent);
    fprintf(stderr, "%zu of %zu rows", sent, total);
}

void progress_clear(struct progress *progress)
{
    if (progress->is_shown)
        fputs("\r\033[K", stderr);
    progress->is_shown = false;
}

#include "server/daemon/memory_limit.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *controllers; // as /proc/self/cgroup has them, before the group's path
    const char *mount, *file;
} limit_files[] = {
    {"::", "/sys/fs/cgroup", "memory.max"},
    {"::", "/sys/fs/cgroup", "memory.high"}, // above this, the process is slowed to a crawl
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"},
};

// A missing file sets no limit, and neither does one that says "max".
static uint64_t lower_to_file(uint64_t limit, const char *path)
{
    char text[32];
    FILE *file = fopen(path, "re");
    if (!file)
        return limit;
    uint64_t bytes = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return bytes > 0 && bytes < limit ? bytes : limit;
}

// A container may be told its group's whole path, yet have that group mounted as the top one.
static uint64_t lower_to_groups(uint64_t limit, const char *root, size_t kind, const char *group)
{
    for (int end = (int)strlen(group); end >= 0; end--) {
        if (group[end] != '/' && group[end] != '\0')
            continue;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s%.*s/%s", root, limit_files[kind].mount, end, group,
                 limit_files[kind].file);
        limit = lower_to_file(limit, path);
    }
    return limit;
}

uint64_t memory_limit_of_cgroups(const char *root)
{
    uint64_t limit = UINT64_MAX;
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups)
        return limit;
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        const char *rest = line + strcspn(line, ":");
        for (size_t kind = 0; kind < sizeof limit_files / sizeof *limit_files; kind++) {
            size_t size = strlen(limit_files[kind].controllers);
            if (strncmp(rest, limit_files[kind].controllers, size) == 0)
                limit = lower_to_groups(limit, root, kind, rest + size);
        }
    }
    fclose(groups);
    return limit;
}

#include "client/play/saved.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define TITLE "Talk of the Town"

static bool explain(char problem[SAVED_PROBLEM_SIZE], const char *verb, const char *path,
                    const char *reason)
{
    snprintf(problem, SAVED_PROBLEM_SIZE, "cannot %s %.200s: %s", verb, path, reason);
    return false;
}

bool saved_read(struct saved *saved, const char *path, char problem[SAVED_PROBLEM_SIZE])
{
    FILE *file = fopen(path, "r");
    if (!file)
        return explain(problem, "read", path, strerror(errno));
    *saved = (struct saved){.whole = json_loadf(file, 0, NULL)};
    fclose(file);
    const char *title;
    json_int_t seed = 0;
    bool is_sound =
        json_unpack(saved->whole, "{s:s, s:I, s:s, s?s, s:o}", "game", &title, "seed", &seed, "as",
                    &saved->sides, "digest", &saved->digest, "lines", &saved->lines) == 0 &&
        strcmp(title, TITLE) == 0 && json_is_array(saved->lines);
    for (size_t i = 0; is_sound && i < json_array_size(saved->lines); i++)
        is_sound = json_is_string(json_array_get(saved->lines, i));
    saved->seed = seed;
    if (!is_sound)
        json_decref(saved->whole);
    return is_sound || explain(problem, "read", path, "it is not a saved game");
}

// The old file stays whole until the new one is.
static bool replace(const json_t *whole, const char *path)
{
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int file = mkstemp(draft);
    if (file < 0)
        return false;
    bool is_written = json_dumpfd(whole, file, JSON_INDENT(1)) == 0 && fsync(file) == 0 &&
                      rename(draft, path) == 0;
    int cause = errno;
    close(file);
    if (!is_written)
        unlink(draft);
    errno = cause;
    return is_written;
}

bool saved_write(const struct saved *saved, const char *path, char problem[SAVED_PROBLEM_SIZE])
{
    struct stat status;
    struct saved old;
    if (stat(path, &status) == 0) {
        if (!S_ISREG(status.st_mode) || !saved_read(&old, path, problem))
            return explain(problem, "save to", path, "something else has that name");
        json_decref(old.whole);
    }
    json_t *whole =
        json_pack("{s:s, s:I, s:s, s:s*, s:O}", "game", TITLE, "seed", (json_int_t)saved->seed,
                  "as", saved->sides, "digest", saved->digest, "lines", saved->lines);
    bool is_saved = replace(whole, path) || explain(problem, "save to", path, strerror(errno));
    json_decref(whole);
    return is_saved;
}

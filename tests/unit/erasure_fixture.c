#include "tests/unit/erasure_fixture.h"

#include <glob.h>

struct path erasure_folder;

void erasure_open(void)
{
    erasure_folder = scratch_folder();
    fixture_open_in(erasure_folder.text);
}

void erasure_restart(void)
{
    rig_close(&rig);
    struct fault fault;
    cr_assert(rig_open(&rig, erasure_folder.text, 2, &fault), "%s", fault.message);
}

bool files_hold(const char *words)
{
    glob_t files;
    cr_assert(glob(path_of("%s/hearsay.db*", erasure_folder.text).text, 0, NULL, &files) == 0);
    bool found = false;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        if (strstr(files.gl_pathv[i], RESERVE_ENDING)) // megabytes that are never written
            continue;
        size_t size;
        char *bytes = read_file(files.gl_pathv[i], &size);
        found |= memmem(bytes, size, words, strlen(words)) != NULL;
        free(bytes);
    }
    globfree(&files);
    return found;
}

void erasure_crash_after(int commits)
{
    peer_flush(game);
    for (int i = 0; i < commits; i++) {
        rig_commit(&rig);
        rig_work(&rig);
    }
    erasure_restart();
    while (rig_step(&rig))
        continue;
}

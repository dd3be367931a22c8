// Line editing on libedit, with history and completion.
#pragma once

#include "client/cli/prompt/session.h"

#include <histedit.h>
#include <limits.h>

struct editor {
    struct session *session;
    FILE *out;
    EditLine *line;
    History *history;
    char history_path[PATH_MAX]; // or empty
    char prompt[600];
    bool is_cancelled;
};

bool editor_open(struct editor *editor, struct session *session);
void editor_close(struct editor *editor);

// NULL at the end of input, and empty after Ctrl-C. It lasts until the next is read.
const char *editor_read(struct editor *editor);

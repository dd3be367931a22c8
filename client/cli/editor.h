// Line editing on libedit, with history and completion.
#pragma once

#include "client/cli/cli.h"

#include <histedit.h>
#include <limits.h>

// What Tab could make of a line.
struct completion {
    struct text fragment; // the end of the line, which a choice replaces
    json_t *choices;      // strings, for the caller to free
    const char *ending;   // follows a choice that is the only one
    bool has_more;        // than are in `choices`
};

// `line` is what stands before the cursor.
typedef struct completion completer(void *context, struct text line);

// Adds a choice if it starts with the fragment, and says whether it is now among them.
bool completion_offer(struct completion *completion, struct text choice);

struct editor {
    completer *complete;
    void *context;
    FILE *out;
    EditLine *line;
    History *history;
    char history_path[PATH_MAX]; // or empty
    char prompt[600];
    bool is_cancelled;
};

bool editor_is_usable(void); // there is a terminal to read and to write
bool editor_open(struct editor *editor, completer *complete, void *context);
void editor_close(struct editor *editor);

void editor_keep_history(struct editor *editor); // from run to run, in the user's file
void editor_forget_history(struct editor *editor);

// NULL at the end of input, and empty after Ctrl-C. It lasts until the next is read.
const char *editor_read(struct editor *editor, struct text prompt);

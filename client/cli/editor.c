#include "client/cli/editor.h"

#include "client/cli/spelling.h"
#include "client/cli/terminal.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define HISTORY_LINES 1000
#define CHOICES_SHOWN 60

// Around what takes no room in a prompt.
#define UNSEEN "\1"

static struct editor *editor_of(EditLine *line)
{
    void *editor;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static char *give_prompt(EditLine *line)
{
    return editor_of(line)->prompt;
}

static void spell_prompt(struct editor *editor, struct text prompt)
{
    bool in_colour = *terminal_colour(editor->out, COLOUR_NAME);
    FILE *out = fmemopen(editor->prompt, sizeof editor->prompt, "w");
    if (!out)
        return;
    fputs(in_colour ? UNSEEN COLOUR_NAME UNSEEN : "", out);
    text_print_escaped(out, text_cut(prompt, 40), false);
    fputs(in_colour ? UNSEEN COLOUR_OFF UNSEEN "> " : "> ", out);
    fclose(out);
}

bool completion_offer(struct completion *completion, struct text choice)
{
    if (choice.size == 0 ||
        spelling_shared_size(completion->fragment, choice) < completion->fragment.size)
        return false;
    // A player chose some names, and the editor would hand their escapes to the terminal.
    for (struct text rest = choice; rest.size > 0;) {
        if (text_moves_the_cursor(spelling_take_letter(&rest)))
            return false;
    }
    for (size_t i = 0; i < json_array_size(completion->choices); i++) {
        if (text_is(choice, json_string_value(json_array_get(completion->choices, i))))
            return true;
    }
    return json_array_append_new(completion->choices, json_stringn(choice.data, choice.size)) == 0;
}

static void list_choices(FILE *out, const struct completion *completion)
{
    size_t count = json_array_size(completion->choices);
    size_t shown = count < CHOICES_SHOWN ? count : CHOICES_SHOWN;
    size_t widest = 0;
    for (size_t i = 0; i < shown; i++) {
        size_t columns = terminal_columns_of(text_of_json(json_array_get(completion->choices, i)));
        widest = columns > widest ? columns : widest;
    }
    size_t across = terminal_width(out) / (widest + 2);
    for (size_t i = 0; i < shown; i++) {
        struct text choice = text_of_json(json_array_get(completion->choices, i));
        fprintf(out, "%s%s%*s", across == 0 || i % across == 0 ? "\n" : "  ", choice.data,
                (int)(widest - terminal_columns_of(choice)), "");
    }
    fputs(shown < count || completion->has_more ? "\nand more\n" : "\n", out);
}

static int count_letters(struct text text)
{
    int count = 0;
    for (; text.size > 0; count++)
        spelling_take_letter(&text);
    return count;
}

static unsigned char on_tab(EditLine *line, int key)
{
    (void)key;
    struct editor *editor = editor_of(line);
    const LineInfo *info = el_line(line);
    struct completion completion = editor->complete(
        editor->context, (struct text){info->buffer, (size_t)(info->cursor - info->buffer)});
    size_t count = json_array_size(completion.choices);
    struct text shared = text_of_json(json_array_get(completion.choices, 0));
    for (size_t i = 1; i < count; i++)
        shared.size =
            spelling_shared_size(shared, text_of_json(json_array_get(completion.choices, i)));
    int typed = count_letters(completion.fragment);
    bool extends = !completion.has_more && (count == 1 || count_letters(shared) > typed);
    if (extends) {
        json_t *text = json_sprintf("%.*s%s", (int)shared.size, shared.data,
                                    count == 1 ? completion.ending : "");
        el_deletestr(line, typed);
        el_insertstr(line, text_of_json(text).data);
        json_decref(text);
    } else if (count > 0) {
        list_choices(editor->out, &completion);
    }
    json_decref(completion.choices);
    return extends ? CC_REFRESH : count > 0 ? CC_REDISPLAY : CC_REFRESH_BEEP;
}

static unsigned char cancel(EditLine *line, int key)
{
    (void)key;
    struct editor *editor = editor_of(line);
    editor->is_cancelled = true;
    fputs("^C\n", editor->out);
    return CC_NEWLINE;
}

void editor_keep_history(struct editor *editor)
{
    const char *chosen = getenv("HEARSAY_HISTORY");
    const char *home = getenv("HOME");
    char *path = editor->history_path;
    if (chosen)
        snprintf(path, PATH_MAX, "%s", chosen);
    else if (home && *home)
        snprintf(path, PATH_MAX, "%s/.hearsay_history", home);
    // Saving sets the file's mode, which /dev/null must be spared.
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        path[0] = '\0';
    HistEvent event;
    if (path[0])
        history(editor->history, &event, H_LOAD, path);
}

void editor_forget_history(struct editor *editor)
{
    history(editor->history, &(HistEvent){0}, H_CLEAR);
}

static void remember(struct editor *editor, const char *text)
{
    struct text line = spelling_trim(text_of(text));
    char *copy = strndup(line.data, line.size);
    HistEvent event;
    if (copy && line.size > 0 && !strstr(copy, "\"token\"")) {
        history(editor->history, &event, H_ENTER, copy);
        if (editor->history_path[0])
            history(editor->history, &event, H_SAVE, editor->history_path);
    }
    free(copy);
}

bool editor_is_usable(void)
{
    return isatty(STDIN_FILENO) && (isatty(STDOUT_FILENO) || isatty(STDERR_FILENO));
}

bool editor_open(struct editor *editor, completer *complete, void *context)
{
    // The daemon speaks UTF-8, whatever a container's bare locale says.
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
    *editor = (struct editor){complete, context, isatty(STDOUT_FILENO) ? stdout : stderr};
    EditLine *line = editor->line = el_init("hearsay", stdin, editor->out, stderr);
    editor->history = history_init();
    if (!line || !editor->history)
        return false;
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    el_set(line, EL_HIST, history, editor->history);
    el_set(line, EL_CLIENTDATA, editor);
    el_set(line, EL_PROMPT_ESC, give_prompt, *UNSEEN);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_SIGNAL, 1);
    el_wset(line, EL_ADDFN, L"complete", L"Complete a name or a command", on_tab);
    el_wset(line, EL_ADDFN, L"cancel", L"Drop the line", cancel);
    el_set(line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(line, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    el_source(line, NULL);
    el_set(line, EL_BIND, "^I", "complete", NULL);
    // As a key, Ctrl-C cannot slip in between two reads as a signal could.
    el_set(line, EL_SETTY, "-d", "-intr", NULL);
    el_set(line, EL_BIND, "^C", "cancel", NULL);
    return true;
}

void editor_close(struct editor *editor)
{
    if (editor->line)
        el_end(editor->line);
    if (editor->history)
        history_end(editor->history);
}

const char *editor_read(struct editor *editor, struct text prompt)
{
    spell_prompt(editor, prompt);
    editor->is_cancelled = false;
    int size;
    const char *text = el_gets(editor->line, &size);
    if (editor->is_cancelled || (!text && size < 0 && errno == EINTR))
        return "";
    if (text)
        remember(editor, text);
    else
        fputc('\n', editor->out);
    return text;
}

#include "client/cli/terminal.h"

#include "client/cli/spelling.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <utf8proc.h>

#define READABLE_WIDTH 100

const char *terminal_colour(FILE *out, const char *colour)
{
    const char *refusal = getenv("NO_COLOR");
    const char *type = getenv("TERM");
    bool is_wanted = !(refusal && *refusal) && !(type && strcmp(type, "dumb") == 0);
    return is_wanted && isatty(fileno(out)) ? colour : "";
}

size_t terminal_width(FILE *out)
{
    struct winsize size;
    return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

size_t terminal_columns_of(struct text text)
{
    size_t columns = 0;
    while (text.size > 0)
        columns += (size_t)utf8proc_charwidth(spelling_take_letter(&text));
    return columns;
}

static size_t count_spaces(struct text text)
{
    size_t count = 0;
    while (count < text.size && text.data[count] == ' ')
        count++;
    return count;
}

// What is carried over keeps the line's indent, and a little more if it has one.
static void print_line(FILE *out, struct text line, size_t width)
{
    size_t indent = count_spaces(line) > 0 ? count_spaces(line) + 4 : 0;
    for (size_t column = 0; line.size > 0;) {
        size_t spaces = count_spaces(line);
        const char *end = memchr(line.data + spaces, ' ', line.size - spaces);
        struct text word = {line.data, end ? (size_t)(end - line.data) : line.size};
        line = text_after(line, word.size);
        if (column > indent && column + terminal_columns_of(word) > width) {
            fprintf(out, "\n%*s", (int)indent, "");
            column = indent;
            word = text_after(word, spaces);
        }
        text_print_escaped(out, word, false);
        column += terminal_columns_of(word);
    }
}

void terminal_print_wrapped(FILE *out, struct text text)
{
    size_t width = terminal_width(out);
    if (width == 0) {
        text_print_escaped(out, text, true);
        return;
    }
    while (text.size > 0) {
        const char *end = memchr(text.data, '\n', text.size);
        struct text line = {text.data, end ? (size_t)(end - text.data) : text.size};
        print_line(out, line, width < READABLE_WIDTH ? width : READABLE_WIDTH);
        if (end)
            fputc('\n', out);
        text = text_after(text, line.size + (end != NULL));
    }
}

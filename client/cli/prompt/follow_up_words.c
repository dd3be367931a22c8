#include "client/cli/prompt/follow_up.h"
#include "client/cli/spelling.h"

// Each list ends with NULL, and has a phrase before any that it starts with.
static const char *const fillers[] = {
    "now",   "and",  "ok",   "okay",  "please",   "then",    "could you", "can you", "but",
    "again", "just", "only", "a bit", "a little", "instead", "thanks",    NULL};
static const char *const retellings[] = {
    "sum it up", "sum that up", "summarise it", "summarize it", "tell it",  "tell me that",
    "tell that", "say it",      "say that",     "make it",      "the same", "same",
    NULL};
static const char *const mores[] = {"tell me more", "say more",    "in more detail",
                                    "more details", "more detail", "more",
                                    "longer",       "go on",       NULL};
static const char *const lesses[] = {"shorter", "less detail", "less", "more briefly",
                                     "briefly", "in short",    NULL};
static const char *const focuses[] = {"focus on", "focusing on", "concentrate on", NULL};
static const char *const shifts[] = {"what about", "how about", NULL};
static const char *const unfocuses[] = {
    "no focus", "without the focus", "drop the focus", "focus on everything", "everything", NULL};
static const char *const numbers[] = {
    "one",     "two",     "three",     "four",     "five",     "six",      "seven",
    "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen", "fourteen",
    "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",   NULL};

// Which of them it took, from 1, or 0.
static int take_any(struct text *text, const char *const *phrases)
{
    for (int i = 0; phrases[i]; i++) {
        if (spelling_take_words(text, phrases[i]))
            return i + 1;
    }
    return 0;
}

static json_int_t take_count(struct text *text)
{
    int named = take_any(text, numbers);
    if (named || spelling_take_words(text, "a single") || spelling_take_words(text, "a"))
        return named ? named : 1;
    json_int_t count = 0;
    size_t size = 0;
    for (; size < text->size && size < 9 && text->data[size] >= '0' && text->data[size] <= '9';
         size++)
        count = 10 * count + (text->data[size] - '0');
    *text = spelling_trim(text_after(*text, size));
    return size > 0 ? count : -1;
}

// "in 15 sentences" or "in the third person".
static bool take_manner(struct text *text, struct follow_up *follow_up)
{
    struct text rest = *text;
    spelling_take_words(&rest, "in");
    spelling_take_words(&rest, "the");
    take_any(&rest, fillers);
    if (spelling_take_words(&rest, "first person")) {
        follow_up->person = "first";
    } else if (spelling_take_words(&rest, "third person")) {
        follow_up->person = "third";
    } else {
        json_int_t count = take_count(&rest);
        if (count < 0 ||
            !(spelling_take_words(&rest, "sentences") || spelling_take_words(&rest, "sentence")))
            return false;
        follow_up->sentences = count;
    }
    *text = rest;
    return true;
}

// It runs up to the end, a manner, or a last "please".
static bool take_subject(struct text *text, struct follow_up *follow_up)
{
    size_t size = 1;
    for (; size < text->size; size++) {
        struct text rest = text_after(*text, size);
        if (text->data[size - 1] == ' ' &&
            (take_manner(&rest, &(struct follow_up){0}) ||
             (take_any(&rest, fillers) &&
              (rest.size == 0 || take_manner(&rest, &(struct follow_up){0})))))
            break;
    }
    if (text->size == 0)
        return false;
    follow_up->subject = spelling_bare((struct text){text->data, size});
    *text = text_after(*text, size);
    return follow_up->subject.size > 0;
}

static bool take_clause(struct text *text, struct follow_up *follow_up)
{
    if (take_manner(text, follow_up))
        return true;
    if (take_any(text, lesses)) {
        follow_up->length = LENGTH_LESS;
        return true;
    }
    if (take_any(text, unfocuses)) {
        follow_up->drops_focus = true;
        return true;
    }
    if (take_any(text, mores)) {
        follow_up->length = LENGTH_MORE;
        follow_up->is_question_too = spelling_take_words(text, "about");
        return !(follow_up->is_question_too || spelling_take_words(text, "on")) ||
               take_subject(text, follow_up);
    }
    return (take_any(text, focuses) || take_any(text, shifts)) && take_subject(text, follow_up);
}

bool follow_up_read(struct text line, struct follow_up *follow_up)
{
    *follow_up = (struct follow_up){.sentences = -1};
    struct text text = spelling_bare(line);
    bool has_clause = false;
    while (text.size > 0) {
        if (take_any(&text, fillers) || take_any(&text, retellings))
            continue;
        if (!take_clause(&text, follow_up))
            return false;
        has_clause = true;
    }
    return has_clause;
}

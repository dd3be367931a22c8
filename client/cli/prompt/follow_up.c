#include "client/cli/prompt/follow_up.h"

#include "client/cli/spelling.h"

// ---- Reading a follow-up ----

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

// ---- Answering it ----

#define USUAL_SENTENCES 3
#define SENTENCES_OF_A_CLOSER_LOOK 6
#define MOST_SENTENCES_UNASKED 50
#define MAX_PERIOD_WORDS 8

json_t *follow_up_topic(const struct session *session, const json_t *args)
{
    static const char *const kept[] = {"npc", "when", "from", "to", "sentences", "about", "person"};
    static const char *const subjects[] = {"subject", "of", "actor"};
    json_t *npc = json_object_get(args, "npc");
    if (!npc)
        return NULL;
    bool is_partner = json_equal(npc, json_object_get(session->partner, "id"));
    json_t *topic = json_pack("{s:s, s:O*}", "person", is_partner ? "first" : "third", "listener",
                              is_partner ? session_listener(session) : npc);
    for (size_t i = 0; i < COUNT_OF(subjects); i++)
        json_object_set(topic, "about", json_object_get(args, subjects[i]));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        json_object_set(topic, kept[i], json_object_get(args, kept[i]));
    return topic;
}

json_t *follow_up_spell_out(const struct session *session, struct text question)
{
    static const char vague[] = " do that";
    struct text bare = spelling_bare(question);
    struct text rest = bare;
    const char *about = json_string_value(json_object_get(session->topic, "about"));
    const char *when = json_string_value(json_object_get(session->topic, "when"));
    if (!spelling_take_words(&rest, "why") || !text_ends(bare, vague) || !(about || when))
        return json_stringn(question.data, question.size);
    return json_sprintf("%.*s do %s %s", (int)(bare.size - strlen(vague)), bare.data,
                        about ? about : "that", when ? when : "");
}

enum verdict {
    NO,
    YES,
    FAILED
};

// Only the daemon knows the world's names for days and their parts.
static enum verdict is_period(struct session *session, struct text words)
{
    json_t *result =
        session_call(session, "recall",
                     json_pack("{s:O, s:s%, s:i}", "npc", json_object_get(session->topic, "npc"),
                               "when", words.data, words.size, "limit", 1));
    enum verdict verdict = result ? YES : strcmp(session->error.field, "when") == 0 ? NO : FAILED;
    json_decref(result);
    return verdict;
}

static size_t count_words(struct text text)
{
    size_t count = 1;
    for (size_t i = 0; i < text.size; i++)
        count += text.data[i] == ' ';
    return count;
}

// Splits "the brigands on Saturday" before its longest ending that is a period.
static bool split_subject(struct session *session, struct text subject, struct text *focus,
                          struct text *period)
{
    *focus = subject;
    *period = text_of("");
    for (size_t i = 0; i < subject.size; i++) {
        struct text ending = text_after(subject, i);
        if ((i > 0 && subject.data[i - 1] != ' ') || count_words(ending) > MAX_PERIOD_WORDS)
            continue;
        enum verdict verdict = is_period(session, ending);
        if (verdict != NO) {
            *focus = spelling_bare((struct text){subject.data, i});
            *period = ending;
            return verdict == YES;
        }
    }
    return true;
}

static json_int_t count_sentences(const json_t *args, const struct follow_up *follow_up)
{
    if (follow_up->sentences >= 0)
        return follow_up->sentences;
    json_int_t count = json_integer_value(json_object_get(args, "sentences"));
    count = count > 0 ? count : USUAL_SENTENCES;
    if (follow_up->length == LENGTH_LESS)
        return count > 1 ? count / 2 : 1;
    if (follow_up->length == LENGTH_SAME || count >= MOST_SENTENCES_UNASKED)
        return count;
    if (follow_up->subject.size > 0)
        return count > SENTENCES_OF_A_CLOSER_LOOK ? count : SENTENCES_OF_A_CLOSER_LOOK;
    return 2 * count < MOST_SENTENCES_UNASKED ? 2 * count : MOST_SENTENCES_UNASKED;
}

static void drop_period(json_t *args)
{
    json_object_del(args, "when");
    json_object_del(args, "from");
    json_object_del(args, "to");
}

bool follow_up_answer(struct session *session, const struct follow_up *follow_up)
{
    struct text focus;
    struct text period;
    if (!split_subject(session, follow_up->subject, &focus, &period))
        return session_fail(session);
    json_t *args = json_copy(session->topic);
    json_object_set_new(args, "sentences", json_integer(count_sentences(args, follow_up)));
    if (follow_up->person)
        json_object_set_new(args, "person", json_string(follow_up->person));
    // "More about Saturday" means all of Saturday.
    if (follow_up->drops_focus || (period.size > 0 && follow_up->length == LENGTH_MORE))
        json_object_del(args, "about");
    if (focus.size > 0)
        json_object_set_new(args, "about", json_stringn(focus.data, focus.size));
    if (period.size > 0) {
        drop_period(args);
        json_object_set_new(args, "when", json_stringn(period.data, period.size));
    }
    json_t *story = session_call(session, "story", json_incref(args));
    // Asked for more about somebody who had no part in that period, a person thinks further back.
    if (story && json_array_size(json_object_get(story, "sentences")) == 0 && focus.size > 0 &&
        period.size == 0 && follow_up->length == LENGTH_MORE) {
        drop_period(args);
        json_replace(&story, session_call(session, "story", json_incref(args)));
    }
    if (!story) {
        json_decref(args);
        return session_fail(session);
    }
    json_t *answer = json_pack("{s:O?, s:s, s:O, s:o}", "text", json_object_get(story, "text"),
                               "method", "story", "args", args, "result", story);
    print_answer(&session->cli, answer);
    json_decref(answer);
    json_replace(&session->topic, args);
    return true;
}

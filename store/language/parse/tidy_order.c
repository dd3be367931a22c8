// Puts statements and indirect questions into the order of a direct one.
#include "store/english/verbs.h"
#include "store/language/parse/tidy.h"

#define MAX_OPENING_NOUN_WORDS 3

static bool has_form(const struct tokens *tokens, size_t index, enum form wanted, struct verb *base)
{
    struct lower word = tokens_lower(tokens, index);
    enum form form;
    return verb_read(word.text, base, &form) &&
           strcmp(verb_inflect(base->text, wanted, AGREE_THIRD).text, word.text) == 0;
}

// In "Wren did it" and "Tom has a dog" it is the only verb.
static bool is_auxiliary(const struct tokens *tokens, size_t index)
{
    struct verb base;
    if (tokens_are(tokens, index, "has|have|had"))
        return verb_read_participle(tokens_lower(tokens, index + 1).text, &base);
    if (tokens_are(tokens, index, "'s"))
        return tokens_are(tokens, index - 1, "he|she|it|that|there");
    return tokens_are(tokens, index, "is|are|am|was|were|can|could") ||
           tokens_match(tokens, index, "did|do|does not");
}

bool tidy_statement(struct tokens *tokens, size_t from, struct buffer *blocks)
{
    // The past goes first, as "the town guards" only looks like a present.
    for (enum form form = FORM_DID; form <= FORM_DOES; form += FORM_DOES - FORM_DID) {
        for (size_t at = from + 1; at < tokens->count; at++) {
            struct verb base;
            bool is_bare = form == FORM_DOES && tokens_are(tokens, at - 1, "you|I|we|they");
            struct text auxiliary = tokens->at[at];
            if (tokens_lead_to_a_noun(tokens, at - 1))
                continue;
            if (is_auxiliary(tokens, at)) {
                tokens_remove(tokens, at, at + 1);
            } else if (has_form(tokens, at, is_bare ? FORM_DO : form, &base)) {
                tokens->at[at] = buffer_keep(blocks, text_of(base.text));
                auxiliary = text_of(form == FORM_DID ? "did" : "does");
            } else {
                continue;
            }
            tokens_insert(tokens, from, auxiliary);
            return true;
        }
    }
    return false;
}

static bool is_finite_verb(const struct tokens *tokens, size_t index)
{
    struct verb base;
    return tokens_are(tokens, index, AUXILIARIES "|can|could|should|would|will|might|may") ||
           has_form(tokens, index, FORM_DID, &base);
}

size_t tidy_opening(const struct tokens *tokens)
{
    size_t size = tokens_match(
        tokens, 0, "how long ago, how many times, how old|often|come|long, what time|day");
    if (size > 0 || !tokens_are(tokens, 0, QUESTION_WORDS))
        return size;
    size_t start = tokens_match(tokens, 0, "how many|much, what|which");
    bool is_subject =
        tokens_lead_to_a_noun(tokens, start) || tokens_are(tokens, start, "you|I|he|she|they");
    for (size_t at = start; start > 0 && !is_subject && at <= start + MAX_OPENING_NOUN_WORDS;
         at++) {
        // In "what Wren stole" and "what Wren did" the noun is the subject.
        bool is_whole = at == start || tokens_are(tokens, 0, "which") ||
                        (tokens_are(tokens, at, AUXILIARIES) && at + 1 < tokens->count &&
                         !tokens_are(tokens, at, "'s") &&
                         !english_is(WORD_PREPOSITION, tokens_lower(tokens, at + 1).text) &&
                         !tokens_match(tokens, at, "was|were|is doing"));
        if (is_finite_verb(tokens, at) && (is_whole || start > 1))
            return at;
    }
    return start > 0 ? start : 1;
}

#define LEAD_INS                                                                                   \
    "know|remember|recall|see|saw|seen|hear|heard|notice|witness|me|us|idea|clue|wonder|"          \
    "wondering|"                                                                                   \
    "ask|say|tell|explain|describe|about|out|guess|think|believe|true|sure"

// Where the question proper begins in "do you know who ...", or 0.
static size_t find_embedded(const struct tokens *tokens)
{
    bool opens_with_verb = tokens_are(tokens, 0, AUXILIARIES "|sum|summarise|summarize|recap");
    for (size_t at = 1; at + 1 < tokens->count && !tokens_are(tokens, 0, QUESTION_WORDS); at++) {
        bool is_led_in = tokens_are(tokens, at - 1, LEAD_INS) ||
                         (!opens_with_verb && !tokens_are(tokens, at, "when"));
        if (is_led_in && tokens_are(tokens, at, QUESTION_WORDS "|if|whether"))
            return at;
    }
    return 0;
}

// In "does Marta know who ...", it is Marta who is asked.
static void take_lead_in(struct tokens *tokens, size_t size, struct question *question)
{
    if (size > 2 && tokens_are(tokens, 0, "does|did|has") &&
        tokens_are(tokens, size - 1, LEAD_INS) && !tokens_are(tokens, 1, "you|anyone|not"))
        question->who = tokens_join(tokens, 1, size - 1, &question->blocks);
    tokens_remove(tokens, 0, size);
}

static void invert_after_opening(struct tokens *tokens, struct buffer *blocks)
{
    if (tokens_take(tokens, 0, "how come"))
        tokens_insert(tokens, 0, text_of("why"));
    size_t opening = tidy_opening(tokens);
    // "Who do you think killed Tom?", "who was it that killed Tom?"
    if (!tokens_match(tokens, opening, "do you think|believe|reckon of|about|to") &&
        opening + 3 < tokens->count)
        tokens_take(tokens, opening, "do you think|believe|reckon|suppose, was|is it that|who");
    if (tokens_match(tokens, opening, "is|was it you"))
        tokens_remove(tokens, opening, opening + 2);
    if (tokens_match(tokens, 0, "why would"))
        tokens->at[1] = text_of("did");
    struct verb base;
    bool is_own_subject =
        tokens_are(tokens, 0, "who") && has_form(tokens, opening, FORM_DOES, &base);
    if (!is_finite_verb(tokens, opening) && !is_own_subject)
        tidy_statement(tokens, opening, blocks);
}

// "Was it Kes who killed Tom?" becomes "did Kes killed Tom", which is near enough.
static void undo_cleft(struct tokens *tokens)
{
    if (!tokens_match(tokens, 0, "was|is not? it") || tokens_match(tokens, 1, "it true"))
        return;
    size_t end = 3;
    while (end < tokens->count && !tokens_are(tokens, end, "who|that"))
        end++;
    if (end > tokens->count ||
        (end == tokens->count && (tokens_are(tokens, 0, "is") ||
                                  english_is(WORD_PREPOSITION, tokens_lower(tokens, 2).text))))
        return;
    if (!tokens_take(tokens, end, "who|that"))
        tokens_insert(tokens, end, text_of("do it"));
    tokens_take(tokens, 0, "was|is not? it");
    tokens_insert(tokens, 0, text_of("did"));
}

void tidy_embedding(struct tokens *tokens, struct question *question)
{
    undo_cleft(tokens);
    take_lead_in(tokens, find_embedded(tokens), question);
    if (tokens_match(tokens, 0, "if|whether you")) // "... if you could tell me who ..."
        take_lead_in(tokens, find_embedded(tokens), question);
    for (int is_first = 0; is_first < 2; is_first++) {
        if (tokens_take(tokens, 0,
                        is_first ? "when was|'s the first time that?"
                                 : "when was|'s the last time that?")) {
            tokens_insert(tokens, 0, text_of("when"));
            question->marks |= is_first ? MARK_FIRST : MARK_LAST;
        }
    }
    if (tokens_are(tokens, 0, QUESTION_WORDS)) {
        invert_after_opening(tokens, &question->blocks);
        return;
    }
    size_t lead_in =
        tokens_match(tokens, 0,
                     "if|whether, is it true that?, are you sure|certain that?, I|you "
                     "heard|hear|think|reckon that?, "
                     "do|did|have you think|believe|reckon|know|hear|heard|remember that?");
    struct tokens rest = tokens_part(tokens, lead_in, tokens->count);
    if (lead_in > 0 && !tokens_are(&rest, 0, "about|of|anything|any") &&
        tidy_statement(&rest, 0, &question->blocks))
        *tokens = rest;
    undo_cleft(tokens);
}

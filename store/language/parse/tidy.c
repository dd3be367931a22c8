#include "store/language/parse/tidy.h"

#include "store/base/number.h"
#include "store/english/verbs.h"
#include "store/language/parse/word_reader.h"

#include <ctype.h>

#define MAX_NUMBER_WORDS 4
#define MAX_TAG_WORDS 3
#define MAX_OPENING_NOUN_WORDS 3

// As typed without apostrophes.
static const struct {
    const char *typed, *meant;
} spellings[] = {
    {"u ya thee thou yall", "you"},
    {"ur yer thy", "your"},
    {"urself thyself", "yourself"},
    {"wat wut wht waht", "what"},

    {"wher whre", "where"},
    {"teh", "the"},
    {"abt bout", "about"},
    {"w/", "with"},
    {"tho though", ""},

    {"whats wats", "what 's"},
    {"whos", "who 's"},
    {"wheres", "where 's"},
    {"hows", "how 's"},
    {"whens", "when 's"},
    {"thats", "that 's"},
    {"whatre whatcha watcha", "what are you"},
    {"whatd", "what did"},
    {"whod", "who did"},
    {"whered", "where did"},
    {"whend", "when did"},
    {"whyd", "why did"},
    {"howd", "how did"},
    {"whatve", "what have"},
    {"dyou dya", "do you"},
    {"didja", "did you"},
    {"youve", "you have"},
    {"youre", "you are"},
    {"im", "I am"},
    {"ive", "I have"},
    {"didnt", "did not"},
    {"dont", "do not"},
    {"doesnt", "does not"},
    {"isnt aint", "is not"},
    {"arent", "are not"},
    {"wasnt", "was not"},
    {"werent", "were not"},
    {"hasnt", "has not"},
    {"havent", "have not"},
    {"wanna", "want to"},
    {"upto", "up to"},
    {"anybody any1 somebody", "anyone"},
    {"something anythin smth", "anything"},
    {"goin", "going"},
    {"doin", "doing"},
    {"happend hapened happenned", "happened"},
    {"yday yesteday", "yesterday"},
    {"nite", "night"},
    {"tonite", "tonight"},
    {"2day", "today"},
    {"sup wassup whatsup", "what 's up"},
    {"rn", "now"},
    {"hast", "have"},
    {"didst", "did"},
};

static struct lower without_apostrophes(const struct tokens *tokens, size_t index)
{
    struct lower typed = tokens_lower(tokens, index);
    struct lower bare = {0};
    size_t size = 0;
    for (struct text rest = text_of(typed.text); rest.size > 0;) {
        if (!text_take_prefix(&rest, "'") && !text_take_prefix(&rest, "’")) {
            bare.text[size++] = *rest.data;
            rest = (struct text){rest.data + 1, rest.size - 1};
        }
    }
    return bare;
}

static void replace(struct tokens *tokens, size_t index, struct text words)
{
    tokens_insert(tokens, index + 1, words);
    tokens_remove(tokens, index, index + 1);
}

// "Toms wife".
static bool lacks_apostrophe(const struct tokens *tokens, size_t index)
{
    struct lower word = tokens_lower(tokens, index);
    return strlen(word.text) > 3 && ends_with(word.text, "s") && !ends_with(word.text, "ss") &&
           !is_among(word.text, "does whats whos wheres hows this") &&
           tokens_are(tokens, index + 1,
                      KINSHIP "|dad|mum|mom|job|name|house|hair|killer|murder|death");
}

// It has a capital in the middle of a sentence.
static bool is_a_name(const struct tokens *tokens, size_t index)
{
    struct text word = index < tokens->count ? tokens->at[index] : text_of("");
    return index > 0 && word.size > 1 && !tokens->pause[index] &&
           isupper((unsigned char)word.data[0]) && islower((unsigned char)word.data[1]);
}

void tidy_spelling(struct tokens *tokens)
{
    for (size_t at = 0; at < tokens->count; at++) {
        if (tokens_match(tokens, at, "r u|you|ya"))
            replace(tokens, at, text_of("are"));
        if (tokens_match(tokens, at, "y " AUXILIARIES))
            replace(tokens, at, text_of("why"));
        if (tokens_match(tokens, at, "wen did|was|were") && (at == 0 || tokens->pause[at]))
            replace(tokens, at, text_of("when"));
        if (lacks_apostrophe(tokens, at)) {
            tokens->at[at].size--;
            tokens_insert(tokens, at + 1, text_of("'s"));
        }
        // An erased person is "someone" too, and can be asked about.
        if (tokens_are(tokens, at, "someone") && !tokens_are(tokens, at - 1, "of|about"))
            replace(tokens, at, text_of("anyone"));
        struct lower word = without_apostrophes(tokens, at);
        for (size_t i = 0; i < COUNT_OF(spellings) && !is_a_name(tokens, at); i++) {
            if (is_among(word.text, spellings[i].typed))
                replace(tokens, at, text_of(spellings[i].meant));
        }
    }
}

static bool read_number(const struct tokens *tokens, size_t from, size_t to,
                        struct question *question)
{
    struct word_reader reader;
    word_reader_init(&reader, tokens_join(tokens, from, to, &question->blocks));
    bool is_read = word_reader_take_number(&reader, &question->sentences);
    word_reader_take(&reader, "single");
    is_read &= reader.rest.size == 0 && question->sentences > 0;
    word_reader_close(&reader);
    return is_read;
}

static bool take_length(struct tokens *tokens, size_t end, struct question *question)
{
    for (size_t from = end > MAX_NUMBER_WORDS ? end - MAX_NUMBER_WORDS : 0; from < end; from++) {
        if (!read_number(tokens, from, end, question))
            continue;
        while (from > 0 && tokens_are(tokens, from - 1, "in|just|only"))
            from--;
        tokens_remove(tokens, from, end + 1);
        return true;
    }
    question->sentences = 0;
    return end < 2 || !tokens_are(tokens, end - 2, "in"); // it may be a judge's sentence
}

bool tidy_manner(struct tokens *tokens, struct question *question)
{
    for (size_t at = 0; at < tokens->count; at++) {
        if (tokens_take(tokens, at, "in the? first person"))
            question->marks |= MARK_FIRST_PERSON;
        if (tokens_take(tokens, at, "in the? third person"))
            question->marks |= MARK_THIRD_PERSON;
    }
    for (size_t at = 1; at < tokens->count; at++) {
        if (tokens_are(tokens, at, "sentence|sentences"))
            return take_length(tokens, at, question);
    }
    return true;
}

// ", friend" or ", didn't you", but not ", at the mill".
static void drop_tag(struct tokens *tokens)
{
    for (size_t at = tokens->count; at-- > 2 && tokens->count - at <= MAX_TAG_WORDS;) {
        if (tokens->pause[at] == PAUSE_COMMA && !tokens_lead_to_a_noun(tokens, at))
            tokens->count = at;
    }
}

void tidy_trimmings(struct tokens *tokens, struct question *question)
{
    static const struct {
        const char *words;
        enum question_mark mark;
    } adverbs[] = {
        {"usually|normally|typically|generally|mostly|always", MARK_HABIT},
        {"first, for the first time", MARK_FIRST},
        {"last, most recently", MARK_LAST},
        {"else", MARK_ELSE},
        {"really|actually|exactly|even|ever|still|just|honestly|currently|possibly|maybe|perhaps|"
         "anyway|anyways|already|yet|again|right|now|nowadays|lol|tf, the hell|heck|fuck|devil, "
         "on earth, by any chance, at all, at the moment, these days, "
         "around|round here, in town, in this town|village, in the village|town"},
    };
    while (tokens->count > 1 &&
           tokens_take(tokens, 0,
                       "ok|okay|so|and|but|now|well|um|uh|hm|hmm|oh|wait|then|also|"
                       "sorry|btw|alright|right, excuse|pardon me, can|could|would|will you"))
        continue;
    drop_tag(tokens);
    while (
        !tokens_are(tokens, tokens->count - 2, "your|my|best|'s|a|the") &&
        tokens_take_last(
            tokens, "and? why, or not|what, then|mate|pal|buddy|dude|bro|sir|madam|eh|huh|thanks"))
        continue;
    for (size_t at = 1; at < tokens->count; at++) {
        if (at > 1 && !tokens_match(tokens, at, "happen to you|me|him|her|them") &&
            (tokens_are(tokens, at - 1, "you") || !tokens_are(tokens, at, "happen")))
            tokens_take(tokens, at, "happen|want|decide|manage|choose to");
        for (size_t i = 0; i < COUNT_OF(adverbs); i++) {
            bool is_adjective = tokens_are(tokens, at - 1, "the|a|an|my|your|his|their|'s") &&
                                !(at == 2 && tokens_are(tokens, 0, QUESTION_WORDS) &&
                                  !tokens_are(tokens, 1, "the"));
            if (!is_adjective && tokens_take(tokens, at, adverbs[i].words)) {
                question->marks |= adverbs[i].mark;
                at--;
                break;
            }
        }
    }
}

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
    return tokens_are(tokens, index, AUXILIARIES "|can|could|should|would|will") ||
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
    if (!tokens_match(tokens, opening, "do you think|believe of|about") &&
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
    size_t lead_in = tokens_match(
        tokens, 0,
        "if|whether, is it true that?, are you sure|certain that?, I heard|hear|think that?, "
        "do|did|have you think|believe|reckon|know|hear|heard|remember that?");
    struct tokens rest = tokens_part(tokens, lead_in, tokens->count);
    if (lead_in > 0 && !tokens_are(&rest, 0, "about|of|anything|any") &&
        tidy_statement(&rest, 0, &question->blocks))
        *tokens = rest;
    undo_cleft(tokens);
}

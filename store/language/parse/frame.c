#include "store/language/parse/frame.h"

#include "store/english/verbs.h"
#include "store/language/parse/tidy.h"

#define BE "is|are|am|was|were|'s"
#define PLACE_WORDS "at|in|on|near|inside|outside|around|behind"
#define PRONOUNS "me|you|him|them|us|it|myself|yourself"
#define ANYTHING                                                                                   \
    "anyone|anything|anywhere|somewhere|people|stuff|things|himself|herself|themselves|here|away|" \
    "back"

static bool is_preposition(const struct tokens *tokens, size_t index)
{
    return english_is(WORD_PREPOSITION, tokens_lower(tokens, index).text) ||
           tokens_are(tokens, index, "using");
}

static bool is_participle(const struct tokens *tokens, size_t index)
{
    struct verb base;
    struct lower word = tokens_lower(tokens, index);
    return (verb_read_participle(word.text, &base) || ends_with(word.text, "ed")) &&
           !tokens_are(tokens, index, "been");
}

static bool is_gerund(const struct tokens *tokens, size_t index)
{
    struct verb base;
    enum form form;
    return verb_read(tokens_lower(tokens, index).text, &base, &form) && form == FORM_DOING;
}

bool word_is_a_verb(struct text typed)
{
    struct verb base;
    enum form form;
    struct lower word = word_lower(typed);
    return verb_read(word.text, &base, &form) || verb_read_participle(word.text, &base) ||
           is_among(word.text, "be");
}

bool frame_has_verb_at(const struct tokens *clause, size_t index)
{
    return index < clause->count && !tokens_lead_to_a_noun(clause, index - 1) &&
           word_is_a_verb(clause->at[index]);
}

static struct text join_all(const struct tokens *tokens, struct question *question)
{
    return tokens_join(tokens, 0, tokens->count, &question->blocks);
}

// A preposition that is left at the end says which part is meant: "who did you go with?"
static enum asked take_opening(struct tokens *tokens)
{
    static const struct {
        const char *opening, *ending;
        enum asked asked;
    } openings[] = {
        {"who|whom", "with", ASKED_COMPANY},
        {"who|whom", "by", ASKED_ACTOR},
        {"who|whom, how many people", NULL, ASKED_PATIENT},
        {"when, what time|day, how long", NULL, ASKED_TIME},
        {"where, what|which place", NULL, ASKED_PLACE},
        {"why", NULL, ASKED_REASON},
        {"what", "for", ASKED_REASON},
        {"how many times, how often", NULL, ASKED_COUNT},
        {"what", "with|using", ASKED_MEANS},
        {"what|which weapon|tool", NULL, ASKED_MEANS},
        {"what|which, how many|much", NULL, ASKED_THING},
        {"how", NULL, ASKED_MEANS},
    };
    size_t size = tidy_opening(tokens);
    for (size_t i = 0; size > 0 && i < COUNT_OF(openings); i++) {
        if (tokens_match(tokens, 0, openings[i].opening) &&
            (!openings[i].ending || tokens_take_last(tokens, openings[i].ending))) {
            tokens_remove(tokens, 0, size);
            return openings[i].asked;
        }
    }
    return ASKED_WHETHER;
}

// "The cake stolen by Wren" is Wren and "stolen the cake".
static void set_passive(struct tokens *tokens, size_t verb, struct question *question)
{
    for (size_t at = verb + 1; at + 1 < tokens->count; at++) {
        if (!tokens_are(tokens, at, "by"))
            continue;
        size_t end = at + 2;
        while (end < tokens->count && !is_preposition(tokens, end))
            end++;
        question->actor = tokens_join(tokens, at + 1, end, &question->blocks);
        tokens_remove(tokens, at, end);
    }
    struct text participle = tokens->at[verb];
    tokens_remove(tokens, verb, verb + 1);
    if (verb > 0 && tokens_are(tokens, 0, "I"))
        tokens->at[0] = text_of("me");
    tokens_insert(tokens, 0, participle);
    question->topic = join_all(tokens, question);
}

static bool set_predicate(struct tokens *tokens, const char *verb, enum asked asked,
                          struct question *question)
{
    tokens_insert(tokens, 0, text_of(verb));
    question->asked = asked;
    question->topic = join_all(tokens, question);
    return tokens->count > 0;
}

#define HAPPEN                                                                                     \
    "happen|happened|happening|occur|occurred, going|went|go on|down, take|took|taken place"

// The question word is the subject: "who killed Tom", "what was stolen".
static bool read_subject_question(struct tokens tokens, struct question *question)
{
    bool has_be = tokens_are(&tokens, 0, BE);
    bool has_auxiliary = tokens_take(&tokens, 0, BE "|has|have|had");
    bool is_passive = tokens_take(&tokens, 0, "been|being|got|gotten") || has_be;
    if (tokens_take(&tokens, 0, HAPPEN))
        return set_predicate(&tokens, "happen", ASKED_EVENT, question);
    bool has_object = tokens.count > 1 && !is_preposition(&tokens, 1);
    if (is_participle(&tokens, 0) && is_passive && !(has_be && has_object)) {
        set_passive(&tokens, 0, question);
        return true;
    }
    if (is_passive && (is_preposition(&tokens, 0) || tokens_are(&tokens, 0, "there|present")))
        return set_predicate(&tokens, "be", ASKED_ACTOR, question);
    if (tokens_are(&tokens, 0, "did|does|do")) {
        size_t verb = 2;
        while (verb < tokens.count && !frame_has_verb_at(&tokens, verb))
            verb++;
        if (verb < tokens.count || !tokens_are(&tokens, 1, "it|this|that|the"))
            return false;
    } else if (has_auxiliary ? !is_participle(&tokens, 0) && !is_gerund(&tokens, 0)
                             : tokens_are(&tokens, 0, "can|could|will|would|should")) {
        return false;
    }
    return set_predicate(&tokens, "", ASKED_ACTOR, question);
}

// With a form of "be": "was Tom killed", "were you baking", "was Tom at the mill".
static bool read_state(struct tokens tokens, struct question *question)
{
    bool is_there = tokens_take(&tokens, 0, "there");
    for (size_t at = 1; !is_there && at < tokens.count; at++) {
        if (tokens_lead_to_a_noun(&tokens, at - 1))
            continue;
        if (is_participle(&tokens, at)) {
            set_passive(&tokens, at, question);
            return true;
        }
        if (is_gerund(&tokens, at) || tokens_are(&tokens, at, PLACE_WORDS "|with|to|there")) {
            question->actor = tokens_join(&tokens, 0, at, &question->blocks);
            tokens_remove(&tokens, 0, at);
            return set_predicate(&tokens, is_gerund(&tokens, 0) ? "" : "be", question->asked,
                                 question);
        }
    }
    if (question->asked == ASKED_COMPANY) {
        question->actor = join_all(&tokens, question);
        question->topic = text_of("be");
        return true;
    }
    return (is_there || question->asked == ASKED_TIME) &&
           set_predicate(&tokens, "happen", question->asked, question);
}

// What follows the question word is an auxiliary, the subject and the rest.
static bool read_clause(struct tokens tokens, struct question *question)
{
    bool has_be = tokens_are(&tokens, 0, BE);
    question->marks |= tokens_are(&tokens, 0, "do|does") ? MARK_HABIT : 0;
    if (!tokens_take(&tokens, 0, AUXILIARIES))
        return false;
    for (size_t at = 1; at < tokens.count; at++) {
        if (tokens_take(&tokens, at, HAPPEN ", break out") ||
            (tokens_are(&tokens, 0, "the") && at + 1 == tokens.count &&
             tokens_take(&tokens, at, "start|begin")))
            return set_predicate(&tokens, "happen", question->asked, question);
        bool gets = tokens_are(&tokens, at, "get|got") && is_participle(&tokens, at + 1);
        has_be |= tokens_take(&tokens, at, gets ? "get|got" : "been|being");
    }
    if (has_be)
        return tokens.count > 0 && read_state(tokens, question);
    question->actor = join_all(&tokens, question);
    question->marks |= MARK_RUNS_ON;
    return tokens.count > 1;
}

bool frame_parse(const struct tokens *typed, struct question *question)
{
    struct tokens tokens = *typed;
    if (is_preposition(&tokens, 0) && tokens_are(&tokens, 1, QUESTION_WORDS)) {
        tokens_insert(&tokens, tokens.count, tokens.at[0]);
        tokens_remove(&tokens, 0, 1);
    }
    question->kind = QUESTION_DEED;
    question->asked = take_opening(&tokens);
    for (size_t at = 0; at < tokens.count; at++) {
        // "Didn't you go?" asks the same as "did you go?", but "why didn't you go?" does not.
        if (tokens_take(&tokens, at, "not|never") && question->asked != ASKED_WHETHER)
            return false;
    }
    bool could_be_subject = question->asked == ASKED_PATIENT || question->asked == ASKED_THING;
    return (could_be_subject && read_subject_question(tokens, question)) ||
           read_clause(tokens, question);
}

// Whether the word opens another part, as the last two do in "sell me the bread".
static bool opens_part(const struct tokens *tokens, size_t from, size_t at)
{
    if (tokens_are(tokens, at, "of") || (at > from + 1 && tokens_are(tokens, at - 1, "who|that")) ||
        tokens_are(tokens, at - 1, "of|and|or"))
        return false;
    return is_preposition(tokens, at) ||
           tokens_are(tokens, at, PRONOUNS "|here|there|the|a|an|some|any|your|my") ||
           tokens_are(tokens, from, PRONOUNS "|there|" ANYTHING);
}

struct frame frame_of(struct text predicate, struct buffer *blocks)
{
    struct tokens tokens;
    tokens_read(predicate, &tokens);
    struct frame frame = {tokens.count > 0 ? tokens.at[0] : predicate};
    for (size_t from = 1, to; from < tokens.count && frame.count < FRAME_MAX_GIVEN; from = to) {
        enum joint joint = JOINT_DIRECT;
        for (; from < tokens.count && is_preposition(&tokens, from); from++)
            joint = tokens_are(&tokens, from, PLACE_WORDS)            ? JOINT_AT
                    : tokens_are(&tokens, from, "with|using|between") ? JOINT_WITH
                                                                      : JOINT_OTHER;
        for (to = from + 1; to < tokens.count && !opens_part(&tokens, from, to);)
            to++;
        if (from < tokens.count && !tokens_are(&tokens, from, ANYTHING "|present"))
            frame.given[frame.count++] =
                (struct given){tokens_are(&tokens, from, "there") ? JOINT_AT : joint,
                               tokens_join(&tokens, from, to, blocks)};
    }
    return frame;
}

// Puts a direct question into the words that the idioms and the frames know.
#include "store/base/number.h"
#include "store/english/verbs.h"
#include "store/language/parse/frame.h"
#include "store/language/parse/tidy.h"

// Whether a deed follows "did you see": "Wren steal it", "anyone at the mill".
static bool is_a_scene(const struct tokens *tokens, size_t from, bool *has_verb)
{
    for (size_t at = from + 1; at < tokens->count; at++) {
        *has_verb = frame_has_verb_at(tokens, at) &&
                    !english_is(WORD_TRADE, tokens_lower(tokens, at).text) &&
                    !(tokens_are(tokens, from, "the|a|my|your") && at + 1 == tokens->count);
        if (*has_verb || tokens_are(tokens, at, "at|in|on|near|there"))
            return true;
    }
    return false;
}

// Whatever else it says, "what crimes ...?" asks for misdeeds, and "the best thing" for a kindness.
static bool asks_by_valence(const struct tokens *tokens)
{
    return tokens_match(tokens, 0,
                        "what|which|any crimes|crime, have|has|were there been? any crimes|crime, "
                        "what is|was|'s the worst|best thing, have|did? you? see|seen anything "
                        "suspicious|illegal") &&
           !(tokens_are(tokens, 2, "did|has|have") &&
             !tokens_are(tokens, 3, "been|there|happened"));
}

static void name_the_verdict(struct tokens *tokens, struct question *question)
{
    if (asks_by_valence(tokens)) {
        bool wants_good = tokens_are(tokens, 3, "best");
        question->sentences = tokens_are(tokens, 3, "worst|best") ? 1 : question->sentences;
        tokens->count = 0;
        tokens_insert(tokens, 0,
                      text_of(wants_good ? "what happened kindness" : "what happened crime"));
    }
    if (tokens_match(tokens, 0, "what|which crimes|crime did|has|have") &&
        tokens_take_last(tokens, "commit|committed"))
        tokens_insert(tokens, tokens->count, text_of("do crime"));
}

// "How do you know Wren stole it?" is not "how do you know Wren?".
static void mark_clause(struct tokens *tokens)
{
    size_t size = tokens_match(tokens, 0, "how do|did you know, who told you");
    for (size_t at = size + 1;
         size > 0 && at < tokens->count && !tokens_are(tokens, size, "that|about|of"); at++) {
        if (frame_has_verb_at(tokens, at) || tokens_are(tokens, at, "is|was"))
            tokens_insert(tokens, size, text_of("that"));
    }
}

// "Did he hurt anyone besides Tom?" is answered by all whom he hurt.
static void ask_for_them_all(struct tokens *tokens)
{
    for (size_t at = 2; at < tokens->count; at++) {
        if (!tokens_match(tokens, at, "besides|except, apart|aside from, other than"))
            continue;
        tokens->count = at;
        if (tokens_are(tokens, 0, AUXILIARIES) && tokens_take_last(tokens, "anyone"))
            tokens_insert(tokens, 0, text_of("who"));
        else if (tokens_are(tokens, 0, AUXILIARIES) && tokens_take_last(tokens, "anything"))
            tokens_insert(tokens, 0, text_of("what"));
    }
}

// "Set the barn on fire" is "burn the barn", and "you and Ida do" is "you do with Ida".
static void join_split_phrases(struct tokens *tokens)
{
    for (size_t at = 0; at < tokens->count; at++) {
        if (tokens_are(tokens, at, "set") && tokens_take_last(tokens, "on fire, alight|ablaze"))
            tokens->at[at] = text_of("burned");
    }
    size_t link = 3;
    while (link < tokens->count && !tokens_are(tokens, link, "and"))
        link++;
    if (tokens_match(tokens, 0, "what did") && link + 2 < tokens->count &&
        tokens_take_last(tokens, "do together?")) {
        tokens->at[link] = text_of("do");
        tokens_insert(tokens, link + 1, text_of("with"));
    }
}

void tidy_phrasing(struct tokens *tokens, struct question *question)
{
    static const struct {
        const char *typed, *meant;
        bool needs_place;
    } phrasings[] = {
        {"who is|was|'s the killer|murderer of?", "who killed"},
        {"who is|was|'s the thief|robber|burglar", "who stole"},
        {"who is|was|'s the victim", "who was harmed"},
        {"who is|was|'s dead, who has|'s? died", "who was killed"},
        {"who is|was|'s the culprit, whodunnit|whodunit, who dun|done it", "who did it"},
        {"who is|was|'s responsible for?, who is|was|'s behind, who is|was|'s to blame for?",
         "who caused"},
        {"what|which is|was|'s the murder weapon", "what was anyone killed with"},
        {"who did|have you see|seen, did|have you see|seen anyone, was|is anyone", "who was", true},
        {"what did|have you see|seen, did|have you see|seen anything, did? anything happen",
         "what happened", true},
        {"is|was there anything going|happening on?", "what happened"},

        {"did|has? anything bad|good? happen|happened to", "what happened to"},
        {"what did|have we do|done together?", "what did you do with me"},
        {"do? you? know anyone who, is there anyone who", "who"},
        {"has|was? there? been? any trouble", "what happened crime"},
        {"what|which weapon|tool? was used to", "how did anyone"},
        {"where can|could|do I buy|get", "who sold"},
        {"you been|seen|heard|got|met", "have you"},
        {"seen|heard|got", "have you"},
    };
    if (tokens_match(tokens, 0, "do you remember me") &&
        ends_with(tokens_lower(tokens, 4).text, "ing")) {
        tokens_remove(tokens, 0, 4);
        tokens_insert(tokens, 0, text_of("was I"));
    }
    mark_clause(tokens);
    ask_for_them_all(tokens);
    join_split_phrases(tokens);
    for (size_t at = 1; at + 2 < tokens->count; at++) { // "anything odd at the mill"
        size_t next = at + 1 + tokens_are(tokens, at + 1, "happen|happened|happening");
        if (tokens_are(tokens, at - 1, "anything|anyone") && tokens_lead_to_a_noun(tokens, next))
            tokens_take(tokens, at, "odd|strange|unusual|weird|suspicious|interesting");
    }
    name_the_verdict(tokens, question);
    if (tokens_match(tokens, 0, "you the|a|an"))
        tokens_insert(tokens, 0, text_of("are"));
    for (size_t i = 0; i < COUNT_OF(phrasings); i++) {
        size_t size = tokens_match(tokens, 0, phrasings[i].typed);
        if (size == 0 || (size + 1 == tokens->count && tokens_are(tokens, size, "there|around")) ||
            (phrasings[i].needs_place &&
             !tokens_are(tokens, size, "at|in|on|near|by|around|there|with|outside|inside")))
            continue;
        bool keeps_verb = text_is(text_of(phrasings[i].meant), "have you");
        tokens_remove(tokens, 0, size - keeps_verb);
        tokens_insert(tokens, 0, text_of(phrasings[i].meant));
        break;
    }
    size_t opening = tokens_are(tokens, 0, "when|where|what|who");
    size_t size = tokens_match(tokens, opening, "did|have you see|seen|witness|notice|catch");
    bool has_verb;
    if (size > 0 && !tokens_are(tokens, opening + size, "it|that|this") &&
        is_a_scene(tokens, opening + size, &has_verb)) {
        tokens_remove(tokens, opening, opening + size);
        tokens_insert(tokens, opening, text_of(has_verb ? "did" : "was"));
    }
}

// Mends the spellings of chat: "whats ur name".
#include "store/base/number.h"
#include "store/language/parse/cue.h"
#include "store/language/parse/frame.h"
#include "store/language/parse/tidy.h"

#include <ctype.h>

// As typed without apostrophes.
static const struct {
    const char *typed, *meant;
} spellings[] = {
    {"u ya thee thou yall", "you"},
    {"ur yer thy", "your"},
    {"urself thyself", "yourself"},
    {"wut wht waht", "what"},

    {"wher whre", "where"},
    {"teh", "the"},
    {"theif", "thief"},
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
    {"cant cannot", "can not"},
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
    {"something smth", "anything"},
    {"goin", "going"},
    {"doin", "doing"},
    {"yday", "yesterday"},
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

// The long words that the shape of a question hangs on.
static void mend_slip(struct tokens *tokens, size_t index)
{
    static const char *const words[] = {
        "anything",  "anyone",   "everything", "friend",  "happened",  "interesting", "remember",
        "yesterday", "tomorrow", "morning",    "evening", "afternoon", "brother",     "mother",
        "father",    "daughter", "husband",    "opinion", "murderer",  "gossip"};
    struct lower typed = tokens_lower(tokens, index);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (word_is_one_slip_from(typed.text, words[i]) && !ends_with(typed.text, "s") &&
            !word_is_a_verb(tokens->at[index]))
            tokens->at[index] = text_of(words[i]);
    }
}

// "Toms wife".
static bool lacks_apostrophe(const struct tokens *tokens, size_t index)
{
    struct lower word = tokens_lower(tokens, index);
    return strlen(word.text) > 3 && ends_with(word.text, "s") && !ends_with(word.text, "ss") &&
           !is_among(word.text, "does whats whos wheres hows this") && index + 1 < tokens->count &&
           !tokens->pause[index + 1] &&
           tokens_are(tokens, index + 1,
                      KINSHIP "|parents|children|kids|family|dad|mum|mom|job|name|house|hair|beard|"
                              "eyes|killer|murder|death");
}

// It has a capital in the middle of a sentence.
static bool is_a_name(const struct tokens *tokens, size_t index)
{
    struct text word = index < tokens->count ? tokens->at[index] : text_of("");
    return index > 0 && word.size > 1 && !tokens->pause[index] &&
           isupper((unsigned char)word.data[0]) && islower((unsigned char)word.data[1]);
}

static void simplify_phrase(struct tokens *tokens, size_t index)
{
    static const struct {
        const char *typed, *meant;
    } phrases[] = {
        {"made|ran|walked off|away with", "stole"},
        {"make|run|walk off|away with", "steal"},
        {"been mean|rude|cruel|nasty to", "harmed"},
        {"been nice|kind|good to", "helped"},
        {"gone missing", "been stolen"},
        {"went missing", "was stolen"},
        {"go missing", "get stolen"},
        {"get|got|gotten|been into|in a|any fight|fights|brawl", "fight"},
        {"it was that|who", ""},
        {"all right", "alright"},
        {"wronged", "harmed"},
        {"all week", "in the past week"},
        {"been doing all day", "been doing today"},
        {"do|done|did any? business", "trade"},
        {"anyone around|round? here", "anyone"},
        {"set fire to", "burn"},
        {"anyone called|named, a guy|man|woman|girl|person called|named", ""},
        {"can not stand|bear", "hate"},
        {"say|said sorry", "apologise"},
        {"which day", "what day"},
        {"down|over|up at", "at"},
        {"might know", "know"},
        {"such a thing", "that"},
        {"passed away", "died"},
        {"pass away", "die"},
        {"what time of day|night", "what time"},
        {"every|each morning", "usually in the morning"},
        {"every|each afternoon", "usually in the afternoon"},
        {"every|each evening", "usually in the evening"},
        {"every|each night", "usually at night"},
        {"every|each day", "usually"},
        {"everything|all|what|anything that? you know about", "about"},
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        size_t size = tokens_match(tokens, index, phrases[i].typed);
        if (size > 0) {
            tokens_insert(tokens, index + size, text_of(phrases[i].meant));
            tokens_remove(tokens, index, index + size);
        }
    }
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
        if (text_is(tokens->at[at], "wat") && (at == 0 || tokens->pause[at]))
            replace(tokens, at, text_of("what"));
        if (lacks_apostrophe(tokens, at)) {
            tokens->at[at].size--;
            tokens_insert(tokens, at + 1, text_of("'s"));
        }
        // An erased person is "someone" too, and can be asked about.
        if (tokens_are(tokens, at, "someone") && !tokens_are(tokens, at - 1, "of|about"))
            replace(tokens, at, text_of("anyone"));
        if (!is_a_name(tokens, at))
            mend_slip(tokens, at);
        struct lower word = without_apostrophes(tokens, at);
        for (size_t i = 0; i < COUNT_OF(spellings) && !is_a_name(tokens, at); i++) {
            if (is_among(word.text, spellings[i].typed))
                replace(tokens, at, text_of(spellings[i].meant));
        }
    }
    tokens_take_last(tokens, "any idea who it was, do? you? know who it was, who would that be");
    if (tokens->count > 7) // after a statement, which is then the question
        tokens_take_last(tokens, "do? you? know anything about it|that");
    for (size_t at = 0; at < tokens->count; at++)
        simplify_phrase(tokens, at);
}

#include "store/language/reply/keepers.h"

// Where the job's name is not simply made from the word.
static const struct {
    const char *charges, *job;
} keepers[] = {
    {"forge forges smithy weapons swords armour armor", "smith"},
    {"bakery bread", "baker"},
    {"inn tavern pub bar saloon drinks ale beer rooms", "innkeeper"},
    {"kitchen galley canteen food meals", "cook"},
    {"shop store stall market supplies goods", "merchant"},
    {"temple chapel church shrine", "priest"},
    {"infirmary clinic hospital medbay medicine heals sick wounds", "doctor"},
    {"security jail prison peace law watch guards", "lawman"},
    {"flies shuttle plane", "pilot"},
    {"ship crew", "captain"},
    {"town village castle", "chief"},
    {"repairs fixes machines engines", "mechanic"},
    {"repairs fixes machines engines", "engineer"},
    {"potions", "alchemist"},
    {"library books", "librarian"},
};

bool keepers_find(struct voice *voice, struct text words, struct referent *found)
{
    struct lower noun = last_word(voice_keep(voice, words));
    struct verb base;
    enum form form;
    const char *stem = verb_read(noun.text, &base, &form) ? base.text : noun.text;
    const char *endings[] = {"keeper", "maker", "master", "monger",
                             "smith",  "herd",  "man",    ends_with(stem, "e") ? "r" : "er",
                             ""};
    for (size_t i = 0; i < COUNT_OF(endings) && *stem; i++) {
        if (referent_find_by_attributes(
                voice, text_of(voice_print(voice, "%s%s", stem, endings[i])), found))
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(keepers); i++) {
        if (is_among(noun.text, keepers[i].charges) &&
            referent_find_by_attributes(voice, text_of(keepers[i].job), found))
            return true;
    }
    return text_take_prefix(&words, "this ") &&
           referent_find_by_attributes(voice, text_of("chief"), found);
}

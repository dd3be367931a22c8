// The names that one entity goes by, and whether a text uses one of them as a whole word.
// Letter case, Unicode form and the punctuation between words make no difference.
#pragma once

#include "store/base/buffer.h"

#define ALIASES_MAX 64
#define ALIASES_MAX_PARTS 192
#define ALIAS_MAX_NAMESAKES 256

struct alias {
    struct text spelling;
    struct text words;       // folded, with a space before and after each
    struct buffer namesakes; // of struct text: the words of others' names that contain these
    bool is_part;            // one word of a longer name
    bool ordinary;           // it is also a plain word, or too short to tell anybody apart
    bool shared;             // another has the same name, or too many have it in theirs
};

// Zero it to start.
struct aliases {
    struct alias *items;
    uint32_t count, capacity;
    struct buffer blocks;
    struct buffer room; // for the name that is being noted
};

void aliases_close(struct aliases *aliases);

// NULL if it has no words, or there is no room.
struct alias *aliases_add(struct aliases *aliases, struct text name, bool is_part);

// "Wren" and "Ashby" of "Wren Ashby". One that is a plain word, or that another entity has in any
// way, counts as shared.
void aliases_add_parts(struct aliases *aliases, struct text name);

// Another entity's name. Where a text spells it, it means that entity.
void aliases_note_name(struct aliases *aliases, struct text name);
void alias_add_namesake(struct aliases *aliases, struct alias *alias, struct text words);

// Another entity's value or kind: "rose" there shows that "Rose" is also a plain word.
void aliases_note_word(struct aliases *aliases, struct text word);

// Short, a small number, or English that the store knows in just that spelling.
bool is_ordinary_word(struct text word);

// Whether they have the same words.
bool is_same_name(struct text a, struct text b);

enum alias_search {
    SEARCH_DISTINCTIVE, // leaves out the ordinary names
    SEARCH_CODED,       // finds those too, as they are spelt or with a capital; for keys and data
    SEARCH_OWN,         // and one word of a name in any letter case, as people type
    SEARCH_ALL,         // even where it may be a namesake that is meant
};

// Bytes that are not UTF-8 only part words.
bool aliases_are_in(const struct aliases *aliases, struct text text, enum alias_search search);

// Just as it is spelt, and not within another's id. One that is shared must be a whole field.
bool alias_is_in_key(const struct alias *alias, struct text key);

// Replaces `out` with the text, with the stand-in wherever aliases_are_in would find a name. A
// shared part counts too if it is next to one.
struct text aliases_replace(const struct aliases *aliases, struct text text,
                            enum alias_search search, const char *stand_in, struct buffer *out);

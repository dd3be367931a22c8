#include "store/mind/erasure/aliases.h"

#include "store/base/heap.h"
#include "store/base/number.h"
#include "store/english/verbs.h"
#include "store/mind/erasure/name_words.h"

#include <ctype.h>

#define SHORT_NAME_BYTES 2
#define SMALL_NUMBER_DIGITS 4
#define KEY_SEPARATORS ":/|= "
#define ONE_CHARACTER_BYTES 3 // of Chinese

bool is_same_name(struct text a, struct text b)
{
    struct buffer first = {0};
    struct buffer second = {0};
    bool same =
        text_equal(name_words(a, true, &first), name_words(b, true, &second)) && first.size > 1;
    buffer_close(&first);
    buffer_close(&second);
    return same || (a.size > 0 && text_equal(a, b));
}

static struct text without_margins(struct text words)
{
    return (struct text){words.data + 1, words.size - 2};
}

// Empty unless it could be an English word in lower case.
static struct lower as_english(struct text word)
{
    struct lower spelt = {0};
    for (size_t i = 0; i < word.size; i++) {
        if (i + 1 == sizeof spelt.text || !islower((unsigned char)word.data[i]))
            return (struct lower){0};
        spelt.text[i] = word.data[i];
    }
    return spelt;
}

static bool is_function_word(struct text word)
{
    struct lower spelt = as_english(word);
    return english_is(WORD_DETERMINER, spelt.text) || english_is(WORD_PREPOSITION, spelt.text);
}

// The other classes go by a word's ending, which names have too.
static bool is_listed_word(struct text word)
{
    struct lower spelt = as_english(word);
    return *spelt.text &&
           (english_is(WORD_THING, spelt.text) || english_is(WORD_TRADE, spelt.text) ||
            verb_is_known(spelt.text) || is_among(spelt.text, "can may will"));
}

bool is_ordinary_word(struct text word)
{
    struct text rest = word;
    int64_t number;
    bool is_number = text_take_digits(&rest, &number) && rest.size == 0;
    return word.size <= (is_number ? SMALL_NUMBER_DIGITS : SHORT_NAME_BYTES) ||
           is_function_word(word) || is_listed_word(word);
}

// "Old", "Sir" or "Hill" is some part of many names, and tells nobody apart.
static bool is_ordinary_part(struct text word)
{
    static const enum word_class classes[] = {WORD_EPITHET, WORD_FIRST_NAME_TITLE,
                                              WORD_SURNAME_TITLE, WORD_PLACE};
    struct lower spelt = as_english(word);
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (english_is(classes[i], spelt.text))
            return true;
    }
    return is_ordinary_word(word) || (word.size <= ONE_CHARACTER_BYTES && !*spelt.text);
}

void aliases_close(struct aliases *aliases)
{
    for (uint32_t i = 0; i < aliases->count; i++)
        buffer_close(&aliases->items[i].namesakes);
    heap_free(NULL, aliases->items);
    buffer_free_blocks(&aliases->blocks);
    buffer_close(&aliases->blocks);
    buffer_close(&aliases->room);
}

struct alias *aliases_add(struct aliases *aliases, struct text name, bool is_part)
{
    uint32_t alike = 0;
    for (struct alias *alias = aliases->items; alias < aliases->items + aliases->count; alias++) {
        if (alias->is_part == is_part && text_equal(alias->spelling, name))
            return alias;
        alike += alias->is_part == is_part;
    }
    struct text words = name_words(name, true, &aliases->room);
    // A player who is called "the" must not take every sentence with them.
    if (alike == (is_part ? ALIASES_MAX_PARTS : ALIASES_MAX) ||
        words.size <= (is_part ? SHORT_NAME_BYTES + 2 : 1) ||
        is_function_word(without_margins(words)))
        return NULL;
    HEAP_RESERVE(NULL, aliases->items, aliases->capacity, aliases->count + 1);
    struct alias *alias = &aliases->items[aliases->count++];
    bool ordinary = (is_part ? is_ordinary_part : is_ordinary_word)(without_margins(words));
    *alias =
        (struct alias){buffer_keep(&aliases->blocks, name), buffer_keep(&aliases->blocks, words),
                       .is_part = is_part, .ordinary = ordinary, .shared = is_part && ordinary};
    return alias;
}

void aliases_add_parts(struct aliases *aliases, struct text name)
{
    for (struct text rest = name; rest.size > 0;) {
        struct text part = name_take_part(&rest);
        if (part.size < name.size)
            aliases_add(aliases, part, true);
    }
}

void alias_add_namesake(struct aliases *aliases, struct alias *alias, struct text words)
{
    size_t count = BUFFER_COUNT(&alias->namesakes, struct text);
    for (size_t i = 0; i < count; i++) {
        if (text_equal(BUFFER_ITEMS(&alias->namesakes, struct text)[i], words))
            return;
    }
    alias->shared |= count == ALIAS_MAX_NAMESAKES || words.size <= alias->words.size;
    if (alias->shared) {
        buffer_close(&alias->namesakes);
        return;
    }
    words = buffer_keep(&aliases->blocks, words);
    BUFFER_PUSH(&alias->namesakes, words);
}

static bool is_its_lower_case(const struct alias *alias, struct text word)
{
    return text_equal(word, without_margins(alias->words)) && !text_equal(word, alias->spelling) &&
           !memchr(word.data, ' ', word.size);
}

static bool has_a_whole_name(const struct aliases *aliases, struct text words)
{
    for (uint32_t i = 0; i < aliases->count; i++) {
        const struct alias *alias = &aliases->items[i];
        if (!alias->is_part && words.size > alias->words.size && text_contains(words, alias->words))
            return true;
    }
    return false;
}

// As "Order of Quux" is, and "owes Quux money" is not.
static bool is_title(struct text text)
{
    const char *last = memrchr(text.data, ' ', text.size - 1);
    return !islower((unsigned char)*text.data) && !(last && islower((unsigned char)last[1]));
}

static void note(struct aliases *aliases, struct text text, bool is_a_name)
{
    struct text words = name_words(text, true, &aliases->room);
    for (struct alias *alias = aliases->items; alias < aliases->items + aliases->count; alias++) {
        const char *found = memmem(words.data, words.size, alias->words.data, alias->words.size);
        if (!found)
            continue;
        const char *after = found + alias->words.size;
        struct text rest = {after, (size_t)(words.data + words.size - after)};
        if (text_take_prefix(&rest, "s ")) // "Ann's dog" does mean Ann
            continue;
        if (is_its_lower_case(alias, text)) {
            alias->ordinary = true;
            alias->shared |= alias->is_part;
        } else if (is_a_name) {
            // "Smith" is as much Ann Smith's, but "Quux" does not stand for house-of-quux.
            alias->shared |= alias->is_part && text_contains(text, text_of(" ")) &&
                             !has_a_whole_name(aliases, words);
            alias_add_namesake(aliases, alias, words);
        } else if (alias->is_part && is_title(text)) {
            alias_add_namesake(aliases, alias, words);
        }
    }
}

void aliases_note_word(struct aliases *aliases, struct text word)
{
    note(aliases, word, false);
}

void aliases_note_name(struct aliases *aliases, struct text name)
{
    note(aliases, name, true);
}

static bool is_spelt_in(const struct alias *alias, struct text text)
{
    struct buffer text_room = {0};
    struct buffer name = {0};
    struct text words = name_words(text, false, &text_room);
    bool found = text_contains(words, name_words(alias->spelling, false, &name));
    name.data[1] = (uint8_t)toupper(name.data[1]);
    found = found || text_contains(words, buffer_text(&name));
    buffer_close(&text_room);
    buffer_close(&name);
    return found;
}

static void blank_out(char *copy, struct text words, struct text phrase)
{
    for (const char *at = words.data;
         (at = memmem(at, (size_t)(words.data + words.size - at), phrase.data, phrase.size)); at++)
        memset(copy + (at - words.data) + 1, '-', phrase.size - 2);
}

// A copy for heap_free, without the names of its namesakes. One word of a name is a plain noun in
// "your name" or "the quest", so those go too, unless the text spells it as the name.
static char *without_namesakes(const struct alias *alias, struct text text, struct text words)
{
    static const char *const articles[] = {"a",    "an",  "the", "no",   "my",
                                           "your", "his", "our", "their"};
    char *left = memcpy(heap_zeroed(NULL, words.size), words.data, words.size);
    // Which of them a shared one has kept depends on the order of the survey.
    for (size_t i = 0; !alias->shared && i < BUFFER_COUNT(&alias->namesakes, struct text); i++)
        blank_out(left, words, BUFFER_ITEMS(&alias->namesakes, const struct text)[i]);
    struct buffer noun = {0};
    bool may_be_a_noun = alias->is_part && !is_spelt_in(alias, text);
    for (size_t i = 0; may_be_a_noun && i < COUNT_OF(articles); i++) {
        noun.size = 0;
        buffer_print(&noun, " %s%.*s", articles[i], (int)alias->words.size, alias->words.data);
        blank_out(left, words, buffer_text(&noun));
    }
    buffer_close(&noun);
    return left;
}

static bool is_outside_namesakes(const struct alias *alias, struct text text, struct text words)
{
    char *left = without_namesakes(alias, text, words);
    bool found = text_contains((struct text){left, words.size}, alias->words);
    heap_free(NULL, left);
    return found;
}

static bool needs_its_spelling(const struct alias *alias, enum alias_search search)
{
    return alias->ordinary || (alias->is_part && search <= SEARCH_CODED);
}

bool aliases_are_in(const struct aliases *aliases, struct text text, enum alias_search search)
{
    struct buffer room = {0};
    struct text words = name_words(text, true, &room);
    bool found = false;
    for (uint32_t i = 0; i < aliases->count && !found; i++) {
        const struct alias *alias = &aliases->items[i];
        found = text_contains(words, alias->words) &&
                (search == SEARCH_ALL ||
                 (!alias->shared && is_outside_namesakes(alias, text, words))) &&
                !(alias->ordinary && search == SEARCH_DISTINCTIVE) &&
                (!needs_its_spelling(alias, search) || is_spelt_in(alias, text));
    }
    buffer_close(&room);
    return found;
}

static bool has_field(struct text key, struct text field)
{
    const char *end = key.data + key.size;
    for (const char *at = key.data; (at = memmem(at, (size_t)(end - at), field.data, field.size));
         at++) {
        if ((at == key.data || strchr(KEY_SEPARATORS, at[-1])) &&
            (at + field.size == end || strchr(KEY_SEPARATORS, at[field.size])))
            return true;
    }
    return false;
}

bool alias_is_in_key(const struct alias *alias, struct text key)
{
    if (alias->shared)
        return has_field(key, alias->spelling);
    struct buffer room = {0};
    bool found = text_contains(key, alias->spelling) &&
                 is_outside_namesakes(alias, key, name_words(key, true, &room));
    buffer_close(&room);
    return found;
}

// Marks the bytes of the text where the name is. A part that is shared counts only beside those.
static void strike(const struct word_map *map, const struct alias *alias, enum alias_search search,
                   bool *is_struck)
{
    bool is_certain = search == SEARCH_ALL || !alias->shared;
    if (!is_certain && !alias->is_part)
        return;
    struct text all = buffer_text(&map->words);
    char *own = search == SEARCH_ALL ? NULL : without_namesakes(alias, map->text, all);
    const char *words = own ? own : all.data;
    const struct span *spans = BUFFER_ITEMS(&map->spans, const struct span);
    for (const char *at = words;
         (at = memmem(at, (size_t)(words + all.size - at), alias->words.data, alias->words.size));
         at++) {
        size_t from = spans[at - words + 1].from;
        size_t size = spans[(size_t)(at - words) + alias->words.size - 2].to - from;
        bool is_beside = (from >= 2 && is_struck[from - 2]) || is_struck[from + size + 1];
        if ((is_certain || is_beside) &&
            (!alias->ordinary || is_spelt_in(alias, (struct text){map->text.data + from, size})))
            memset(is_struck + from, true, size);
    }
    heap_free(NULL, own);
}

struct text aliases_replace(const struct aliases *aliases, struct text text,
                            enum alias_search search, const char *stand_in, struct buffer *out)
{
    struct word_map map = word_map_of(text);
    bool *is_struck = heap_zeroed(NULL, text.size + 2);
    for (unsigned shared = 0; shared < 2; shared++) {
        for (uint32_t i = 0; i < aliases->count; i++) {
            if (aliases->items[i].shared == shared)
                strike(&map, &aliases->items[i], search, is_struck);
        }
    }
    out->size = 0;
    for (size_t i = 0; i < text.size; i++) {
        bool joins = i > 0 && is_struck[i - 1];
        // "Zebulon Quux" is one person, though each word may have been struck by itself.
        is_struck[i] |= joins && text.data[i] == ' ' && is_struck[i + 1];
        if (!is_struck[i])
            buffer_add(out, (struct text){text.data + i, 1});
        else if (!joins)
            buffer_add(out, text_of(stand_in));
    }
    heap_free(NULL, is_struck);
    word_map_close(&map);
    return buffer_text(out);
}

#include "store/language/parse/cue.h"

#include "store/english/verbs.h"
#include "store/english/word_list.h"
#include "store/english/word_splitter.h"
#include "store/language/parse/tokens.h"
#include "store/world/truth.h"

#include <ctype.h>

#define NAME_BYTES_READ 256
#define LEAST_MISSPELT_LETTERS 5
#define LEAST_HALF_LETTERS 4

static struct word_list fillers = {
    "a an the s my your his her their our that this those these some any of "
    "to at in on from with for about and by was were is got been has did who i you he she him it "
    "they them"};

static const char *const kin[] = {
#include "store/language/parse/kin.def"
};

static bool is_letter(char byte)
{
    return (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte);
}

// Takes the next word that is no filler, and leaves it folded, and NUL-terminated, in `out`.
static bool take_word(struct text *text, struct buffer *out)
{
    for (;;) {
        while (text->size > 0 && !is_letter(*text->data))
            *text = (struct text){text->data + 1, text->size - 1};
        if (text->size == 0)
            return false;
        const unsigned char *at = (const unsigned char *)text->data;
        size_t size = 1;
        while (size < text->size && is_letter(text->data[size]) &&
               !(islower(at[size - 1]) && (isupper(at[size]) || isdigit(at[size]))))
            size++;
        text_fold((struct text){text->data, size}, out);
        *buffer_reserve(out, 1) = '\0';
        *text = (struct text){text->data + size, text->size - size};
        if (!word_list_has(&fillers, (const char *)out->data))
            return true;
    }
}

static void add_form(struct buffer *forms, struct text word, const char *ending)
{
    buffer_add(forms, word);
    buffer_add(forms, text_of(ending));
}

static void add_forms(struct buffer *forms, const char *word)
{
    size_t size = strlen(word);
    add_form(forms, text_of(word), " ");
    add_form(forms, text_of(word), "s ");
    add_form(forms, text_of(word), "es ");
    if (english_is(WORD_PLURAL, word) && word[size - 1] == 's')
        add_form(forms, (struct text){word, size - 1}, " ");
    struct verb base;
    enum form form;
    if (size < ENGLISH_MAX_WORD &&
        (verb_read(word, &base, &form) || verb_read_participle(word, &base))) {
        for (form = 0; form < FORM_COUNT; form++)
            add_form(forms, text_of(verb_inflect(base.text, form, AGREE_THIRD).text), " ");
    }
}

static bool leads_row(const char *word, const char *row)
{
    return is_among(word, row) && !is_among(word, row + strcspn(row, ">"));
}

static bool add_kin(struct buffer *forms, const char *word)
{
    struct verb base = {0};
    enum form form;
    size_t own = forms->size;
    if (strlen(word) >= ENGLISH_MAX_WORD)
        return false;
    if (!verb_read(word, &base, &form) && !verb_read_participle(word, &base) &&
        english_is(WORD_PLURAL, word))
        memcpy(base.text, word, strlen(word) - 1);
    else if (!*base.text && ends_with(word, "ed")) // of a verb that only the rows know
        memcpy(base.text, word, strlen(word) - 2);
    bool is_own_base = strcmp(word, base.text) == 0;
    for (size_t i = 0; i < COUNT_OF(kin); i++) {
        if (!leads_row(word, kin[i]) && (is_own_base || !leads_row(base.text, kin[i])))
            continue;
        for (const char *at = kin[i]; *at; at += strspn(at, " >")) {
            struct lower each = {0};
            size_t size = strcspn(at, " ");
            memcpy(each.text, at, size);
            add_forms(forms, each.text);
            at += size;
        }
    }
    return forms->size > own;
}

static void add_if_a_past(struct buffer *forms, const char *word)
{
    struct verb base;
    enum form form;
    if (!verb_read(word, &base, &form) || form != FORM_DID)
        return;
    add_forms(forms, word);
    add_kin(forms, word);
}

// "Stoel" is "stole", "kiled" is "killed", "burried" is "buried", and "murderd" is "murdered".
static void add_mended(struct buffer *forms, const char *word)
{
    struct verb base;
    enum form form;
    int size = (int)strlen(word);
    if (size < LEAST_MISSPELT_LETTERS || size + 1 >= ENGLISH_MAX_WORD ||
        verb_read(word, &base, &form))
        return;
    struct lower mended;
    for (int at = 1; at + 1 < size; at++) {
        mended = lower(word);
        mended.text[at] = word[at + 1];
        mended.text[at + 1] = word[at];
        add_if_a_past(forms, mended.text);
        snprintf(mended.text, sizeof mended.text, "%.*s%s", at, word, word + at + 1);
        if (word[at] == word[at + 1])
            add_if_a_past(forms, mended.text);
    }
    if (word[size - 1] != 'd')
        return;
    if (word[size - 2] == 'e')
        snprintf(mended.text, sizeof mended.text, "%.*s%ced", size - 2, word, word[size - 3]);
    else
        snprintf(mended.text, sizeof mended.text, "%.*sed", size - 1, word);
    add_if_a_past(forms, mended.text);
}

void cue_init(struct cue *cue, struct text typed)
{
    *cue = (struct cue){.seen = keymap_of(0)};
    struct buffer folded = {0}; // a typed capital starts no word
    for (typed = text_fold(typed, &folded); take_word(&typed, &cue->scratch); cue->count++) {
        if (cue->count == CUE_MAX_WORDS) {
            cue->count = 0;
            break;
        }
        struct buffer *forms = &cue->forms[cue->count];
        add_forms(forms, (const char *)cue->scratch.data);
        add_mended(forms, (const char *)cue->scratch.data);
        cue->has_kin |= add_kin(forms, (const char *)cue->scratch.data);
        *buffer_reserve(forms, 1) = '\0';
        cue->blames |= is_among("crime", (const char *)forms->data) ||
                       strncmp((const char *)forms->data, "murder", strlen("murder")) == 0;
    }
    buffer_close(&folded);
}

void cue_close(struct cue *cue)
{
    for (size_t i = 0; i < CUE_MAX_WORDS; i++)
        buffer_close(&cue->forms[i]);
    buffer_close(&cue->scratch);
    keymap_close(&cue->seen);
    buffer_close(&cue->matches);
}

// Whether the first of the forms, which is what was typed, only doubles other letters: "sherrif".
static bool is_misspelt(const char *forms, const char *word)
{
    size_t letters = 0;
    for (; *forms != ' ' && *forms == *word && isalpha((unsigned char)*word); letters++) {
        char letter = *word;
        while (*forms == letter)
            forms++;
        while (*word == letter)
            word++;
    }
    return *forms == ' ' && !*word && letters >= LEAST_MISSPELT_LETTERS;
}

bool word_is_one_slip_from(const char *forms, const char *word)
{
    size_t typed = strcspn(forms, " ");
    size_t size = strlen(word);
    size_t head = 0;
    size_t tail = 0;
    while (head < typed && head < size && forms[head] == word[head])
        head++;
    while (head + tail < typed && head + tail < size &&
           forms[typed - 1 - tail] == word[size - 1 - tail])
        tail++;
    bool is_swap = typed == size && head + tail + 2 == size && forms[head] == word[head + 1] &&
                   forms[head + 1] == word[head];
    return size >= LEAST_MISSPELT_LETTERS && head > 0 &&
           (is_swap || head + tail + 1 >= (typed > size ? typed : size));
}

// Whether the first of the forms is half of a compound: "ferry" of "ferryman".
static bool is_half_of(const char *forms, const char *word)
{
    size_t typed = strcspn(forms, " ");
    size_t size = strlen(word);
    return typed >= LEAST_HALF_LETTERS && size + 1 >= typed + LEAST_HALF_LETTERS &&
           (memcmp(forms, word, typed) == 0 || memcmp(forms, word + size - typed, typed) == 0);
}

// Chinese and Japanese put no spaces between words, so "派对" is a word of "准备生日派对".
static bool is_unspaced_within(const char *forms, const char *word)
{
    struct text typed = {forms, strcspn(forms, " ")};
    return word_lacks_spaces(typed) && text_contains(text_of(word), typed);
}

static unsigned words_with(const struct cue *cue, const char *word)
{
    unsigned found = 0;
    for (size_t i = 0; i < cue->count; i++) {
        const char *forms = (const char *)cue->forms[i].data;
        bool is_near =
            cue->is_lenient && (word_is_one_slip_from(forms, word) || is_half_of(forms, word));
        found |= (unsigned)(is_near || is_among(word, forms) || is_misspelt(forms, word) ||
                            is_unspaced_within(forms, word))
                 << i;
    }
    return found;
}

bool cue_has(const struct cue *cue, const char *word)
{
    return words_with(cue, word) != 0;
}

struct cue_match cue_match_text(struct cue *cue, struct text name)
{
    struct cue_match match = {0};
    name = text_cut(name, NAME_BYTES_READ);
    for (struct text rest = name; take_word(&rest, &cue->scratch);) {
        unsigned found = words_with(cue, (const char *)cue->scratch.data);
        match.found |= found;
        match.extra += found == 0;
    }
    // "healtooth" is `HealTooth` too.
    text_fold(name, &cue->scratch);
    *buffer_reserve(&cue->scratch, 1) = '\0';
    const char *whole = (const char *)cue->scratch.data;
    return cue->count == 1 && !strchr(whole, ' ') && words_with(cue, whole) ? (struct cue_match){1}
                                                                            : match;
}

static struct cue_match better(const struct cue *cue, struct cue_match a, struct cue_match b)
{
    if (cue_is_met(cue, a.found) == cue_is_met(cue, b.found))
        return (struct cue_match){a.found | b.found, a.extra < b.extra ? a.extra : b.extra};
    return cue_is_met(cue, a.found) ? a : b;
}

static struct cue_match match_term(struct cue *cue, const struct world *world, term_id term)
{
    struct text text = terms_text(&world->terms, term);
    struct cue_match match = cue_match_text(cue, text);
    bool is_id = terms_get(&world->terms, term)->kind == TERM_ID;
    if (is_id && !text_equal(world_name_of(world, term), text))
        match = better(cue, match, cue_match_text(cue, world_name_of(world, term)));
    const struct profile *profile = is_id ? truth_profile(world, term) : NULL;
    struct cue_match by_kind =
        cue_match_text(cue, terms_text(&world->terms, profile ? profile->kind : 0));
    by_kind.extra++; // "the tavern" is the Salty Mermaid, unless one is called that
    match = cue_is_met(cue, by_kind.found) ? better(cue, match, by_kind) : match;
    const json_t *entry =
        phrasebook_find(world->rules->phrases, is_id ? PHRASES_OBJECTS : PHRASES_TASKS, text);
    const char *phrase = json_is_string(entry) ? json_string_value(entry)
                                               : phrasebook_form(entry, is_id ? "name" : "did");
    return phrase ? better(cue, match, cue_match_text(cue, text_of(phrase))) : match;
}

struct cue_match cue_match(struct cue *cue, const struct world *world, term_id term)
{
    uint32_t number = keymap_add(&cue->seen, term);
    if (number == BUFFER_COUNT(&cue->matches, struct cue_match)) {
        struct cue_match match = match_term(cue, world, term);
        BUFFER_PUSH(&cue->matches, match);
    }
    return BUFFER_ITEMS(&cue->matches, struct cue_match)[number];
}

bool word_is_strange(struct text words)
{
    struct tokens tokens;
    tokens_read(words, &tokens);
    size_t end = 1;
    while (end < tokens.count && !tokens_are(&tokens, end, "of"))
        end++;
    struct lower noun = tokens_lower(&tokens, end - 1);
    struct cue cue;
    cue_init(&cue, text_of(noun.text));
    bool has_kin = cue.has_kin || cue.count == 0;
    cue_close(&cue);
    return !has_kin && !english_is(WORD_TRADE, noun.text) && !english_is(WORD_THING, noun.text) &&
           !english_is(WORD_PLACE, noun.text);
}

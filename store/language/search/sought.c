#include "store/language/search/sought.h"

#include "store/base/dice.h"
#include "store/language/parse/tokens.h"
#include "store/language/parse/when.h"
#include "store/rules/phrasebook.h"

#include <ctype.h>

#define MOST_PERIOD_WORDS 8
#define PIECE_BYTES (2 * TOKENS_MAX - 2) // which cannot hold too many words
#define MOST_READ_FOR_GRAMMAR 600

static stem_set all_of(uint32_t count)
{
    return count >= SOUGHT_MAX_STEMS ? ~(stem_set)0 : ((stem_set)1 << count) - 1;
}

// "Dawn" and "Friday" may be people, and "the night" any night.
static bool could_be_a_period(const struct tokens *tokens, size_t from, size_t to)
{
    if (tokens_lead_to_a_noun(tokens, to - 1) || tokens_are(tokens, from, "of|for"))
        return false;
    return to - from > 1 + (size_t)tokens_are(tokens, from, "the") ||
           tokens_are(tokens, from, "yesterday|today|tonight|earlier");
}

// The first, and the longest that starts there.
static void find_period(struct sought *sought, const struct tokens *tokens)
{
    const struct world *world = sought->world;
    struct buffer blocks = {0};
    struct fault fault;
    for (size_t from = 0; from < tokens->count && !sought->has_period; from++) {
        for (size_t to = from + MOST_PERIOD_WORDS < tokens->count ? from + MOST_PERIOD_WORDS
                                                                  : tokens->count;
             to > from && !sought->has_period; to--) {
            if (!could_be_a_period(tokens, from, to))
                continue;
            struct text span = tokens_join(tokens, from, to, &blocks);
            sought->has_period =
                when_parse(&world->rules->calendar, world->clock, span, &sought->period, &fault);
            if (sought->has_period)
                sought->of_period = sought_in_text(sought, span);
        }
    }
    buffer_free_blocks(&blocks);
    buffer_close(&blocks);
}

static void read_tokens(struct sought *sought, const struct tokens *tokens)
{
    for (size_t i = 0; i < tokens->count; i++) {
        sought->means_listener |=
            tokens_are(tokens, i, "I|my|mine|myself|I'm|I've|I'd|I'll|I’m|I’ve|I’d|I’ll|im|our");
        sought->is_to_listener |= tokens_are(tokens, i, "me|we|us");
        sought->means_npc |= tokens_are(tokens, i, "you|your|yours|you're|you've|you’re|you’ve");
        sought->asks_when |=
            tokens_match(tokens, i, "when, how long, what|which day|week|month|year|date") > 0;
    }
    find_period(sought, tokens);
}

static void read_grammar(struct sought *sought, struct text words)
{
    static const char *const first_persons[] = {"我", "私", "僕", "俺"};
    for (size_t i = 0; i < COUNT_OF(first_persons); i++)
        sought->means_listener |= text_contains(words, text_of(first_persons[i]));
    words = text_cut(words, MOST_READ_FOR_GRAMMAR);
    while (words.size > 0) {
        struct text piece = words;
        struct tokens tokens;
        if (!tokens_read(piece, &tokens)) {
            const char *space = memrchr(words.data, ' ', PIECE_BYTES);
            piece.size = space ? (size_t)(space - words.data) + 1 : PIECE_BYTES;
            tokens_read(piece, &tokens);
        }
        read_tokens(sought, &tokens);
        words = (struct text){words.data + piece.size, words.size - piece.size};
    }
}

static bool try_table(struct sought *sought)
{
    memset(sought->table, 0, sizeof sought->table);
    for (uint32_t i = 0; i < sought->stems->count && i < SOUGHT_MAX_STEMS; i++) {
        stem each = (stem)sought->stems->keys[i];
        uint32_t *entry = &sought->table[sought_place(sought, each)];
        if (*entry)
            return false;
        *entry = each << 8 | i;
    }
    return true;
}

// Even with the most stems, one try in three succeeds.
static void fill_table(struct sought *sought)
{
    dice_key key = 0;
    do {
        key = dice_with(key, 0);
        sought->multiplier = (uint32_t)key | 1;
    } while (!try_table(sought));
}

void sought_open(struct sought *sought, const struct world *world, struct text words,
                 term_id listener)
{
    *sought = (struct sought){stem_finder_new(), .world = world, .terms = keymap_of(0)};
    sought->stems = stem_finder_seek(sought->finder, words);
    fill_table(sought);
    read_grammar(sought, words);
    sought->means_npc &= !sought->means_listener;
    sought->means_listener &= listener != 0;
    sought->is_to_listener = listener && (sought->is_to_listener || sought->means_listener);
    if (!sought->is_to_listener)
        return;
    stem_set typed = all_of(sought->stems->count);
    stem_finder_seek(sought->finder, world_name_of(world, listener));
    sought->of_listener = all_of(sought->stems->count) & ~typed;
    fill_table(sought);
}

void sought_close(struct sought *sought)
{
    stem_finder_free(sought->finder);
    keymap_close(&sought->terms);
    buffer_close(&sought->sets);
}

stem_set sought_in_text(const struct sought *sought, struct text text)
{
    return stem_finder_find(sought->finder, text);
}

// `HealTooth` is "heal tooth" too.
static stem_set in_name(const struct sought *sought, struct text name)
{
    stem_set found = sought_in_text(sought, name);
    if (name.size == 0 || memchr(name.data, ' ', name.size))
        return found;
    struct buffer spaced = {0};
    for (size_t i = 0; i < name.size; i++) {
        if (i > 0 && islower((unsigned char)name.data[i - 1]) &&
            isupper((unsigned char)name.data[i]))
            buffer_add(&spaced, text_of(" "));
        buffer_add(&spaced, (struct text){name.data + i, 1});
    }
    if (spaced.size > name.size)
        found |= sought_in_text(sought, buffer_text(&spaced));
    buffer_close(&spaced);
    return found;
}

static stem_set read_term(const struct sought *sought, term_id term)
{
    const struct world *world = sought->world;
    struct text text = terms_text(&world->terms, term);
    bool is_id = terms_get(&world->terms, term)->kind == TERM_ID;
    stem_set found = in_name(sought, text);
    if (is_id && text.size > 0 && world_name_of(world, term).data != text.data)
        found |= in_name(sought, world_name_of(world, term));
    const json_t *entry =
        phrasebook_find(world->rules->phrases, is_id ? PHRASES_OBJECTS : PHRASES_TASKS, text);
    const char *phrase = json_is_string(entry) ? json_string_value(entry)
                                               : phrasebook_form(entry, is_id ? "name" : "did");
    return phrase ? found | sought_in_text(sought, text_of(phrase)) : found;
}

stem_set sought_in_term(struct sought *sought, term_id term)
{
    if (!term || sought->stems->count == 0)
        return 0;
    uint32_t number = keymap_add(&sought->terms, term);
    if (number == BUFFER_COUNT(&sought->sets, stem_set)) {
        stem_set found = read_term(sought, term);
        BUFFER_PUSH(&sought->sets, found);
    }
    return BUFFER_ITEMS(&sought->sets, stem_set)[number];
}

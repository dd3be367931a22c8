#include "store/mind/erasure/aliases.h"

#include "store/base/heap.h"
#include "store/english/verbs.h"

#include <ctype.h>
#include <inttypes.h>
#include <msgpack.h>
#include <stdlib.h>
#include <utf8proc.h>

#define SHORT_NAME_BYTES 2
#define SMALL_NUMBER_DIGITS 4

enum role {
    ROLE_GAP,
    ROLE_LETTER,
    ROLE_WORD, // a symbol, or of a script that puts no spaces between words
};

static enum role role_of(utf8proc_int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    if (!is_letter)
        return category == UTF8PROC_CATEGORY_SO ? ROLE_WORD : ROLE_GAP;
    bool is_thai_or_lao = code >= 0xe00 && code <= 0xeff;
    return is_thai_or_lao || utf8proc_charwidth(code) == 2 ? ROLE_WORD : ROLE_LETTER;
}

static void end_word(struct buffer *words)
{
    if (words->size == 0 || words->data[words->size - 1] != ' ')
        buffer_add(words, text_of(" "));
}

static void add_unicode(struct buffer *words, struct text run, bool fold)
{
    utf8proc_uint8_t *normal = NULL;
    utf8proc_ssize_t size = utf8proc_map(
        (const utf8proc_uint8_t *)run.data, (utf8proc_ssize_t)run.size, &normal,
        UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | (fold ? UTF8PROC_CASEFOLD : 0));
    if (size == UTF8PROC_ERROR_NOMEM)
        heap_give_up();
    for (utf8proc_ssize_t at = 0, step; at < size; at += step) {
        utf8proc_int32_t code;
        step = utf8proc_iterate(normal + at, size - at, &code);
        enum role role = role_of(code);
        if (role != ROLE_LETTER)
            end_word(words);
        if (role != ROLE_GAP)
            buffer_add(words, (struct text){(const char *)normal + at, (size_t)step});
        if (role == ROLE_WORD)
            end_word(words);
    }
    free(normal);
}

// How many bytes come before an ASCII gap or a byte that is not UTF-8.
static size_t measure_run(struct text text, bool *is_ascii)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.data;
    size_t size = 0;
    for (*is_ascii = true; size < text.size;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t step =
            bytes[size] < 0x80
                ? isalnum(bytes[size]) != 0
                : utf8proc_iterate(bytes + size, (utf8proc_ssize_t)(text.size - size), &code);
        if (step <= 0)
            break;
        *is_ascii &= step == 1;
        size += (size_t)step;
    }
    return size;
}

// Replaces `words`.
static struct text split(struct text text, bool fold, struct buffer *words)
{
    words->size = 0;
    end_word(words);
    for (size_t at = 0; at < text.size; at++) {
        bool is_ascii;
        struct text run = {text.data + at, text.size - at};
        run.size = measure_run(run, &is_ascii);
        size_t start = words->size;
        if (is_ascii)
            buffer_add(words, run);
        else
            add_unicode(words, run, fold);
        for (size_t i = start; is_ascii && fold && i < words->size; i++)
            words->data[i] = (uint8_t)tolower(words->data[i]);
        end_word(words);
        at += run.size;
    }
    return buffer_text(words);
}

bool is_same_name(struct text a, struct text b)
{
    struct buffer first = {0};
    struct buffer second = {0};
    bool same = text_equal(split(a, true, &first), split(b, true, &second)) && first.size > 1;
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

void aliases_close(struct aliases *aliases)
{
    for (uint32_t i = 0; i < aliases->count; i++)
        buffer_close(&aliases->items[i].namesakes);
    buffer_free_blocks(&aliases->blocks);
    buffer_close(&aliases->blocks);
    buffer_close(&aliases->room);
}

struct alias *aliases_add(struct aliases *aliases, struct text name)
{
    for (uint32_t i = 0; i < aliases->count; i++) {
        if (text_equal(aliases->items[i].spelling, name))
            return &aliases->items[i];
    }
    struct buffer room = {0};
    struct text words = split(name, true, &room);
    struct alias *alias = NULL;
    // A player who is called "the" must not take every sentence with them.
    if (aliases->count < ALIASES_MAX && words.size > 1 &&
        !is_function_word(without_margins(words))) {
        alias = &aliases->items[aliases->count++];
        *alias = (struct alias){buffer_keep(&aliases->blocks, name),
                                buffer_keep(&aliases->blocks, words),
                                .ordinary = is_ordinary_word(without_margins(words))};
    }
    buffer_close(&room);
    return alias;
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

void aliases_note_word(struct aliases *aliases, struct text word)
{
    for (uint32_t i = 0; i < aliases->count; i++)
        aliases->items[i].ordinary |= is_its_lower_case(&aliases->items[i], word);
}

void aliases_note_name(struct aliases *aliases, struct text name)
{
    struct text words = split(name, true, &aliases->room);
    for (struct alias *alias = aliases->items; alias < aliases->items + aliases->count; alias++) {
        const char *found = memmem(words.data, words.size, alias->words.data, alias->words.size);
        if (!found)
            continue;
        const char *after = found + alias->words.size;
        struct text rest = {after, (size_t)(words.data + words.size - after)};
        bool is_possessive = text_take_prefix(&rest, "s "); // "Ann's dog" does mean Ann
        if (is_its_lower_case(alias, name))
            alias->ordinary = true;
        else if (!is_possessive)
            alias_add_namesake(aliases, alias, words);
    }
}

// A copy for heap_free, with the names of its namesakes struck out.
static char *without_namesakes(const struct alias *alias, struct text words)
{
    char *left = memcpy(heap_zeroed(NULL, words.size), words.data, words.size);
    const struct text *namesakes = BUFFER_ITEMS(&alias->namesakes, const struct text);
    for (size_t i = 0; i < BUFFER_COUNT(&alias->namesakes, struct text); i++) {
        struct text namesake = namesakes[i];
        for (const char *at = words.data; (at = memmem(at, (size_t)(words.data + words.size - at),
                                                       namesake.data, namesake.size));
             at++)
            memset(left + (at - words.data) + 1, '-', namesake.size - 2);
    }
    return left;
}

static bool is_outside_namesakes(const struct alias *alias, struct text words)
{
    char *left = without_namesakes(alias, words);
    bool found = text_contains((struct text){left, words.size}, alias->words);
    heap_free(NULL, left);
    return found;
}

static bool is_spelt_in(const struct alias *alias, struct text text)
{
    struct buffer text_room = {0};
    struct buffer name = {0};
    struct text words = split(text, false, &text_room);
    bool found = text_contains(words, split(alias->spelling, false, &name));
    name.data[1] = (uint8_t)toupper(name.data[1]);
    found = found || text_contains(words, buffer_text(&name));
    buffer_close(&text_room);
    buffer_close(&name);
    return found;
}

bool aliases_are_in(const struct aliases *aliases, struct text text, enum alias_search search)
{
    struct buffer room = {0};
    struct text words = split(text, true, &room);
    bool found = false;
    for (uint32_t i = 0; i < aliases->count && !found; i++) {
        const struct alias *alias = &aliases->items[i];
        found = text_contains(words, alias->words) &&
                (search == SEARCH_ALL || (!alias->shared && is_outside_namesakes(alias, words))) &&
                (!alias->ordinary || (search != SEARCH_DISTINCTIVE && is_spelt_in(alias, text)));
    }
    buffer_close(&room);
    return found;
}

// A text's words, folded as split gives them, and where in the text each byte of them is from.
struct word_map {
    struct text text;
    struct buffer words;
    struct buffer spans; // of struct span
    bool *is_struck;     // for each byte of the text
};

struct span {
    size_t from, to;
};

// The size of a word, or of one other character. Either takes in any marks and invisible
// characters that follow.
static size_t measure_piece(struct text text)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.data;
    enum role first = ROLE_GAP;
    for (size_t size = 0;;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t step =
            utf8proc_iterate(bytes + size, (utf8proc_ssize_t)(text.size - size), &code);
        if (step <= 0)
            return size > 0 ? size : 1;
        const utf8proc_property_t *property = utf8proc_get_property(code);
        bool joins = property->ignorable || property->boundclass == UTF8PROC_BOUNDCLASS_EXTEND ||
                     property->boundclass == UTF8PROC_BOUNDCLASS_V ||
                     property->boundclass == UTF8PROC_BOUNDCLASS_T;
        // Full-width and circled letters are plain ones once they are folded.
        utf8proc_int32_t plain[1] = {code};
        utf8proc_decompose_char(code, plain, 1, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
        enum role role = role_of(plain[0] < 0x80 ? plain[0] : code);
        if (size == 0)
            first = role;
        else if (first == ROLE_GAP || (!joins && (first == ROLE_WORD || role != ROLE_LETTER)))
            return size;
        size += (size_t)step;
    }
}

static struct word_map word_map_of(struct text text)
{
    struct word_map map = {text, .is_struck = heap_zeroed(NULL, text.size + 1)};
    struct buffer piece = {0};
    end_word(&map.words);
    for (struct span span = {0}; span.from < text.size; span.from = span.to) {
        struct text rest = {text.data + span.from, text.size - span.from};
        rest.size = measure_piece(rest);
        span.to = span.from + rest.size;
        struct text words = split(rest, true, &piece);
        buffer_add(&map.words, (struct text){words.data + 1, words.size - 1});
        while (BUFFER_COUNT(&map.spans, struct span) < map.words.size)
            BUFFER_PUSH(&map.spans, span);
    }
    buffer_close(&piece);
    return map;
}

// `words` are the map's, perhaps with some struck out. Returns whether it found the name.
static bool strike(struct word_map *map, const char *words, const struct alias *alias)
{
    const struct span *spans = BUFFER_ITEMS(&map->spans, const struct span);
    const char *end = words + map->words.size;
    bool any = false;
    for (const char *at = words;
         (at = memmem(at, (size_t)(end - at), alias->words.data, alias->words.size)); at++) {
        size_t from = spans[at - words + 1].from;
        size_t size = spans[(size_t)(at - words) + alias->words.size - 2].to - from;
        if (!alias->ordinary || is_spelt_in(alias, (struct text){map->text.data + from, size})) {
            memset(map->is_struck + from, true, size);
            any = true;
        }
    }
    return any;
}

// "Wren" of "Wren Ashby".
static void strike_parts(struct word_map *map, const struct alias *alias)
{
    struct buffer words = {0};
    struct text name = alias->spelling;
    for (size_t at = 0, size; at < name.size; at += size + 1) {
        const char *space = memchr(name.data + at, ' ', name.size - at);
        size = space ? (size_t)(space - name.data) - at : name.size - at;
        struct alias part = {{name.data + at, size}};
        part.words = split(part.spelling, true, &words);
        part.ordinary = part.words.size < 2 || is_ordinary_word(without_margins(part.words));
        if (size < name.size && part.words.size > SHORT_NAME_BYTES + 2 &&
            !is_function_word(without_margins(part.words)))
            strike(map, buffer_text(&map->words).data, &part);
    }
    buffer_close(&words);
}

struct text aliases_replace(const struct aliases *aliases, struct text text,
                            enum alias_search search, const char *stand_in, struct buffer *out)
{
    struct word_map map = word_map_of(text);
    struct text words = buffer_text(&map.words);
    for (const struct alias *alias = aliases->items; alias < aliases->items + aliases->count;
         alias++) {
        char *own = without_namesakes(alias, words);
        if (search == SEARCH_ALL)
            strike(&map, words.data, alias);
        if (search == SEARCH_ALL || (!alias->shared && strike(&map, own, alias)))
            strike_parts(&map, alias);
        heap_free(NULL, own);
    }
    out->size = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (!map.is_struck[i])
            buffer_add(out, (struct text){text.data + i, 1});
        else if (i == 0 || !map.is_struck[i - 1])
            buffer_add(out, text_of(stand_in));
    }
    heap_free(NULL, map.is_struck);
    buffer_close(&map.words);
    buffer_close(&map.spans);
    return buffer_text(out);
}

static bool are_in_object(const struct aliases *aliases, const msgpack_object *object)
{
    const msgpack_object_union *value = &object->via;
    char digits[24] = "";
    struct text text = {0};
    bool found = false;
    switch (object->type) {
    case MSGPACK_OBJECT_ARRAY:
        for (uint32_t i = 0; i < value->array.size && !found; i++)
            found = are_in_object(aliases, &value->array.ptr[i]);
        return found;
    case MSGPACK_OBJECT_MAP:
        for (uint32_t i = 0; i < value->map.size && !found; i++)
            found = are_in_object(aliases, &value->map.ptr[i].key) ||
                    are_in_object(aliases, &value->map.ptr[i].val);
        return found;
    case MSGPACK_OBJECT_STR:
        text = (struct text){value->str.ptr, value->str.size};
        break;
    case MSGPACK_OBJECT_BIN:
        text = (struct text){value->bin.ptr, value->bin.size};
        break;
    case MSGPACK_OBJECT_EXT:
        text = (struct text){value->ext.ptr, value->ext.size};
        break;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        snprintf(digits, sizeof digits, "%" PRIu64, value->u64);
        text = text_of(digits);
        break;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        snprintf(digits, sizeof digits, "%" PRId64, value->i64);
        text = text_of(digits);
        break;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64: // as Lua and JavaScript may send a whole number
        snprintf(digits, sizeof digits, "%.17g", value->f64);
        text = text_of(strchr(digits, '.') ? "" : digits);
        break;
    default:
        return false;
    }
    return aliases_are_in(aliases, text, SEARCH_OWN);
}

bool aliases_are_in_data(const struct aliases *aliases, struct text data)
{
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    bool found =
        msgpack_unpack_next(&unpacked, data.data, data.size, NULL) == MSGPACK_UNPACK_SUCCESS
            ? are_in_object(aliases, &unpacked.data)
            : aliases_are_in(aliases, data, SEARCH_OWN);
    msgpack_unpacked_destroy(&unpacked);
    return found;
}

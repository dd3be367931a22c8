// An erased person's own lines go, and so do notes that are filed under their id. Everybody
// else's stay, without the name.
#include "store/mind/speech/speech_erasure.h"

#include "store/english/stems.h"
#include "store/mind/parts.h"

#define STAND_IN "someone"

struct redaction {
    const struct scrub *scrub;
    struct buffer unnamed, text, stems;
};

static bool has_a_digit(struct text text)
{
    bool has = false;
    for (size_t i = 0; i < text.size; i++)
        has |= text.data[i] >= '0' && text.data[i] <= '9';
    return has;
}

// A short code that was theirs alone. A plain word that was is not worth the damage.
static bool is_their_detail(const struct identifiers *erased, struct text word)
{
    return has_a_digit(word) && identifiers_have_attribute(erased, ANY_ATTRIBUTE, word);
}

static bool ends_a_word(char byte)
{
    return (unsigned char)byte <= ' ' || strchr("\"'()<>[],:;!?", byte);
}

// Takes a word, or else one byte, off a text that is not empty.
static struct text take_word(struct text *text)
{
    size_t size = 0;
    while (size < text->size && !ends_a_word(text->data[size]))
        size++;
    while (size > 1 && text->data[size - 1] == '.')
        size--;
    struct text word = {text->data, size + (size == 0)};
    *text = (struct text){word.data + word.size, text->size - word.size};
    return word;
}

struct erasure_set speech_find_erasures(const struct saying *saying, struct erasure_index *index)
{
    struct erasure_set found = {0};
    struct text text = saying_text(saying);
    erasure_index_find(index, saying_key(saying), &found);
    erasure_index_find(index, text, &found);
    for (bool has_details = has_a_digit(text); has_details && text.size > 0;) {
        struct text word = take_word(&text);
        if (has_a_digit(word))
            erasure_index_find_value(index, word, &found);
    }
    return found;
}

static struct text without_details(const struct identifiers *erased, struct text text,
                                   struct buffer *out)
{
    if (!has_a_digit(text))
        return text;
    out->size = 0;
    while (text.size > 0) {
        struct text word = take_word(&text);
        buffer_add(out, is_their_detail(erased, word) ? text_of(STAND_IN) : word);
    }
    return buffer_text(out);
}

// False if a name is spelt so oddly that it can be found and not cut out.
static bool cut_out_names(const struct aliases *aliases, struct text *text,
                          enum alias_search search, struct buffer *room)
{
    if (search != SEARCH_ALL && !aliases_are_in(aliases, *text, search))
        return true;
    *text = aliases_replace(aliases, *text, search, STAND_IN, room);
    return !aliases_are_in(aliases, *text, search) ||
           aliases_are_in(aliases, text_of(STAND_IN), search);
}

// Only the id counts, as players choose their names. "Day:7" may be no note about the id 7.
static bool is_filed_under(const struct identifiers *erased, const struct saying_parts *parts)
{
    const struct alias *id = erased->aliases.items;
    return parts->key.size > 0 && erased->aliases.count > 0 &&
           text_equal(id->spelling, buffer_text(&erased->id)) && alias_is_in_key(id, parts->key) &&
           (!id->ordinary || aliases_are_in(&erased->aliases, parts->text, SEARCH_DISTINCTIVE));
}

static bool redact_line(struct saying_parts *parts, struct kept_line *line, void *context)
{
    (void)line;
    struct redaction *redaction = context;
    const struct scrub *scrub = redaction->scrub;
    const struct identifiers *erased = scrub->screen->erased;
    union setting *setting = &parts->setting;
    if (setting->speaker == scrub->id)
        return false;
    bool is_filed = is_filed_under(erased, parts);
    if (is_filed && !setting->to && !setting->audience)
        return false;
    bool is_keyed = is_filed || (parts->key.size > 0 &&
                                 aliases_are_in(&erased->aliases, parts->key, SEARCH_CODED));
    term_id audience =
        group_replacing(&scrub->world->terms, setting->audience, scrub->id, scrub->someone);
    bool is_changed = scrub_replace(&setting->to, scrub->id, scrub->someone);
    // Where they were present, or its key names them, no namesake is meant.
    enum alias_search search =
        is_changed || is_keyed || audience != setting->audience ? SEARCH_ALL : SEARCH_OWN;
    setting->audience = audience;
    is_changed |= scrub_replace(&setting->place, scrub->id, 0);
    if (is_keyed ||
        (search == SEARCH_ALL && aliases_are_in(&erased->aliases, parts->key, search))) {
        parts->key.size = 0;
        is_changed = true;
    }
    struct text text = without_details(erased, parts->text, &redaction->unnamed);
    if (!cut_out_names(&erased->aliases, &text, search, &redaction->text))
        return false;
    if (!text_equal(text, parts->text)) {
        parts->text = text;
        parts->stems = stems_pack(text, &redaction->stems, &parts->manner);
        is_changed = true;
    }
    if (is_changed)
        parts->vector.size = 0;
    return true;
}

static bool may_concern_them(const struct kept_line *line, const void *context)
{
    const struct scrub *scrub = ((const struct redaction *)context)->scrub;
    const union setting *setting = &line->saying->setting;
    return term_list_has((struct term_list){setting->terms, SAYING_TERM_COUNT}, scrub->id) ||
           (setting->audience &&
            term_list_has(group_members(&scrub->world->terms, setting->audience), scrub->id)) ||
           screen_has_found(scrub->screen, line->saying->id, USED_IN_A_LINE);
}

void speech_erase(const struct scrub *scrub)
{
    struct world *world = scrub->world;
    struct speech *speech = scrub->npc->mind->speech;
    struct redaction redaction = {scrub};
    struct line_rewrite rewrite = {redact_line, &redaction, may_concern_them, SCRUB_BYTES_A_STEP};
    scrub->place->item = speech_rewrite_some(world, speech, &rewrite, scrub->place->item);
    buffer_close(&redaction.unnamed);
    buffer_close(&redaction.text);
    buffer_close(&redaction.stems);
    scrub->place->has_more = scrub->place->item < speech->count;
    for (uint32_t i = speech->exchange_count; !scrub->place->has_more && i-- > 0;) {
        struct line_exchange *exchange = &speech->exchanges[i];
        if (exchange->other != scrub->id)
            continue;
        if (exchange_is_source(exchange))
            terms_replace(&world->terms, &exchange->other, scrub->someone);
        else
            speech_remove_exchange(world, speech, i);
    }
}

// An erased person's own lines go, and so do notes that are filed under their id. Everybody
// else's stay, without the name.
#include "store/english/stems.h"
#include "store/mind/parts.h"
#include "store/mind/speech/speech.h"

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
    return has_a_digit(word) && identifiers_have_attribute(erased, text_of(""), word);
}

static bool ends_a_word(char byte)
{
    return (unsigned char)byte <= ' ' || strchr("\"'()<>[],:;!?", byte);
}

static struct text without_details(const struct identifiers *erased, struct text text,
                                   struct buffer *out)
{
    if (!has_a_digit(text))
        return text;
    out->size = 0;
    for (size_t at = 0, size; at < text.size; at += size) {
        for (size = 0; at + size < text.size && !ends_a_word(text.data[at + size]);)
            size++;
        while (size > 1 && text.data[at + size - 1] == '.')
            size--;
        size += size == 0;
        struct text word = {text.data + at, size};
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

void speech_erase(const struct scrub *scrub)
{
    struct world *world = scrub->world;
    struct speech *speech = scrub->npc->mind->speech;
    struct redaction redaction = {scrub};
    speech_rewrite(world, speech, redact_line, &redaction);
    buffer_close(&redaction.unnamed);
    buffer_close(&redaction.text);
    buffer_close(&redaction.stems);
    for (uint32_t i = speech->exchange_count; i-- > 0;) {
        struct line_exchange *exchange = &speech->exchanges[i];
        if (exchange->other != scrub->id)
            continue;
        if (exchange_is_source(exchange))
            terms_replace(&world->terms, &exchange->other, scrub->someone);
        else
            speech_remove_exchange(world, speech, i);
    }
}

#include "store/engine/roster.h"

#include "store/english/english.h"

#include <utf8proc.h>

#define EFFORT_OF_A_NAME 8

static int in_order(const void *first, const void *second)
{
    const struct roster_entry *a = first;
    const struct roster_entry *b = second;
    return a->rank != b->rank ? ORDER(a->rank, b->rank) : text_compare(a->id, b->id);
}

// Adds the text to `names`, in lower case and without accents, and then a space.
static void add_plainly(struct roster *roster, struct text text)
{
    text = text_fold(text, &roster->scratch);
    bool is_plain = true;
    for (size_t i = 0; i < text.size; i++)
        is_plain &= !(text.data[i] & 0x80);
    utf8proc_uint8_t *bare = NULL;
    utf8proc_ssize_t size =
        is_plain
            ? -1
            : utf8proc_map((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, &bare,
                           UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                               UTF8PROC_STRIPMARK | UTF8PROC_LUMP);
    buffer_add(&roster->names, size < 0 ? text : (struct text){(char *)bare, (size_t)size});
    buffer_add(&roster->names, text_of(" "));
    free(bare);
}

void roster_init(struct roster *roster, const struct roster_query *query)
{
    *roster =
        (struct roster){*query, .found = SHORTLIST(struct roster_entry, query->limit, in_order)};
    roster->kinds = keymap_of(0);
    if (query->words.size > 0)
        add_plainly(roster, query->words);
    roster->query.words = buffer_keep(&roster->texts, buffer_text(&roster->names));
    roster->query.after.id = buffer_keep(&roster->texts, query->after.id);
    if (query->group.data)
        roster->query.group = buffer_keep(&roster->texts, query->group);
}

void roster_close(struct roster *roster, struct world *world)
{
    scan_close(&roster->scan);
    terms_release_held(&world->terms, &roster->held);
    buffer_free_blocks(&roster->texts);
    buffer_close(&roster->texts);
    keymap_close(&roster->kinds);
    buffer_close(&roster->inanimate);
    buffer_close(&roster->names);
    buffer_close(&roster->scratch);
    shortlist_close(&roster->found);
}

static bool has_the_words(struct roster *roster, struct text id, struct text name)
{
    struct text words = roster->query.words;
    if (words.size == 0)
        return true;
    roster->names.size = 0;
    add_plainly(roster, id);
    add_plainly(roster, name);
    for (size_t from = 0, to = 0; to < words.size; to++) {
        if (words.data[to] != ' ')
            continue;
        if (!text_contains(buffer_text(&roster->names),
                           (struct text){words.data + from, to - from}))
            return false;
        from = to + 1;
    }
    return true;
}

static bool names_a_thing(struct text kind)
{
    char word[ENGLISH_MAX_WORD];
    snprintf(word, sizeof word, "%.*s", (int)kind.size, kind.data);
    struct lower noun = last_word(word);
    return is_among(noun.text, ENGLISH_INANIMATE_KINDS) || english_is(WORD_PLACE, noun.text) ||
           english_is(WORD_THING, noun.text);
}

// The lists of words are slow, and most worlds have few kinds.
static bool is_inanimate(struct roster *roster, struct terms *terms, term_id kind)
{
    uint32_t place = keymap_add(&roster->kinds, kind);
    if (place == BUFFER_COUNT(&roster->inanimate, bool)) {
        terms_hold(terms, &roster->held, (struct term_list){&kind, 1});
        BUFFER_PUSH(&roster->inanimate, (bool){names_a_thing(terms_text(terms, kind))});
    }
    return BUFFER_ITEMS(&roster->inanimate, bool)[place];
}

static int64_t consider(void *context, struct world *world, struct entity *entity)
{
    struct roster *roster = context;
    const struct roster_query *query = &roster->query;
    const struct terms *terms = &world->terms;
    const struct profile *profile = entity->profile;
    struct roster_entry entry = {terms_text(terms, entity->id), .name = profile ? profile->name : 0,
                                 .kind = profile ? profile->kind : 0,
                                 .is_dead = profile_is_dead_at(profile, world->clock)};
    if (!entity->listed || (entry.is_dead ? query->omits_the_dead : query->omits_the_living) ||
        (query->group.data &&
         !term_list_has(profile_groups(profile), terms_find(terms, TERM_LABEL, query->group))) ||
        !has_the_words(roster, entry.id, terms_text(terms, entry.name)))
        return EFFORT_OF_A_NAME;
    entry.is_inanimate = entry.kind && is_inanimate(roster, &world->terms, entry.kind);
    if (query->has_people_first)
        entry.rank = entry.is_inanimate ? 2 : entry.is_dead;
    if (in_order(&entry, &query->after) <= 0)
        return EFFORT_OF_A_NAME;
    roster->total++;
    if (shortlist_would_take(&roster->found, &entry)) {
        terms_hold(&world->terms, &roster->held,
                   (struct term_list){(term_id[]){entity->id, entry.name, entry.kind}, 3});
        shortlist_offer(&roster->found, &entry);
    }
    return EFFORT_OF_A_NAME;
}

enum scan_state roster_step(struct roster *roster, struct world *world)
{
    return scan_step(&roster->scan, world, consider, roster);
}

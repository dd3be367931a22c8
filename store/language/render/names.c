#include "store/language/render/names.h"

#include "store/english/english.h"
#include "store/language/render/cast.h"
#include "store/language/render/nouns.h"
#include "store/world/truth.h"
#include <ctype.h>
#include <strings.h>
#include <utf8proc.h>

static bool starts_a_word(const char *at)
{
    unsigned char before = (unsigned char)at[-1];
    return (isupper((unsigned char)*at) && (islower(before) || isdigit(before) ||
                                            (isupper(before) && islower((unsigned char)at[1])))) ||
           (isdigit((unsigned char)*at) && isalpha(before));
}

struct words words_of(struct voice *voice, const char *label)
{
    struct words words = {.is_prose = strchr(label, ' ') != NULL};
    const char *gaps = words.is_prose ? " " : "_-./:";
    while (*(label += strspn(label, gaps)) && words.count < WORDS_MAX) {
        size_t size = 1;
        while (!strchr(gaps, label[size]) && (words.is_prose || !starts_a_word(label + size)))
            size++;
        words.at[words.count++] = voice_keep(voice, (struct text){label, size});
        label += size;
    }
    for (size_t i = 0; !words.is_prose && i < words.count; i++) {
        const char *each = words.at[i];
        struct lower small = lower(each);
        bool is_acronym = strlen(each) <= 3 && isupper((unsigned char)each[1]) &&
                          !is_among(small.text, "a an the to at in on of up out go do eat run get");
        if (is_ascii(each) && *small.text && !is_acronym)
            words.at[i] = voice_keep(voice, text_of(strcmp(small.text, "tv") ? small.text : "TV"));
    }
    return words;
}

const char *words_span(struct voice *voice, const struct words *words, size_t from, size_t to)
{
    struct buffer out = {0};
    for (size_t i = from; i < to; i++)
        buffer_print(&out, "%s%s", out.size > 0 && *words->at[i] ? " " : "", words->at[i]);
    const char *joined = voice_keep(voice, buffer_text(&out));
    buffer_close(&out);
    return joined;
}

#define MOST_NAMES 4 // in a list
#define MAX_NAME_WORDS 8

const char *name_capitalised(struct voice *voice, const char *text)
{
    utf8proc_int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &code);
    if (!*text || size <= 0)
        return text;
    uint8_t capital[5] = {0};
    utf8proc_encode_char(utf8proc_totitle(code), capital);
    return voice_print(voice, "%s%s", (const char *)capital, text + size);
}

static bool has_kind(const struct voice *voice, term_id id, const char *kinds)
{
    const struct profile *profile = truth_profile(voice->world, id);
    struct text kind = terms_text(&voice->world->terms, profile ? profile->kind : 0);
    return kind.data && slot_number(kinds, kind) >= 0;
}

static bool is_described_as_a_thing(const struct voice *voice, term_id id)
{
    return has_kind(voice, id, ENGLISH_INANIMATE_KINDS);
}

// "Watch" and "TV" need no article as pastimes, but do as things.
static const char *with_article(struct voice *voice, const char *words, enum name_role role)
{
    if (role == ROLE_THING && is_among(noun_head(voice, words).text, "watch tv television") &&
        strcmp(name_with_article(voice, words, true), words) != 0)
        return english_takes_an(words) ? say(voice, an, words) : say(voice, a, words);
    return name_with_article(voice, words, role != ROLE_THING);
}

static struct name name_from_id(struct voice *voice, term_id id, enum name_role role)
{
    const char *spelt = voice_spell(voice, id);
    struct words words = noun_words_of_id(voice, spelt, role);
    const char *text = words_joined(voice, &words);
    if (words.count == 0 || !is_ascii(spelt))
        return (struct name){spelt, AGREE_THIRD};
    const char *colon = strchr(spelt, ':');
    if (colon && words.count == 1 && strcasecmp(colon + 1, text) == 0)
        spelt = colon + 1;
    struct lower head = noun_head(voice, text);
    bool is_plural = english_is(WORD_PLURAL, head.text);
    struct lower single = head;
    single.text[is_plural ? strlen(head.text) - 1 : sizeof single.text - 1] = '\0';
    bool is_common = english_is(WORD_TRADE, single.text) || english_is(WORD_THING, single.text) ||
                     is_among(head.text, "men women children people thieves wolves knives loaves");
    bool is_person = role <= ROLE_TARGET && !is_described_as_a_thing(voice, id);
    bool has_capital = isupper((unsigned char)*spelt);
    if (is_person && (!is_common || (has_capital && words.is_prose)))
        return (struct name){words.count == 2 && !has_capital && !words.is_prose &&
                                     isalpha((unsigned char)*words.at[1])
                                 ? voice_print(voice, "%s %s", name_capitalised(voice, words.at[0]),
                                               name_capitalised(voice, words.at[1]))
                                 : name_capitalised(voice, spelt),
                             AGREE_THIRD};
    bool is_described = words.count > 2 && is_among(words.at[1], "for of") &&
                        english_is(WORD_PLACE, lower(words.at[0]).text); // "Temple of Ra"
    if (has_capital && (strstr(text, " family's ") || (is_described && words.is_prose)))
        return (struct name){say(voice, the, text), AGREE_THIRD};
    if (has_capital && (words.is_prose ? role == ROLE_PLACE || !is_common || strchr(text, '\'')
                                       : words.count == 1 && !is_common))
        return (struct name){words.is_prose ? text : spelt, AGREE_THIRD};
    for (size_t i = 0; has_capital && i < words.count; i++)
        words.at[i] = voice_keep(voice, text_of(lower(words.at[i]).text));
    text = words_joined(voice, &words);
    // "artist's studio" lacks an article, though "Ann's studio" does not.
    bool is_owned = !has_capital && ends_with(words.at[0], "'s") && role == ROLE_PLACE;
    return (struct name){is_owned ? say(voice, the, text) : with_article(voice, text, role),
                         is_plural ? AGREE_PLURAL : AGREE_THIRD};
}

static struct name name_from_phrase(struct voice *voice, const json_t *entry, enum name_role role)
{
    const char *form = role == ROLE_THING ? "a" : role == ROLE_TARGET ? "object" : "name";
    const char *text =
        json_is_string(entry) ? json_string_value(entry) : phrasebook_form(entry, form);
    text = voice_fill(voice, text ? text : phrasebook_form(entry, "name"), "", voice->agreement,
                      NULL, 0);
    bool is_plural =
        json_is_string(entry)
            ? islower((unsigned char)*text) && english_is(WORD_PLURAL, noun_head(voice, text).text)
            : json_is_true(json_object_get(entry, "plural"));
    return (struct name){text, is_plural ? AGREE_PLURAL : AGREE_THIRD};
}

const char *name_phrase(struct voice *voice, struct text spelt)
{
    const json_t *entry = phrasebook_find(voice->book, PHRASES_OBJECTS, spelt);
    return entry ? name_from_phrase(voice, entry, ROLE_KNOWN).text : NULL;
}

bool name_reads_as_a_sentence(struct voice *voice, const char *name)
{
    const char *stop = strstr(name, ". ");
    return strpbrk(name, "!?;<>{}[]") || strstr(name, ": ") || (stop && stop - name > 3) ||
           words_of(voice, name).count > MAX_NAME_WORDS;
}

struct name name_in_full(struct voice *voice, term_id id, enum name_role role)
{
    const struct terms *terms = &voice->world->terms;
    if (!id || terms_is_someone(terms, id))
        return (struct name){id || role <= ROLE_TARGET ? word(voice, someone)
                             : role == ROLE_PLACE      ? word(voice, somewhere)
                                                       : word(voice, something),
                             AGREE_THIRD};
    const json_t *entry = phrasebook_find(voice->book, PHRASES_OBJECTS, terms_text(terms, id));
    if (entry)
        return name_from_phrase(voice, entry, role);
    const char *shown = voice_clean(voice, world_name_of(voice->world, id));
    if (!*shown || name_reads_as_a_sentence(voice, shown))
        return (struct name){say(voice, quote, shown), AGREE_THIRD};
    const struct profile *profile = truth_profile(voice->world, id);
    if (!profile || !profile->name)
        return name_from_id(voice, id, role);
    bool is_common = islower((unsigned char)*shown);
    bool is_plural = (is_common || strncmp(shown, "The ", 4) == 0) &&
                     english_is(WORD_PLURAL, noun_head(voice, shown).text);
    if (is_common || english_is(WORD_TRADE, lower(shown).text))
        shown = with_article(voice, shown, role);
    else if (ends_with(shown, " residence") && !strchr(shown, '\''))
        shown = name_with_article(voice, shown, true);
    return (struct name){shown, is_plural ? AGREE_PLURAL : AGREE_THIRD};
}

struct name name_of(struct voice *voice, term_id id, enum name_role role)
{
    if (id && id == voice->npc->id)
        return (struct name){role == ROLE_ACTOR ? NPC_I : NPC_ME, voice->agreement};
    if (id && id == voice->listener)
        return (struct name){role == ROLE_ACTOR ? word(voice, you) : word(voice, you_object),
                             AGREE_PLURAL};
    struct name name = name_in_full(voice, id, role);
    if (role < ROLE_THING) {
        struct text bare = text_of(name.text);
        if (id && voice->npc->id &&
            strcmp(name.text, name_in_full(voice, voice->npc->id, role).text) == 0) {
            text_take_prefix(&bare, "the ");
            name.text = say(voice, namesake, bare.data);
        }
    } else {
        name.text = name_as_owned(voice, name.text);
    }
    cast_note(voice, id, name.text, role < ROLE_THING);
    return name;
}

static const char *after_owner(struct voice *voice, const char *name, term_id owner)
{
    struct text rest = text_of(name);
    return owner &&
                   text_take_prefix(
                       &rest, name_possessive(voice, name_in_full(voice, owner, ROLE_ACTOR))) &&
                   *rest.data == ' '
               ? rest.data
               : NULL;
}

const char *name_as_owned(struct voice *voice, const char *name)
{
    const char *rest = after_owner(voice, name, voice->npc->id);
    if (rest)
        return voice_print(voice, NPC_MY "%s", rest);
    rest = after_owner(voice, name, voice->listener);
    return rest ? voice_print(voice, "%s%s", word(voice, your), rest) : name;
}

bool name_is_a_thing(struct voice *voice, term_id id)
{
    const char *name = name_in_full(voice, id, ROLE_TARGET).text;
    return is_described_as_a_thing(voice, id) ||
           (islower((unsigned char)*name) && english_is(WORD_THING, noun_head(voice, name).text));
}

// "John, another John and Ann".
static const char *apart_from(struct voice *voice, const char *name, const char *const *earlier,
                              size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct text bare = text_of(name);
        if (strcmp(name, earlier[i]) != 0 || strcmp(name, word(voice, someone)) == 0)
            continue;
        if (!text_take_prefix(&bare, "the ") && !text_take_prefix(&bare, "a "))
            text_take_prefix(&bare, "an ");
        return say(voice, another, bare.data);
    }
    return name;
}

const char *name_list(struct voice *voice, struct term_list ids, enum name_role role)
{
    const char *names[MOST_NAMES];
    term_id self = voice->npc->id;
    bool has_npc = self && term_list_has(ids, self);
    bool has_listener =
        voice->listener && voice->listener != self && term_list_has(ids, voice->listener);
    size_t shown = voice_shown(ids.count, MOST_NAMES);
    size_t count = 0;
    if (has_listener)
        names[count++] = name_of(voice, voice->listener, role).text;
    for (size_t i = 0; i < ids.count && count + has_npc < shown; i++) {
        if ((has_npc && ids.ids[i] == self) || (has_listener && ids.ids[i] == voice->listener))
            continue;
        const char *name = name_of(voice, ids.ids[i], role).text;
        names[count] = role < ROLE_THING ? apart_from(voice, name, names, count) : name;
        count++;
    }
    if (has_npc)
        names[count++] = name_of(voice, self, role).text;
    return voice_list_some(voice, names, count < shown ? count : ids.count, MOST_NAMES);
}

const char *name_place_in_full(struct voice *voice, term_id id)
{
    const struct terms *terms = &voice->world->terms;
    struct text spelt = terms_text(terms, id);
    const json_t *entry = phrasebook_find(voice->book, PHRASES_OBJECTS, spelt);
    if (phrasebook_form(entry, "at"))
        return voice_fill(voice, phrasebook_form(entry, "at"), "", voice->agreement, NULL, 0);
    const char *name = name_of(voice, id, ROLE_PLACE).text;
    if (!id)
        return name;
    if (!entry && slot_number("school work church", spelt) >= 0 && !truth_profile(voice->world, id))
        return say(voice, at_place, voice_clean(voice, spelt));
    return has_kind(voice, id, "town village city region") ? say(voice, in_place, name)
                                                           : noun_as_place(voice, name);
}

const char *name_place(struct voice *voice, term_id id)
{
    static const char open_to_all[] = // so that "at home" would mislead
        "abbey bakery barracks chapel church forge inn mill pub saloon shop smithy store tavern "
        "temple";
    const struct terms *terms = &voice->world->terms;
    struct text spelt = terms_text(terms, id);
    const char *name = name_of(voice, id, ROLE_PLACE).text;
    struct attribute_list home = profile_find(terms, voice->npc->profile, text_of("home"));
    bool is_home =
        (*name == NPC_MY[0] && is_among(last_word(name).text, "house home apartment flat")) ||
        strcmp(name, say(voice, the, "home")) == 0 ||
        (home.count == 1 && text_equal(terms_text(terms, home.items->value), spelt) &&
         !is_among(last_word(name).text, open_to_all) &&
         !is_among(last_word(voice_spell(voice, id)).text, open_to_all));
    return id && is_home && !phrasebook_find(voice->book, PHRASES_OBJECTS, spelt)
               ? word(voice, at_home)
               : name_place_in_full(voice, id);
}

const char *name_possessive(struct voice *voice, struct name name)
{
    if (strcmp(name.text, NPC_I) == 0 || strcmp(name.text, NPC_ME) == 0)
        return NPC_MY;
    if (voice->listener && name.agreement == AGREE_PLURAL &&
        (strcmp(name.text, word(voice, you)) == 0 ||
         strcmp(name.text, word(voice, you_object)) == 0))
        return word(voice, your);
    return name.agreement == AGREE_PLURAL && ends_with(name.text, "s")
               ? say(voice, possessive_plural, name.text)
               : say(voice, possessive, name.text);
}

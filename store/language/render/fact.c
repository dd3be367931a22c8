#include "store/language/render/fact.h"

#include "store/language/render/cast.h"
#include "store/language/render/mention.h"
#include "store/language/render/nouns.h"
#include "store/mind/belief/deaths.h"
#include "store/mind/opinion/masks.h"

#include <ctype.h>

#define MOST_VALUES 7 // in a list
#define MAX_PLAIN_WORDS 5
#define WEIGHT_OF_NEWS 4

enum value_form {
    VALUE_PLAIN,
    VALUE_LITERAL, // the same, but never an id, though one is spelt so
    VALUE_COUNTED, // "a baker"
    VALUE_PLACE,   // "at the mill"
    VALUE_PERSON,
    VALUE_BODY, // "the guild"
};

// The attributes that most games have, with underscores for spaces.
static const struct {
    const char *names, *phrase;
    enum value_form form;
    bool is_defining; // and so is told first
} familiar[] = {
    {"job job_title occupation profession role trade species race class", "[am|is|are] {value}",
     VALUE_COUNTED, true},
    {"spouse husband wife married_to", "[am|is|are] married to {value}", VALUE_PERSON},
    {"employer works_for", "[work|works|work] for {value}"},
    {"faction guild clan tribe", "[belong|belongs|belong] to {value}", VALUE_BODY},
    {"hometown home_town origin birthplace", "[come|comes|come] from {value}"},
    {"home residence lives_at lives_in", "[live|lives|live] {value}", VALUE_PLACE, true},
    {"workplace works_at", "[work|works|work] {value}", VALUE_PLACE, true},
    {"location address", "[am|is|are] {value}", VALUE_PLACE},
    {"block", "[am|is|are] on the {value}"},
    {"shift job_shift", "[work|works|work] the {value} shift"},
    {"age", "[am|is|are] {value}", VALUE_COUNTED},
    {"mood status state marital_status job_status gender sex alignment personality temperament",
     "[am|is|are] {value}"},
    {"died death_year", "died in {value}"},
    {"born birth_year", "[was|was|were] born in {value}"},
    {"owner", "[belong|belongs|belong] to {value}"},
    {"wears wearing", "[wear|wears|wear] {value}", VALUE_COUNTED},
    {"weapon carries", "[carry|carries|carry] {value}", VALUE_COUNTED},
    {"mark marks feature", "[have|has|have] {value}", VALUE_COUNTED},
    {"likes", "[like|likes|like] {value}"},
    {"dislikes", "[dislike|dislikes|dislike] {value}"},
    {"loves", "[love|loves|love] {value}"},
    {"hates", "[hate|hates|hate] {value}"},
    {"fears", "[fear|fears|fear] {value}"},
    {"owns", "[own|owns|own] {value}", VALUE_COUNTED},
    {"teaches", "[teach|teaches|teach] {value}"},
    {"sells", "[sell|sells|sell] {value}"},
    {"worships deity", "[worship|worships|worship] {value}"},
    {"speaks language languages", "[speak|speaks|speak] {value}"},
};

static const char body[] = "beard build chin complexion eyebrows eyes ears face facial_hair "
                           "freckles glasses hair hairline head lips moustache mouth nose skin "
                           "sunglasses voice";
static const char marks[] = "birthmark scar tattoo";
static const char aspects[] =
    "size length thickness spacing angle shape texture style colour color";

// Adjectives take no article: "is retired", "is old".
static bool is_counted(const char *value)
{
    struct lower last = last_word(value);
    return islower((unsigned char)*value) && !ends_with(last.text, "ed") &&
           !is_among(last.text, "ancient asian black dwarven elderly elven jobless new noble old "
                                "orcish poor rich unknown white young");
}

static const char *name_of_link(struct voice *voice, term_id id, enum value_form form)
{
    if (form == VALUE_PLACE)
        return name_place_in_full(voice, id);
    if (form == VALUE_PERSON || id == voice->npc->id || id == voice->listener)
        return name_of(voice, id, ROLE_TARGET).text;
    const char *name = name_of(voice, id, ROLE_PLACE).text;
    cast_note(voice, id, name, !name_is_a_thing(voice, id));
    return name;
}

static const char *value_of(struct voice *voice, term_id value, enum value_form form)
{
    struct text text = terms_text(&voice->world->terms, value);
    const struct entity *link = world_find(voice->world, text);
    // "brown" may well be somebody's id too, but only what has a name is surely meant.
    if (link && (form == VALUE_PLACE || form == VALUE_PERSON ||
                 (form == VALUE_COUNTED
                      ? link->listed && name_is_a_thing(voice, link->id)
                      : form != VALUE_LITERAL && (link->listed || (form == VALUE_PLAIN &&
                                                                   link->id == voice->listener)))))
        return name_of_link(voice, link->id, form);
    const char *phrase = name_phrase(voice, text);
    if (phrase)
        return form == VALUE_PLACE ? say(voice, at_place, phrase) : phrase;
    const char *plain = voice_clean(voice, text);
    struct words words = words_of(voice, plain);
    if (!*plain || name_reads_as_a_sentence(voice, plain) || words.count > MAX_PLAIN_WORDS) {
        plain = say(voice, quote, plain);
        return form == VALUE_PLACE ? say(voice, at_place, plain) : plain;
    }
    if (form == VALUE_PERSON)
        return name_capitalised(voice, plain);
    if (strchr(plain, '_') && islower((unsigned char)*plain) && !strpbrk(plain, "@/.0123456789"))
        plain = words_joined(voice, &words);
    if (form > VALUE_LITERAL &&
        (form == VALUE_COUNTED ? is_counted(plain) : islower((unsigned char)*plain)))
        plain = name_with_article(voice, plain, form != VALUE_COUNTED);
    return form == VALUE_PLACE ? noun_as_place(voice, name_as_owned(voice, plain)) : plain;
}

static const char *values_of(struct voice *voice, struct term_list values, enum value_form form)
{
    const char *texts[MOST_VALUES];
    for (size_t i = 0; i < voice_shown(values.count, MOST_VALUES); i++)
        texts[i] = value_of(voice, values.ids[i], form);
    return voice_list_some(voice, texts, values.count, MOST_VALUES);
}

static const char *underscored(struct voice *voice, const char *words)
{
    struct lower key = lower(words);
    for (char *space; (space = strchr(key.text, ' '));)
        *space = '_';
    return voice_keep(voice, text_of(key.text));
}

const char *fact_feature(struct voice *voice, const char *adjectives, const char *noun)
{
    const char *words = voice_print(voice, "%s %s", adjectives, noun);
    return ends_with(noun, "skin") ? words : name_with_article(voice, words, false);
}

// `hair_colour: red` is red hair, and `eyes: green` green eyes.
static bool read_feature(struct voice *voice, const struct words *attr, const char *value,
                         struct fact_words *fact)
{
    struct lower aspect = lower(attr->at[attr->count - 1]);
    int rank = attr->count > 1 ? slot_number(aspects, text_of(aspect.text)) : -1;
    const char *noun = words_span(voice, attr, 0, attr->count - (rank >= 0));
    if (is_among(noun, "eye ear eyebrow lip"))
        noun = voice_print(voice, "%ss", noun);
    if (!is_among(underscored(voice, noun), body) || !islower((unsigned char)*value))
        return false;
    if (is_among(value, "none no false")) {
        *fact = (struct fact_words){FACT_FEATURE, voice_print(voice, "no %s", noun), .weight = 0.4};
        return true;
    }
    if (is_among(value, "medium average") && is_among(aspect.text, "size length"))
        value = voice_print(voice, "%s-%s", value, *aspect.text == 's' ? "sized" : "length");
    else if (strcmp(aspect.text, "spacing") == 0)
        value = voice_print(voice, "%s-set", value);
    else if (strcmp(value, "medium") == 0)
        value = "average";
    else if (strcmp(value, "circle") == 0)
        value = "round";
    else if (is_among(value, "heart almond") && strcmp(aspect.text, "shape") == 0)
        value = voice_print(voice, "%s-shaped", value);
    else if (strcmp(value, "unibrow") == 0)
        value = "joined";
    else if (strcmp(value, "few") == 0)
        value = "a few";
    *fact = (struct fact_words){FACT_FEATURE, value, noun, rank < 0 ? 5 : (unsigned)rank,
                                .weight = is_among(noun, "hair eyes") ? 1 : 0.8};
    return true;
}

// "Lives at the mill" becomes "lived at the mill". What starts with no English verb stays as it is.
static const char *in_the_past(struct voice *voice, const char *predicate, enum agreement agreement)
{
    size_t size = strcspn(predicate, " ");
    const char *first = voice_keep(voice, (struct text){predicate, size});
    struct verb base = {"be"};
    enum form form;
    bool is_present =
        is_among(first, "is are") || (size < ENGLISH_MAX_WORD && verb_read(first, &base, &form) &&
                                      form == (agreement == AGREE_PLURAL ? FORM_DO : FORM_DOES));
    return is_present
               ? voice_print(voice, "%s%s", verb_inflect(base.text, FORM_DID, agreement).text,
                             predicate + size)
               : predicate;
}

static const char *predicate_of(struct voice *voice, term_id subject, const char *phrase,
                                const char *value)
{
    enum agreement agreement = name_of(voice, subject, ROLE_ACTOR).agreement;
    const char *text =
        voice_fill_about(voice, subject, phrase, ATTRIBUTE_SLOTS, agreement, VALUES(value));
    bool lacks_past =
        voice_believes_dead(voice, subject) && *phrase != '{' &&
        strcmp(text, voice_fill(voice, phrase, ATTRIBUTE_SLOTS, agreement, VALUES(value))) == 0;
    return lacks_past ? in_the_past(voice, text, agreement) : text;
}

static struct fact_words read_flag(struct voice *voice, term_id subject, const char *attr,
                                   bool is_set)
{
    struct text rest = text_of(attr);
    bool is_had = text_take_prefix(&rest, "has ") || is_among(attr, body) || is_among(attr, marks);
    bool is_quality = text_take_prefix(&rest, "is ") || !strchr(attr, ' ');
    struct lower last = last_word(attr);
    bool is_noun = english_is(WORD_TRADE, last.text) || english_is(WORD_THING, last.text) ||
                   ends_with(last.text, "ment");
    if (is_had || !is_quality)
        return (struct fact_words){FACT_FEATURE,
                                   is_set ? name_with_article(voice, rest.data, false)
                                          : voice_print(voice, "no %s", rest.data),
                                   .weight = is_set ? 1 : 0.4};
    const char *quality = is_noun ? name_with_article(voice, rest.data, false) : rest.data;
    return (struct fact_words){FACT_PREDICATE,
                               voice_say_about(voice, subject,
                                               name_of(voice, subject, ROLE_ACTOR).agreement,
                                               is_set ? SAY_is : SAY_is_not, VALUES(quality)),
                               .weight = is_set ? 1 : 0.4};
}

static bool read_familiar(struct voice *voice, term_id subject, const char *attr,
                          struct term_list values, struct fact_words *fact)
{
    for (size_t i = 0; i < COUNT_OF(familiar); i++) {
        if (is_among(underscored(voice, attr), familiar[i].names)) {
            *fact = (struct fact_words){FACT_PREDICATE,
                                        predicate_of(voice, subject, familiar[i].phrase,
                                                     values_of(voice, values, familiar[i].form)),
                                        .weight = familiar[i].is_defining ? 2 : 1.2};
            fact->weight = ends_with(fact->text, " alive") ? 0.1 : fact->weight;
            return true;
        }
    }
    return false;
}

// What needs more than a phrase: "a dwarf", "in her 40s", "not married".
static bool read_personal(struct voice *voice, term_id subject, const char *attr, term_id value,
                          struct fact_words *fact)
{
    const char *key = underscored(voice, attr);
    const char *text = voice_spell(voice, value);
    if (name_reads_as_a_sentence(voice, text) ||
        name_phrase(voice, terms_text(&voice->world->terms, value)))
        return false;
    enum being_trait trait = being_read(voice, key, &text);
    const char *phrase = NULL;
    if (trait != BEING_NONE) {
        *fact = (struct fact_words){FACT_PREDICATE, text, .trait = trait,
                                    .weight = trait >= BEING_RACE ? 2 : 1.2};
        return true;
    }
    if (is_among(key, "age approximate_age") && isdigit((unsigned char)*text) &&
        ends_with(text, "0s")) {
        const char *own = mention_own(voice, subject);
        bool is_vague = strcmp(own, word(voice, their)) == 0;
        phrase = is_vague ? "[am|is|are] {value}-something" : "[am|is|are] in {value}";
        text = is_vague ? voice_keep(voice, (struct text){text, strlen(text) - 1})
                        : voice_print(voice, "%s %s", own, text);
    } else if (strcmp(key, "class") == 0 && is_among(text, "lower middle upper working")) {
        phrase = "[am|is|are] {value} class";
    } else if (is_among(lower(text).text, "none nobody")) {
        phrase = is_among(key, "spouse husband wife") ? "[am|is|are] not married"
                 : is_among(key, "job occupation profession trade home faction guild weapon")
                     ? "[have|has|have] no {value}"
                     : NULL;
        text = attr;
    }
    if (phrase)
        *fact = (struct fact_words){FACT_PREDICATE, predicate_of(voice, subject, phrase, text),
                                    .weight = 1.2};
    return phrase != NULL;
}

// "I am Tom's mother", and not "Tom's mother is me".
static bool read_tie(struct voice *voice, term_id subject, const char *attr, term_id value,
                     struct fact_words *fact)
{
    const struct entity *link = world_find(voice->world, terms_text(&voice->world->terms, value));
    if (!link || link->id == subject ||
        (link->id != voice->npc->id && link->id != voice->listener) ||
        english_is(WORD_PLURAL, last_word(attr).text) || ends_with(attr, "name"))
        return false;
    struct name who = name_of(voice, link->id, ROLE_ACTOR);
    const char *tie = voice_print(
        voice, "%s %s", name_possessive(voice, name_of(voice, subject, ROLE_ACTOR)), attr);
    *fact = (struct fact_words){FACT_CLAUSE,
                                say_of(voice, who.agreement, fact, who.text,
                                       say_about(voice, subject, who.agreement, is, tie)),
                                .weight = 0.9};
    return true;
}

static struct fact_words news(const char *predicate)
{
    return (struct fact_words){FACT_PREDICATE, predicate, .stands_alone = true,
                               .weight = WEIGHT_OF_NEWS};
}

struct fact_words fact_words_of(struct voice *voice, term_id subject, term_id attr,
                                struct term_list values)
{
    struct text spelt = terms_text(&voice->world->terms, attr);
    struct name who = name_of(voice, subject, ROLE_ACTOR);
    struct words words = words_of(voice, voice_clean(voice, spelt));
    const char *name = words_joined(voice, &words);
    bool is_literal = is_among(last_word(name).text, body) ||
                      is_among(last_word(name).text, "age color colour height level weight");
    const char *value = values_of(voice, values, is_literal ? VALUE_LITERAL : VALUE_PLAIN);
    const char *phrase = json_string_value(phrasebook_find(voice->book, PHRASES_ATTRIBUTES, spelt));
    if (text_equal(spelt, DEAD) && values.count == 1) {
        const char *state = voice_spell(voice, values.ids[0]);
        if (is_among(state, "true false"))
            return news(voice_say(voice, who.agreement, *state == 't' ? SAY_is_dead : SAY_is_alive,
                                  NULL, 0));
    }
    if (text_equal(spelt, IDENTITY)) {
        const char *wearer = values_of(voice, values, VALUE_PERSON);
        return news(phrase ? predicate_of(voice, subject, phrase, wearer)
                           : say_about(voice, subject, who.agreement, is_really, wearer));
    }
    if (phrase)
        return (struct fact_words){FACT_PREDICATE, predicate_of(voice, subject, phrase, value),
                                   .weight = 1};
    struct fact_words fact = {0};
    if (strcmp(name, "pronouns") == 0 ||
        (ends_with(name, "name") && strstr(name_in_full(voice, subject, ROLE_ACTOR).text, value)))
        return fact;
    bool is_plain =
        words.count > 0 && words.count <= MAX_PLAIN_WORDS && !name_reads_as_a_sentence(voice, name);
    if (is_plain && is_among(value, "yes true no false") && is_ascii(name))
        return read_flag(voice, subject, name, is_among(value, "yes true"));
    if (is_among(name, marks) && strcmp(value, "none") == 0)
        return read_flag(voice, subject, name, false);
    if (is_among(name, marks) && is_among(value, "arm brow cheek chin face hand neck"))
        return (struct fact_words){FACT_FEATURE, voice_print(voice, "a %s on the %s", name, value),
                                   .weight = 1};
    bool is_single = values.count == 1;
    if (is_plain && ((is_single && read_personal(voice, subject, name, *values.ids, &fact)) ||
                     read_familiar(voice, subject, name, values, &fact) ||
                     read_feature(voice, &words, value, &fact) ||
                     (is_single && read_tie(voice, subject, name, *values.ids, &fact))))
        return fact;
    bool is_plural = english_is(WORD_PLURAL, last_word(name).text);
    return (struct fact_words){
        FACT_CLAUSE,
        voice_say_about(
            voice, subject, is_plural ? AGREE_PLURAL : AGREE_THIRD,
            is_plural && values.count == 1 ? SAY_attribute_includes : SAY_attribute,
            VALUES(name_possessive(voice, who), is_plain ? name : say(voice, quote, name), value)),
        .weight = 0.9};
}

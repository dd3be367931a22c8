#include "store/language/render/label.h"

#include "store/language/render/mention.h"

#include <ctype.h>

#define LONG_LABEL_BYTES 70

// What one does with a noun that names an activity.
static const struct {
    const char *nouns, *lead;
} activities[] = {
    {"badminton baseball basketball bingo cards checkers chess cricket darts dice football frisbee "
     "games golf hockey poker rugby soccer tennis volleyball",
     "play"},
    {"breakfast brunch coffee dinner lunch supper tea", "have"},
    {"bath chat conversation meal picnic siesta", "have a"},
    {"church class classes practice school training", "go to"},
    {"appointment banquet ceremony concert council festival funeral lesson meeting rehearsal "
     "service wedding",
     "attend the"},
    {"admin business chores errands homework housework laundry maintenance paperwork sport sports "
     "yoga",
     "do some"},
    {"hygiene", "see to my"},
    {"entertainment fun leisure recreation", "have some"},
    {"ritual rite", "perform the"},
    {"burglary robbery theft heist", "commit a"},
    {"duty", "be on"},
    {"idle sick ill afk", "be"},
};

static struct lower word_at(const struct label *label, size_t index)
{
    return lower(index < label->words.count ? label->words.at[index] : "");
}

bool label_has(const struct label *label, const char *words)
{
    for (size_t i = 0; i < label->words.count; i++) {
        if (is_among(word_at(label, i).text, words))
            return true;
    }
    return false;
}

// A language model's labels run on. Their first sentence, or its first clause, says what was done.
static void shorten(struct voice *voice, struct label *label, bool is_long)
{
    struct words *words = &label->words;
    for (size_t i = 0; i < words->count; i++) {
        const char *each = words->at[i];
        bool stops = (ends_with(each, ".") || ends_with(each, "!") || ends_with(each, ";")) &&
                     !is_among(lower(each).text, "mr mrs ms dr st") && strlen(each) > 2;
        bool trails = is_long && i > 1 && ends_with(each, ",") &&
                      (ends_with(word_at(label, i + 1).text, "ing") ||
                       is_among(word_at(label, i + 1).text, "as where which while with"));
        if (stops || trails) {
            words->at[i] = voice_keep(voice, (struct text){each, strlen(each) - 1});
            words->count = i + 1;
        }
    }
}

static bool read_first_verb(const struct label *label, struct verb *base, enum form *form)
{
    struct lower first = word_at(label, label->verb);
    struct lower next = word_at(label, label->verb + 1);
    if (verb_read(first.text, base, form))
        return *form != FORM_DOES || english_is(WORD_DETERMINER, next.text) ||
               english_is(WORD_PREPOSITION, next.text);
    if (!is_ascii(first.text) || strlen(first.text) < 3 ||
        english_is(WORD_DETERMINER, first.text) || english_is(WORD_PREPOSITION, first.text))
        return false;
    // An unknown word shows itself to be a verb by its ending, or by what follows it.
    bool has_object = is_among(next.text, "the his her their my some");
    *form = ends_with(first.text, "ing") && strlen(first.text) > 5 ? FORM_DOING : FORM_DO;
    if (*form == FORM_DOING) {
        *base = verb_guess_base(first.text);
        return has_object || is_among(next.text, "a an") || english_is(WORD_PREPOSITION, next.text);
    }
    *base = verb_inflect(first.text, FORM_DO, AGREE_FIRST);
    return !ends_with(first.text, "ed") &&
           (has_object || ends_with(first.text, "ize") || ends_with(first.text, "ify"));
}

static void set_verb(struct voice *voice, struct label *label, size_t index, const char *base)
{
    label->is_verb[index] = true;
    label->words.at[index] =
        voice_print(voice, "%s%s", base, ends_with(label->words.at[index], ",") ? "," : "");
}

// After "by" or "to", a later "and" joins verbs that are not the label's own.
static void find_later_verbs(struct voice *voice, struct label *label, enum form first_form)
{
    for (size_t i = label->verb + 1; i < label->words.count; i++) {
        struct lower each = word_at(label, i);
        struct lower before = word_at(label, i - 1);
        struct verb base;
        enum form form;
        if (!verb_read(each.text, &base, &form) || form != first_form ||
            isupper((unsigned char)*label->words.at[i]))
            continue;
        bool is_noun = form == FORM_DO && english_is(WORD_THING, each.text);
        bool is_listed = label->is_verb[i - 1] && ends_with(label->words.at[i - 1], ",");
        if (!is_noun && (is_listed || is_among(before.text, "and then or")))
            set_verb(voice, label, i, base.text);
        else if (form == FORM_DOING ? is_among(before.text, "by while after before about without")
                                    : !is_noun && strcmp(before.text, "to") == 0 &&
                                          !is_among(each.text, "park work shop market"))
            return;
    }
}

static bool ends_a_noun(const struct label *label, size_t index)
{
    struct lower each = word_at(label, index);
    return index >= label->words.count || label->is_verb[index] ||
           english_is(WORD_PREPOSITION, each.text) || is_among(each.text, "and or then");
}

static const char *display_name(struct voice *voice, const char *word)
{
    const struct entity *entity = world_find(voice->world, text_of(word));
    entity = entity ? entity : world_find(voice->world, text_of(name_capitalised(voice, word)));
    bool is_named =
        entity && entity->listed && !english_is(WORD_THING, word) && !english_is(WORD_TRADE, word);
    return is_named ? name_of(voice, entity->id, ROLE_TARGET).text : NULL;
}

static bool is_grooming(const char *verb, const char *noun)
{
    return is_among(verb, "brush comb wash shave") && is_among(noun, "teeth hair hands face beard");
}

// The words from `from` up to `to` are a noun that follows a verb or a preposition.
static void add_article(struct voice *voice, struct label *label, size_t from, size_t to)
{
    struct words *words = &label->words;
    struct lower before = word_at(label, from - 1);
    struct lower head = word_at(label, to - 1);
    for (size_t i = from; i < to; i++) {
        struct lower each = word_at(label, i);
        if (english_is(WORD_THING, each.text))
            words->at[i] = voice_keep(voice, text_of(strcmp(each.text, "tv") ? each.text : "TV"));
        else if (english_is(WORD_DETERMINER, each.text) || isupper((unsigned char)*words->at[i]))
            return;
    }
    bool follows_verb = label->is_verb[from - 1] || is_among(before.text, "up out down off");
    const char *noun = words_span(voice, words, from, to);
    const char *name = to - from == 1 ? display_name(voice, noun) : NULL;
    if (english_is(WORD_ADVERB, head.text) || (ends_with(head.text, "ing") && head.text[4]) ||
        (ends_with(head.text, "ed") && head.text[4]) ||
        (!follows_verb && is_among(noun, "bed school work church town class court sea market")) ||
        (!follows_verb && strcmp(before.text, "to") == 0 &&
         verb_is_known(word_at(label, from).text) && to - from > 1) ||
        (from > 1 && strcmp(before.text, "to") == 0 &&
         ends_with(word_at(label, from - 2).text, "thing")) ||
        (is_among(before.text, "stand keep on take") &&
         is_among(noun, "guard duty cover care part")))
        return;
    bool is_known = is_among(before.text, "call check clean close confirm cross empty enter feed "
                                          "guard leave lock milk mop open patrol search sweep tend "
                                          "tidy unlock use visit wash water") ||
                    (!follows_verb && !is_among(before.text, "for with"));
    bool is_own = is_grooming(before.text, noun);
    is_known &= !english_is(WORD_UNCOUNTED, head.text);
    words->at[from] = name     ? name
                      : is_own ? voice_print(voice, "my %s", noun)
                               : name_with_article(voice, noun, is_known);
    for (size_t i = from + 1; i < to; i++)
        words->at[i] = "";
}

// Programmers leave articles out. Whoever wrote one has put in all that are needed.
static void add_articles(struct voice *voice, struct label *label)
{
    struct words *words = &label->words;
    if (label_has(label, "a an the") || words->count > WORDS_MAX / 2)
        return;
    for (size_t from = label->verb + 1, to; from < words->count; from = to + 1) {
        for (to = from; !ends_a_noun(label, to);)
            to++;
        if (to > from && !is_among(word_at(label, from - 1).text, "and or of"))
            add_article(voice, label, from, to);
    }
    if (is_among(label_verb(label), "shop look wait") && !ends_a_noun(label, label->verb + 1) &&
        english_is(WORD_THING, last_word(words->at[label->verb + 1]).text))
        words->at[label->verb + 1] = voice_print(voice, "for %s", words->at[label->verb + 1]);
}

// Whether the label's "he" or "her" can be its doer, for all that the speaker believes.
static bool fits(const char *pronoun, enum gender gender)
{
    return gender != (is_among(pronoun, "he his himself") ? GENDER_FEMALE : GENDER_MALE);
}

// "Made sure she has it" becomes "made sure I had it".
static void put_in_the_past(struct voice *voice, const char **word, enum agreement agreement)
{
    struct verb base = {"be"};
    enum form form;
    if (is_among(*word, "is was") || (verb_read(*word, &base, &form) && form == FORM_DOES))
        *word = voice_print(voice, "%s", verb_inflect(base.text, FORM_DID, agreement).text);
}

// The first of "his" and "her" is the doer's: "help her son with his homework". After somebody else
// has come into it, as in "ask Ann if she is well", a pronoun is left as it is.
void label_adopt_pronouns(struct voice *voice, struct label *label, term_id actor)
{
    struct name doer = name_of(voice, actor, ROLE_ACTOR);
    bool is_present = actor == voice->npc->id ? voice->agreement == AGREE_FIRST
                                              : actor && actor == voice->listener;
    enum gender gender = mention_gender(voice, actor);
    const char *possessives = "his her";
    bool has_other = false;
    for (size_t i = label->verb + 1; i < label->words.count; i++) {
        const char **each = &label->words.at[i];
        struct lower next = word_at(label, i + 1);
        if (label->is_verb[i - 1] && ends_a_noun(label, i + 1) &&
            is_grooming(word_at(label, i - 1).text, word_at(label, i).text))
            *each = voice_print(voice, "my %s", *each);
        bool owns = !ends_a_noun(label, i + 1) &&
                    !is_among(next.text, "a an the some if that whether how why what");
        bool is_doer = !has_other && fits(*each, gender);
        if (strcmp(*each, "my") == 0 || strncmp(*each, "my ", 3) == 0) {
            *each = voice_print(voice, "%s%s", mention_own(voice, actor), *each + 2);
        } else if (is_present && is_doer && owns && is_among(*each, possessives) &&
                   !is_among(next.text, "grace highness ladyship lordship majesty")) {
            possessives = *each;
            *each = mention_own(voice, actor);
        } else if (strcmp(*each, "myself") == 0 ||
                   (is_present && is_among(*each, "himself herself themselves"))) {
            *each = mention_reflexive(voice, actor);
        } else if (is_doer && is_among(*each, "he she") && i + 1 < label->words.count) {
            *each = is_present ? doer.text : *each;
            put_in_the_past(voice, each + 1, is_present ? doer.agreement : AGREE_THIRD);
        } else {
            has_other |= strcmp(*each, "him") == 0 || (strcmp(*each, "her") == 0 && !owns) ||
                         (isupper((unsigned char)**each) && label->is_verb[i - 1] &&
                          is_among(label->words.at[i - 1], "ask tell remind warn"));
        }
    }
}

// "Pet care" and "fish cleaning" only start like verbs.
static bool is_a_compound(const struct words *words)
{
    if (words->count != 2)
        return false;
    struct lower first = lower(words->at[0]);
    struct lower head = lower(words->at[1]);
    struct verb base;
    enum form form;
    bool is_activity =
        is_among(head.text, "activity break call care chores class control drill duty hour hours "
                            "lesson maintenance management practice prep preparation rehearsal "
                            "routine session shift therapy time work") ||
        (verb_read(head.text, &base, &form) && form == FORM_DOING &&
         !is_among(head.text, "building painting drawing dressing offering warning"));
    return is_activity &&
           is_among(first.text, "battle camp craft dance dress farm fire fish garden guard hand "
                                "house hunt market mine nap patrol pet phone plant play rest ship "
                                "shop shower sleep snack stock store study swim trade water work");
}

// "quietly leave", "color correcting the footage".
static bool starts_with_a_manner(const struct label *label)
{
    struct lower first = word_at(label, 0);
    struct verb base;
    enum form form;
    if (label->words.count < 2 || verb_read(first.text, &base, &form))
        return false;
    return ends_with(first.text, "ly") ||
           (is_among(first.text, "color colour cross double fact fine proof quality spell spot") &&
            verb_read(word_at(label, 1).text, &base, &form) && form == FORM_DOING);
}

static bool read_verbs(struct voice *voice, struct label *label)
{
    label->verb = starts_with_a_manner(label);
    struct verb base;
    enum form form;
    if (!read_first_verb(label, &base, &form))
        return false;
    set_verb(voice, label, label->verb, base.text);
    find_later_verbs(voice, label, form);
    if (!label->words.is_prose || form == FORM_DO)
        add_articles(voice, label);
    return true;
}

bool label_read_phrase(struct voice *voice, const char *text, struct label *label)
{
    *label = (struct label){words_of(voice, text)};
    return read_verbs(voice, label);
}

// The verb that makes a deed of a noun, or NULL. "Swimming training" only starts like a verb.
static const char *lead_for(const struct words *words)
{
    if (words->count == 0 || words->count > 3)
        return NULL;
    struct lower first = lower(words->at[0]);
    struct lower head = lower(words->at[words->count - 1]);
    struct verb base;
    enum form form;
    if (is_a_compound(words) && !is_among(head.text, "chores class duty lesson practice rehearsal"))
        return NULL;
    if (words->count > 1 && !is_a_compound(words) && verb_read(first.text, &base, &form) &&
        !(form == FORM_DOING && is_among(head.text, "training practice lesson class") &&
          words->count == 2 && !is_among(base.text, "attend teach take have do skip start")) &&
        strcmp(head.text, "duty") != 0)
        return NULL;
    if (words->count == 1 && is_among(head.text, "training practice meeting"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(activities); i++) {
        if (is_among(head.text, activities[i].nouns))
            return activities[i].lead;
    }
    return NULL;
}

bool label_read(struct voice *voice, const char *text, struct label *label)
{
    struct words words = words_of(voice, text);
    const char *lead = is_ascii(text) ? lead_for(&words) : NULL;
    if (!lead) {
        *label = (struct label){words};
        shorten(voice, label, strlen(text) > LONG_LABEL_BYTES);
        return !is_a_compound(&words) && read_verbs(voice, label);
    }
    if (is_a_compound(&words))
        words.at[0] = voice_keep(voice, text_of(lower(words.at[0]).text));
    *label = (struct label){
        words_of(voice, voice_print(voice, "%s %s", lead, words_joined(voice, &words))), {true}};
    return true;
}

const char *label_say(struct voice *voice, const struct label *label, enum form form,
                      enum agreement agreement)
{
    struct words words = label->words;
    for (size_t i = 0; i < words.count; i++) {
        if (!label->is_verb[i])
            continue;
        struct lower base = lower(words.at[i]);
        bool fibs = form == FORM_DID && strcmp(base.text, "lie") == 0 && !label->reclines &&
                    !is_among(word_at(label, i + 1).text,
                              "around asleep awake back beside down in low on still under");
        words.at[i] = voice_print(voice, "%s%s",
                                  fibs ? "lied" : verb_inflect(base.text, form, agreement).text,
                                  ends_with(words.at[i], ",") ? "," : "");
    }
    return words_joined(voice, &words);
}

struct predicate label_predicate(struct voice *voice, const struct label *label,
                                 enum agreement agreement)
{
    struct predicate predicate;
    for (enum form form = 0; form < FORM_COUNT; form++)
        predicate.form[form] = label_say(voice, label, form, agreement);
    return predicate;
}

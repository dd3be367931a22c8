#include "store/language/reply/referent.h"

#include "store/language/parse/tidy.h"
#include "store/language/render/mention.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/belief/relations.h"

#define ORNAMENTS                                                                                  \
    "poor|old|young|little|dear|good|best|late|damn|damned|bloody|stupid|fucking|mr|mrs|ms|dr|"    \
    "miss|sir|"                                                                                    \
    "master|guy|fellow|fella|dude|lad|kid|girl|lady|man|woman|person|one|character|local|village|" \
    "town|well|personally|here"

// What somebody can be called by alone: "the smith", "the elf".
static const char callings[] =
    "job job_title occupation profession role trade class race species title";

static const struct {
    const char *nouns, *deed;
    bool is_target;
} doers[] = {
    {"killer|murderer|assassin", "kill"},
    {"thief|robber|burglar", "steal"},
    {"attacker", "attack"},
    {"arsonist", "burn"},
    {"liar", "lie"},
    {"culprit|criminal", "crime"},
    {"victim", "crime", true},
};

void referents_close(struct referents *referents)
{
    if (referents->candidates.places)
        keymap_close(&referents->candidates);
}

static void add(struct topic *topic, term_id id)
{
    if (id && topic->count < TOPIC_MAX_TERMS && !topic_has(topic, id))
        topic->terms[topic->count++] = id;
}

static struct text join(struct referents *referents, const struct tokens *tokens, size_t from,
                        size_t to)
{
    return tokens_join(tokens, from, to, &referents->voice->blocks);
}

struct buffer referent_beliefs(const struct voice *voice, term_id subject)
{
    struct buffer all = {0};
    struct attribute_list own =
        profile_attributes(subject == voice->npc->id ? voice->npc->profile : NULL);
    for (uint32_t i = 0; i < own.count; i++) {
        struct held held = {own.items[i].name, own.items[i].value};
        if (held.value) // an empty list has none
            BUFFER_PUSH(&all, held);
    }
    for (struct facet_cursor at = facet_cursor_in(model_find(voice->world, voice->npc, subject));
         facet_next(&at);) {
        struct held held = {at.head.attr, at.head.believed.value};
        if (held.value && !(at.head.flags & FACET_WHEREABOUTS))
            BUFFER_PUSH(&all, held);
    }
    return all;
}

// "She" is the latest woman mentioned, or else the latest person who may be one.
static void find_antecedent(struct referents *referents, const struct tokens *word,
                            struct topic *topic)
{
    struct voice *voice = referents->voice;
    struct keymap people = inquiry_acquaintances(voice->world, voice->npc);
    keymap_add(&people, voice->npc->id);
    bool wants_thing = tokens_are(word, 0, "it|that|this|there");
    enum gender wanted = tokens_are(word, 0, "he|him")    ? GENDER_MALE
                         : tokens_are(word, 0, "she|her") ? GENDER_FEMALE
                                                          : GENDER_UNKNOWN;
    struct topic unsure = {0};
    for (size_t i = 0; i < QUESTION_MAX_MENTIONS; i++) {
        term_id id =
            terms_find(&voice->world->terms, TERM_ID, referents->question->before.mentions[i]);
        if (!id || wants_thing ==
                       (keymap_find(&people, id) != KEYMAP_ABSENT && !name_is_a_thing(voice, id)))
            continue;
        enum gender gender = wanted ? mention_gender(voice, id) : GENDER_UNKNOWN;
        if (gender == wanted || gender == GENDER_UNKNOWN)
            add(gender == wanted ? topic : &unsure, id);
    }
    *topic = topic->count > 0 ? *topic : unsure;
    keymap_close(&people);
}

static bool find_by_pronoun(struct referents *referents, const struct tokens *word,
                            struct referent *found)
{
    const struct voice *voice = referents->voice;
    bool is_spoken_to = voice->agreement == AGREE_FIRST;
    found->topic.is_whole = true;
    if (is_spoken_to && tokens_are(word, 0, "you|yourself|we|us"))
        add(&found->topic, voice->npc->id);
    else if (is_spoken_to && tokens_are(word, 0, "I|me|myself"))
        add(&found->topic, voice->listener);
    else if (tokens_are(word, 0, "he|him|she|her|they|them|it|that|this|there"))
        find_antecedent(referents, word, &found->topic);
    else
        return false;
    found->is_stranger = tokens_are(word, 0, "I|me|myself") && !voice->listener;
    found->way = BY_PRONOUN;
    return true;
}

static void find_relations(const struct voice *voice, struct cue *cue, struct referent *found)
{
    const struct sorted_map *relations = &beliefs_of(voice->npc)->relations;
    for (uint32_t i = 0; i < relations->count; i++) {
        const struct relation *each = (const struct relation *)relations->records + i;
        if (each->kind && cue_is_met(cue, cue_match(cue, voice->world, each->kind).found))
            add(&found->topic, each->other.id);
    }
    found->way = BY_RELATION;
}

// The NPC is Pip's father if Pip is its son.
static bool is_kin_of(struct voice *voice, term_id owner, const struct cue *cue)
{
    static const struct {
        const char *male, *female, *kinds;
    } ties[] = {
        {"father", "mother", "son daughter child"},
        {"son", "daughter", "father mother parent"},
        {"husband", "wife", "husband wife spouse"},
        {"brother", "sister", "brother sister sibling"},
        {"friend", "friend", "friend"},
    };
    struct text kind =
        terms_text(&voice->world->terms, relation_to(voice->world, voice->npc, owner).kind);
    enum gender gender = kind.size > 0 ? mention_gender(voice, voice->npc->id) : GENDER_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(ties) && kind.size > 0; i++) {
        if (slot_number(ties[i].kinds, kind) >= 0)
            return (gender != GENDER_FEMALE && cue_has(cue, ties[i].male)) ||
                   (gender != GENDER_MALE && cue_has(cue, ties[i].female));
    }
    return false;
}

// It may only be believed of the other one: Tom's wife is Ida.
static void find_spouse_of(const struct voice *voice, term_id owner, struct referent *found)
{
    const struct beliefs *beliefs = beliefs_of(voice->npc);
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        const struct model *model = model_at(beliefs, i);
        for (struct facet_cursor at = facet_cursor_in(model); facet_next(&at);) {
            const struct entity *link =
                at.head.believed.value ? world_entity_spelt(voice->world, at.head.believed.value)
                                       : NULL;
            if (link && link->id == owner &&
                slot_number("spouse husband wife",
                            terms_text(&voice->world->terms, at.head.attr)) >= 0)
                *found =
                    (struct referent){{{model->subject.id}, 1}, BY_ATTRIBUTE, .attr = at.head.attr};
        }
    }
}

// "Your brother", "Tom's wife".
static bool find_by_owner(struct referents *referents, term_id owner, struct text noun,
                          struct referent *found)
{
    const struct voice *voice = referents->voice;
    struct cue cue;
    cue_init(&cue, noun);
    if (owner == voice->npc->id)
        find_relations(voice, &cue, found);
    struct buffer beliefs =
        found->topic.count == 0 ? referent_beliefs(voice, owner) : (struct buffer){0};
    for (size_t i = 0; i < BUFFER_COUNT(&beliefs, struct held); i++) {
        struct held held = BUFFER_ITEMS(&beliefs, struct held)[i];
        const struct entity *link = world_entity_spelt(voice->world, held.value);
        if (link && cue_is_met(&cue, cue_match(&cue, voice->world, held.attr).found)) {
            add(&found->topic, link->id);
            *found = (struct referent){found->topic, BY_OWNER, false, owner, held.attr};
        }
    }
    if (found->topic.count == 0 && is_kin_of(referents->voice, owner, &cue))
        *found = (struct referent){{{voice->npc->id}, 1, true}, BY_RELATION, .owner = owner};
    if (found->topic.count == 0 && cue_has(&cue, "spouse"))
        find_spouse_of(voice, owner, found);
    buffer_close(&beliefs);
    cue_close(&cue);
    return found->topic.count > 0;
}

// A game may only have said that they are family.
static bool find_family(const struct voice *voice, struct referent *found)
{
    const struct sorted_map *relations = &beliefs_of(voice->npc)->relations;
    for (uint32_t i = 0; i < relations->count; i++) {
        const struct relation *each = (const struct relation *)relations->records + i;
        if (text_is(terms_text(&voice->world->terms, each->kind), "family"))
            add(&found->topic, each->other.id);
    }
    found->way = BY_RELATION;
    return found->topic.count > 0;
}

// The attribute by which the subject fits all of the words, or 0.
static term_id fitting_attribute(const struct voice *voice, struct cue *cue, term_id subject,
                                 bool is_feature)
{
    struct buffer beliefs = referent_beliefs(voice, subject);
    unsigned all = 0;
    term_id attr = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&beliefs, struct held); i++) {
        struct held held = BUFFER_ITEMS(&beliefs, struct held)[i];
        unsigned in_value = cue_match(cue, voice->world, held.value).found;
        bool is_flag = slot_number("true yes", terms_text(&voice->world->terms, held.value)) >= 0;
        unsigned in_name = in_value || is_flag ? cue_match(cue, voice->world, held.attr).found : 0;
        if (in_name || (in_value && is_feature) ||
            (in_value && slot_number(callings, terms_text(&voice->world->terms, held.attr)) >= 0)) {
            all |= in_value | in_name;
            attr = held.attr;
        }
    }
    buffer_close(&beliefs);
    return attr && cue_is_met(cue, all | cue_match(cue, voice->world, subject).found) ? attr : 0;
}

static bool find_by_attributes(const struct voice *voice, struct text words, bool is_lenient,
                               struct referent *found)
{
    bool is_feature = text_contains(words, text_of("with ")); // "the man with the scar"
    const struct beliefs *beliefs = beliefs_of(voice->npc);
    struct cue cue;
    cue_init(&cue, words);
    cue.is_lenient = is_lenient;
    for (uint32_t i = 0; i <= beliefs->models.count; i++) {
        term_id subject =
            i < beliefs->models.count ? model_at(beliefs, i)->subject.id : voice->npc->id;
        term_id attr = fitting_attribute(voice, &cue, subject, is_feature);
        if (attr) {
            add(&found->topic, subject);
            *found = (struct referent){found->topic, BY_ATTRIBUTE, .attr = attr};
        }
    }
    cue_close(&cue);
    return found->topic.count > 0;
}

bool referent_find_by_attributes(const struct voice *voice, struct text words,
                                 struct referent *found)
{
    return find_by_attributes(voice, words, false, found);
}

// "The thief", "Tom's killer", "the man who robbed you".
static bool find_by_deed(struct referents *referents, struct tokens tokens, struct referent *found)
{
    const struct voice *voice = referents->voice;
    bool is_doer = false;
    bool is_target = false;
    for (size_t at = 1; at < tokens.count && !is_doer; at++) {
        is_doer = at + 1 < tokens.count && tokens_are(&tokens, at, "who|that");
        if (is_doer)
            tokens_remove(&tokens, 0, at + 1);
        for (size_t i = 0; i < COUNT_OF(doers) && !is_doer; i++) {
            is_doer = tokens_are(&tokens, at, doers[i].nouns);
            is_target = is_doer && doers[i].is_target;
            tokens.at[at] = is_doer ? text_of(doers[i].deed) : tokens.at[at];
        }
    }
    tokens_take_last(&tokens, "you|me");
    struct cue cue;
    cue_init(&cue, is_doer ? join(referents, &tokens, 0, tokens.count) : text_of(""));
    struct episode deed;
    if (is_doer && topic_find_deed(voice->world, voice->npc,
                                   &(struct deed_search){&cue, PERIOD_ALL_TIME, ~0U}, &deed)) {
        add(&found->topic, is_target ? deed.target : episode_actor(&deed, voice->npc->id));
        *found = (struct referent){found->topic, BY_DEED, .episode = deed.id};
    }
    cue_close(&cue);
    return found->topic.count > 0;
}

// Whoever was married to somebody whom the NPC believes dead.
static bool find_widowed(struct referents *referents, struct referent *found)
{
    const struct voice *voice = referents->voice;
    const struct beliefs *beliefs = beliefs_of(voice->npc);
    for (uint32_t i = 0; i < beliefs->models.count && found->topic.count == 0; i++) {
        term_id subject = model_at(beliefs, i)->subject.id;
        if (voice_believes_dead(voice, subject))
            find_by_owner(referents, subject, text_of("spouse"), found);
    }
    return found->topic.count > 0;
}

static bool find_possessed(struct referents *referents, const struct tokens *tokens,
                           struct referent *found)
{
    size_t noun = tokens->count;
    while (noun > 0 && !tokens_are(tokens, noun - 1, "'s|your|my|his|her|their"))
        noun--;
    if (noun == 0 || noun == tokens->count)
        return false;
    struct text owner_words = tokens_are(tokens, noun - 1, "'s")
                                  ? join(referents, tokens, 0, noun - 1)
                              : tokens_are(tokens, noun - 1, "your") ? text_of("you")
                              : tokens_are(tokens, noun - 1, "my")   ? text_of("me")
                              : tokens_are(tokens, noun - 1, "her")  ? text_of("she")
                                                                     : text_of("he");
    struct topic owners = referent_find(referents, owner_words).topic;
    term_id owner = topic_id(referents->voice->world, &owners);
    return owner &&
           (find_by_owner(referents, owner, join(referents, tokens, noun, tokens->count), found) ||
            (owner == referents->voice->npc->id && noun + 1 == tokens->count &&
             tokens_are(tokens, noun, KINSHIP) && find_family(referents->voice, found)));
}

// Anybody else who fits comes before a player, and a trade before part of a name: "Ann Smith".
static struct referent find_exactly(struct referents *referents, const struct tokens *tokens,
                                    struct text words)
{
    const struct voice *voice = referents->voice;
    struct referent found = {0};
    if (find_possessed(referents, tokens, &found) ||
        (tokens_match(tokens, 0, "the widow|widower") == tokens->count &&
         find_widowed(referents, &found)))
        return found;
    enum question_kind kind = referents->question->kind;
    if (!referents->candidates.places)
        referents->candidates = topic_candidates(voice->world, voice->npc,
                                                 kind == QUESTION_KNOWS || kind == QUESTION_STORY ||
                                                     kind == QUESTION_WHO_IS);
    struct topic named = topic_find_named(voice->world, &referents->candidates, words, true);
    bool is_settled =
        topic_id(voice->world, &named) && (named.is_whole || !tokens_lead_to_a_noun(tokens, 0));
    if (!is_settled && (referent_find_by_attributes(voice, words, &found) ||
                        find_by_deed(referents, *tokens, &found)))
        return found;
    return (struct referent){
        named.count > 0 ? named
                        : topic_find_named(voice->world, &referents->candidates, words, false)};
}

// Of somebody, and not of a thing: "my old knife" is not just any knife.
static struct referent find_by_name(struct referents *referents, struct text word)
{
    struct topic named =
        topic_find_named(referents->voice->world, &referents->candidates, word, true);
    term_id id = topic_id(referents->voice->world, &named);
    return id && !name_is_a_thing(referents->voice, id) ? (struct referent){named}
                                                        : (struct referent){0};
}

struct referent referent_find(struct referents *referents, struct text words)
{
    struct tokens tokens;
    struct referent found = {0};
    if (!tokens_read(words, &tokens) || words.size == 0 ||
        (tokens.count == 1 && find_by_pronoun(referents, &tokens, &found)))
        return found;
    found = find_exactly(referents, &tokens, words);
    size_t count = tokens.count;
    for (size_t at = count; found.topic.count == 0 && at-- > 0;)
        tokens_take(&tokens, at, ORNAMENTS);
    if (tokens.count > 0 && tokens.count < count &&
        !tokens_lead_to_a_noun(&tokens, tokens.count - 1))
        found = find_exactly(referents, &tokens, join(referents, &tokens, 0, tokens.count));
    for (size_t at = 0; found.topic.count == 0 && at + 1 < tokens.count; at++) {
        struct tokens owned = tokens; // "the bakers son"
        if (!english_is(WORD_PLURAL, tokens_lower(&tokens, at).text))
            continue;
        owned.at[at].size--;
        tokens_insert(&owned, at + 1, text_of("'s"));
        find_possessed(referents, &owned, &found);
    }
    if (found.topic.count == 0 && tokens.count > 2 &&
        tokens_are(&tokens, 0, "my|your|his|her")) // "my friend Tom"
        found = find_by_name(referents, tokens.at[tokens.count - 1]);
    // A mistyped name is refused with a suggestion, as it may well be somebody else's.
    if (found.topic.count > 0 || !tokens_are(&tokens, 0, "the|a|an") ||
        !referents->candidates.places)
        return found;
    found.topic = topic_find_misspelt(referents->voice->world, &referents->candidates, words);
    if (found.topic.count == 0)
        find_by_attributes(referents->voice, words, true, &found);
    return found;
}

#include "store/language/render/mention.h"

#include "store/base/keymap.h"
#include "store/mind/belief/inquiry.h"
#include "store/mind/mind.h"

// A task or two may well speak of somebody else: "serve his lordship".
#define LEAST_TELLING_TASKS 3
#define LEAST_MAJORITY 4
#define MOST_EPISODES_READ 256

// As the NPC believes it to be, or NULL.
static const char *attribute_of(struct voice *voice, term_id id, const char *attribute)
{
    struct shortlist found = inquiry_beliefs(
        voice->world, voice->npc, &(struct belief_query){id, text_of(attribute), .limit = 1});
    struct facet facet;
    const char *value = NULL;
    if (id && found.count > 0) {
        belief_read(voice->world, shortlist_items(&found), &facet);
        value = voice_spell(voice, facet_value(&facet));
    }
    shortlist_close(&found);
    return value;
}

static const char *stated_gender(struct voice *voice, term_id id)
{
    static const char *const attributes[] = {"pronouns", "gender", "sex"};
    const char *stated = NULL;
    for (size_t i = 0; !stated && i < COUNT_OF(attributes); i++)
        stated = attribute_of(voice, id, attributes[i]);
    return stated;
}

enum gender mention_gender(struct voice *voice, term_id id)
{
    const char *stated = stated_gender(voice, id);
    struct lower value = lower(stated ? stated : "");
    value.text[strcspn(value.text, "/")] = '\0';
    return is_among(value.text, "he m male man boy")         ? GENDER_MALE
           : is_among(value.text, "she f female woman girl") ? GENDER_FEMALE
                                                             : GENDER_UNKNOWN;
}

static bool says(struct text label, const char *words)
{
    return memmem(label.data, label.size, words, strlen(words)) != NULL;
}

enum gender mention_own_gender(struct voice *voice)
{
    if (stated_gender(voice, voice->npc->id))
        return mention_gender(voice, voice->npc->id);
    const struct terms *terms = &voice->world->terms;
    struct history_reader reader = history_read(&voice->npc->mind->history);
    struct keymap seen = keymap_of(0);
    unsigned his = 0;
    unsigned her = 0;
    const struct episode *episode;
    for (size_t i = 0; i < MOST_EPISODES_READ && (episode = history_next(&reader)); i++) {
        term_id task = task_name(terms, history_whole(&reader)->task);
        uint32_t known = seen.count;
        if (episode->via != VIA_SELF || !task || keymap_add(&seen, task) != known)
            continue;
        his += says(terms_text(terms, task), " his ");
        her += says(terms_text(terms, task), " her ");
    }
    keymap_close(&seen);
    return his >= LEAST_TELLING_TASKS && his >= LEAST_MAJORITY * her   ? GENDER_MALE
           : her >= LEAST_TELLING_TASKS && her >= LEAST_MAJORITY * his ? GENDER_FEMALE
                                                                       : GENDER_UNKNOWN;
}

// Only the game can tell a first name from the "Town" of "Town Guard".
static struct name shortened(struct voice *voice, struct name name)
{
    const char *first = attribute_of(voice, voice->npc->id, "first_name");
    if (first && *first && strncmp(name.text, first, strlen(first)) == 0 &&
        name.text[strlen(first)] == ' ')
        name.text = first;
    return name;
}

// An NPC of unknown gender is named again in each sentence, as "they" would be taken for others.
const char *mention_npc(struct voice *voice, char mark, bool in_this_sentence)
{
    static const enum wording pronouns[][3] = {
        [GENDER_UNKNOWN] = {SAY_I, SAY_me, SAY_my},
        [GENDER_MALE] = {SAY_he, SAY_him, SAY_his},
        [GENDER_FEMALE] = {SAY_she, SAY_her, SAY_her_own},
    };
    size_t which = (size_t)(mark - NPC_I[0]);
    if (voice->agreement == AGREE_FIRST)
        return voice_say(voice, AGREE_FIRST, pronouns[GENDER_UNKNOWN][which], NULL, 0);
    if (voice->gender != GENDER_UNKNOWN && voice->named)
        return voice_say(voice, voice->agreement, pronouns[voice->gender][which], NULL, 0);
    if (mark == NPC_MY[0] && in_this_sentence)
        return word(voice, their);
    struct name name =
        name_in_full(voice, voice->npc->id, mark == NPC_ME[0] ? ROLE_TARGET : ROLE_ACTOR);
    name = voice->named ? shortened(voice, name) : name;
    voice->named = true;
    return mark == NPC_MY[0] ? name_possessive(voice, name) : name.text;
}

const char *mention_oneself(struct voice *voice)
{
    return voice->gender == GENDER_MALE     ? word(voice, himself)
           : voice->gender == GENDER_FEMALE ? word(voice, herself)
                                            : word(voice, myself);
}

const char *mention_reflexive(struct voice *voice, term_id id)
{
    if (id == voice->npc->id)
        return mention_oneself(voice);
    if (id == voice->listener)
        return word(voice, yourself);
    enum gender gender = mention_gender(voice, id);
    return gender == GENDER_MALE     ? word(voice, himself)
           : gender == GENDER_FEMALE ? word(voice, herself)
                                     : voice_say(voice, AGREE_THIRD, SAY_myself, NULL, 0);
}

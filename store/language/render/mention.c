#include "store/language/render/mention.h"

#include "store/mind/belief/inquiry.h"
#include "store/mind/mind.h"

const char *mention_attribute(struct voice *voice, term_id id, const char *attribute)
{
    if (!id)
        return NULL;
    struct shortlist found = inquiry_beliefs(
        voice->world, voice->npc, &(struct belief_query){id, text_of(attribute), .limit = 1});
    struct facet facet;
    const char *value = NULL;
    if (found.count > 0) {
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
        stated = mention_attribute(voice, id, attributes[i]);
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

const char *mention_pronoun(struct voice *voice, enum gender gender, enum pronoun which)
{
    static const enum wording pronouns[][3] = {{SAY_he, SAY_him, SAY_his},
                                               {SAY_she, SAY_her, SAY_her_own}};
    return voice_say(voice, voice->agreement, pronouns[gender == GENDER_FEMALE][which], NULL, 0);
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
    if (id && id == voice->listener)
        return word(voice, yourself);
    enum gender gender = mention_gender(voice, id);
    return gender == GENDER_MALE     ? word(voice, himself)
           : gender == GENDER_FEMALE ? word(voice, herself)
                                     : voice_say(voice, AGREE_THIRD, SAY_myself, NULL, 0);
}

const char *mention_own(struct voice *voice, term_id id)
{
    if (id == voice->npc->id)
        return NPC_MY;
    if (id && id == voice->listener)
        return word(voice, your);
    enum gender gender = mention_gender(voice, id);
    return gender == GENDER_UNKNOWN ? word(voice, their)
                                    : mention_pronoun(voice, gender, PRONOUN_POSSESSIVE);
}

static enum gender gender_as_teller(struct voice *voice, term_id id, term_id teller)
{
    return id && id == teller && id != voice->listener && id != voice->npc->id
               ? mention_gender(voice, id)
               : GENDER_UNKNOWN;
}

// Two who have been erased share an id, but were not the same person.
static bool is_the_doer(const struct voice *voice, term_id id, term_id actor)
{
    return id && id == actor && !terms_is_someone(&voice->world->terms, id);
}

struct name mention_in_deed(struct voice *voice, term_id id, term_id actor, term_id teller)
{
    struct name name = name_of(voice, id, ROLE_TARGET);
    enum gender gender = gender_as_teller(voice, id, teller);
    if (is_the_doer(voice, id, actor))
        name.text = mention_reflexive(voice, id);
    else if (gender != GENDER_UNKNOWN)
        name.text = mention_pronoun(voice, gender, PRONOUN_OBJECT);
    return name;
}

const char *mention_owner_in_deed(struct voice *voice, term_id id, term_id actor, term_id teller)
{
    if (is_the_doer(voice, id, actor))
        return voice_print(voice, "%s own", mention_own(voice, id));
    enum gender gender = gender_as_teller(voice, id, teller);
    return gender == GENDER_UNKNOWN ? name_possessive(voice, name_of(voice, id, ROLE_TARGET))
                                    : mention_pronoun(voice, gender, PRONOUN_POSSESSIVE);
}

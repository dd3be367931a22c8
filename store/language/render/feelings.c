#include "store/language/render/feelings.h"

#include "store/english/verbs.h"
#include "store/language/render/mention.h"
#include "store/language/render/names.h"
#include "store/mind/belief/relations.h"

#define FAINT_OPINION 0.02
#define STRONG_OPINION 0.6
#define WARM (MILLION * 3 / 10)
#define IN_LOVE (MILLION / 2)

static enum wording feeling_of(struct relation relation)
{
    return relation.romance >= IN_LOVE  ? SAY_loves
           : relation.affinity >= WARM  ? SAY_likes
           : relation.affinity <= -WARM ? SAY_dislikes
                                        : SAY_indifferent;
}

bool feelings_are_alike(const struct voice *voice, term_id one, term_id other)
{
    struct relation a = relation_to(voice->world, voice->npc, one);
    struct relation b = relation_to(voice->world, voice->npc, other);
    if (voice_believes_dead(voice, one) != voice_believes_dead(voice, other))
        return false;
    if (feeling_of(a) == SAY_loves || feeling_of(b) == SAY_loves || !a.kind)
        return feeling_of(a) == feeling_of(b) && (feeling_of(a) == SAY_loves || !b.kind);
    // A studio's word for a kind has no plural.
    return a.kind == b.kind &&
           !phrasebook_find(voice->book, PHRASES_OBJECTS, terms_text(&voice->world->terms, a.kind));
}

static const char *kind_of(struct voice *voice, term_id kind, bool is_plural)
{
    struct text spelt = terms_text(&voice->world->terms, kind);
    const char *phrase = name_phrase(voice, spelt);
    if (phrase)
        return phrase;
    struct words words = words_of(voice, voice_clean(voice, spelt));
    const char *text = words_joined(voice, &words);
    if (!is_plural || !is_ascii(text))
        return text;
    if (ends_with(text, "child"))
        return voice_print(voice, "%sren", text);
    if (ends_with(text, "wife"))
        return voice_print(voice, "%.*sves", (int)strlen(text) - 2, text);
    if (ends_with(text, "man") && strcmp(text, "human") != 0)
        return voice_print(voice, "%.*sen", (int)strlen(text) - 2, text);
    // A noun's plural is spelt as a verb's third person is.
    return voice_print(voice, "%s", verb_inflect(text, FORM_DOES, AGREE_THIRD).text);
}

const char *feelings_tie(struct voice *voice, struct term_list others)
{
    term_id first = others.ids[0];
    term_id kind = relation_to(voice->world, voice->npc, first).kind;
    if (!kind)
        return NULL;
    const char *who = name_list(voice, others, ROLE_ACTOR);
    enum agreement agreement =
        others.count > 1 ? AGREE_PLURAL : name_of(voice, first, ROLE_ACTOR).agreement;
    return text_is(terms_text(&voice->world->terms, kind), "family")
               ? say_about(voice, first, agreement, family, who)
               : say_about(voice, first, agreement, relation, who,
                           kind_of(voice, kind, others.count > 1));
}

const char *feelings_relation(struct voice *voice, struct term_list others)
{
    term_id first = others.ids[0];
    struct relation relation = relation_to(voice->world, voice->npc, first);
    enum wording wording = feeling_of(relation);
    const char *feeling = wording == SAY_indifferent
                              ? NULL
                              : voice_say_about(voice, first, voice->agreement, wording,
                                                VALUES(name_list(voice, others, ROLE_TARGET)));
    bool are_several = others.count > 1;
    if (!relation.kind || (are_several && wording == SAY_loves))
        return feeling;
    struct text spelt = terms_text(&voice->world->terms, relation.kind);
    bool is_family = text_equal(spelt, text_of("family"));
    const char *kind = kind_of(voice, relation.kind, are_several);
    bool is_implied = (wording == SAY_likes && text_equal(spelt, text_of("friend"))) ||
                      (wording == SAY_dislikes && text_equal(spelt, text_of("enemy")));
    if (feeling && is_family && !are_several && first == voice->listener)
        return say(voice, comma_and, feeling,
                   say_about(voice, first, AGREE_PLURAL, family, word(voice, you)));
    if (feeling && !are_several && !is_implied)
        return is_family ? say_about(voice, first, voice->agreement, feeling_for_family, feeling)
                         : say(voice, feeling_for, feeling, kind);
    return feelings_tie(voice, others);
}

const char *feelings_verdict(struct voice *voice, term_id other, const struct opinion *opinion)
{
    double score = opinion->score;
    if (fabs(score) < FAINT_OPINION)
        return NULL;
    enum wording wording = score >= STRONG_OPINION    ? SAY_admires
                           : score > 0                ? SAY_approves
                           : score <= -STRONG_OPINION ? SAY_despises
                                                      : SAY_disapproves;
    const char *who =
        other == voice->npc->id ? mention_oneself(voice) : name_of(voice, other, ROLE_TARGET).text;
    const char *verdict = voice_say_about(voice, other, voice->agreement, wording, VALUES(who));
    return opinion->total > 0 ? verdict : say(voice, forgot_why, verdict);
}

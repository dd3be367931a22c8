#include "store/words/feelings.h"

#include "store/belief/inquiry.h"
#include "store/belief/relations.h"
#include "store/words/names.h"
#include "store/words/times.h"

#define FAINT_OPINION 0.02
#define STRONG_OPINION 0.6
#define WARM (MILLION * 3 / 10)
#define IN_LOVE (MILLION / 2)

static const char *kind_of(struct voice *voice, term_id other, term_id kind)
{
    struct name who = name_of(voice, other, ROLE_ACTOR);
    struct text spelt = terms_text(&voice->world->terms, kind);
    const char *phrase = json_string_value(phrasebook_find(voice->book, PHRASES_OBJECTS, spelt));
    if (phrase)
        return say_of(voice, who.agreement, relation, who.text,
                      voice_fill(voice, phrase, "", voice->agreement, NULL, 0));
    if (text_equal(spelt, text_of("family")))
        return say_of(voice, who.agreement, family, who.text);
    struct words words = words_of(voice, voice_clean(voice, spelt));
    return say_of(voice, who.agreement, relation, who.text,
                  words_joined(voice, &words, 0, words.count));
}

const char *feelings_relation(struct voice *voice, term_id other)
{
    struct relation relation = relation_to(voice->world, voice->npc, other);
    const char *who = name_of(voice, other, ROLE_TARGET).text;
    struct text kind = terms_text(&voice->world->terms, relation.kind);
    const char *feeling = relation.romance >= IN_LOVE  ? say(voice, loves, who)
                          : relation.affinity >= WARM  ? say(voice, likes, who)
                          : relation.affinity <= -WARM ? say(voice, dislikes, who)
                                                       : NULL;
    if (!relation.kind)
        return feeling;
    bool goes_without_saying =
        relation.romance < IN_LOVE &&
        text_equal(kind, text_of(relation.affinity > 0 ? "friend" : "enemy"));
    if (!feeling || goes_without_saying)
        return kind_of(voice, other, relation.kind);
    if (phrasebook_find(voice->book, PHRASES_OBJECTS, kind) || text_equal(kind, text_of("family")))
        return say(voice, comma_and, kind_of(voice, other, relation.kind), feeling);
    struct words words = words_of(voice, voice_clean(voice, kind));
    return say(voice, comma, feeling,
               voice_print(voice, NPC_MY " %s", words_joined(voice, &words, 0, words.count)));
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
        other == voice->npc->id ? word(voice, myself) : name_of(voice, other, ROLE_TARGET).text;
    const char *verdict = voice_say(voice, voice->agreement, wording, VALUES(who));
    return opinion->total > 0 ? verdict : say(voice, forgot_why, verdict);
}

struct shortlist feelings_leads(const struct voice *voice, term_id subject,
                                const struct period *period, size_t limit)
{
    struct shortlist leads = search_shortlist(limit);
    if (subject) {
        struct quarry quarry = quarry_of(voice->world, voice->npc, subject, 0);
        search_sightings(voice->npc, &quarry, period, &leads);
        inquiry_whereabouts(voice->world, voice->npc, subject, period, &leads);
        quarry_close(&quarry);
    }
    shortlist_finish(&leads);
    return leads;
}

const char *feelings_lead(struct voice *voice, const struct lead *lead)
{
    const struct entity *entity = world_entity(voice->world, lead->subject);
    struct name what = name_of(voice, lead->subject,
                               entity && entity->history.count > 0 ? ROLE_TARGET : ROLE_KNOWN);
    const char *place = lead->place ? name_place(voice, lead->place) : "";
    struct moment moment = moment_at(voice, lead->t);
    if (lead->via == VIA_HEARD)
        return say(voice, heard_was, what.text, place,
                   times_moment(voice, (struct moment){moment.day}));
    const char *text = say(voice, last_saw, what.text, place, times_moment(voice, moment));
    if (!lead->state)
        return text;
    struct text state = terms_text(&voice->world->terms, lead->state);
    const char *phrase = json_string_value(phrasebook_find(voice->book, PHRASES_OBJECTS, state));
    const char *plain = phrase ? voice_fill(voice, phrase, "", voice->agreement, NULL, 0)
                               : voice_clean(voice, state);
    return say(voice, state, text,
               phrase || words_of(voice, plain).count == 1 ? plain : say(voice, quote, plain));
}

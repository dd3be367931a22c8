// Replies about reasons, beliefs and opinions.
#include "store/language/render/brief.h"
#include "store/language/render/clause.h"
#include "store/language/render/feelings.h"
#include "store/language/render/mention.h"
#include "store/language/render/story.h"
#include "store/language/reply/reply.h"
#include "store/mind/belief/deaths.h"
#include "store/mind/belief/model.h"
#include "store/mind/belief/relations.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/opinion/masks.h"
#include "store/mind/opinion/weight.h"

#define KNOWN_SENTENCES 8
#define BRIEF_BYTES 2000
#define MOST_REASONS 3

void reply_tell_reasons(struct reply *reply, const struct episode *deed)
{
    struct voice *voice = reply->voice;
    reply_query(reply, QUERY_WHY)->episode = deed->id;
    voice_note_told(voice, (struct told_list){&(struct told){deed->id}, 1});
    term_id reasons[RECALL_MAX_REASONS];
    size_t count = recall_reasons(voice->world, voice->npc, deed, reasons);
    struct deed_sketch sketch = sketch_of(voice, deed);
    struct predicate predicate = clause_of(voice, &sketch);
    const char *when = times_moment(voice, moment_of(voice, deed));
    if (count == 0) {
        reply_say(reply, say(voice, no_reason, when, FORMS_OF(predicate)));
        return;
    }
    reply_say(reply,
              say(voice, reason, when, clause_of_reason(voice, reasons[0]), FORMS_OF(predicate)));
    const char *deeper[MOST_REASONS];
    size_t listed = 0;
    for (size_t i = 1; i < count && listed < MOST_REASONS; i++) {
        if (!term_list_has((struct term_list){reasons, (uint32_t)i}, reasons[i]))
            deeper[listed++] = clause_of_reason(voice, reasons[i]);
    }
    if (listed > 0)
        reply_say(reply, say(voice, deeper_reason, voice_list(voice, deeper, listed)));
}

bool reply_holds_beliefs(const struct voice *voice, term_id subject)
{
    const struct model *model = subject ? model_find(voice->world, voice->npc, subject) : NULL;
    return model && model->held_count > 0;
}

void reply_knows(struct reply *reply)
{
    struct voice *voice = reply->voice;
    const struct question *question = reply->question;
    term_id subject = topic_id(voice->world, &reply->topic);
    if (subject == voice->npc->id && voice->agreement == AGREE_FIRST) {
        reply_introduce(reply);
        return;
    }
    if (subject && subject == voice->listener)
        reply_say(reply, say(voice, remembers_you, name_in_full(voice, subject, ROLE_ACTOR).text));
    if (reply_holds_beliefs(voice, subject)) {
        reply_query(reply, QUERY_BELIEVES)->subject = reply_subject(reply, subject);
    } else {
        reply_query(reply, QUERY_BRIEF)->limit = BRIEF_BYTES;
        reply->query.about =
            reply_subject(reply, reply->topic.count == 1 ? reply->topic.terms[0] : 0);
    }
    if (question->topic.size > 0 && reply->topic.count == 0) {
        reply_say_unknown(reply, word(voice, unknown));
        return;
    }
    brief_put_paragraph(voice, question->topic.size > 0 ? &reply->topic : NULL,
                        question->sentences > 0 ? (size_t)question->sentences : KNOWN_SENTENCES,
                        &reply->text);
}

bool reply_tell_belief(struct reply *reply, term_id subject, struct text attr)
{
    bool is_death = text_equal(attr, DEAD);
    if (is_death && topic_has(&reply->deaths, subject))
        return true;
    const char *belief = portrait_belief(reply->voice, subject, attr);
    if (!belief)
        return false;
    reply_say(reply, belief);
    voice_note_told(reply->voice, portrait_told(reply->voice, subject, attr));
    if (is_death && reply->deaths.count < TOPIC_MAX_TERMS)
        reply->deaths.terms[reply->deaths.count++] = subject;
    return true;
}

void reply_tell_death(struct reply *reply, term_id subject)
{
    if (voice_believes_dead(reply->voice, subject))
        reply_tell_belief(reply, subject, DEAD);
}

void reply_dead(struct reply *reply)
{
    struct voice *voice = reply->voice;
    term_id subject = topic_id(voice->world, &reply->topic);
    if (!subject) {
        reply_knows(reply);
        return;
    }
    reply_query(reply, QUERY_BELIEVES)->subject = reply_subject(reply, subject);
    if (reply_tell_belief(reply, subject, DEAD))
        return;
    struct name who = name_of(voice, subject, ROLE_ACTOR);
    const char *alive = voice_say(voice, who.agreement, SAY_is_alive, NULL, 0);
    reply_say(reply, say(voice, presumed, say_of(voice, who.agreement, fact, who.text, alive)));
}

// Under which id the subject had its part in the deed: its own, or else one of its masks.
static term_id guise_in(const struct voice *voice, const struct episode *deed, term_id subject,
                        const struct buffer *masks)
{
    term_id guise = 0;
    uint32_t place = 0;
    for (term_id id; (id = deed_next_blamed(&voice->world->terms, deed, voice->npc->id, &place));) {
        if (id == subject)
            return id;
        for (size_t i = 0; !guise && i < BUFFER_COUNT(masks, struct mask); i++)
            guise = BUFFER_ITEMS(masks, const struct mask)[i].id == id ? id : 0;
    }
    return guise ? guise : subject;
}

// Amends are told with their deed, and a mask after the first of its deeds.
static void tell_grounds(struct reply *reply, term_id subject, const struct opinion *opinion)
{
    struct voice *voice = reply->voice;
    struct buffer masks = masks_of(voice->world, voice->npc, subject);
    term_id guises[MOST_REASONS];
    uint32_t told = 0;
    double before = 0;
    for (size_t i = 0; i < opinion->count && told < MOST_REASONS; i++) {
        const struct reason *reason = &opinion->reasons[i];
        const struct episode *deed = &reason->episode;
        if (deed->amends)
            continue;
        term_id guise = guise_in(voice, deed, subject, &masks);
        const char *clause = guise == episode_actor(deed, voice->npc->id)
                                 ? story_of_episode(voice, deed)
                                 : story_of_accomplice(voice, deed, guise);
        reply_say(reply, reason->weight * before < 0 ? say(voice, but, clause) : clause);
        bool is_new_mask =
            guise != subject && !term_list_has((struct term_list){guises, told}, guise);
        if (is_new_mask)
            reply_tell_belief(reply, guise, IDENTITY);
        guises[told++] = guise;
        before = reason->weight;
    }
    buffer_close(&masks);
}

// False if it has neither a tie nor a verdict.
static bool tell_feelings(struct reply *reply, term_id subject, const struct opinion *opinion)
{
    struct voice *voice = reply->voice;
    const char *relation = feelings_relation(voice, (struct term_list){&subject, 1});
    const char *verdict = feelings_verdict(voice, subject, opinion);
    bool is_at_odds =
        relation && opinion->score * relation_to(voice->world, voice->npc, subject).affinity < 0;
    if (relation)
        reply_say(reply, relation);
    if (verdict)
        reply_say(reply, is_at_odds ? say(voice, but, verdict) : verdict);
    return relation || verdict;
}

void reply_tell_standing(struct reply *reply, term_id subject)
{
    struct opinion opinion = opinion_of(reply->voice->world, reply->voice->npc, subject, 1);
    tell_feelings(reply, subject, &opinion);
    opinion_close(&opinion);
}

void reply_thinks(struct reply *reply)
{
    struct voice *voice = reply->voice;
    term_id subject = topic_id(voice->world, &reply->topic);
    if (!subject) { // a deed, perhaps
        reply_knows(reply);
        return;
    }
    reply_query(reply, QUERY_OPINION)->subject = reply_subject(reply, subject);
    struct opinion opinion =
        opinion_of(voice->world, voice->npc, subject, (size_t)2 * MOST_REASONS);
    if (reply->question->asked == ASKED_REASON && opinion.count > 0) { // it has given its verdict
        tell_grounds(reply, subject, &opinion);
        opinion_close(&opinion);
        return;
    }
    reply_tell_death(reply, subject);
    if (!tell_feelings(reply, subject, &opinion))
        reply_say(reply,
                  say_about(voice, subject, voice->agreement, indifferent,
                            subject == voice->npc->id ? mention_oneself(voice)
                                                      : name_of(voice, subject, ROLE_TARGET).text));
    tell_grounds(reply, subject, &opinion);
    opinion_close(&opinion);
}

static bool says_it_killed(struct voice *voice, const struct episode *deed)
{
    struct cue cue;
    cue_init(&cue, text_of("kill"));
    bool says = cue_match(&cue, voice->world, task_name(&voice->world->terms, deed->task)).found;
    cue_close(&cue);
    return says;
}

void reply_tell_deed(struct reply *reply, const struct episode *deed)
{
    struct voice *voice = reply->voice;
    reply_query(reply, QUERY_RECALL)->vias = 1U << deed->via;
    reply->query.about = reply_subject(reply, task_name(&voice->world->terms, deed->task));
    reply_say(reply, story_of_episode(voice, deed));
    if ((deed->flags & EPISODE_FATAL) && !says_it_killed(voice, deed) &&
        !question_has_told(reply->question, deed->id))
        reply_tell_death(reply, deed->target);
    struct facet culprit;
    rumour_read_culprit(voice->npc, deed, voice->rules, voice->world->today, &culprit);
    for (unsigned i = 1; i < culprit.candidate_count && i < MOST_REASONS; i++) {
        struct evidence piece = evidence_as_recalled(*facet_first_piece(&culprit, i));
        struct name source = name_of(voice, piece.source, ROLE_ACTOR);
        if (evidence_is_hearsay(piece.type))
            reply_say(reply, say_of(voice, source.agreement, rival, source.text,
                                    name_of(voice, culprit.candidates[i].value, ROLE_TARGET).text));
    }
}

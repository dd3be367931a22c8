#include "store/mind/belief/hearing.h"

#include "store/mind/belief/learner.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/opinion/appraisal.h"
#include "store/mind/opinion/liars.h"
#include "store/mind/opinion/masks.h"
#include "store/mind/opinion/opinion.h"
#include "store/mind/opinion/weight.h"

static const struct rules *rules_of(const struct hearing *hearing)
{
    return world_rules_of(hearing->world, hearing->listener);
}

static struct evidence as_heard(const struct hearing *hearing, struct evidence words, double trust)
{
    words.strength = (float)(words.strength * trust);
    if (hearing->eavesdrops)
        words.type = words.recalled_type = EVIDENCE_EAVESDROPPING;
    return words;
}

void hear_remarks(const struct hearing *hearing, term_id subject, const struct remark *remarks,
                  size_t count)
{
    if (hearing->listener->id == subject)
        return;
    const struct terms *terms = &hearing->world->terms;
    double trust = opinion_trust(rules_of(hearing), hearing->regard);
    bool distrusts = hearing->regard < rules_of(hearing)->evidence.distrust;
    struct learner learner = learner_open(hearing->world, hearing->listener, subject);
    learner.judges_tellers = true;
    learner.takes_own_word = subject == hearing->speaker && !distrusts;
    for (const struct remark *remark = remarks; remark < remarks + count; remark++) {
        // Or a known villain could hang its deeds on anybody.
        if (distrusts && text_equal(terms_text(terms, remark->attribute.name), IDENTITY))
            continue;
        struct evidence piece = as_heard(hearing, remark->words, trust);
        learner.hears_secret = remark->is_secret;
        learner_weigh(&learner, remark->attribute, &piece);
    }
    learner_close(&learner);
}

// Nobody tells a tale back to its teller.
static void close_heard(const struct hearing *hearing, struct rumour_draft *draft)
{
    rumour_note_teller(draft, hearing->speaker, hearing->world->rules->limits.told);
    rumour_close(draft);
}

static void hear_anew(const struct hearing *hearing, const struct tale *tale)
{
    struct world *world = hearing->world;
    struct facet culprit;
    facet_init(&culprit, 0, 0, world->today);
    facet_weigh(&culprit, tale->record.actor, tale->words, rules_of(hearing));
    struct rumour_draft draft;
    rumour_open(&draft, world, hearing->listener, tale->record.id);
    rumour_set_culprit(&draft, &culprit);
    rumour_set_source(&draft, (struct rumour_source){hearing->speaker, tale->hops});
    close_heard(hearing, &draft);
    appraisal_add(world, hearing->listener, &tale->record, &tale->words);
}

static void hear_again(const struct hearing *hearing, const struct tale *tale,
                       struct episode *known)
{
    struct world *world = hearing->world;
    struct entity *listener = hearing->listener;
    struct rumour_draft draft;
    rumour_open(&draft, world, listener, known->id);
    term_id blamed = rumour_weigh(&draft, known, tale->record.actor, &tale->words);
    bool swayed = blamed != known->actor;
    bool closer = known->via == VIA_HEARD && tale->record.importance > known->importance;
    // The source is the closest teller of what the listener believes. Its own eyes need none.
    float strength;
    bool has_seen = rumour_grounds(&draft, known, &strength).recalled_type == EVIDENCE_OBSERVATION;
    if (has_seen)
        rumour_set_source(&draft, (struct rumour_source){0});
    else if (swayed || (tale->record.actor == known->actor && tale->hops < draft.at.rumour.hops))
        rumour_set_source(&draft, (struct rumour_source){hearing->speaker, tale->hops});
    close_heard(hearing, &draft);
    bool is_doubted = tale->record.flags & EPISODE_DOUBTED;
    bool vouched = (known->flags & EPISODE_DOUBTED) && !is_doubted && tale->record.actor == blamed;
    if (swayed || vouched)
        known->flags =
            (uint16_t)((known->flags & ~EPISODE_DOUBTED) | (is_doubted ? EPISODE_DOUBTED : 0));
    if (closer)
        episode_set_importance(known, tale->record.importance);
    if (swayed) {
        rumour_blame(known, blamed);
        feed_learned(&world->feed, &(struct learned_event){listener, tale->words.t, known});
    }
    if (swayed || closer || vouched) {
        appraisal_revise(world, listener, rules_of(hearing), known);
    } else if (has_seen && !known->true_actor && tale->record.actor != known->actor) {
        liars_doubt_blame(world, listener, known, tale->record.actor, &tale->words);
    }
}

// Or anybody could buy a good name, or back a lost one, by claiming what others have done.
static bool sounds_too_good(const struct hearing *hearing, const struct tale *tale)
{
    term_id doer = tale->record.actor;
    return deed_is_great(&tale->record, rules_of(hearing)) &&
           (doer == hearing->speaker || doer == tale->words.origin.npc ||
            opinion_score(hearing->world, hearing->listener, doer) <
                rules_of(hearing)->evidence.distrust);
}

void hear_tale(const struct hearing *hearing, const struct tale *tale)
{
    struct entity *listener = hearing->listener;
    struct episode known;
    bool is_known = history_find(&listener->mind->history, tale->record.id, &known);
    if (listener->id == tale->record.actor || (is_known && known.via == VIA_SELF))
        return; // it knows best what it did
    struct tale heard = *tale;
    heard.words = as_heard(hearing, tale->words, opinion_trust(rules_of(hearing), hearing->regard));
    appraisal_make(hearing->world, listener, &heard.record);
    if (sounds_too_good(hearing, tale))
        heard.record.flags |= EPISODE_DOUBTED;
    if (is_known)
        hear_again(hearing, &heard, &known);
    else
        hear_anew(hearing, &heard);
}

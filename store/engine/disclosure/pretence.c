#include "store/engine/disclosure/pretence.h"

#include "store/mind/belief/learner.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/whereabouts.h"
#include "store/mind/mind.h"
#include "store/names/spelling.h"
#include "store/world/truth.h"

// On loan.
static term_id last_level_of(struct terms *terms, term_id task)
{
    struct buffer spelling = {0};
    spelling_add(&spelling, terms_text(terms, task_name(terms, task)));
    task = terms_borrow(terms, TERM_TASK, buffer_text(&spelling));
    buffer_close(&spelling);
    return task;
}

void pretence_blame(struct world *world, struct entity *npc, struct episode *episode,
                    term_id blamed)
{
    struct terms *terms = &world->terms;
    terms_lend(terms, blamed);
    struct rumour_source source =
        episode->via == VIA_HEARD ? rumour_source_of(npc, episode->id) : (struct rumour_source){0};
    terms_lend(terms, source.teller);
    rumour_drop(world, npc, episode->id); // its evidence is for somebody else
    episode->text = episode->data = episode->why = 0;
    episode->end = episode->start;
    episode->parent = 0;
    episode->level = 1;
    episode->flags &= EPISODE_SECRET | EPISODE_FATAL;
    if (blamed == npc->id) { // a false confession
        episode->via = VIA_SELF;
        episode->actor = 0;
        episode->task = last_level_of(terms, episode->task);
        return;
    }
    episode->via = episode->via == VIA_HEARD ? VIA_HEARD : VIA_SAW;
    episode->actor = blamed;
    if (source.teller) {
        struct rumour_draft draft;
        rumour_open(&draft, world, npc, episode->id);
        rumour_set_source(&draft, source);
        rumour_close(&draft);
    }
}

static bool is_within(int64_t t, struct window ticks)
{
    return t >= ticks.from && t < ticks.to;
}

// An NPC holds no belief about its own whereabouts, so even a true word on them counts as a lie.
static bool was_there(const struct world *world, const struct entity *npc, struct window ticks,
                      struct text place)
{
    struct history_reader reader = history_read_recent(&npc->mind->history, ticks.from);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_HEARD && is_within(head->start, ticks) &&
            text_equal(terms_text(&world->terms, history_whole(&reader)->place), place))
            return true;
    }
    return false;
}

struct buffer pretence_alibis(const struct world *world, const struct entity *npc, term_id listener)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    struct buffer alibis = {0};
    for (uint32_t i = 0; i < beliefs->lie_count; i++) {
        const struct lie *lie = &beliefs->lies[i];
        struct half_day half;
        if (lie->hearer != listener ||
            !whereabouts_parse(terms_text(&world->terms, lie->attr), &half))
            continue;
        struct alibi alibi = {lie->subject, half_day_ticks(&world->rules->calendar, half)};
        if (alibi.who != npc->id ||
            !was_there(world, npc, alibi.ticks, terms_text(&world->terms, lie->value)))
            BUFFER_PUSH(&alibis, alibi);
    }
    return alibis;
}

bool pretence_is_broken_by(const struct buffer *alibis, const struct entity *npc, term_id who,
                           int64_t t)
{
    const struct alibi *all = BUFFER_ITEMS(alibis, const struct alibi);
    for (size_t i = 0; i < BUFFER_COUNT(alibis, struct alibi); i++) {
        if ((all[i].who == npc->id || all[i].who == who) && is_within(t, all[i].ticks))
            return true;
    }
    return false;
}

static void pretend_to_be(struct world *world, struct entity *npc, const struct lie *lie)
{
    struct text attr = terms_text(&world->terms, lie->attr);
    if (whereabouts_parse(attr, &(struct half_day){0}))
        return;
    struct attribute_list truth = profile_find(&world->terms, npc->profile, attr);
    struct attribute claim = {lie->attr, lie->value, truth.count > 0 && truth.items->in_list};
    truth_change(world, npc,
                 &(struct profile_change){npc->id, {.attributes = &claim, .attribute_count = 1}});
}

static void pretend_to_believe(struct world *world, struct entity *npc, const struct lie *lie)
{
    struct learner learner = learner_open(world, npc, lie->subject);
    struct attribute claim = {lie->attr, lie->value};
    for (struct facet_cursor at = facet_cursor_in(learner.model); facet_next_of(&at, lie->attr);) {
        claim.in_list = at.head.flags & FACET_MEMBER;
        model_remove(world, learner.beliefs, &at);
    }
    // Not at the clock, so that a disclosed copy holds all day.
    int64_t midnight = calendar_days_to_ticks(&world->rules->calendar, world->today);
    struct evidence piece = evidence_first_hand(EVIDENCE_OBSERVATION, midnight, 0,
                                                world_rules_of(world, npc)->evidence.observation);
    learner_weigh(&learner, claim, &piece);
    learner_close(&learner);
}

void pretence_keep_lies(struct world *world, struct entity *npc, term_id listener)
{
    struct beliefs *beliefs = npc->mind->beliefs;
    while (beliefs && beliefs->lie_count > 0) {
        const struct lie *lie = &beliefs->lies[--beliefs->lie_count];
        if (lie->hearer == listener)
            (lie->subject == npc->id ? pretend_to_be : pretend_to_believe)(world, npc, lie);
        lie_release(&world->terms, lie);
    }
}

#include "store/language/render/anchors.h"

#include "store/base/dice.h"
#include "store/english/english.h"
#include "store/language/render/clause.h"
#include "store/language/render/names.h"
#include "store/mind/episodic/forgetting.h"

#include <stdlib.h>

#define CHANCE_OF_A_SLIP 0.25 // at a fallibility of 1
#define SHARE_OF_WEEK_SLIPS 0.8
#define A_FEW 6

int64_t anchors_recalled_day(const struct voice *voice, struct moment moment)
{
    const struct world *world = voice->world;
    int64_t week = world->rules->calendar.weekday_count;
    if (!moment.is_hazy || world->today - moment.day < max_i64(week, 3))
        return moment.day;
    dice_key key = dice_with(
        dice_for(world->rules->seed, DICE_DATING, terms_fingerprint(&world->terms, voice->npc->id)),
        moment.episode);
    if (dice_next(&key) >= CHANCE_OF_A_SLIP * voice->rules->beliefs.fallibility)
        return moment.day;
    // The weekday is remembered better than the week.
    int64_t slip = dice_next(&key) < SHARE_OF_WEEK_SLIPS ? week : 1;
    bool can_be_later = world->today - moment.day - slip >= 2;
    bool can_be_earlier = moment.day >= slip;
    if (can_be_later && (!can_be_earlier || dice_next(&key) < 0.5))
        return moment.day + slip;
    return can_be_earlier ? moment.day - slip : moment.day;
}

// The nearest that matters more than the deed. It must be nearer to the deed than the deed is to
// today, or it would tell nothing.
static bool find_anchor(const struct voice *voice, struct moment moment, struct episode *found)
{
    const struct calendar *calendar = &voice->world->rules->calendar;
    int64_t nearest = min_i64(ANCHOR_REACH_DAYS, (voice->world->today - moment.day) / 2) + 1;
    bool any = false;
    struct history_reader reader = history_read(&voice->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->importance <= moment.importance || !forgetting_is_landmark(head, voice->rules))
            continue;
        int64_t distance = llabs(calendar_day(calendar, head->start) - moment.day);
        if (distance > nearest || (distance == nearest && (!any || head->id > found->id)))
            continue;
        const struct episode *whole = history_whole(&reader);
        // A task with steps may only matter for one of them, and nobody dates by their secrets.
        if ((whole->flags & (EPISODE_DOUBTED | EPISODE_SECRET)) ||
            ((whole->flags & EPISODE_PARENT) &&
             (moment.is_step || !episode_has_own_details(whole))))
            continue;
        *found = *whole;
        nearest = distance;
        any = true;
    }
    return any;
}

// "the fire", or else "I married Tom".
static const char *name_of_anchor(struct voice *voice, const struct episode *anchor)
{
    static const char events[] = "fire flood storm raid wedding funeral battle siege earthquake "
                                 "plague famine festival feast coronation war riot drought murder";
    struct deed_sketch sketch = sketch_of(voice, anchor);
    struct text task = terms_text(&voice->world->terms, sketch.task);
    const char *name = voice_clean(voice, task);
    if (!strchr(name, ' ') && is_among(name, events) &&
        !phrasebook_find(voice->book, PHRASES_TASKS, task))
        return say(voice, the, name);
    sketch.omits_place = true;
    sketch.teller = 0;
    sketch.companions.count = 0;
    struct name who = name_of(voice, sketch.actor, ROLE_ACTOR);
    struct predicate predicate = clause_of(voice, &sketch);
    return say_of(voice, who.agreement, landmark, who.text, FORMS_OF(predicate));
}

const char *anchors_gap(struct voice *voice, int64_t days)
{
    return days == 1       ? word(voice, the_day)
           : days <= A_FEW ? word(voice, few_days)
                           : times_length(voice, days);
}

const char *anchors_date(struct voice *voice, struct moment moment)
{
    struct episode anchor;
    if (!moment.episode || !find_anchor(voice, moment, &anchor))
        return NULL;
    int64_t days = moment.day - moment_of(voice, &anchor).day;
    const char *name = name_of_anchor(voice, &anchor);
    if (days == 0)
        return moment.start < anchor.start ? say(voice, just_before, name)
                                           : say(voice, just_after, name);
    const char *gap = anchors_gap(voice, llabs(days));
    return days < 0 ? say(voice, before_landmark, gap, name)
                    : say(voice, after_landmark, gap, name);
}

#include "store/language/render/spells.h"

#include "store/language/render/clause.h"
#include "store/language/render/names.h"
#include "store/rules/year.h"

#include <stdlib.h>

#define LEAST_DAYS_TOLD 5
// A shorter period is told from its episodes and blends.
#define LEAST_PERIOD_DAYS 15
// Without a focus, so is one that runs up to now and reaches back no further than this.
#define RECENT_DAYS 120
#define GAPS_THAT_END_IT 3

static const struct calendar *calendar_of(const struct voice *voice)
{
    return &voice->world->rules->calendar;
}

static size_t routines_in(const struct voice *voice, const struct episode *episode,
                          struct routine some[ROUTINE_MAX_OF_A_DEED])
{
    return routines_of_deed(voice->world, voice->npc, voice->rules, episode, some);
}

bool spell_covers(const struct voice *voice, const struct spell *spell,
                  const struct episode *episode)
{
    if (task_name(&voice->world->terms, episode->task) != spell->routine.task)
        return false;
    struct routine some[ROUTINE_MAX_OF_A_DEED];
    for (size_t i = routines_in(voice, episode, some); i-- > 0;) {
        if (routine_goes_on_in(&spell->routine, &some[i]))
            return true;
    }
    return false;
}

static bool is_about(const struct voice *voice, const struct topic *topic,
                     const struct routine *routine)
{
    for (size_t i = 0; i < COUNT_OF(routine->terms); i++) {
        if (topic_has(topic, routine->terms[i]))
            return true;
    }
    return routine->role != ROUTINE_SEEN && topic_has(topic, voice->npc->id);
}

static bool is_wanted(const struct voice *voice, const struct story_query *query,
                      const struct routine *routine)
{
    const struct calendar *calendar = calendar_of(voice);
    bool is_own = routine_is_own(routine);
    bool wants_own = !query->actor && (!query->vias || (query->vias >> VIA_SELF & 1));
    if (routine->days < ROUTINE_LEAST_DAYS ||
        (is_own ? !wants_own : query->vias && !(query->vias >> VIA_SAW & 1)) ||
        (query->actor && routine->other != query->actor) ||
        !period_overlaps(&query->period, calendar,
                         calendar_days_to_ticks(calendar, routine->first_day),
                         calendar_days_to_ticks(calendar, routine_last_day(routine) + 1)))
        return false;
    struct window window = calendar_window(calendar, &calendar->parts[routine->part]);
    if (query->period.windowed &&
        (window.to <= query->period.window.from || window.from >= query->period.window.to))
        return false;
    if (query->topic)
        return is_about(voice, query->topic, routine);
    // Its neighbours' habits are no part of its own life.
    return (routine->role != ROUTINE_SEEN || !wants_own) &&
           !groups_is_dull(voice->world, routine->task);
}

static void add_remembered(const struct voice *voice, struct spell *all, size_t count)
{
    struct recollection deeds = recall_episodes(
        voice->world, voice->npc,
        &(struct recall_query){PERIOD_ALL_TIME, .vias = 1U << VIA_SELF | 1U << VIA_SAW,
                               .after = RECALL_FROM_THE_START,
                               .limit = voice->npc->mind->history.count + 1});
    for (const struct episode *deed = deeds.episodes; deed && deed < deeds.episodes + deeds.count;
         deed++) {
        struct routine some[ROUTINE_MAX_OF_A_DEED];
        for (size_t i = routines_in(voice, deed, some); i-- > 0;) {
            for (struct spell *spell = all; spell < all + count; spell++) {
                if (routine_goes_on_in(&spell->routine, &some[i]) &&
                    some[i].first_day > routine_last_day(&spell->routine))
                    routine_add(&spell->routine, &some[i], NULL);
            }
        }
    }
    recollection_close(&deeds);
}

static int best_first(const void *first, const void *second)
{
    const struct spell *a = first;
    const struct spell *b = second;
    return a->score != b->score ? ORDER(b->score, a->score) : ORDER(a->start, b->start);
}

// "Sold bread" and "sold bread to Tom" are one habit.
static bool says_the_same(const struct routine *a, const struct routine *b)
{
    return a->task == b->task && routine_is_own(a) && routine_is_own(b) &&
           (a->role == ROUTINE_OWN || b->role == ROUTINE_OWN || a->other == b->other) &&
           a->first_day <= routine_last_day(b) && b->first_day <= routine_last_day(a);
}

static bool is_recent(const struct voice *voice, const struct story_query *query,
                      const struct spell *all, size_t count)
{
    const struct calendar *calendar = calendar_of(voice);
    int64_t first = voice->world->today;
    for (size_t i = 0; i < count; i++)
        first = min_i64(first, all[i].routine.first_day);
    first = max_i64(first, calendar_day(calendar, query->period.from));
    return voice->world->today - first < RECENT_DAYS &&
           voice->world->today - calendar_day(calendar, query->period.to) < LEAST_PERIOD_DAYS;
}

struct buffer spells_of(const struct voice *voice, const struct story_query *query)
{
    const struct calendar *calendar = calendar_of(voice);
    struct buffer spells = {0};
    if (query->heard_in ||
        query->period.to - query->period.from < calendar_days_to_ticks(calendar, LEAST_PERIOD_DAYS))
        return spells;
    for (uint32_t i = 0; i < routines_count(voice->npc); i++) {
        struct spell spell = {voice->npc->mind->routines->items[i]};
        if (is_wanted(voice, query, &spell.routine))
            BUFFER_PUSH(&spells, spell);
    }
    struct spell *all = BUFFER_ITEMS(&spells, struct spell);
    size_t count = BUFFER_COUNT(&spells, struct spell);
    if (count == 0 || (!query->topic && !query->actor && is_recent(voice, query, all, count))) {
        spells.size = 0;
        return spells;
    }
    add_remembered(voice, all, count);
    for (struct spell *spell = all; spell < all + count; spell++) {
        double days = spell->routine.days * (spell->routine.role == ROUTINE_OWN ? 1 : 1.25);
        spell->score = 0.45 + 0.25 * days / (days + RECENT_DAYS);
        spell->start = calendar_days_to_ticks(calendar, spell->routine.first_day);
    }
    qsort(all, count, sizeof *all, best_first);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_new = all[i].routine.days >= LEAST_DAYS_TOLD;
        for (size_t j = 0; is_new && j < kept; j++)
            is_new = !says_the_same(&all[j].routine, &all[i].routine);
        if (is_new)
            all[kept++] = all[i];
    }
    spells.size = kept * sizeof *all;
    return spells;
}

static const char *frequency_of(struct voice *voice, const struct routine *routine)
{
    const struct calendar *calendar = calendar_of(voice);
    const struct day_part *part =
        routine->lead * 2 >= routine->days ? &calendar->parts[routine->part] : NULL;
    double gap = (double)routine->span / fmax(routine->days - 1, 1);
    double weeks = gap / year_unit_days(calendar, UNIT_WEEK);
    if (gap < 1.05)
        return part ? times_part(voice, SAY_every_part, part) : word(voice, every_day);
    if (gap < 2)
        return part ? times_part(voice, SAY_most_parts, part) : word(voice, most_days);
    if (weeks < 1.25)
        return weeks < 0.75 ? word(voice, often_each_week) : word(voice, every_week);
    return word(voice, now_and_then);
}

// All that a sentence says but its deeds.
struct framing {
    enum wording wording;
    term_id actor;
    const char *length, *until;
};

static struct framing framing_of(struct voice *voice, const struct period *period,
                                 const struct routine *routine)
{
    const struct calendar *calendar = calendar_of(voice);
    int64_t today = voice->world->today;
    int64_t last = routine_last_day(routine);
    struct framing framing = {SAY_spell_then,
                              routine_is_own(routine) ? voice->npc->id : routine->other, "", ""};
    if (calendar_day(calendar, period->to) <= min_i64(last, today - 1) &&
        calendar_day(calendar, period->from) >= routine->first_day)
        return framing;
    int64_t gap = (int64_t)routine->span / max_i64(routine->days - 1, 1);
    bool has_ended = today - last > GAPS_THAT_END_IT * gap + 1 ||
                     voice_believes_dead(voice, framing.actor) ||
                     voice_believes_dead(voice, routine->other);
    framing.wording = has_ended ? SAY_spell_ended : SAY_spell_going;
    framing.length = times_length(voice, (int64_t)routine->span + 1);
    framing.until = has_ended ? times_ago(voice, today - last) : "";
    return framing;
}

bool spells_go_together(struct voice *voice, const struct period *period, const struct spell *a,
                        const struct spell *b)
{
    struct framing one = framing_of(voice, period, &a->routine);
    struct framing other = framing_of(voice, period, &b->routine);
    return one.wording == other.wording && one.actor == other.actor &&
           strcmp(one.length, other.length) == 0 && strcmp(one.until, other.until) == 0;
}

static struct predicate predicate_of(struct voice *voice, const struct routine *routine,
                                     term_id actor, bool has_room)
{
    struct deed_sketch sketch = {routine->task,
                                 .actor = actor,
                                 .target = routine->role == ROUTINE_UNDERGONE ? voice->npc->id
                                                                              : routine->target,
                                 .place = routine->place,
                                 .companions = {&routine->other, routine->role == ROUTINE_WITH},
                                 .omits_place = !has_room,
                                 .is_habit = true,
                                 .often = frequency_of(voice, routine)};
    if (routine->object)
        objects_add(&sketch.objects, NULL, routine->object, 1);
    sketch.objects.own_size = sketch.objects.size;
    struct predicate predicate = clause_of(voice, &sketch);
    objects_free(&sketch.objects, NULL);
    return predicate;
}

const char *spells_clause(struct voice *voice, const struct period *period,
                          const struct spell *spells, size_t count)
{
    struct framing framing = framing_of(voice, period, &spells->routine);
    struct name who = name_of(voice, framing.actor, ROLE_ACTOR);
    struct predicate items[SPELLS_A_SENTENCE];
    for (size_t i = 0; i < count; i++)
        items[i] =
            predicate_of(voice, &spells[i].routine, framing.actor, count < SPELLS_A_SENTENCE);
    struct predicate all = voice_list_predicates(voice, items, count);
    return voice_say(voice, who.agreement, framing.wording,
                     VALUES(framing.length, framing.until, who.text, FORMS_OF(all)));
}

#include "store/language/render/opening.h"

#include "store/language/render/anchors.h"
#include "store/rules/year.h"

static const char *often_of(struct narrator *narrator, const struct beat *beat)
{
    if (beat->kind == BEAT_NOW)
        return "";
    if (beat->kind == BEAT_BLEND)
        return times_part(narrator->voice,
                          beat->group->blend->bag.kind == BAG_WEEK ? SAY_some_parts : SAY_in_part,
                          beat->moment.part);
    return beat->kind == BEAT_ROUTINE ? habit_frequency(narrator->groups, beat->group)
                                      : habit_count(narrator->voice, beat->group);
}

// Notes the deed as told. Done to somebody else, it is not the same deed.
static bool is_again(struct narrator *narrator, const struct beat *beat)
{
    if (beat->kind != BEAT_EVENT || !beat->group->notable || narrator->groups->query->standalone)
        return false;
    struct keymap *told = &narrator->deeds_told;
    const struct episode *deed = beat->group->best;
    uint64_t doing = keymap_add(told, (uint64_t)beat->group->task << 32 | deed->actor);
    uint32_t known = told->count;
    return keymap_add(told, ~doing << 32 | deed->target) < known;
}

// "Baked and sold bread every morning" says how often only once.
static struct predicate predicates_of(struct narrator *narrator, const struct beat *beats,
                                      size_t count)
{
    struct voice *voice = narrator->voice;
    enum room room = count == 1 ? ROOM_FOR_ALL : count == 2 ? ROOM_FOR_A_PLACE : ROOM_FOR_NONE;
    struct predicate items[PLOT_MAX_CLAUSES];
    size_t groups = 0;
    for (size_t i = 0, size = 0; i < count; i++) {
        const char *often = often_of(narrator, &beats[i]);
        bool is_shared = i + 1 < count && beats[i].kind <= BEAT_BLEND &&
                         strcmp(often, often_of(narrator, &beats[i + 1])) == 0;
        bool again = !*often && is_again(narrator, &beats[i]);
        often = again ? word(voice, again) : often;
        items[groups + size++] = narrator_predicate(
            narrator, beats[i].group, is_shared ? "" : often, again ? ROOM_FOR_NONE : room,
            beats[i].group->notable && i + 1 == count);
        if (!is_shared) {
            items[groups] = voice_list_predicates(voice, &items[groups], size);
            groups++;
            size = 0;
        }
    }
    return voice_list_predicates(voice, items, groups);
}

static const char *date_of(struct narrator *narrator, const struct beat *beat, struct moment moment)
{
    struct voice *voice = narrator->voice;
    const struct episode_groups *groups = narrator->groups;
    bool is_that_week = groups->query->period.to - groups->query->period.from <=
                        calendar_days_to_ticks(&voice->world->rules->calendar,
                                               voice->world->rules->calendar.weekday_count);
    if (beat->group->notable && is_that_week && !times_is_sharp(voice, moment.day))
        return say(voice, on_day_that_week, times_weekday(voice, moment.day));
    bool is_sharp = times_is_sharp(voice, moment.day);
    const struct beat *before = narrator->before;
    int64_t gap = before && before->kind >= BEAT_EVENT ? moment.day - before->moment.day : -1;
    const struct calendar *calendar = &voice->world->rules->calendar;
    int64_t ago = voice->world->today - moment.day;
    const char *plain = times_moment(voice, (struct moment){moment.day, moment.part});
    bool is_same = !is_sharp && strcmp(plain, narrator->last_when) == 0;
    narrator->last_when = groups->query->standalone ? "" : plain;
    // Months and years are too coarse to say how two deeds lie to each other.
    if (!is_sharp && year_roughly(calendar, ago).unit >= UNIT_MONTH) {
        if (gap > 0 && (is_same || gap <= ANCHOR_REACH_DAYS))
            return gap == 1 ? word(voice, next_day)
                            : say(voice, length_later, anchors_gap(voice, gap));
        is_same &= gap == 0;
    }
    // A story keeps its order and its period, so only a deed that is told alone can slip.
    moment.is_hazy &= narrator->is_lone && groups->query->period.from <= -TICKS_FOREVER;
    bool is_anchored = !is_same && (groups->query->standalone || narrator->is_lone || !before);
    const char *when = is_anchored ? times_moment(voice, moment) : plain;
    narrator->vague_sequels = is_same ? narrator->vague_sequels + 1 : 0;
    return !is_same                      ? when
           : narrator->vague_sequels % 2 ? word(voice, meanwhile)
                                         : word(voice, later);
}

// Dates a sentence by the one before it where it can: "then", "that evening".
static const char *when_of(struct narrator *narrator, const struct beat *beats, size_t count)
{
    struct voice *voice = narrator->voice;
    const struct beat *before = narrator->before;
    struct moment moment = beats->moment;
    moment.part = moment.part == beats[count - 1].moment.part ? moment.part : NULL;
    if (!before || before->kind < BEAT_EVENT || before->moment.day != moment.day ||
        beats->group->best->via == VIA_HEARD || before->group->best->via == VIA_HEARD) {
        narrator->sequels = 0;
        return date_of(narrator, beats, moment);
    }
    if (beats->moment.part == before->moment.part || !moment.part)
        return narrator_sequel(narrator);
    narrator->sequels = 0;
    return moment.day >= voice->world->today ? times_moment(voice, moment)
           : moment.part->from_hour >= 18    ? times_part(voice, SAY_that_part, moment.part)
                                             : times_part(voice, SAY_in_part, moment.part);
}

static const char *routine_of(struct narrator *narrator, const struct beat *beats, size_t count)
{
    struct voice *voice = narrator->voice;
    const struct episode_groups *groups = narrator->groups;
    const char *when = "";
    if (!narrator->before) {
        bool is_bounded = groups->query->period.from > -TICKS_FOREVER;
        when = is_bounded ? times_days(voice, groups->first_day, groups->last_day) : "";
    }
    struct predicate predicate;
    const char *often = often_of(narrator, beats);
    bool can_lead = count == 1 && !*when && strcmp(often, narrator->last_when) != 0 &&
                    strcmp(often, word(voice, often_each_day)) != 0 &&
                    strcmp(often, word(voice, twice)) != 0;
    narrator->last_when = can_lead ? often : "";
    if (can_lead) {
        when = often;
        predicate = narrator_predicate(narrator, beats->group, "", ROOM_FOR_ALL, false);
    } else {
        predicate = predicates_of(narrator, beats, count);
    }
    if (!*when && beats->group->best->via == VIA_SELF) {
        if (narrator->before)
            return narrator_addition(narrator, predicate);
        if (voice->world->today - groups->last_day <= 1 && beats->group->days > 3 &&
            beats->sentences == 0)
            return say(voice, lately, FORMS_OF(predicate));
    }
    return clause_as_known(voice, beats->group->best, when, predicate);
}

const char *opening_of(struct narrator *narrator, const struct beat *beats, size_t count)
{
    struct voice *voice = narrator->voice;
    const struct beat *before = narrator->before;
    if (beats->kind == BEAT_ROUTINE)
        return routine_of(narrator, beats, count);
    struct predicate predicate = predicates_of(narrator, beats, count);
    if (beats->kind == BEAT_NOW)
        return say(voice, doing_now, FORMS_OF(predicate));
    if (beats->kind == BEAT_BLEND) {
        struct bag bag = beats->group->blend->bag;
        const char *when = times_of_bag(voice, bag.first_day, bag.last_day);
        bool is_same = strcmp(when, narrator->last_when) == 0;
        narrator->last_when = when;
        if (!before || before->kind != BEAT_BLEND)
            return say(voice, blended, when, FORMS_OF(predicate));
        return is_same ? narrator_addition(narrator, predicate)
                       : say(voice, did, when, NPC_I, FORMS_OF(predicate));
    }
    const struct episode *best = beats->group->best;
    if (beats->kind == BEAT_REPEATS && best->via == VIA_SELF && before &&
        before->kind >= BEAT_EVENT && before->moment.day == beats->moment.day)
        return narrator_addition(narrator, predicate);
    const char *text = clause_as_known(voice, best, when_of(narrator, beats, count), predicate);
    bool hazy = narrator_is_hazy(voice, best) && !narrator->was_hazy && beats->step_count == 0;
    narrator->was_hazy = hazy && !narrator->groups->query->standalone;
    return hazy ? say(voice, hazy, text) : text;
}

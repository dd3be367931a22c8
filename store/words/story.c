#include "store/words/story.h"

#include "store/episodic/forgetting.h"
#include "store/words/habit.h"
#include "store/words/names.h"
#include "store/words/plot.h"

#include <stdlib.h>

// A memory is hazy once its retention is within this factor of being forgotten.
#define HAZE 1.25
#define STEM_BYTES 4

enum room {
    ROOM_FOR_NONE,
    ROOM_FOR_A_PLACE,
    ROOM_FOR_ALL,
};

struct narrator {
    struct voice *voice;
    const struct strands *strands;
    struct story story;
    size_t line_start;         // in the story's `ids`
    const struct beat *before; // the last that was told
    const char *last_when;
    term_id last_place, last_object;
    bool was_hazy;
    unsigned additions;
    unsigned sequels;         // in a row, within one part of a day
    unsigned vague_sequels;   // in a row, with the same vague date
    struct keymap steps_told; // their names
    struct keymap deeds_told; // their names and actors
};

static void cite(struct narrator *narrator, const struct strand *strand)
{
    for (const struct knot *knot = strand->first; knot; knot = knot->next_in_strand)
        BUFFER_PUSH(&narrator->story.ids, knot->episode->id);
}

static void add_line(struct narrator *narrator, const char *clause, double score)
{
    size_t end = BUFFER_COUNT(&narrator->story.ids, uint64_t);
    struct story_line line = {clause, score, narrator->line_start, end - narrator->line_start};
    BUFFER_PUSH(&narrator->story.lines, line);
    narrator->line_start = end;
}

static bool is_hazy(const struct voice *voice, const struct episode *episode)
{
    const struct world *world = voice->world;
    const struct rules *rules = voice->rules;
    return !rules->forgetting.as_in_paper && !(episode->flags & EPISODE_PINNED) &&
           forgetting_age_days(episode, &rules->calendar, world->today) > 1 &&
           forgetting_retention(episode, &rules->calendar, world->today) <
               HAZE * millionths_value(rules->forgetting.threshold);
}

// The task that a step is part of. A witness is only told one whose name is a single word.
static term_id backdrop_of(struct voice *voice, const struct episode *episode)
{
    const struct terms *terms = &voice->world->terms;
    term_id path[TASK_MAX_LEVELS];
    if (task_path(terms, episode->task, path) < 2)
        return 0;
    term_id top = task_name(terms, path[0]);
    bool is_short = words_of(voice, voice_clean(voice, terms_text(terms, top))).count == 1;
    return (episode->via == VIA_SELF || is_short) && clause_can_inflect(voice, top) ? top : 0;
}

// "Had a meal to eat" says nothing.
static bool says_the_same(const struct voice *voice, term_id why, term_id task)
{
    struct text reason = terms_text(&voice->world->terms, why);
    struct text deed = terms_text(&voice->world->terms, task);
    struct cue cue;
    cue_init(&cue, reason);
    bool is_same = cue_match_text(&cue, deed).found ||
                   (reason.size > STEM_BYTES && !memchr(reason.data, ' ', reason.size) &&
                    memmem(deed.data, deed.size, reason.data, STEM_BYTES));
    cue_close(&cue);
    return is_same;
}

// A place is not named twice running, and a full sentence leaves out the lesser details.
static struct predicate predicate_of(struct narrator *narrator, const struct strand *strand,
                                     const char *often, enum room room, bool with_backdrop)
{
    cite(narrator, strand);
    struct deed_sketch sketch =
        strand->blend ? (struct deed_sketch){strand->task, .actor = narrator->voice->npc->id,
                                             .is_habit = true}
                      : habit_sketch(narrator->strands, strand);
    const struct topic *topic = narrator->strands->query->topic;
    sketch.often = often;
    term_id object = objects_next(&sketch.objects, &(size_t){0});
    sketch.objects_vary |= object && object == narrator->last_object; // no "with a spear" twice
    narrator->last_object = object;
    bool wants_why =
        sketch.why && (room == ROOM_FOR_ALL || (strand->notable && room != ROOM_FOR_NONE));
    sketch.why =
        wants_why && !says_the_same(narrator->voice, sketch.why, sketch.task) ? sketch.why : 0;
    sketch.during = with_backdrop && strand->best ? backdrop_of(narrator->voice, strand->best) : 0;
    bool wants_place = (room != ROOM_FOR_NONE && !strand->dull) || strand->notable ||
                       (topic && topic_has(topic, sketch.place));
    sketch.omits_place = !wants_place || sketch.place == narrator->last_place;
    if (!sketch.omits_place && sketch.place)
        narrator->last_place = sketch.place;
    return clause_of(narrator->voice, &sketch);
}

static const char *often_of(struct narrator *narrator, const struct beat *beat)
{
    if (beat->kind == BEAT_NOW)
        return "";
    if (beat->kind == BEAT_BLEND)
        return times_part(narrator->voice,
                          beat->strand->blend->bag.kind == BAG_WEEK ? SAY_some_parts : SAY_in_part,
                          beat->moment.part);
    return beat->kind == BEAT_ROUTINE ? habit_frequency(narrator->strands, beat->strand)
                                      : habit_count(narrator->voice, beat->strand);
}

// Notes the deed as told. Done to somebody else, it is not the same deed.
static bool is_again(struct narrator *narrator, const struct beat *beat)
{
    if (beat->kind != BEAT_EVENT || !beat->strand->notable || narrator->strands->query->standalone)
        return false;
    struct keymap *told = &narrator->deeds_told;
    const struct episode *deed = beat->strand->best;
    uint64_t doing = keymap_add(told, (uint64_t)beat->strand->task << 32 | deed->actor);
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
        items[groups + size++] =
            predicate_of(narrator, beats[i].strand, is_shared ? "" : often,
                         again ? ROOM_FOR_NONE : room, beats[i].strand->notable && i + 1 == count);
        if (!is_shared) {
            items[groups] = voice_list_predicates(voice, &items[groups], size);
            groups++;
            size = 0;
        }
    }
    return voice_list_predicates(voice, items, groups);
}

static const char *sequel(struct narrator *narrator)
{
    static const enum wording links[] = {SAY_then, SAY_after_that, SAY_later};
    return voice_say(narrator->voice, narrator->voice->agreement,
                     links[narrator->sequels++ % COUNT_OF(links)], NULL, 0);
}

static const char *addition(struct narrator *narrator, struct predicate predicate)
{
    return narrator->additions++ % 2 == 0 ? say(narrator->voice, also, FORMS_OF(predicate))
                                          : say(narrator->voice, besides, FORMS_OF(predicate));
}

static const char *date_of(struct narrator *narrator, const struct beat *beat, struct moment moment)
{
    struct voice *voice = narrator->voice;
    const struct strands *strands = narrator->strands;
    bool is_that_week = strands->query->period.to - strands->query->period.from <=
                        calendar_days_to_ticks(&voice->world->rules->calendar,
                                               voice->world->rules->calendar.weekday_count);
    if (beat->strand->notable && is_that_week && !times_is_sharp(voice, moment.day))
        return say(voice, on_day_that_week, times_weekday(voice, moment.day));
    const char *when = times_moment(voice, moment);
    bool is_same = !times_is_sharp(voice, moment.day) && strcmp(when, narrator->last_when) == 0;
    narrator->last_when = strands->query->standalone ? "" : when;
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
        beats->strand->best->via == VIA_HEARD || before->strand->best->via == VIA_HEARD) {
        narrator->sequels = 0;
        return date_of(narrator, beats, moment);
    }
    if (beats->moment.part == before->moment.part || !moment.part)
        return sequel(narrator);
    narrator->sequels = 0;
    return moment.day >= voice->world->today ? times_moment(voice, moment)
           : moment.part->from_hour >= 18    ? times_part(voice, SAY_that_part, moment.part)
                                             : times_part(voice, SAY_in_part, moment.part);
}

static const char *routine_of(struct narrator *narrator, const struct beat *beats, size_t count)
{
    struct voice *voice = narrator->voice;
    const struct strands *strands = narrator->strands;
    const char *when = "";
    if (!narrator->before) {
        bool is_bounded = strands->query->period.from > -TICKS_FOREVER;
        when = is_bounded ? times_days(voice, strands->first_day, strands->last_day) : "";
    }
    struct predicate predicate;
    const char *often = often_of(narrator, beats);
    bool can_lead = count == 1 && !*when && strcmp(often, narrator->last_when) != 0 &&
                    strcmp(often, word(voice, often_each_day)) != 0 &&
                    strcmp(often, word(voice, twice)) != 0;
    narrator->last_when = can_lead ? often : "";
    if (can_lead) {
        when = often;
        predicate = predicate_of(narrator, beats->strand, "", ROOM_FOR_ALL, false);
    } else {
        predicate = predicates_of(narrator, beats, count);
    }
    if (!*when && beats->strand->best->via == VIA_SELF) {
        if (narrator->before)
            return addition(narrator, predicate);
        if (voice->world->today - strands->last_day <= 1 && beats->strand->days > 3 &&
            beats->sentences == 0)
            return say(voice, lately, FORMS_OF(predicate));
    }
    return clause_as_known(voice, beats->strand->best, when, predicate);
}

static const char *opening_of(struct narrator *narrator, const struct beat *beats, size_t count)
{
    struct voice *voice = narrator->voice;
    const struct beat *before = narrator->before;
    if (beats->kind == BEAT_ROUTINE)
        return routine_of(narrator, beats, count);
    struct predicate predicate = predicates_of(narrator, beats, count);
    if (beats->kind == BEAT_NOW)
        return say(voice, doing_now, FORMS_OF(predicate));
    if (beats->kind == BEAT_BLEND) {
        struct bag bag = beats->strand->blend->bag;
        const char *when = times_of_bag(voice, bag.first_day, bag.last_day);
        bool is_same = strcmp(when, narrator->last_when) == 0;
        narrator->last_when = when;
        if (!before || before->kind != BEAT_BLEND)
            return say(voice, blended, when, FORMS_OF(predicate));
        return is_same ? addition(narrator, predicate)
                       : say(voice, did, when, NPC_I, FORMS_OF(predicate));
    }
    const struct episode *best = beats->strand->best;
    if (beats->kind == BEAT_REPEATS && best->via == VIA_SELF && before &&
        before->kind >= BEAT_EVENT && before->moment.day == beats->moment.day)
        return addition(narrator, predicate);
    const char *text = clause_as_known(voice, best, when_of(narrator, beats, count), predicate);
    bool hazy = is_hazy(voice, best) && !narrator->was_hazy && beats->step_count == 0;
    narrator->was_hazy = hazy && !narrator->strands->query->standalone;
    return hazy ? say(voice, hazy, text) : text;
}

static int in_order(const void *a, const void *b)
{
    return ORDER(((const struct strand *)a)->first, ((const struct strand *)b)->first);
}

// A step of a step means little unless its parent is told too.
static bool has_context(const struct terms *terms, const struct strand *whole,
                        const struct strand *step, const struct strand *chosen, size_t count)
{
    const struct episode *parent = step->first->parent->episode;
    bool is_told =
        parent->level <= whole->best->level || task_name(terms, parent->task) == whole->task;
    for (size_t i = 0; i < count; i++)
        is_told |= chosen[i].first->episode->task == parent->task;
    return is_told;
}

// The best steps that there is room for, and that have not been told already, in order.
static size_t choose_steps(struct narrator *narrator, const struct beat *beat, struct buffer *steps)
{
    strands_steps(narrator->strands, beat->strand, steps);
    struct strand *all = BUFFER_ITEMS(steps, struct strand);
    size_t count = 0;
    for (size_t i = 0;
         i < BUFFER_COUNT(steps, struct strand) && count < beat->sentences * PLOT_STEPS_A_SENTENCE;
         i++) {
        if (beat->kind == BEAT_NOW && plot_is_under_way(narrator->voice->world, &all[i]))
            continue;
        if (!all[i].notable &&
            !has_context(&narrator->voice->world->terms, beat->strand, &all[i], all, count))
            continue;
        uint32_t known = narrator->steps_told.count;
        if (keymap_add(&narrator->steps_told, all[i].task) == known || all[i].notable)
            all[count++] = all[i];
    }
    if (count > 0)
        qsort(all, count, sizeof *all, in_order);
    return count;
}

// A story has only the first sentence of a text, as each one would count against its length.
static const char *with_text(struct narrator *narrator, const char *clause,
                             const struct strand *strand)
{
    struct voice *voice = narrator->voice;
    if (strand->count != 1 || !strand->best->text)
        return clause;
    struct text text = terms_text(&voice->world->terms, strand->best->text);
    for (size_t i = 0; !narrator->strands->query->standalone && i + 1 < text.size; i++) {
        if (text.data[i] && strchr(".!?", text.data[i]) && strchr(" \n", text.data[i + 1]))
            text.size = i + 1;
    }
    return text.size > 0 ? say(voice, with_text, clause, voice_quote(voice, text)) : clause;
}

static void tell_steps(struct narrator *narrator, const struct beat *beat, const char *opening)
{
    struct voice *voice = narrator->voice;
    struct buffer steps = {0};
    size_t count = choose_steps(narrator, beat, &steps);
    const struct strand *all = BUFFER_ITEMS(&steps, const struct strand);
    if (count == 0)
        add_line(narrator, with_text(narrator, opening, beat->strand), beat->strand->score);
    bool lacks_pronoun =
        voice->agreement != AGREE_FIRST && name_gender(voice, voice->npc->id) == GENDER_UNKNOWN;
    enum wording first = beat->kind == BEAT_NOW ? SAY_steps_so_far
                         : lacks_pronoun        ? SAY_steps_briefly
                                                : SAY_steps;
    size_t sentences = (count + PLOT_STEPS_A_SENTENCE - 1) / PLOT_STEPS_A_SENTENCE;
    for (size_t told = 0, line = 1; line <= sentences; line++) {
        struct predicate items[PLOT_STEPS_A_SENTENCE];
        size_t size = (count * line + sentences - 1) / sentences - told;
        for (size_t i = 0; i < size; i++, told++)
            items[i] =
                predicate_of(narrator, &all[told], "",
                             all[told].notable && size == 1 ? ROOM_FOR_ALL : ROOM_FOR_NONE, false);
        struct predicate list = voice_list_predicates(voice, items, size);
        const char *clause =
            line == 1 ? voice_say(voice, voice->agreement, first, VALUES(opening, FORMS_OF(list)))
            : beat->kind == BEAT_ROUTINE ? say(voice, more_steps, FORMS_OF(list))
            : beat->kind != BEAT_EVENT   ? addition(narrator, list)
                                         : say(voice, did, sequel(narrator), NPC_I, FORMS_OF(list));
        add_line(narrator, with_text(narrator, clause, &all[told - 1]), beat->strand->score);
    }
    buffer_close(&steps);
}

static void tell(struct narrator *narrator, const struct beat *beats, size_t count, bool is_last)
{
    const struct strand *strand = beats->strand;
    bool standalone = narrator->strands->query->standalone;
    if (standalone || !narrator->before || narrator->before->kind != beats->kind ||
        narrator->before->moment.day != beats->moment.day)
        narrator->last_place = narrator->last_object = 0;
    narrator->voice->last_teller = standalone ? 0 : narrator->voice->last_teller;
    const char *clause = opening_of(narrator, beats, count);
    if (is_last && strand->notable && beats->kind == BEAT_EVENT && strand->best->via != VIA_HEARD &&
        narrator->before && narrator->before->kind == BEAT_ROUTINE)
        clause = say(narrator->voice, but, clause);
    if (standalone && strand->best && (strand->best->flags & EPISODE_SECRET))
        clause = say(narrator->voice, secret, clause);
    double score = 0;
    for (size_t i = 0; i < count; i++)
        score = fmax(score, beats[i].strand->score);
    if (beats->sentences > 0)
        tell_steps(narrator, beats, clause);
    else
        add_line(narrator, count == 1 ? with_text(narrator, clause, strand) : clause, score);
    narrator->before = standalone ? NULL : &beats[count - 1];
}

struct story story_of(struct voice *voice, const struct story_query *query)
{
    struct strands strands;
    strands_gather(&strands, voice, query);
    struct plot plot = plot_of(&strands);
    struct narrator narrator = {voice, &strands, .last_when = "", .steps_told = keymap_of(0),
                                .deeds_told = keymap_of(0)};
    for (size_t i = 0, count; i < plot.count; i += count) {
        for (count = 1; i + count < plot.count && !plot.beats[i + count].opens;)
            count++;
        tell(&narrator, &plot.beats[i], count, i + count == plot.count);
    }
    narrator.story.untold = BUFFER_COUNT(&strands.items, struct strand) - plot.count;
    keymap_close(&narrator.steps_told);
    keymap_close(&narrator.deeds_told);
    plot_close(&plot);
    strands_close(&strands);
    return narrator.story;
}

void story_close(struct story *story)
{
    buffer_close(&story->lines);
    buffer_close(&story->ids);
}

const char *story_blank(struct voice *voice, const struct story_query *query)
{
    if (query->topic)
        return word(voice, nothing);
    if (query->vias == 1U << VIA_SAW || query->vias == 1U << VIA_HEARD)
        return query->vias == 1U << VIA_SAW ? word(voice, saw_nothing) : word(voice, heard_nothing);
    bool is_bounded = query->period.windowed || query->period.from > -TICKS_FOREVER ||
                      query->period.to < TICKS_FOREVER;
    return is_bounded ? word(voice, nothing_then) : word(voice, nothing_at_all);
}

void story_put(struct voice *voice, const struct story_query *query, struct buffer *out)
{
    struct story story = story_of(voice, query);
    const struct story_line *lines = BUFFER_ITEMS(&story.lines, const struct story_line);
    for (size_t i = 0; i < BUFFER_COUNT(&story.lines, struct story_line); i++)
        voice_add(voice, lines[i].clause, out);
    if (story.lines.size == 0)
        voice_add(voice, story_blank(voice, query), out);
    story_close(&story);
}

const char *story_of_episode(struct voice *voice, const struct episode *episode)
{
    voice->last_teller = 0;
    struct deed_sketch sketch = sketch_of(voice, episode);
    const char *text = clause_as_known(
        voice, episode, times_moment(voice, moment_of(voice, episode)), clause_of(voice, &sketch));
    return is_hazy(voice, episode) ? say(voice, hazy, text) : text;
}

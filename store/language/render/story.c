#include "store/language/render/story.h"

#include "store/language/render/names.h"
#include "store/language/render/opening.h"
#include "store/language/render/spells.h"
#include "store/language/render/steps.h"
#include "store/mind/opinion/amends.h"

#include <stdlib.h>

static int in_order(const void *a, const void *b)
{
    return ORDER(((const struct episode_group *)a)->first,
                 ((const struct episode_group *)b)->first);
}

// A step of a step means little unless its parent is told too.
static bool has_context(const struct terms *terms, const struct episode_group *whole,
                        const struct episode_group *step, const struct episode_group *chosen,
                        size_t count)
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
    steps_of(narrator->groups, beat->group, steps);
    struct episode_group *all = BUFFER_ITEMS(steps, struct episode_group);
    size_t count = 0;
    for (size_t i = 0; i < BUFFER_COUNT(steps, struct episode_group) &&
                       count < beat->sentences * PLOT_STEPS_A_SENTENCE;
         i++) {
        if (beat->kind == BEAT_NOW &&
            episode_is_under_way(narrator->voice->world, all[i].last->episode))
            continue;
        if (!all[i].notable &&
            !has_context(&narrator->voice->world->terms, beat->group, &all[i], all, count))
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
                             const struct episode_group *group)
{
    struct voice *voice = narrator->voice;
    if (!group->best || group->count != 1 || !group->best->text)
        return clause;
    struct text text = terms_text(&voice->world->terms, group->best->text);
    for (size_t i = 0; !narrator->groups->query->standalone && i + 1 < text.size; i++) {
        if (text.data[i] && strchr(".!?", text.data[i]) && strchr(" \n", text.data[i + 1]))
            text.size = i + 1;
    }
    return text.size > 0 ? say(voice, with_text, clause, voice_quote(voice, text)) : clause;
}

static const char *with_amends(struct voice *voice, const char *clause, const struct episode *deed)
{
    struct episode amends;
    if (!(deed->flags & EPISODE_AMENDED) || !amends_find(voice->npc, deed->key, &amends))
        return clause;
    struct deed_sketch sketch = sketch_of(voice, &amends);
    sketch.omits_place = true;
    struct predicate predicate = clause_of(voice, &sketch);
    struct name who = name_of(voice, sketch.actor, ROLE_ACTOR);
    const char *text =
        say_about(voice, sketch.actor, who.agreement, amends, who.text, FORMS_OF(predicate));
    struct name source = name_of(voice, sketch.teller, ROLE_ACTOR);
    if (amends.via == VIA_HEARD)
        text = say_of(voice, source.agreement, hearsay, source.text, text);
    return say(voice, amended, clause, text);
}

static void tell_steps(struct narrator *narrator, const struct beat *beat, const char *opening)
{
    struct voice *voice = narrator->voice;
    struct buffer steps = {0};
    size_t count = choose_steps(narrator, beat, &steps);
    const struct episode_group *all = BUFFER_ITEMS(&steps, const struct episode_group);
    if (count == 0)
        narrator_add_line(narrator, with_text(narrator, opening, beat->group), beat->group->score);
    bool lacks_pronoun = voice->agreement != AGREE_FIRST && voice->gender == GENDER_UNKNOWN;
    enum wording first = beat->kind == BEAT_NOW ? SAY_steps_so_far
                         : lacks_pronoun        ? SAY_steps_briefly
                                                : SAY_steps;
    size_t sentences = plot_sentences_for(count);
    for (size_t told = 0, line = 1; line <= sentences; line++) {
        struct predicate items[PLOT_STEPS_A_SENTENCE];
        size_t size = (count * line + sentences - 1) / sentences - told;
        for (size_t i = 0; i < size; i++, told++)
            items[i] = narrator_predicate(
                narrator, &all[told], "",
                all[told].notable && size == 1 ? ROOM_FOR_ALL : ROOM_FOR_NONE, false);
        struct predicate list = voice_list_predicates(voice, items, size);
        const char *clause =
            line == 1 ? voice_say(voice, voice->agreement, first, VALUES(opening, FORMS_OF(list)))
            : beat->kind == BEAT_ROUTINE ? say(voice, more_steps, FORMS_OF(list))
            : beat->kind != BEAT_EVENT
                ? narrator_addition(narrator, list)
                : say(voice, did, narrator_sequel(narrator), NPC_I, FORMS_OF(list));
        narrator_add_line(narrator, with_text(narrator, clause, &all[told - 1]),
                          beat->group->score);
    }
    buffer_close(&steps);
}

static void tell(struct narrator *narrator, const struct beat *beats, size_t count, bool is_last)
{
    const struct episode_group *group = beats->group;
    bool standalone = narrator->groups->query->standalone;
    if (standalone || !narrator->before || narrator->before->kind != beats->kind ||
        narrator->before->moment.day != beats->moment.day)
        narrator->last_place = narrator->last_object = 0;
    narrator->voice->last_teller = standalone ? 0 : narrator->voice->last_teller;
    const char *clause = opening_of(narrator, beats, count);
    if (is_last && group->notable && beats->kind == BEAT_EVENT && group->best->via != VIA_HEARD &&
        narrator->before && narrator->before->kind == BEAT_ROUTINE)
        clause = say(narrator->voice, but, clause);
    if (standalone && group->best && (group->best->flags & EPISODE_SECRET))
        clause = say(narrator->voice, secret, clause);
    double score = 0;
    for (size_t i = 0; i < count; i++)
        score = fmax(score, beats[i].group->score);
    if (beats->sentences > 0)
        tell_steps(narrator, beats, clause);
    else
        narrator_add_line(narrator, count == 1 ? with_text(narrator, clause, group) : clause,
                          score);
    struct buffer *lines = &narrator->story.lines;
    struct story_line *last =
        BUFFER_ITEMS(lines, struct story_line) + BUFFER_COUNT(lines, struct story_line) - 1;
    for (size_t i = 0; standalone && i < count; i++) {
        if (beats[i].group->best)
            last->clause = with_amends(narrator->voice, last->clause, beats[i].group->best);
    }
    narrator->before = standalone ? NULL : &beats[count - 1];
}

// One sentence of spells.
struct chapter {
    struct spell spells[SPELLS_A_SENTENCE];
    size_t count;
};

static int earliest_first(const void *first, const void *second)
{
    const struct spell *a = ((const struct chapter *)first)->spells;
    const struct spell *b = ((const struct chapter *)second)->spells;
    return a->start != b->start ? ORDER(a->start, b->start) : ORDER(b->score, a->score);
}

// The best first.
static struct buffer chapters_of(const struct episode_groups *groups)
{
    struct buffer chapters = {0};
    for (size_t i = 0; i < BUFFER_COUNT(&groups->spells, struct spell); i++) {
        const struct spell *spell = BUFFER_ITEMS(&groups->spells, const struct spell) + i;
        size_t count = BUFFER_COUNT(&chapters, struct chapter);
        struct chapter *all = BUFFER_ITEMS(&chapters, struct chapter);
        size_t place = 0;
        while (place < count && (all[place].count == SPELLS_A_SENTENCE ||
                                 !spells_go_together(groups->voice, &groups->query->period,
                                                     all[place].spells, spell)))
            place++;
        struct chapter fresh = {{*spell}, 1};
        if (place < count)
            all[place].spells[all[place].count++] = *spell;
        else
            BUFFER_PUSH(&chapters, fresh);
    }
    return chapters;
}

// Spells have up to two sentences in five, and any that the deeds leave. Cuts the chapters to
// those that fit, in order.
static struct plot plan(const struct episode_groups *groups, struct buffer *chapters)
{
    int64_t budget = min_i64((int64_t)groups->query->sentences, STORY_MAX_SENTENCES);
    int64_t count = (int64_t)BUFFER_COUNT(chapters, struct chapter);
    struct plot plot = plot_of(groups, (size_t)(budget - min_i64(count, (2 * budget + 1) / 5)));
    count = min_i64(count, budget - (int64_t)plot.sentences);
    chapters->size = (size_t)count * sizeof(struct chapter);
    if (count > 0)
        qsort(chapters->data, (size_t)count, sizeof(struct chapter), earliest_first);
    return plot;
}

// Tells those from `*next` on that began by then.
static void tell_chapters(struct narrator *narrator, const struct buffer *chapters, size_t *next,
                          int64_t by)
{
    const struct chapter *all = BUFFER_ITEMS(chapters, const struct chapter);
    for (; *next < BUFFER_COUNT(chapters, struct chapter) && all[*next].spells->start <= by;
         ++*next) {
        const struct chapter *chapter = &all[*next];
        narrator_add_line(narrator,
                          spells_clause(narrator->voice, &narrator->groups->query->period,
                                        chapter->spells, chapter->count),
                          chapter->spells->score);
        narrator->before = NULL;
        narrator->last_when = "";
        narrator->voice->last_teller = 0;
    }
}

struct story story_of(struct voice *voice, const struct story_query *query)
{
    struct episode_groups groups;
    groups_gather(&groups, voice, query);
    struct buffer chapters = chapters_of(&groups);
    size_t chapter_count = BUFFER_COUNT(&chapters, struct chapter);
    struct plot plot = plan(&groups, &chapters);
    struct narrator narrator = {voice,
                                &groups,
                                .last_when = "",
                                .is_lone = plot.count == 1 || query->standalone,
                                .steps_told = keymap_of(0),
                                .deeds_told = keymap_of(0)};
    size_t told = 0;
    for (size_t i = 0, count; i < plot.count; i += count) {
        for (count = 1; i + count < plot.count && !plot.beats[i + count].opens;)
            count++;
        if (plot.beats[i].kind != BEAT_ROUTINE) // a spell that began that very day comes after it
            tell_chapters(&narrator, &chapters, &told,
                          plot.beats[i].order - voice->world->rules->calendar.day_length);
        tell(&narrator, &plot.beats[i], count, i + count == plot.count);
    }
    tell_chapters(&narrator, &chapters, &told, INT64_MAX);
    narrator.story.untold =
        BUFFER_COUNT(&groups.items, struct episode_group) - plot.count + chapter_count - told;
    buffer_close(&chapters);
    keymap_close(&narrator.steps_told);
    keymap_close(&narrator.deeds_told);
    plot_close(&plot);
    groups_close(&groups);
    return narrator.story;
}

void story_close(struct story *story)
{
    buffer_close(&story->lines);
    buffer_close(&story->ids);
}

struct told_list story_told_in(struct voice *voice, const struct story *story,
                               const struct story_line *line)
{
    struct told *told = buffer_new_block(&voice->blocks, (line->id_count + 1) * sizeof *told);
    for (size_t i = 0; i < line->id_count; i++)
        told[i].episode = BUFFER_ITEMS(&story->ids, const uint64_t)[line->first_id + i];
    return (struct told_list){told, line->id_count};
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

bool story_put_if_any(struct voice *voice, const struct story_query *query, struct buffer *out)
{
    struct story story = story_of(voice, query);
    const struct story_line *lines = BUFFER_ITEMS(&story.lines, const struct story_line);
    for (size_t i = 0; i < BUFFER_COUNT(&story.lines, struct story_line); i++) {
        voice_add(voice, lines[i].clause, out);
        voice_note_told(voice, story_told_in(voice, &story, &lines[i]));
    }
    bool any = story.lines.size > 0;
    story_close(&story);
    return any;
}

void story_put(struct voice *voice, const struct story_query *query, struct buffer *out)
{
    if (!story_put_if_any(voice, query, out))
        voice_add(voice, story_blank(voice, query), out);
}

static const char *account_of(struct voice *voice, const struct episode *episode,
                              const struct deed_sketch *sketch)
{
    voice->last_teller = 0;
    voice_note_told(voice, (struct told_list){&(struct told){episode->id}, 1});
    const char *text = clause_as_known(
        voice, episode, times_moment(voice, moment_of(voice, episode)), clause_of(voice, sketch));
    return narrator_is_hazy(voice, episode) ? say(voice, hazy, text) : text;
}

const char *story_of_episode(struct voice *voice, const struct episode *episode)
{
    struct deed_sketch sketch = sketch_of(voice, episode);
    return with_amends(voice, account_of(voice, episode, &sketch), episode);
}

const char *story_of_accomplice(struct voice *voice, const struct episode *episode,
                                term_id accomplice)
{
    struct deed_sketch sketch = sketch_of(voice, episode);
    struct term_list all = sketch.companions;
    term_id *others = buffer_new_block(&voice->blocks, (all.count + 1) * sizeof *others);
    sketch.companions = (struct term_list){others};
    for (uint32_t i = 0; i < all.count; i++) {
        if (all.ids[i] != accomplice)
            others[sketch.companions.count++] = all.ids[i];
    }
    const char *text = say(voice, accomplice, account_of(voice, episode, &sketch),
                           name_of(voice, accomplice, ROLE_ACTOR).text);
    return with_amends(voice, text, episode);
}

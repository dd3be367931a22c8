#include "store/language/render/narrator.h"

#include "store/language/render/names.h"
#include "store/mind/episodic/forgetting.h"

// A memory is hazy once its retention is within this factor of being forgotten.
#define HAZE 1.25
#define STEM_BYTES 4

static void cite(struct narrator *narrator, const struct episode_group *group)
{
    for (const struct group_member *member = group->first; member; member = member->next_in_group)
        BUFFER_PUSH(&narrator->story.ids, member->episode->id);
}

void narrator_add_line(struct narrator *narrator, const char *clause, double score)
{
    size_t end = BUFFER_COUNT(&narrator->story.ids, uint64_t);
    struct story_line line = {clause, score, narrator->line_start, end - narrator->line_start};
    BUFFER_PUSH(&narrator->story.lines, line);
    narrator->line_start = end;
}

bool narrator_is_hazy(const struct voice *voice, const struct episode *episode)
{
    const struct world *world = voice->world;
    const struct rules *rules = voice->rules;
    return !rules->forgetting.as_in_paper && !(episode->flags & EPISODE_PINNED) &&
           !forgetting_is_landmark(episode, rules) &&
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
    bool is_short = words_of_term(voice, top).count == 1;
    return (episode->via == VIA_SELF || is_short) && clause_can_inflect(voice, top) ? top : 0;
}

// "Had a meal to eat" says nothing.
static bool says_the_same(const struct voice *voice, term_id why, term_id task)
{
    struct text reason = terms_text(&voice->world->terms, why);
    struct text deed = terms_text(&voice->world->terms, task);
    struct cue cue;
    cue_init(&cue, reason);
    bool is_same =
        cue_match_text(&cue, deed).found ||
        (deed.size > 0 && reason.size > STEM_BYTES && !memchr(reason.data, ' ', reason.size) &&
         memmem(deed.data, deed.size, reason.data, STEM_BYTES));
    cue_close(&cue);
    return is_same;
}

struct predicate narrator_predicate(struct narrator *narrator, const struct episode_group *group,
                                    const char *often, enum room room, bool with_backdrop)
{
    cite(narrator, group);
    struct deed_sketch sketch =
        group->blend
            ? (struct deed_sketch){group->task, .actor = narrator->voice->npc->id, .is_habit = true}
            : habit_sketch(narrator->groups, group);
    const struct topic *topic = narrator->groups->query->topic;
    sketch.often = often;
    term_id object = objects_next(&sketch.objects, &(size_t){0});
    sketch.objects_vary |= object && object == narrator->last_object; // no "with a spear" twice
    narrator->last_object = object;
    bool wants_why =
        sketch.why && (room == ROOM_FOR_ALL || (group->notable && room != ROOM_FOR_NONE));
    sketch.why =
        wants_why && !says_the_same(narrator->voice, sketch.why, sketch.task) ? sketch.why : 0;
    sketch.during = with_backdrop && group->best ? backdrop_of(narrator->voice, group->best) : 0;
    bool wants_place = (room != ROOM_FOR_NONE && !group->dull) || group->notable ||
                       (topic && topic_has(topic, sketch.place));
    sketch.omits_place = !wants_place || sketch.place == narrator->last_place;
    if (!sketch.omits_place && sketch.place)
        narrator->last_place = sketch.place;
    return clause_of(narrator->voice, &sketch);
}

const char *narrator_sequel(struct narrator *narrator)
{
    static const enum wording links[] = {SAY_then, SAY_after_that, SAY_later};
    return voice_say(narrator->voice, narrator->voice->agreement,
                     links[narrator->sequels++ % COUNT_OF(links)], NULL, 0);
}

const char *narrator_addition(struct narrator *narrator, struct predicate predicate)
{
    return narrator->additions++ % 2 == 0 ? say(narrator->voice, also, FORMS_OF(predicate))
                                          : say(narrator->voice, besides, FORMS_OF(predicate));
}

// Replies about what an NPC usually does, and is doing now.
#include "store/language/parse/day_parts.h"
#include "store/language/parse/tokens.h"
#include "store/language/render/clause.h"
#include "store/language/render/spells.h"
#include "store/language/render/story.h"
#include "store/language/render/times.h"
#include "store/language/reply/reply.h"
#include "store/mind/timing/chronobag.h"

#define MOST_HABITS 3
#define NODES_READ 100
#define SENTENCE_LABEL_BYTES 100
#define DAYS_COUNTED 64 // one bit for each
#define DAYS_THAT_SHOW_A_HABIT 3
// A habit that is this much weaker than the strongest is only had sometimes.
#define USUAL_SHARE 0.3
#define USUAL_PART_SHARE 0.8

static struct shortlist spread(const struct voice *voice, const struct cues *cues)
{
    struct graph graph;
    graph_open(&graph, voice->world, voice->npc);
    struct shortlist nodes = chronobag_spread(&graph, (struct bag){BAG_USUAL}, cues, NODES_READ);
    graph_close(&graph);
    return nodes;
}

bool reply_tell_usual_time(struct reply *reply, term_id task)
{
    struct voice *voice = reply->voice;
    struct shortlist nodes = spread(voice, &(struct cues){.tasks = {&task, 1}});
    const struct active_node *all = shortlist_items(&nodes);
    const char *parts[MOST_HABITS];
    size_t count = 0;
    for (size_t i = 0; i < nodes.count && count < MOST_HABITS; i++) {
        const struct day_part *part = parts_find(&voice->world->rules->calendar, all[i].name);
        if (part && all[i].activation >= all->activation * USUAL_PART_SHARE)
            parts[count++] = times_part(voice, SAY_in_part, part);
    }
    shortlist_close(&nodes);
    if (count == 0)
        return false;
    struct predicate predicate = clause_of_task(voice, task);
    reply_query_when(reply, task);
    reply_say(reply,
              say(voice, usually_then, voice_list(voice, parts, count), FORMS_OF(predicate)));
    return true;
}

const struct day_part *reply_part_asked(const struct reply *reply)
{
    struct tokens tokens;
    tokens_read(reply->question->when, &tokens);
    while (tokens_are(&tokens, 0, "in|at|on|during|of|the|an|a"))
        tokens_remove(&tokens, 0, 1);
    return parts_find(&reply->voice->world->rules->calendar,
                      tokens_join(&tokens, 0, tokens.count, &reply->voice->blocks));
}

// On how many of the recent days the NPC remembers that task in that period. 0 is any task.
static int days_with(const struct voice *voice, term_id task, const struct period *period)
{
    const struct calendar *calendar = &voice->world->rules->calendar;
    uint64_t days = 0;
    struct history_reader reader = history_read(&voice->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        int64_t ago = voice->world->today - calendar_day(calendar, head->start);
        if (head->via == VIA_SELF && head->level == 1 && ago >= 0 && ago < DAYS_COUNTED &&
            episode_is_within(voice->world, head, period) &&
            (!task || task_name(&voice->world->terms, history_whole(&reader)->task) == task))
            days |= (uint64_t)1 << ago;
    }
    return __builtin_popcountll(days);
}

struct habit_list {
    struct predicate items[MOST_HABITS];
    size_t count, bytes;
};

static void add_habit(struct voice *voice, struct habit_list *habits, term_id task)
{
    size_t bytes = habits->bytes + terms_text(&voice->world->terms, task).size;
    if (habits->count == 0 || (habits->count < MOST_HABITS && bytes <= SENTENCE_LABEL_BYTES)) {
        habits->items[habits->count++] = clause_of_task(voice, task);
        habits->bytes = bytes;
    }
}

// A task with many steps is stored often, so remembered days are the better guide while there are
// enough of them. False if there is nothing to say.
static bool tell_habits(struct reply *reply, const struct day_part *part, bool with_occasional)
{
    struct voice *voice = reply->voice;
    const struct period window = {-TICKS_FOREVER, TICKS_FOREVER, true,
                                  calendar_window(&voice->world->rules->calendar, part)};
    int days = days_with(voice, 0, &PERIOD_ALL_TIME);
    struct shortlist nodes = spread(voice, &(struct cues){part});
    const struct active_node *all = shortlist_items(&nodes);
    struct habit_list usual = {0};
    struct habit_list occasional = {0};
    double strongest = 0;
    for (size_t i = 0, read = 0; i < nodes.count && read < (size_t)4 * MOST_HABITS; i++) {
        if (all[i].kind != NODE_TASK || all[i].depth > 0)
            continue;
        read++;
        term_id task = terms_find(&voice->world->terms, TERM_LABEL, all[i].name);
        strongest = fmax(strongest, all[i].activation);
        bool is_usual = days >= DAYS_THAT_SHOW_A_HABIT
                            ? days_with(voice, task, &window) * 2 > days
                            : all[i].activation >= strongest * USUAL_SHARE;
        add_habit(voice, is_usual ? &usual : &occasional, task);
    }
    shortlist_close(&nodes);
    const char *when = times_part(voice, SAY_in_part, part);
    struct predicate list = voice_list_predicates(voice, usual.items, usual.count);
    if (usual.count > 0)
        reply_say(reply, say(voice, usually, when, FORMS_OF(list)));
    list = voice_list_predicates(voice, occasional.items, occasional.count);
    if (with_occasional && occasional.count > 0)
        reply_say(reply, say(voice, sometimes, usual.count > 0 ? "" : when, FORMS_OF(list)));
    return usual.count > 0 || (with_occasional && occasional.count > 0);
}

void reply_usually(struct reply *reply)
{
    struct voice *voice = reply->voice;
    const struct calendar *calendar = &voice->world->rules->calendar;
    const struct day_part *part = reply_part_asked(reply);
    // "What do you do?" may well mean for a living.
    if (reply->question->when.size == 0 && !(reply->question->marks & MARK_HABIT))
        reply_tell_attribute(reply, voice->npc->id, text_of("job"));
    if (part && !tell_habits(reply, part, true))
        reply_say(reply, say(voice, no_habit, times_part(voice, SAY_in_part, part)));
    for (int64_t i = 0; reply->question->when.size == 0 && i < calendar->part_count; i++) {
        if (tell_habits(reply, &calendar->parts[i], false) && !part)
            part = &calendar->parts[i];
    }
    if (!part) {
        reply_story(reply);
        return;
    }
    reply_query(reply, QUERY_USUAL)->part = part;
}

// Whether the routine has every id that the question names.
static bool has_all_named(const struct reply *reply, const struct routine *routine)
{
    const struct deed_pattern *pattern = &reply->pattern;
    for (size_t i = 0; i < pattern->frame.count; i++) {
        const struct topic *named = &pattern->given[i].topic;
        bool is_there = topic_has(named, reply->voice->npc->id);
        for (size_t j = 0; j < COUNT_OF(routine->terms); j++)
            is_there |= topic_has(named, routine->terms[j]);
        if (!is_there)
            return false;
    }
    return true;
}

static bool is_asked_for(struct reply *reply, const struct routine *routine, struct cue *verb,
                         struct cue *converse)
{
    const struct voice *voice = reply->voice;
    const struct deed_pattern *pattern = &reply->pattern;
    term_id doer = routine_is_own(routine) ? voice->npc->id : routine->other;
    term_id partner = routine_is_own(routine) ? routine->other : voice->npc->id;
    return has_all_named(reply, routine) &&
           ((cue_match(verb, voice->world, routine->task).found &&
             (!pattern->has_actor || topic_has(&pattern->actor.topic, doer))) ||
            (cue_match(converse, voice->world, routine->task).found &&
             routine->role != ROUTINE_SEEN && topic_has(&pattern->actor.topic, partner)));
}

bool reply_tell_routine(struct reply *reply)
{
    struct voice *voice = reply->voice;
    struct cue verb;
    struct cue converse;
    cue_init(&verb, reply->pattern.frame.verb);
    cue_init(&converse, text_of(deed_converse(&verb) ? deed_converse(&verb) : ""));
    bool is_told = false;
    for (uint32_t i = 0; i < routines_count(voice->npc) && !is_told; i++) {
        const struct routine *routine = &voice->npc->mind->routines->items[i];
        if (!is_asked_for(reply, routine, &verb, &converse))
            continue;
        struct topic topic = {{routine->other ? routine->other : routine->task}, 1, true};
        struct buffer spells = spells_of(voice, &(struct story_query){reply->period, &topic});
        const struct spell *all = BUFFER_ITEMS(&spells, const struct spell);
        for (size_t j = 0; j < BUFFER_COUNT(&spells, struct spell) && !is_told; j++) {
            is_told = all[j].routine.task == routine->task;
            if (is_told)
                reply_say(reply, spells_clause(voice, &reply->period, all + j, 1));
        }
        buffer_close(&spells);
        reply_query_when(reply, routine->task);
    }
    cue_close(&verb);
    cue_close(&converse);
    return is_told;
}

bool reply_tell_blend(struct reply *reply)
{
    struct voice *voice = reply->voice;
    term_id about = reply_task_or_id(reply);
    struct graph graph;
    graph_open(&graph, voice->world, voice->npc);
    struct shortlist blends =
        about ? blends_of_subject(&graph, voice->npc, terms_text(&voice->world->terms, about), 1)
              : (struct shortlist){0};
    const struct blend *blend = shortlist_items(&blends);
    term_id task = blends.count > 0 && blend->task.data
                       ? terms_find(&voice->world->terms, TERM_LABEL, blend->task)
                       : 0;
    if (task) {
        reply_query_when(reply, about);
        struct predicate predicate = clause_of_task(voice, task);
        reply_say(reply, say(voice, blended,
                             times_of_bag(voice, blend->bag.first_day, blend->bag.last_day),
                             FORMS_OF(predicate)));
    }
    shortlist_close(&blends);
    graph_close(&graph);
    return task != 0;
}

static bool is_more_present(const struct world *world, const struct episode *a,
                            const struct episode *b)
{
    bool goes_on = episode_is_under_way(world, a);
    return goes_on == episode_is_under_way(world, b) ? topic_prefers(a, b, true) : goes_on;
}

// The latest top-level task that is under way, or else the last that was done.
void reply_doing(struct reply *reply)
{
    struct voice *voice = reply->voice;
    reply_query(reply, QUERY_SHORT_TERM);
    struct episode deed = {0};
    struct history_reader reader = history_read(&voice->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via == VIA_SELF && head->level == 1 &&
            (!deed.id || is_more_present(voice->world, head, &deed)))
            deed = *history_whole(&reader);
    }
    if (!deed.id) {
        reply_say(reply, word(voice, nothing_at_all));
    } else if (episode_is_under_way(voice->world, &deed)) {
        struct deed_sketch sketch = sketch_of(voice, &deed);
        struct predicate predicate = clause_of(voice, &sketch);
        reply_say(reply, say(voice, doing_now, FORMS_OF(predicate)));
    } else {
        reply_say(reply, story_of_episode(voice, &deed));
    }
}

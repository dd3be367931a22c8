#include "store/language/render/steps.h"

#include "store/language/render/clause.h"
#include "store/language/render/grouper.h"
#include "store/language/render/names.h"

#define MAX_STEPS 64

// `in_whole` is within something that matters as a whole, where no step stands out.
static void group_steps(struct grouper *grouper, const struct episode_group *group,
                        const struct group_member *member, bool in_whole)
{
    const struct voice *voice = grouper->groups->voice;
    in_whole |= !member->lifted && !member->mixed;
    for (struct group_member *step = member->first_child; step; step = step->next_sibling) {
        if (step->apart)
            continue;
        term_id task = task_name(&voice->world->terms, step->episode->task);
        bool notable = !in_whole && !step->lifted && groups_is_notable(voice->rules, step->episode);
        uint32_t key[] = {task, notable, group->count == 1 ? step->episode->target : 0};
        if (task != group->task)
            grouper_add(grouper, step, notable, grouper_key(grouper, key, COUNT_OF(key)));
        group_steps(grouper, group, step, in_whole);
    }
}

// "Shaped the loaves" does, but "beat" and "held down" mean nothing without their parents.
static bool stands_by_itself(struct voice *voice, const struct episode_group *step)
{
    struct deed_sketch sketch = sketch_of(voice, step->best);
    sketch.place = 0;
    sketch.objects_vary = true; // so that no tool is named
    const char *words = clause_of(voice, &sketch).form[FORM_DO];
    struct lower last = last_word(words);
    return strchr(words, ' ') && !english_is(WORD_PREPOSITION, last.text) &&
           !english_is(WORD_ADVERB, last.text);
}

// Finding and fetching things are part of everything.
static bool is_errand(struct voice *voice, term_id task)
{
    struct words words = words_of_term(voice, task);
    const char *start =
        words.count < 2 ? "" : voice_print(voice, "%s_%s", words.at[0], words.at[1]);
    return is_among(start, "look_around look_for pick_up put_back search_for");
}

// `depth` is 1 for a step of the group itself.
static bool is_worth_telling(struct voice *voice, const struct episode_group *step, int depth,
                             size_t main_steps)
{
    // A summary such as "two friends discussing the election" is no step, and is better left out.
    struct text name = terms_text(&voice->world->terms, step->task);
    if ((name.size > 60 && name.data[name.size - 1] == '.') ||
        (name.size > 40 && !clause_can_inflect(voice, step->task)))
        return false;
    if (main_steps > 1 && is_errand(voice, step->task) && (depth > 1 || main_steps > 2))
        return false;
    return depth <= 1 || (depth == 2 && (main_steps < 2 || stands_by_itself(voice, step)));
}

void steps_of(const struct episode_groups *groups, const struct episode_group *group,
              struct buffer *steps)
{
    steps->size = 0;
    struct grouper grouper = grouper_of(groups, steps);
    for (const struct group_member *member = group->first; member; member = member->next_in_group)
        group_steps(&grouper, group, member, false);
    grouper_close(&grouper);
    struct episode_group *all = BUFFER_ITEMS(steps, struct episode_group);
    size_t count = BUFFER_COUNT(steps, struct episode_group);
    size_t main_steps = 0;
    for (size_t i = 0; i < count; i++) {
        main_steps += all[i].best->level == group->best->level + 1;
        all[i].score = (all[i].notable ? 1 + millionths_value(all[i].best->importance)
                                       : 1.0 / all[i].best->level) +
                       0.05 * all[i].hours / (all[i].hours + 1);
    }
    groups_sort(steps);
    size_t kept = 0;
    for (size_t i = 0; i < count && i < MAX_STEPS; i++) {
        int depth = all[i].best->level - group->best->level;
        if (all[i].notable || is_worth_telling(groups->voice, &all[i], depth, main_steps))
            all[kept++] = all[i];
    }
    steps->size = kept * sizeof *all;
}

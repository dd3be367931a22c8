// The history's steps as a part of a mind. Others are in history_codec.c and history_merger.c.
#include "store/base/keymap.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/episodic/forgetting.h"
#include "store/mind/episodic/renumbering.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/opinion/tallies.h"
#include "store/mind/parts.h"
#include "store/mind/routines/routines.h"

// It lies within the mind, so every mind has one.
bool history_is_present(const struct entity *npc)
{
    (void)npc;
    return true;
}

size_t history_bytes(const struct entity *npc)
{
    return heap_cost(npc->mind->history.live) + pages_bytes(&npc->mind->history.pages);
}

bool history_night(const struct night_pass *night)
{
    struct entity *npc = night->npc;
    stack_expire(npc, calendar_days_to_ticks(&night->rules->calendar, night->morning));
    routines_keep(night);
    forgetting_pass(night->world, npc, night->rules, night->morning - night->nights,
                    night->morning);
    forgetting_enforce_cap(night->world, npc, night->rules, night->morning);
    history_trim(&npc->mind->history, &night->world->heap);
    return false;
}

static bool scrub_episode(struct episode *episode, void *context)
{
    const struct scrub *scrub = context;
    struct terms *terms = &scrub->world->terms;
    if (episode->actor == scrub->id || episode->true_actor == scrub->id) {
        rumour_drop(scrub->world, scrub->npc, episode->id);
        return false;
    }
    bool touched = rumour_scrub(scrub, episode->id);
    touched |= scrub_replace(&episode->target, scrub->id, scrub->someone);
    touched |= scrub_replace(&episode->place, scrub->id, 0);
    touched |= objects_replace(&episode->objects, scrub->id, 0);
    term_id companions = group_replacing(terms, episode->companions, scrub->id, scrub->someone);
    touched |= companions != episode->companions;
    episode->companions = companions;
    episode->audience = group_replacing(terms, episode->audience, scrub->id, scrub->someone);
    if (touched)
        episode->text = episode->data = 0;
    episode->task = scrubbed_task(scrub, episode->task);
    term_id *texts[] = {&episode->text, &episode->data, &episode->why, &episode->key,
                        &episode->amends};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        // In an episode that they were part of, no namesake is meant.
        if (screen_finds(scrub->screen, *texts[i], USED_AS_TEXT) ||
            (touched && aliases_are_in(&scrub->screen->erased->aliases,
                                       terms_text(terms, *texts[i]), SEARCH_ALL)))
            *texts[i] = 0;
    }
    return true;
}

void history_erase(const struct scrub *scrub)
{
    history_rewrite(scrub->world, &scrub->npc->mind->history, false, scrub_episode, (void *)scrub);
}

static bool rename_episode(struct episode *episode, void *context)
{
    const struct renaming *renaming = context;
    episode->id = renumbering_find(renaming->plan, episode->id);
    episode->parent = renumbering_find(renaming->plan, episode->parent);
    term_id *groups[] = {&episode->companions, &episode->audience};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        *groups[i] = group_replacing(&renaming->world->terms, *groups[i], renaming->npc->id,
                                     renaming->new_id);
    return true;
}

void history_rename(const struct renaming *renaming)
{
    history_rewrite(renaming->world, &renaming->npc->mind->history, false, rename_episode,
                    (void *)renaming);
}

static bool shift_episode(struct episode *episode, void *context)
{
    const struct shift *shift = context;
    episode->start += shift->ticks;
    episode->end += shift->ticks;
    episode->heard_at += shift->ticks;
    return true;
}

void history_move(const struct shift *shift)
{
    struct history *history = &shift->npc->mind->history;
    stack_stop(shift->npc, shift->world->clock);
    history_rewrite(shift->world, history, true, shift_episode, (void *)shift);
    // It may come from a later hour, and its next deeds here are not late for that.
    history->latest_start = min_i64(history->latest_start + shift->ticks, shift->clock);
}

void history_release(struct world *world, struct entity *npc)
{
    history_empty(world, &npc->mind->history);
}

void history_free(struct heap *heap, struct entity *npc)
{
    history_close(&npc->mind->history, heap);
}

static bool is_within_bounds(const struct episode_page *page, const struct episode *episode)
{
    return episode->id >= page->least_id && episode->id <= page->greatest_id &&
           (episode->via == VIA_HEARD ? episode->heard_at : episode->end) <= page->latest;
}

static const char *check_episodes(const struct world *world, const struct history *history,
                                  struct keymap *ids)
{
    uint32_t pinned = 0;
    for (struct history_reader reader = history_read(history); history_next(&reader);) {
        const struct episode *episode = history_whole(&reader);
        uint32_t known = ids->count;
        CHECK(keymap_add(ids, episode->id) == known);
        CHECK(world_has_numbered(world, episode->id) && episode->parent < episode->id);
        CHECK(episode->start <= episode->end);
        CHECK(reader.live_index > 0 ||
              is_within_bounds(&history->pages.all[reader.place.page], episode));
        CHECK((episode->via == VIA_SELF) == (episode->actor == 0));
        CHECK(episode->level ==
              (episode->via == VIA_SELF ? terms_get(&world->terms, episode->task)->level : 1));
        CHECK(!(episode->flags & EPISODE_OPEN) || history->stack.deadline != TICKS_FOREVER);
        pinned += (episode->flags & EPISODE_PINNED) != 0;
    }
    CHECK(ids->count == history->count);
    CHECK(pinned == history->pinned_count);
    return NULL;
}

const char *history_check(const struct world *world, const struct entity *npc)
{
    const struct history *history = &npc->mind->history;
    CHECK(history->live_count <= history->live_capacity);
    CHECK(tallies_are_right(world, npc));
    for (uint32_t i = 1; i < history->live_count; i++)
        CHECK(history->live[i - 1].id < history->live[i].id);
    struct keymap ids = keymap_of(history->count);
    const char *broken = check_episodes(world, history, &ids);
    keymap_close(&ids);
    return broken;
}

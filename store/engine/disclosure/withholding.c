#include "store/engine/disclosure/withholding.h"

#include "store/base/keymap.h"
#include "store/engine/disclosure/pretence.h"
#include "store/mind/belief/common_knowledge.h"
#include "store/mind/belief/deaths.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/shared_deeds.h"
#include "store/mind/mind.h"
#include "store/mind/sightings/sighting_loss.h"
#include "store/mind/timing/bags.h"
#include "store/mind/timing/timing.h"
#include "store/names/spelling.h"

// An episode that has steps.
struct plot {
    uint64_t id, parent;
    enum discretion own, steps;
    bool is_known; // to the listener
    bool is_lied_about;
};

struct withholding {
    struct world *world;
    struct entity *npc;
    term_id listener;
    enum discretion trust;
    struct keymap places; // of the plots, by id
    struct buffer plots;
    struct keymap hidden_days; // a task and a day, for each plot that is kept back
    struct buffer alibis;      // of struct alibi
    struct keymap keys;        // of the deeds that are shown
    bool shows_amends;
};

static term_id blamed_for(const struct withholding *all, const struct episode *episode)
{
    const struct shared_deed *shared = shared_deeds_find(all->npc, episode->id, all->listener);
    return shared ? shared->blamed : 0;
}

// The listener did it, had a hand in it, saw it, told the NPC of it, or has been told.
static bool is_known(const struct withholding *all, const struct episode *episode)
{
    return all->listener && ((episode->via == VIA_SAW && episode->actor == all->listener) ||
                             (episode->via != VIA_HEARD &&
                              term_list_has(group_members(&all->world->terms, episode->companions),
                                            all->listener)) ||
                             rumour_source_of(all->npc, episode->id).teller == all->listener ||
                             shared_deeds_find(all->npc, episode->id, all->listener));
}

static struct plot plot_of(const struct withholding *all, const struct episode *episode)
{
    return (struct plot){episode->id,
                         episode->parent,
                         discretion_of_deed(episode, all->npc->id),
                         discretion_of_steps(episode),
                         is_known(all, episode),
                         blamed_for(all, episode) != 0};
}

static const struct plot *plot_above(const struct withholding *all, const struct plot *plot)
{
    uint32_t place = keymap_find(&all->places, plot->parent);
    return place == KEYMAP_ABSENT ? NULL : BUFFER_ITEMS(&all->plots, const struct plot) + place;
}

// Whether the NPC would bring it up if the listener knew nothing of it. It cannot own to the steps
// of what it has blamed on somebody else.
static bool is_freely_told(const struct withholding *all, const struct plot *plot)
{
    if (plot->steps > all->trust)
        return false;
    while (plot && plot->own <= all->trust && !plot->is_lied_about)
        plot = plot_above(all, plot);
    return !plot;
}

static bool is_owned_to(const struct withholding *all, const struct plot *plot)
{
    return is_freely_told(all, plot) || (plot->is_known && !plot->is_lied_about);
}

static void find_plots(struct withholding *all)
{
    struct history_reader reader = history_read(&all->npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (!(head->flags & EPISODE_PARENT) ||
            keymap_add(&all->places, head->id) < BUFFER_COUNT(&all->plots, struct plot))
            continue;
        struct plot plot = plot_of(all, history_whole(&reader));
        BUFFER_PUSH(&all->plots, plot);
    }
}

// An innocent step is told without the plots above it that are not.
static void leave_out_plots(const struct withholding *all, const struct plot *plot,
                            struct episode *episode)
{
    struct terms *terms = &all->world->terms;
    term_id path[TASK_MAX_LEVELS];
    unsigned levels = task_path(terms, episode->task, path);
    unsigned hidden = 0;
    for (unsigned level = levels - 1; level-- > 0 && (plot = plot_above(all, plot));) {
        if (is_owned_to(all, plot))
            continue;
        hidden |= 1U << level;
        episode->level--;
        episode->parent = episode->parent == plot->id ? plot->parent : episode->parent;
    }
    if (!hidden)
        return;
    struct buffer spelling = {0};
    for (unsigned level = 0; level < levels; level++) {
        if (!(hidden >> level & 1))
            spelling_add(&spelling, terms_text(terms, task_name(terms, path[level])));
    }
    episode->task = terms_borrow(terms, TERM_TASK, buffer_text(&spelling));
    buffer_close(&spelling);
}

static uint64_t task_on_day(term_id task, int64_t day)
{
    return (uint64_t)task << 32 | (uint32_t)day;
}

// With the episode gone, its days would come back as a blend.
static void hide_days(struct withholding *all, const struct episode *episode)
{
    const struct world *world = all->world;
    const struct rules *rules = world_rules_of(world, all->npc);
    int64_t first = calendar_day(&rules->calendar, episode->start);
    int64_t last = episode->flags & EPISODE_OPEN
                       ? world->today
                       : min_i64(calendar_day(&rules->calendar, episode->end), world->today);
    for (int64_t day = max_i64(first, bags_horizon(rules, world->today)); day <= last; day++)
        keymap_add(&all->hidden_days,
                   task_on_day(terms_lend(&all->world->terms, episode->task), day));
}

static bool came_with(const struct withholding *all, const struct evidence *piece,
                      const struct episode *deed)
{
    return deed->via == VIA_HEARD ? piece->source == rumour_source_of(all->npc, deed->id).teller
                                  : !evidence_is_hearsay(piece->type) && piece->t <= deed->end;
}

// A killer who knew of the death before anybody had said so would give itself away.
static void hide_death(const struct withholding *all, const struct episode *killing)
{
    struct facet_cursor at = facet_cursor_in(model_find(all->world, all->npc, killing->target));
    if (!deaths_believes(all->world, all->npc, killing->target) ||
        !facet_next_of(&at, terms_find(&all->world->terms, TERM_LABEL, DEAD)) ||
        (all->listener && common_knowledge_was_said(all->world, all->npc, all->listener, &at)))
        return;
    struct facet facet;
    facet_read(&at, &facet);
    for (const struct evidence *piece = facet.pieces; piece < facet.pieces + facet.piece_count;
         piece++) {
        if (piece->candidate == 0 && piece->type != EVIDENCE_RETELLING &&
            !came_with(all, piece, killing))
            return;
    }
    model_remove(all->world, all->npc->mind->beliefs, &at);
    models_close(all->world, all->npc->mind->beliefs);
}

static bool is_brought_up(const struct withholding *all, const struct plot *plot,
                          const struct episode *episode)
{
    return is_freely_told(all, plot) &&
           !(episode->via != VIA_HEARD && episode->place &&
             pretence_is_broken_by(&all->alibis, all->npc, episode->actor, episode->start));
}

static bool withhold_episode(struct episode *episode, void *context)
{
    struct withholding *all = context;
    struct plot plot = plot_of(all, episode);
    episode->true_actor = 0;
    bool is_free = is_brought_up(all, &plot, episode);
    if (!is_free && episode->via == VIA_SELF)
        hide_days(all, episode);
    if (!is_free && !plot.is_known) {
        if (episode->flags & EPISODE_FATAL)
            hide_death(all, episode);
        rumour_drop(all->world, all->npc, episode->id);
        return false;
    }
    if (!is_free) { // the listener knows of the deed, and not of its reasons, steps or witnesses
        episode->why = episode->audience = 0;
        objects_keep_own(&episode->objects, NULL);
    }
    if (plot.is_lied_about)
        pretence_blame(all->world, all->npc, episode, blamed_for(all, episode));
    else if (episode->parent)
        leave_out_plots(all, &plot, episode);
    if (episode->key)
        keymap_add(&all->keys, episode->key);
    all->shows_amends |= episode->amends != 0;
    return true;
}

// Amends name their deed by its key, which could give away one that is kept back or has faded.
static bool withhold_amended_key(struct episode *episode, void *context)
{
    const struct withholding *all = context;
    if (episode->amends && keymap_find(&all->keys, episode->amends) == KEYMAP_ABSENT) {
        episode->amends = 0;
        episode->valence = 0; // as amends earn nothing
    }
    return true;
}

static bool is_activity_shown(const struct withholding *all, const struct activity *activity,
                              enum discretion discretion, int64_t day)
{
    term_id path[TASK_MAX_LEVELS];
    unsigned levels =
        all->hidden_days.count > 0 ? task_path(&all->world->terms, activity->task, path) : 0;
    for (unsigned i = 0; i < levels; i++) {
        if (keymap_find(&all->hidden_days, task_on_day(path[i], day)) != KEYMAP_ABSENT)
            return false;
    }
    return discretion <= all->trust;
}

static bool is_storing_shown(struct storing *storing, const struct activity *activity, void *all)
{
    return is_activity_shown(all, activity, storing->discretion, storing->day);
}

static void withhold_timing(struct withholding *all, struct timing *timing)
{
    struct terms *terms = &all->world->terms;
    diary_filter(&timing->diary, terms, is_storing_shown, all);
    if (all->trust != DISCRETION_PRIVATE)
        habits_drop_guarded(&timing->habits, terms);
    if (timing->open.task &&
        !is_activity_shown(all, &timing->open, timing->open_discretion, all->world->today)) {
        activity_release(terms, &timing->open);
        timing->open.task = 0;
    }
}

static bool is_sighting_guarded(const struct sighting *sighting, const void *context)
{
    const struct withholding *all = context;
    return sighting->discretion > all->trust ||
           pretence_is_broken_by(&all->alibis, all->npc, sighting->object, sighting->t);
}

static bool is_facet_shown(struct facet *facet, void *context)
{
    const struct withholding *all = context;
    return !(facet->flags & FACET_WHEREABOUTS) ||
           !pretence_is_broken_by(&all->alibis, all->npc, 0, facet->observed_at);
}

static void withhold_secret_beliefs(const struct withholding *all, struct beliefs *beliefs)
{
    for (uint32_t i = 0; i < beliefs->models.count; i++) {
        for (struct facet_cursor at = facet_cursor_in(model_at(beliefs, i)); facet_next(&at);) {
            if ((at.head.flags & FACET_SECRET) &&
                !(all->listener &&
                  common_knowledge_was_said(all->world, all->npc, all->listener, &at)))
                model_remove(all->world, beliefs, &at);
        }
    }
    models_close(all->world, beliefs);
}

struct withholding *withholding_open(struct world *world, const struct entity *npc,
                                     term_id listener)
{
    struct withholding *all = heap_zeroed(NULL, sizeof *all);
    *all = (struct withholding){world,
                                (struct entity *)npc,
                                listener,
                                shared_deeds_trust(world, npc, listener),
                                .places = keymap_of(0),
                                .hidden_days = keymap_of(0),
                                .keys = keymap_of(0),
                                .alibis = pretence_alibis(world, npc, listener)};
    find_plots(all);
    return all;
}

void withholding_close(struct withholding *all)
{
    if (!all)
        return;
    keymap_close(&all->places);
    keymap_close(&all->hidden_days);
    keymap_close(&all->keys);
    buffer_close(&all->plots);
    buffer_close(&all->alibis);
    heap_free(NULL, all);
}

bool withholding_shows(const struct withholding *all, struct episode *episode)
{
    struct plot plot = plot_of(all, episode);
    bool is_free = is_brought_up(all, &plot, episode);
    if (plot.is_lied_about || (!is_free && !plot.is_known))
        return false;
    if (!is_free) {
        episode->why = 0;
        episode->objects = objects_view(objects_bytes(&episode->objects), episode->objects.own_size,
                                        episode->objects.own_size);
    }
    if (episode->parent)
        leave_out_plots(all, &plot, episode);
    if (all->listener != all->npc->id)
        episode->amends = 0;
    return true;
}

void withhold_from(struct world *world, struct entity *npc, term_id listener)
{
    struct withholding *all = withholding_open(world, npc, listener);
    history_rewrite(world, &npc->mind->history, false, withhold_episode, all);
    if (all->shows_amends && listener != npc->id)
        history_rewrite(world, &npc->mind->history, false, withhold_amended_key, all);
    if (npc->mind->timing)
        withhold_timing(all, npc->mind->timing);
    if (npc->mind->sightings) {
        sightings_remove_if(world, npc, is_sighting_guarded, all);
        sightings_forget_uses(world, npc);
    }
    if (all->trust == DISCRETION_NONE && npc->mind->beliefs)
        withhold_secret_beliefs(all, npc->mind->beliefs);
    if (all->alibis.size > 0)
        models_rewrite(world, npc->mind->beliefs, is_facet_shown, all);
    pretence_keep_lies(world, npc, listener);
    withholding_close(all);
}

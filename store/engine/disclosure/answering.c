#include "store/engine/disclosure/answering.h"

#include "store/engine/sweep.h"
#include "store/mind/belief/model.h"
#include "store/mind/belief/remarks.h"
#include "store/mind/belief/scapegoats.h"
#include "store/mind/opinion/opinion.h"

#define MOST_NEW_LIES 32
// The rest of the room is kept for lies, which must never go unrecorded.
#define MOST_TRUTHS (QUESTIONING_MAX_POINTS / 2)

term_id answering_term(const struct answering *answering, const struct world *disclosed,
                       term_id term)
{
    const struct terms *from = &disclosed->terms;
    return !term || terms_is_someone(from, term)
               ? 0
               : terms_borrow(&answering->scene.world->terms, terms_get(from, term)->kind,
                              terms_text(from, term));
}

// The dice know nothing of the day or of earlier rolls, so asking again changes nothing.
static dice_key dice_of(const struct scene *scene)
{
    const struct terms *terms = &scene->world->terms;
    return dice_with(dice_for(scene->world->rules->seed, DICE_ANSWER,
                              terms_fingerprint(terms, scene->speaker->id)),
                     terms_fingerprint(terms, scene->hearer->id));
}

// The one about the same deed or attribute, or NULL.
static const struct point *find_like(const struct buffer *points, const struct point *like)
{
    const struct point *all = BUFFER_ITEMS(points, const struct point);
    for (size_t i = 0; i < BUFFER_COUNT(points, struct point); i++) {
        if (all[i].episode == like->episode && all[i].subject == like->subject &&
            all[i].attribute.name == like->attribute.name)
            return &all[i];
    }
    return NULL;
}

static bool consider_lying(struct answering *answering, struct point point)
{
    const struct scene *scene = &answering->scene;
    if (BUFFER_COUNT(&answering->lies, struct point) == MOST_NEW_LIES ||
        find_like(&answering->lies, &point))
        return false;
    struct episode deed;
    term_id falsehood = 0;
    if (!point.episode) {
        falsehood = point.attribute.value = remarks_lie_when_asked(
            scene, point.subject, point.attribute, dice_of(scene), &point.motive);
    } else if (history_find(&scene->speaker->mind->history, point.episode, &deed)) {
        struct blame blame = scapegoats_when_asked(scene, &deed, dice_of(scene));
        falsehood = point.blame = blame.actor;
        point.motive = blame.motive;
    }
    if (!falsehood)
        return false;
    terms_lend(&scene->world->terms, falsehood);
    BUFFER_PUSH(&answering->lies, point);
    return true;
}

// A copy has none of the NPC's own misdeeds, so it must have its story ready for those that the
// asker has heard of.
static void prepare_denials(struct answering *answering)
{
    const struct scene *scene = &answering->scene;
    struct history_reader reader = history_read(&scene->hearer->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if (head->via != VIA_SELF && history_whole(&reader)->valence < 0 &&
            head->actor == scene->speaker->id)
            consider_lying(answering, (struct point){head->id});
    }
}

void answering_open(struct answering *answering, struct world *world, const struct entity *asker,
                    const struct entity *asked, int64_t t)
{
    *answering = (struct answering){{world, t, 0, (struct entity *)asked, (struct entity *)asker,
                                     .regard = opinion_regard(world, asked, asker->id)}};
    prepare_denials(answering);
}

void answering_close(struct answering *answering)
{
    buffer_close(&answering->lies);
    buffer_close(&answering->points);
}

void answering_resume(struct answering *answering, const struct script *script)
{
    buffer_close(&answering->lies);
    answering->lies = script_lies(script, &answering->scene.world->terms);
}

void answering_finish_copy(struct answering *answering, struct mind_copy *copy,
                           struct script *script)
{
    struct world *world = answering->scene.world;
    for (size_t i = 0; i < BUFFER_COUNT(&answering->lies, struct point); i++) {
        const struct point *lie = BUFFER_ITEMS(&answering->lies, const struct point) + i;
        mind_copy_introduce(copy, world, lie->episode ? lie->blame : lie->attribute.value);
    }
    while (!mind_copy_step(copy, world))
        continue;
    if (!world_crosses_midnight(world, answering->scene.t))
        copy->world->clock = max_i64(world->clock, answering->scene.t);
    *script = script_of(&world->terms, answering->scene.hearer->id, &answering->lies,
                        answering->is_about_asker);
    copy->retouch = &script->retouch;
    answering->points.size = 0;
}

static void add_point(struct answering *answering, struct point point, bool is_lie)
{
    const struct point *new_lie = find_like(&answering->lies, &point);
    point.motive = !is_lie ? MOTIVE_NONE : new_lie ? new_lie->motive : MOTIVE_REPEATED;
    if (BUFFER_COUNT(&answering->points, struct point) <
        (is_lie ? QUESTIONING_MAX_POINTS : MOST_TRUTHS))
        BUFFER_PUSH(&answering->points, point);
}

void answering_note_deed(struct answering *answering, const struct world *disclosed,
                         const struct entity *npc, uint64_t episode)
{
    const struct entity *speaker = answering->scene.speaker;
    struct point point = {episode};
    struct episode told;
    struct episode remembered;
    if (find_like(&answering->points, &point) ||
        !history_find(&npc->mind->history, episode, &told) ||
        !history_find(&speaker->mind->history, episode, &remembered))
        return;
    point.task = answering_term(answering, disclosed, told.task);
    term_id named = answering_term(answering, disclosed, episode_actor(&told, npc->id));
    point.blame = named == episode_actor(&remembered, speaker->id) ? 0 : named;
    add_point(answering, point, point.blame != 0);
}

static void note_value(struct answering *answering, struct point point, term_id value, bool in_list)
{
    const struct scene *scene = &answering->scene;
    point.attribute.value = value;
    point.attribute.in_list = in_list;
    if (value)
        add_point(answering, point,
                  !remark_is_believed(scene->world, scene->speaker, point.subject,
                                      point.attribute.name, value));
}

void answering_note_belief(struct answering *answering, const struct world *disclosed,
                           const struct entity *npc, term_id subject, term_id attr)
{
    struct point point = {.subject = answering_term(answering, disclosed, subject),
                          .attribute.name = answering_term(answering, disclosed, attr)};
    if (!point.subject || !point.attribute.name || find_like(&answering->points, &point))
        return;
    const struct terms *terms = &disclosed->terms;
    struct attribute_list own =
        profile_find(terms, subject == npc->id ? npc->profile : NULL, terms_text(terms, attr));
    for (uint32_t i = 0; i < own.count; i++)
        note_value(answering, point, answering_term(answering, disclosed, own.items[i].value),
                   own.items[i].in_list);
    for (struct facet_cursor at = facet_cursor_in(model_find(disclosed, npc, subject));
         facet_next_of(&at, attr);)
        note_value(answering, point, answering_term(answering, disclosed, at.head.believed.value),
                   at.head.flags & FACET_MEMBER);
}

bool answering_thinks_again(struct answering *answering)
{
    bool has_new_lie = false;
    const struct point *points = BUFFER_ITEMS(&answering->points, const struct point);
    for (size_t i = 0; i < BUFFER_COUNT(&answering->points, struct point); i++) {
        if (points[i].motive == MOTIVE_NONE)
            has_new_lie |= consider_lying(answering, points[i]);
    }
    return has_new_lie;
}

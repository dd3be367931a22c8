#include "store/mind/belief/being_asked.h"

#include "store/mind/belief/rumours.h"
#include "store/mind/episodic/sifting.h"
#include "store/mind/opinion/appraisal.h"
#include "store/mind/opinion/tallies.h"
#include "store/names/spelling.h"

#define MOST_OF_ONE_ASKER 4
#define MOST_IN_ALL 32

struct pile {
    uint32_t count;
    uint64_t oldest;
    int64_t oldest_start;
};

struct stock {
    term_id asker;
    struct pile all, askers;
};

static void pile_up(struct pile *pile, const struct episode *head)
{
    if (pile->count++ > 0 && (head->start != pile->oldest_start ? head->start > pile->oldest_start
                                                                : head->id > pile->oldest))
        return;
    pile->oldest = head->id;
    pile->oldest_start = head->start;
}

static bool is_question(uint64_t id, millionths importance, void *context)
{
    (void)importance;
    (void)context;
    return id_is_of_a_question(id);
}

static void take_stock(struct history_reader *reader, void *context)
{
    struct stock *stock = context;
    if (!id_is_of_a_question(reader->episode.id) || reader->episode.via != VIA_SAW)
        return;
    pile_up(&stock->all, &reader->episode);
    if (history_whole(reader)->actor == stock->asker)
        pile_up(&stock->askers, &reader->episode);
}

struct dropping {
    struct world *world;
    struct entity *npc;
    uint64_t id;
};

static bool is_dropped(const struct episode *head, const void *context)
{
    return head->id == ((const struct dropping *)context)->id;
}

static void let_go(const struct episode *episode, const void *context)
{
    const struct dropping *dropping = context;
    struct world *world = dropping->world;
    tallies_count(world, dropping->npc, world_rules_of(world, dropping->npc), episode, -1);
    rumour_drop(world, dropping->npc, episode->id);
}

static void drop_from(struct world *world, struct entity *npc, uint64_t id)
{
    history_remove_if(world, &npc->mind->history,
                      &(struct removal){is_dropped, let_go, &(struct dropping){world, npc, id}});
}

static void drop(const struct scene *scene, uint64_t id)
{
    drop_from(scene->world, scene->speaker, id);
}

static struct stock stock_of(const struct entity *npc, term_id asker)
{
    struct stock stock = {asker};
    history_sift(&npc->mind->history, false, (struct sifter){NULL, is_question, take_stock},
                 &stock);
    return stock;
}

void being_asked_forget(struct world *world, struct entity *npc, term_id asker)
{
    for (struct pile pile; (pile = stock_of(npc, asker).askers).count > 0;)
        drop_from(world, npc, pile.oldest);
}

// False if the mind is full of other things.
static bool make_room(const struct scene *scene)
{
    const struct history *history = &scene->speaker->mind->history;
    struct stock stock = stock_of(scene->speaker, scene->hearer->id);
    int64_t most = scene_rules(scene)->limits.episodes;
    if (stock.askers.count >= MOST_OF_ONE_ASKER)
        drop(scene, stock.askers.oldest);
    else if (stock.all.count >= MOST_IN_ALL || (stock.all.count > 0 && history->count >= most))
        drop(scene, stock.all.oldest);
    return history->count < most;
}

// The same question has the same id, so it is one memory however often it is put.
static uint64_t id_of(const struct scene *scene, term_id about)
{
    const term_id names[] = {scene->speaker->id, scene->hearer->id, about};
    dice_key hash = 0;
    for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++)
        hash = dice_with(hash, terms_fingerprint(&scene->world->terms, names[i]));
    return FIRST_QUESTION_ID + hash % FIRST_QUESTION_ID;
}

static void add(const struct scene *scene, struct episode question, term_id about)
{
    struct terms *terms = &scene->world->terms;
    struct buffer spelling = {0};
    spelling_add(&spelling, text_of(about ? "ask about" : "question"));
    question.task = terms_intern(terms, TERM_TASK, buffer_text(&spelling));
    buffer_close(&spelling);
    question.target = about ? entity_meet(scene->world, about)->id : scene->speaker->id;
    struct evidence grounds = evidence_first_hand(EVIDENCE_OBSERVATION, scene->t, 0, 0);
    appraisal_add(scene->world, scene->speaker, &question, &grounds);
    terms_release(terms, question.task);
}

void being_asked_remember(const struct scene *scene, term_id about)
{
    struct history *history = &scene->speaker->mind->history;
    const struct rules *rules = scene_rules(scene);
    struct episode question = {id_of(scene, about),
                               .start = scene->t,
                               .end = scene->t,
                               .count = 1,
                               .importance = rules->conversation.asked / (about ? 1 : 4),
                               .level = 1,
                               .via = VIA_SAW};
    question.actor = scene->hearer->id;
    question.place = scene->place;
    struct episode earlier;
    if (history_find(history, question.id, &earlier)) {
        if (calendar_day(&rules->calendar, scene->t) <= calendar_day(&rules->calendar, earlier.end))
            return;
        drop(scene, question.id);
    }
    if (question.importance > 0 && make_room(scene))
        add(scene, question, about);
}

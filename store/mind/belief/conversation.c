// Two NPCs talk about whom and what they like: first the subjects, then the deeds and lines, and
// then who has been unmasked.
#include "store/mind/belief/common_knowledge.h"
#include "store/mind/belief/gossip.h"
#include "store/mind/belief/model.h"
#include "store/mind/belief/remarks.h"
#include "store/mind/belief/rumours.h"
#include "store/mind/belief/scapegoats.h"
#include "store/mind/belief/talk.h"
#include "store/mind/belief/topics.h"
#include "store/mind/opinion/masks.h"
#include "store/mind/opinion/ties.h"
#include "store/mind/speech/retelling.h"

#define NEWS_PAGES 4

struct conversation {
    struct scene turns[2]; // one for each as the speaker
    struct term_list nearby;
    term_id *overhearers;
    dice_key dice;
};

static void roll_for_eavesdroppers(struct conversation *conversation)
{
    struct world *world = conversation->turns[0].world;
    uint32_t count = 0;
    for (uint32_t i = 0; i < conversation->nearby.count; i++) {
        if (dice_next(&conversation->dice) < world->rules->conversation.eavesdropping)
            conversation->overhearers[count++] =
                entity_edit(world, conversation->nearby.ids[i])->id;
    }
    for (size_t turn = 0; turn < 2; turn++)
        conversation->turns[turn].overhearers =
            (struct term_list){conversation->overhearers, count};
}

static dice_key fork_dice(struct conversation *conversation)
{
    dice_next(&conversation->dice);
    return dice_with(conversation->dice, 1);
}

static void discuss(struct conversation *conversation, term_id subject)
{
    struct remark remarks[2][CONVERSATION_MAX_REMARKS];
    size_t counts[2];
    for (size_t turn = 0; turn < 2; turn++)
        counts[turn] = remarks_compose(&conversation->turns[turn], subject, fork_dice(conversation),
                                       remarks[turn]);
    roll_for_eavesdroppers(conversation);
    for (size_t turn = 0; turn < 2; turn++)
        remarks_deliver(&conversation->turns[turn], subject, remarks[turn], counts[turn]);
}

static void pass_on_deeds(struct conversation *conversation, const struct scene *turn)
{
    struct episode deeds[CONVERSATION_MAX_REMARKS];
    size_t count = gossip_choose(turn, fork_dice(conversation), deeds);
    dice_key dice = fork_dice(conversation);
    for (size_t i = 0; i < count; i++) {
        // Amends may have gone with their deed.
        if (deeds[i].amends && rumour_exchange(turn->speaker, deeds[i].id, turn->hearer->id))
            continue;
        roll_for_eavesdroppers(conversation);
        gossip_tell(turn, &deeds[i], scapegoats_slander(turn, &deeds[i], dice));
    }
}

static void pass_on_lines(struct conversation *conversation, const struct scene *turn)
{
    const struct kept_line *lines[CONVERSATION_MAX_REMARKS];
    size_t count =
        turn->speaker->mind->speech ? retelling_choose(turn, fork_dice(conversation), lines) : 0;
    for (size_t i = 0; i < count; i++) {
        roll_for_eavesdroppers(conversation);
        retelling_tell(turn, lines[i]);
    }
}

static void answer_accusation(struct conversation *conversation, const struct scene *turn)
{
    struct episode deed;
    struct blame blame = scapegoats_deny(turn, fork_dice(conversation), &deed);
    if (!blame.actor)
        return;
    roll_for_eavesdroppers(conversation);
    gossip_tell(turn, &deed, blame);
}

static bool would_unmask(const struct scene *turn, const struct facet_cursor *at, double roll)
{
    const struct world *world = turn->world;
    const struct terms *terms = &world->terms;
    const struct rules *rules = scene_rules(turn);
    term_id mask = at->model->subject.id;
    if (!at->head.believed.value || !remark_is_allowed(turn, at->head.flags) ||
        mask == turn->hearer->id ||
        roll >= compound(rules->rumours.interest, (world->today - at->model->news_day) / 2))
        return false;
    term_id wearer = terms_find(terms, TERM_ID, terms_text(terms, at->head.believed.value));
    return wearer != turn->speaker->id && wearer != turn->hearer->id &&
           1 - roll > rules->rumours.loyalty * tie_to(world, turn->speaker, rules, wearer) &&
           !common_knowledge_was_said(world, turn->speaker, turn->hearer->id, at);
}

// Such news needs no topic, and stays fresh twice as long as a deed.
static void unmask(struct conversation *conversation, const struct scene *turn)
{
    term_id identity = masks_attribute(turn->world, turn->speaker);
    const struct beliefs *beliefs = beliefs_of(turn->speaker);
    int64_t left = scene_rules(turn)->rumours.per_conversation;
    for (uint32_t i = 0; identity && left > 0 && i < beliefs->models.count; i++) {
        struct facet_cursor at = facet_cursor_in(model_at(beliefs, i));
        if (!facet_next_of(&at, identity) ||
            !would_unmask(turn, &at, dice_next(&conversation->dice)))
            continue;
        struct attribute wearer = {identity, at.head.believed.value, at.head.flags & FACET_MEMBER};
        struct remark remark = remark_make(turn, at.model->subject.id, wearer, MOTIVE_NONE);
        roll_for_eavesdroppers(conversation);
        remarks_deliver(turn, at.model->subject.id, &remark, 1);
        left--;
    }
}

// All of this will be read, and each part is somewhere else in memory.
static void prefetch_speaker(const struct entity *npc)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    beliefs_prefetch(beliefs);
    prefetch_line(npc->mind->history.tallies);
    prefetch_bytes(beliefs->covered, beliefs->covered_count * sizeof *beliefs->covered);
    prefetch_bytes(beliefs->rumours.blocks, beliefs->rumours.count * sizeof(struct rumour_block));
    prefetch_bytes(npc->profile, npc->profile ? sizeof *npc->profile : 0);
    prefetch_bytes(npc->mind->history.live, npc->mind->history.live_count * sizeof(struct episode));
    prefetch_bytes(npc->mind->history.pages.all,
                   npc->mind->history.pages.count * sizeof(struct episode_page));
}

// The deeds that two are likely to tell, or to have heard already, are their latest.
static void prefetch_news(const struct entity *npc)
{
    const struct pages *pages = &npc->mind->history.pages;
    for (uint32_t i = pages->count; i > 0 && i + NEWS_PAGES > pages->count; i--)
        prefetch_bytes(pages->all[i - 1].bytes, pages->all[i - 1].capacity);
    const struct rumour_list *rumours = &beliefs_of(npc)->rumours;
    for (uint32_t i = rumours->count; i > 0 && i + NEWS_PAGES > rumours->count; i--)
        prefetch_bytes(rumours->blocks[i - 1].records.data, rumours->blocks[i - 1].records.size);
}

void conversation_hold(struct world *world, const struct talk *talk, int64_t t)
{
    struct entity *pair[2] = {entity_edit(world, talk->npc)};
    pair[1] = entity_edit(world, talk->other);
    prefetch_speaker(pair[0]);
    prefetch_speaker(pair[1]);
    struct scene scene = scene_open(world, t, talk->place, talk->npc, talk->other);
    struct conversation conversation = {
        .turns = {scene, scene_reversed(scene)},
        .overhearers = heap_zeroed(NULL, talk->bystander_count * sizeof(term_id)),
        .dice = dice_with(beliefs_dice(world, pair[0], DICE_CONVERSATION),
                          terms_fingerprint(&world->terms, talk->other)),
    };
    conversation.nearby = scene_bystanders(
        &conversation.turns[0], (struct term_list){talk->bystanders, talk->bystander_count});

    term_id subjects[CONVERSATION_MAX_TOPICS];
    size_t count = topics_choose(world, pair, fork_dice(&conversation), subjects);
    for (size_t i = 0; i < 2 * count; i++)
        model_prefetch(model_find(world, pair[i % 2], subjects[i / 2]));
    for (size_t i = 0; i < count; i++) {
        if (i < 2)
            prefetch_news(pair[i]);
        discuss(&conversation, subjects[i]);
    }
    for (size_t turn = 0; turn < 2; turn++) {
        pass_on_deeds(&conversation, &conversation.turns[turn]);
        pass_on_lines(&conversation, &conversation.turns[turn]);
    }
    for (size_t turn = 0; turn < 2; turn++) {
        answer_accusation(&conversation, &conversation.turns[turn]);
        unmask(&conversation, &conversation.turns[turn]);
    }
    heap_free(NULL, (void *)conversation.nearby.ids);
    heap_free(NULL, conversation.overhearers);
}

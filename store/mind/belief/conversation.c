// Two NPCs talk about whom and what they like: first the subjects, then the deeds.
#include "store/mind/belief/gossip.h"
#include "store/mind/belief/model.h"
#include "store/mind/belief/remarks.h"
#include "store/mind/belief/talk.h"
#include "store/mind/belief/topics.h"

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
    for (size_t i = 0; i < count; i++) {
        roll_for_eavesdroppers(conversation);
        gossip_tell(turn, &deeds[i], 0);
    }
}

// All of this will be read, and each part is somewhere else in memory.
static void prefetch_speaker(const struct entity *npc)
{
    const struct beliefs *beliefs = beliefs_of(npc);
    beliefs_prefetch(beliefs);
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
    struct conversation conversation = {
        .turns = {{world, t, talk->place, pair[0], pair[1]},
                  {world, t, talk->place, pair[1], pair[0]}},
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
    for (size_t turn = 0; turn < 2; turn++)
        pass_on_deeds(&conversation, &conversation.turns[turn]);
    heap_free(NULL, (void *)conversation.nearby.ids);
    heap_free(NULL, conversation.overhearers);
}

#include "store/mind/opinion/opinion.h"

#include "store/base/exponential.h"
#include "store/mind/belief/relations.h"
#include "store/mind/opinion/masks.h"
#include "store/mind/opinion/residues.h"
#include "store/mind/opinion/tallies.h"

// By kind: all that is held against a subject, and the share of that which counts.
struct reckoning {
    double deeds[WEIGHT_KIND_COUNT], residue[WEIGHT_KIND_COUNT], share[WEIGHT_KIND_COUNT];
};

static bool mask_passes_on(struct mask mask, enum weight_kind kind)
{
    return mask.is_certain || weight_kind_is_bad(kind);
}

static void reckon(struct reckoning *reckoning, const struct world *world, const struct entity *npc,
                   struct mask whose)
{
    struct tally tally = tallies_find(tallies_of(world, npc), whose.id);
    struct residue residue =
        residues_find(world, npc, world_rules_of(world, npc), whose.id, world->today);
    const double left[WEIGHT_KIND_COUNT] = {fmax(residue.amount, 0), fmin(residue.amount, 0),
                                            fmax(residue.small, 0), fmin(residue.small, 0)};
    for (enum weight_kind kind = 0; kind < WEIGHT_KIND_COUNT; kind++) {
        if (mask_passes_on(whose, kind)) {
            reckoning->deeds[kind] += (double)tally.sums[kind] / MILLION;
            reckoning->residue[kind] += left[kind];
        }
    }
}

// It counts in full up to half of the most, and then ever less.
static double pooled(double weight, double most)
{
    double half = most / 2;
    double beyond = fabs(weight) - half;
    if (beyond <= 0)
        return weight;
    return half > 0 ? copysign(half + half * portable_tanh(beyond / half), weight) : 0;
}

// Gives the score.
static double settle(struct reckoning *reckoning, const struct rules *rules)
{
    double sum = 0;
    for (enum weight_kind kind = 0; kind < WEIGHT_KIND_COUNT; kind++) {
        double whole = reckoning->deeds[kind] + reckoning->residue[kind];
        reckoning->share[kind] = 1;
        if (kind >= WEIGHT_SMALL_GOOD && whole != 0)
            reckoning->share[kind] = pooled(whole, rules->opinion.small_deeds) / whole;
        sum += whole * reckoning->share[kind];
    }
    return sum != 0 ? portable_tanh(sum) : 0;
}

// Gives the subject's masks, for the caller to close.
static struct buffer reckon_with_masks(struct reckoning *reckoning, const struct world *world,
                                       const struct entity *npc, term_id subject)
{
    struct buffer masks = masks_of(world, npc, subject);
    for (size_t i = 0; i < BUFFER_COUNT(&masks, struct mask); i++)
        reckon(reckoning, world, npc, BUFFER_ITEMS(&masks, struct mask)[i]);
    reckon(reckoning, world, npc, (struct mask){subject, true});
    return masks;
}

double opinion_score(const struct world *world, const struct entity *npc, term_id subject)
{
    if (subject == npc->id)
        return 0;
    struct reckoning reckoning = {0};
    struct buffer masks = reckon_with_masks(&reckoning, world, npc, subject);
    buffer_close(&masks);
    return settle(&reckoning, world_rules_of(world, npc));
}

static int weightiest_first(const void *first, const void *second)
{
    const struct reason *a = first;
    const struct reason *b = second;
    int order = ORDER(fabs(b->weight), fabs(a->weight));
    return order ? order : ORDER(b->episode.id, a->episode.id);
}

struct explanation {
    const struct world *world;
    const struct entity *npc;
    term_id subject;
    struct buffer masks;
    struct reckoning reckoning;
    struct keymap amended_keys;
    struct buffer amends; // an episode for each of those
};

static bool is_own_deed(const struct explanation *all, const struct episode *episode)
{
    return episode->via == VIA_SELF && all->subject == all->npc->id && !episode->amends;
}

// The tallies leave out what an NPC has done itself.
static void survey(struct explanation *all)
{
    const struct history *history = &all->npc->mind->history;
    if (!history->may_have_amends && all->subject != all->npc->id)
        return;
    for (struct history_reader reader = history_read(history); history_next(&reader);) {
        const struct episode *episode = history_whole(&reader);
        uint32_t known = all->amended_keys.count;
        if (episode->amends && keymap_add(&all->amended_keys, episode->amends) == known)
            BUFFER_PUSH(&all->amends, *episode);
        if (!is_own_deed(all, episode))
            continue;
        struct weight_of_deed weight =
            weigh_deed(all->world, all->npc, world_rules_of(all->world, all->npc), episode);
        all->reckoning.deeds[weight.kind] += (double)weight.actor / MILLION;
    }
}

static bool is_held_against(const struct explanation *all, term_id id, enum weight_kind kind)
{
    const struct mask *masks = BUFFER_ITEMS(&all->masks, const struct mask);
    for (size_t i = 0; i < BUFFER_COUNT(&all->masks, struct mask); i++) {
        if (masks[i].id == id && mask_passes_on(masks[i], kind))
            return true;
    }
    return id == all->subject;
}

static double weight_against(const struct explanation *all, const struct episode *episode)
{
    const struct world *world = all->world;
    struct weight_of_deed weight =
        weigh_deed(world, all->npc, world_rules_of(world, all->npc), episode);
    int64_t sum = 0;
    uint32_t place = 0;
    for (term_id id; (id = deed_next_blamed(&world->terms, episode, all->npc->id, &place));) {
        if (is_held_against(all, id, weight.kind))
            sum += place == 1 ? weight.actor : weight.accomplice;
    }
    return (double)sum / MILLION * all->reckoning.share[weight.kind];
}

static void offer(struct opinion *opinion, const struct episode *episode, double weight)
{
    if (weight == 0)
        return;
    opinion->total++;
    shortlist_offer(&opinion->storage, &(struct reason){*episode, weight});
}

// While the NPC remembers the amends, they are shown beside the whole of the deed.
static void explain(struct opinion *opinion, const struct explanation *all, struct episode deed)
{
    double weight = weight_against(all, &deed);
    uint32_t place =
        deed.flags & EPISODE_AMENDED ? keymap_find(&all->amended_keys, deed.key) : KEYMAP_ABSENT;
    if (place == KEYMAP_ABSENT) {
        offer(opinion, &deed, weight);
        return;
    }
    struct episode unamended = deed;
    unamended.flags &= (uint16_t)~EPISODE_AMENDED;
    double whole = weight_against(all, &unamended);
    offer(opinion, &deed, whole);
    offer(opinion, BUFFER_ITEMS(&all->amends, struct episode) + place, weight - whole);
}

struct opinion opinion_of(const struct world *world, const struct entity *npc, term_id subject,
                          size_t limit)
{
    struct explanation all = {world, npc, subject, .amended_keys = keymap_of(0)};
    all.masks = reckon_with_masks(&all.reckoning, world, npc, subject);
    survey(&all);
    struct opinion opinion = {settle(&all.reckoning, world_rules_of(world, npc)),
                              .storage = SHORTLIST(struct reason, limit, weightiest_first)};
    for (enum weight_kind kind = 0; kind < WEIGHT_KIND_COUNT; kind++)
        opinion.residue += all.reckoning.residue[kind] * all.reckoning.share[kind];
    struct history_reader reader = history_read(&npc->mind->history);
    for (const struct episode *head; (head = history_next(&reader));) {
        if ((head->via != VIA_SELF || subject == npc->id) &&
            (weight_counts(history_whole(&reader)) || is_own_deed(&all, head)))
            explain(&opinion, &all, *head);
    }
    opinion.reasons = shortlist_finish(&opinion.storage);
    opinion.count = opinion.storage.count;
    buffer_close(&all.masks);
    buffer_close(&all.amends);
    keymap_close(&all.amended_keys);
    return opinion;
}

void opinion_close(struct opinion *opinion)
{
    shortlist_close(&opinion->storage);
}

struct keymap opinion_subjects(struct world *world, const struct entity *npc)
{
    struct terms *terms = &world->terms;
    const struct tallies *tallies = tallies_of(world, npc);
    const struct beliefs *beliefs = beliefs_of(npc);
    struct keymap subjects = keymap_of(tallies->count);
    for (uint32_t i = 0; i < tallies->count; i++)
        keymap_add(&subjects, terms_lend(terms, tallies->items[i].subject));
    const struct residue *residues = beliefs->residues.records;
    for (uint32_t i = 0; i < beliefs->residues.count; i++)
        keymap_add(&subjects, terms_lend(terms, residues[i].subject.id));
    term_id identity = masks_attribute(world, npc);
    for (uint32_t i = 0; identity && i < beliefs->models.count; i++) {
        for (struct facet_cursor at = facet_cursor_in(model_at(beliefs, i));
             facet_next_of(&at, identity);) {
            struct text wearer = terms_text(terms, at.head.believed.value);
            if (wearer.size > 0 && wearer.size <= NAME_MAX_BYTES)
                keymap_add(&subjects, terms_borrow(terms, TERM_ID, wearer));
        }
    }
    return subjects;
}

double opinion_regard(const struct world *world, const struct entity *npc, term_id other)
{
    double regard = millionths_value(relation_to(world, npc, other).affinity) +
                    world_rules_of(world, npc)->opinion.sway * opinion_score(world, npc, other);
    return fmin(fmax(regard, -1), 1);
}

double opinion_trust(const struct rules *rules, double regard)
{
    return regard != 0 ? portable_pow(rules->evidence.trust_base, regard) : 1;
}

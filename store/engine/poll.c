#include "store/engine/poll.h"

#include "store/engine/catch_up.h"
#include "store/mind/belief/relations.h"
#include "store/mind/opinion/opinion.h"
#include "store/mind/opinion/tallies.h"

#define FIXED_POINT 0x1p32
#define EFFORT_OF_A_SCORE 8

static int lowest_first(const void *first, const void *second)
{
    const struct poll_position *a = first;
    const struct poll_position *b = second;
    return a->score != b->score ? ORDER(a->score, b->score) : text_compare(a->id, b->id);
}

void poll_init(struct poll *poll, struct text subject, struct poll_position after, size_t limit)
{
    *poll = (struct poll){subject, after, limit, .scan.reads_minds = true,
                          .found = SHORTLIST(struct poll_position, limit + 1, lowest_first)};
}

void poll_close(struct poll *poll, struct world *world)
{
    scan_close(&poll->scan);
    terms_release_held(&world->terms, &poll->held);
    shortlist_close(&poll->found);
}

double poll_score(const struct poll *poll, const struct world *world, const struct entity *npc,
                  term_id subject)
{
    return (poll->is_of_regard ? opinion_regard : opinion_score)(world, npc, subject);
}

void poll_add(struct poll *poll, struct world *world, term_id id, double score)
{
    struct poll_position position = {score, terms_text(&world->terms, id)};
    poll->total++;
    poll->sum += llround(score * FIXED_POINT);
    if (lowest_first(&position, &poll->after) > 0 &&
        shortlist_would_take(&poll->found, &position)) {
        terms_hold(&world->terms, &poll->held, (struct term_list){&id, 1});
        shortlist_offer(&poll->found, &position);
    }
}

// Its deeds for and against may cancel out.
static bool has_opinion(const struct poll *poll, const struct world *world,
                        const struct entity *npc, term_id subject, double score)
{
    return subject != npc->id &&
           (score != 0 || tallies_find(tallies_of(world, npc), subject).count ||
            (poll->is_of_regard && relation_to(world, npc, subject).other.id));
}

static int64_t ask(void *context, struct world *world, struct entity *npc)
{
    struct poll *poll = context;
    int64_t effort = npc->mind->history.tallies ? EFFORT_OF_A_SCORE : effort_of_mind(npc) / 2;
    term_id subject = terms_intern(&world->terms, TERM_ID, poll->subject);
    double score = poll_score(poll, world, npc, subject);
    bool is_asked = npc->id != subject && !profile_is_dead_at(npc->profile, world->clock);
    if (poll->takes_the_dead ||
        (is_asked && (!poll->is_of_everybody || has_opinion(poll, world, npc, subject, score))))
        poll_add(poll, world, npc->id, score);
    terms_release(&world->terms, subject);
    return effort;
}

enum scan_state poll_step(struct poll *poll, struct world *world)
{
    return scan_step(&poll->scan, world, ask, poll);
}

void poll_npc(struct poll *poll, struct world *world, const struct entity *npc)
{
    struct buffer scores = opinion_scores(world, npc);
    for (size_t i = 0; i < BUFFER_COUNT(&scores, struct scored); i++) {
        struct scored each = BUFFER_ITEMS(&scores, struct scored)[i];
        if (has_opinion(poll, world, npc, each.subject, each.score))
            poll_add(poll, world, each.subject, each.score);
    }
    buffer_close(&scores);
}

double poll_mean(const struct poll *poll)
{
    return poll->total > 0 ? (double)poll->sum / FIXED_POINT / (double)poll->total : 0;
}

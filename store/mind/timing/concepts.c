#include "store/mind/timing/concepts.h"

// Of the quarter hours in which a concept wins, how many there are and how many the cue has.
struct reign {
    unsigned steps, cued;
};

// One concept holds a whole part, so a finer cue gives it the share of itself that lies there. A
// learnt concept gets the share of its latest week's reign that the cue has. If it has had none,
// its hours are no longer known, and it is taken for the whole part.
void concepts_reach(const struct graph *graph, const struct day_part *cue,
                    double shares[CONCEPT_COUNT])
{
    const struct calendar *calendar = &graph->rules->calendar;
    const struct network *network = graph->timing->network;
    struct reign reigns[CONCEPT_COUNT] = {0};
    unsigned cue_steps = 0;
    for (int64_t step = 0; step < NETWORK_STEPS_A_DAY; step++) {
        int64_t tick = min_i64(network_step_tick(calendar, step), calendar->day_length - 1);
        unsigned part = dial_sector_at(&graph->rules->dial, tick)->part;
        bool cued = day_part_holds(cue, (double)step * 24 / NETWORK_STEPS_A_DAY);
        cue_steps += cued;
        reigns[part] = (struct reign){reigns[part].steps + 1, reigns[part].cued + cued};
        for (int64_t record = step; network && record < NETWORK_RECORDED_STEPS;
             record += NETWORK_STEPS_A_DAY) {
            if (network->winners[record] == NETWORK_NO_WINNER)
                continue;
            struct reign *reign = &reigns[concept_learnt(part, network->winners[record])];
            *reign = (struct reign){reign->steps + 1, reign->cued + cued};
        }
    }
    bool is_own = false;
    for (int64_t part = 0; part < calendar->part_count; part++)
        is_own |= cue == &calendar->parts[part];
    for (unsigned concept = 0; concept < CONCEPT_COUNT; concept ++) {
        unsigned part = concept_part(concept);
        struct reign reign = reigns[reigns[concept].steps > 0 ? concept : part];
        if (is_own)
            shares[concept] = cue == &calendar->parts[part];
        else
            shares[concept] = reign.cued > 0
                                  ? (double)reign.cued / (concept == part ? cue_steps : reign.steps)
                                  : 0;
    }
}

double concepts_activation(const struct graph *graph, const struct links *links, uint32_t node,
                           unsigned part)
{
    double activation = links_weight(links, node, LINK_CONCEPT + part);
    for (unsigned each = 0; graph->timing->network && each < NETWORK_CONCEPTS; each++)
        activation += links_weight(links, node, LINK_CONCEPT + concept_learnt(part, each));
    return activation;
}

// Of the recorded days, the later count for a little more, which settles ties.
static unsigned usual_winner(const struct network *network, int64_t step_of_day)
{
    unsigned votes[NETWORK_CONCEPTS] = {0};
    unsigned winner = NETWORK_NO_WINNER;
    for (int64_t step = step_of_day; step < NETWORK_RECORDED_STEPS; step += NETWORK_STEPS_A_DAY) {
        unsigned each = network->winners[step];
        if (each == NETWORK_NO_WINNER)
            continue;
        votes[each] +=
            16 + (unsigned)(floor_mod(step - network->next_step, NETWORK_RECORDED_STEPS) /
                            NETWORK_STEPS_A_DAY);
        if (winner == NETWORK_NO_WINNER || votes[each] > votes[winner])
            winner = each;
    }
    return winner;
}

// Steps of the day, where `to` may lie past midnight.
static struct learnt_concept describe(const struct network *network, unsigned winner, int64_t from,
                                      int64_t to)
{
    struct learnt_concept learnt = {winner, 0, (double)from * 24 / NETWORK_STEPS_A_DAY,
                                    (double)((to - 1) % NETWORK_STEPS_A_DAY + 1) * 24 /
                                        NETWORK_STEPS_A_DAY};
    unsigned wins = 0;
    unsigned times_on[NETWORK_CONTEXT_NODES] = {0};
    for (int64_t step = 0; step < NETWORK_RECORDED_STEPS; step++) {
        if (network->winners[step] != winner ||
            floor_mod(step - from, NETWORK_STEPS_A_DAY) >= to - from)
            continue;
        wins++;
        for (unsigned i = 0; i < NETWORK_CONTEXT_NODES; i++)
            times_on[i] += network->settings[step] >> i & 1;
    }
    for (unsigned i = 0; i < NETWORK_CONTEXT_NODES; i++)
        learnt.contexts |= (uint32_t)(wins > 0 && 2 * times_on[i] >= wins) << i;
    return learnt;
}

size_t concepts_learnt(const struct network *network,
                       struct learnt_concept found[NETWORK_STEPS_A_DAY])
{
    enum {
        STEPS = NETWORK_STEPS_A_DAY
    };
    unsigned winners[STEPS];
    for (int64_t step = 0; step < STEPS; step++)
        winners[step] = usual_winner(network, step);
    // A lone quarter hour is a border between two concepts.
    for (int64_t step = 0; step < STEPS; step++) {
        if (winners[step] != winners[(step + 1) % STEPS] && winners[step] != NETWORK_NO_WINNER &&
            winners[(step + STEPS - 1) % STEPS] != NETWORK_NO_WINNER)
            winners[step] = winners[(step + STEPS - 1) % STEPS];
    }
    int64_t first = 0;
    while (first < STEPS - 1 && winners[first] == winners[(first + STEPS - 1) % STEPS])
        first++;
    size_t count = 0;
    for (int64_t from = first, to = 0; from < first + STEPS; from = to) {
        for (to = from + 1; to < first + STEPS && winners[to % STEPS] == winners[from % STEPS];)
            to++;
        if (winners[from % STEPS] != NETWORK_NO_WINNER)
            found[count++] =
                describe(network, winners[from % STEPS], from % STEPS, from % STEPS + to - from);
    }
    return count;
}

#include "store/mind/timing/network.h"

#include "store/base/exponential.h"

#define MAX_INITIAL_WEIGHT 0.2
#define CLOCK_SIGMA_HOURS 0.5
// Further from its peak, a clock node is under a millionth.
#define CLOCK_REACH_HOURS 2

void network_init(struct network *network, dice_key dice)
{
    network->dice = dice;
    for (size_t input = 0; input < NETWORK_INPUTS; input++) {
        for (size_t i = 0; i < NETWORK_CONCEPTS; i++)
            network->initial[input][i] = (float)(MAX_INITIAL_WEIGHT * dice_next(&dice));
    }
    memcpy(network->weights, network->initial, sizeof network->weights);
    memset(network->winners, NETWORK_NO_WINNER, sizeof network->winners);
}

int64_t network_step_tick(const struct calendar *calendar, int64_t step)
{
    int64_t in_day = floor_mod(step, NETWORK_STEPS_A_DAY) * calendar->day_length;
    return calendar_days_to_ticks(calendar, floor_div(step, NETWORK_STEPS_A_DAY)) +
           (in_day + NETWORK_STEPS_A_DAY - 1) / NETWORK_STEPS_A_DAY;
}

int64_t network_step_at(const struct calendar *calendar, int64_t t)
{
    int64_t in_day = floor_mod(t - 1, calendar->day_length) * NETWORK_STEPS_A_DAY;
    return calendar_day(calendar, t - 1) * NETWORK_STEPS_A_DAY + in_day / calendar->day_length + 1;
}

static float context_level(const struct context_node *node, const struct rules *rules, int64_t t)
{
    int64_t day_length = rules->calendar.day_length;
    if (!node->name || node->kind == CONTEXT_STATE)
        return node->level;
    if (node->kind == CONTEXT_AFTER)
        return (float)(t >= node->end && (double)(t - node->end) * 24 <
                                             rules->timing.after_hours * (double)day_length);
    // However brief the task, one step sees it.
    return (float)(t >= node->start &&
                   t < max_i64(node->end, node->start + day_length / NETWORK_STEPS_A_DAY));
}

static void read_inputs(const struct network *network, const struct rules *rules, int64_t t,
                        float inputs[NETWORK_INPUTS])
{
    memset(inputs, 0, NETWORK_CLOCK_NODES * sizeof *inputs);
    double hour =
        (double)floor_mod(t, rules->calendar.day_length) * 24 / (double)rules->calendar.day_length;
    for (int64_t peak = lround(hour) - CLOCK_REACH_HOURS; peak <= lround(hour) + CLOCK_REACH_HOURS;
         peak++) {
        double distance = (hour - (double)peak) / CLOCK_SIGMA_HOURS;
        inputs[floor_mod(peak, NETWORK_CLOCK_NODES)] =
            (float)portable_exp(-distance * distance / 2);
    }
    for (size_t i = 0; i < NETWORK_CONTEXT_NODES; i++)
        inputs[NETWORK_CLOCK_NODES + i] = context_level(&network->contexts[i], rules, t);
}

// Equation 2. Returns the most active.
static unsigned activate(const struct network *network, const float inputs[NETWORK_INPUTS],
                         float *restrict activity)
{
    memset(activity, 0, NETWORK_CONCEPTS * sizeof *activity);
    for (size_t input = 0; input < NETWORK_INPUTS; input++) {
        float level = inputs[input];
        if (level == 0)
            continue;
        for (size_t i = 0; i < NETWORK_CONCEPTS; i++)
            activity[i] += network->weights[input][i] * level;
    }
    unsigned winner = 0;
    for (unsigned i = 1; i < NETWORK_CONCEPTS; i++)
        winner = activity[i] > activity[winner] ? i : winner;
    return winner;
}

unsigned network_winner(const struct network *network, const struct rules *rules, int64_t t)
{
    float inputs[NETWORK_INPUTS];
    float activity[NETWORK_CONCEPTS];
    read_inputs(network, rules, t, inputs);
    return activate(network, inputs, activity);
}

// The clock nodes or the context nodes. Each group has a budget of its own.
struct group {
    size_t first, count;
    float budget;
};

// Equations 3 to 5. Every inner loop runs over the concepts, and is vectorised.
static void update(struct network *network, struct group group, const float inputs[NETWORK_INPUTS],
                   const float *restrict activity, float rate)
{
    float excess[NETWORK_CONCEPTS] = {0};
    for (size_t input = group.first; input < group.first + group.count; input++) {
        float *restrict weights = network->weights[input];
        const float *restrict initial = network->initial[input];
        float drive = rate * inputs[input];
        for (size_t i = 0; i < NETWORK_CONCEPTS; i++) {
            float grown = weights[i] + drive * activity[i];
            weights[i] = grown < 1 ? grown : 1;
            excess[i] += weights[i] - initial[i];
        }
    }
    for (size_t i = 0; i < NETWORK_CONCEPTS; i++) {
        float share = (excess[i] - group.budget) / (float)group.count;
        excess[i] = share > 0 ? share : 0;
    }
    for (size_t input = group.first; input < group.first + group.count; input++) {
        float *restrict weights = network->weights[input];
        const float *restrict initial = network->initial[input];
        for (size_t i = 0; i < NETWORK_CONCEPTS; i++) {
            float cut = weights[i] - excess[i];
            weights[i] = cut > initial[i] ? cut : initial[i];
        }
    }
}

static void take_step(struct network *network, const struct rules *rules)
{
    float inputs[NETWORK_INPUTS];
    float activity[NETWORK_CONCEPTS];
    read_inputs(network, rules, network_step_tick(&rules->calendar, network->next_step), inputs);
    int64_t record = floor_mod(network->next_step++, NETWORK_RECORDED_STEPS);
    network->winners[record] = (uint8_t)activate(network, inputs, activity);
    network->settings[record] = 0;
    for (unsigned i = 0; i < NETWORK_CONTEXT_NODES; i++)
        network->settings[record] |= (uint32_t)(inputs[NETWORK_CLOCK_NODES + i] >= 0.5F) << i;

    float rate = (float)rules->timing.rate;
    update(network, (struct group){0, NETWORK_CLOCK_NODES, (float)rules->timing.clock_budget},
           inputs, activity, rate);
    update(network,
           (struct group){NETWORK_CLOCK_NODES, NETWORK_CONTEXT_NODES,
                          (float)rules->timing.context_budget},
           inputs, activity, rate);
}

void network_learn(struct network *network, const struct rules *rules, int64_t until)
{
    for (int64_t end = network_step_at(&rules->calendar, until); network->next_step < end;)
        take_step(network, rules);
}

void network_clear_context(struct network *network, struct terms *terms, unsigned node)
{
    terms_release(terms, network->contexts[node].name);
    network->contexts[node] = (struct context_node){0};
    memcpy(network->weights[NETWORK_CLOCK_NODES + node],
           network->initial[NETWORK_CLOCK_NODES + node], sizeof network->weights[0]);
    for (size_t i = 0; i < NETWORK_RECORDED_STEPS; i++)
        network->settings[i] &= ~(1U << node);
}

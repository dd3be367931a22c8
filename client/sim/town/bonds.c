#include "client/sim/town/bonds.h"

#include <math.h>

#define FRIENDSHIP 0.5
#define ENMITY (-0.3)
#define DAYS_TO_KNOW_SOMEBODY 60

static bool is_parent(const struct town *town, int parent, int child)
{
    return child != NONE &&
           (town->people[child].mother == parent || town->people[child].father == parent);
}

static bool is_elder(const struct town *town, int elder, int child)
{
    return is_parent(town, elder, child) || is_parent(town, elder, town->people[child].mother) ||
           is_parent(town, elder, town->people[child].father);
}

bool town_are_kin(const struct town *town, int a, int b)
{
    const struct person *first = &town->people[a];
    const struct person *second = &town->people[b];
    return is_elder(town, a, b) || is_elder(town, b, a) ||
           (first->mother != NONE && first->mother == second->mother) ||
           (first->of_founders_line && second->of_founders_line);
}

static bool could_love(const struct town *town, int person, int other)
{
    int age = town_age(town, person);
    int other_age = town_age(town, other);
    return town->people[person].female != town->people[other].female && age >= ADULT_AGE &&
           other_age >= ADULT_AGE && fabs((double)age - other_age) <= 12 &&
           !town_are_kin(town, person, other);
}

// Feelings drift towards what the other's charm and the pair's temperaments make of them.
void town_meet(struct town *town, int person, int other, double days_together)
{
    const struct person *self = &town->people[person];
    const struct person *them = &town->people[other];
    struct bond *bond = &town->bonds[person][other];
    bool close = self->spouse == other || town_are_kin(town, person, other);
    double liking = them->charm + 0.5 - 1.2 * fabs(self->temperament - them->temperament) +
                    0.4 * close + dice_between(&town->dice, -0.3, 0.3);
    liking = fmax(-1, fmin(liking, 1));
    double pace = days_together / (days_together + DAYS_TO_KNOW_SOMEBODY);
    bond->met = true;
    bond->affinity += (float)(pace * (liking - bond->affinity));
    if (could_love(town, person, other) && (self->spouse == NONE || self->spouse == other))
        bond->romance += (float)(pace * (fmax(liking, 0) - bond->romance));
    else
        bond->romance -= (float)(pace * bond->romance);
}

static bool are_coworkers(const struct person *a, const struct person *b)
{
    return a->workplace != NONE && a->workplace == b->workplace;
}

static bool are_neighbours(const struct town *town, const struct person *a, const struct person *b)
{
    return town->places[a->home].block_number == town->places[b->home].block_number;
}

static double days_together(struct town *town, int a, int b)
{
    const struct person *first = &town->people[a];
    const struct person *second = &town->people[b];
    if (first->home == second->home || are_coworkers(first, second))
        return 60;
    if (town_are_kin(town, a, b) || are_neighbours(town, first, second) ||
        town->bonds[a][b].affinity + town->bonds[b][a].affinity > FRIENDSHIP)
        return 20;
    bool courting = first->spouse == NONE && second->spouse == NONE && could_love(town, a, b);
    double chance = (courting ? 0.2 : 0.01) * (first->extroversion + second->extroversion);
    return dice_chance(&town->dice, chance) ? 20 : 0;
}

void town_mingle(struct town *town)
{
    struct group residents = town_residents(town);
    for (int i = 0; i < residents.count; i++) {
        for (int j = 0; j < i; j++) {
            int a = residents.members[i];
            int b = residents.members[j];
            double days = days_together(town, a, b);
            if (days > 0) {
                town_meet(town, a, b, days);
                town_meet(town, b, a, days);
            }
        }
    }
}

const char *town_relation(const struct town *town, int person, int other)
{
    const struct person *self = &town->people[person];
    const struct person *them = &town->people[other];
    struct bond bond = town->bonds[person][other];
    if (!bond.met)
        return NULL;
    if (self->spouse == other)
        return "partner";
    if (town_are_kin(town, person, other))
        return "family";
    if (bond.affinity >= FRIENDSHIP || bond.affinity <= ENMITY)
        return bond.affinity > 0 ? "friend" : "enemy";
    if (are_coworkers(self, them))
        return "coworker";
    return them->alive && are_neighbours(town, self, them) ? "neighbour" : "acquaintance";
}

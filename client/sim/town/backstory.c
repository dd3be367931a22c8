#include "client/sim/town/backstory.h"

#include "client/sim/town/bonds.h"
#include "client/sim/town/places.h"

#include <math.h>
#include <string.h>

// No look at a person or a building gives these away.
static const struct {
    const char *name;
    double salience, volatility;
} hidden[] = {
    {"first_name", 1, 0.02},  {"last_name", 0.8, 0.03}, {"job", 0.8, 0.05},
    {"workplace", 0.8, 0.05}, {"shift", 0.6, 0.1},      {"home", 0.5, 0.05},
    {"parents", 0.3, 0.02},   {"died", 0.5, 0.02},      {"owner", 0.8, 0.05},
    {"employees", 0.6, 0.1},  {"residents", 0.6, 0.1},
};

static void send_rules(struct sim *sim)
{
    json_t *attributes = face_rules();
    for (int i = 0; i < LENGTH_OF(hidden); i++)
        json_object_set_new(attributes, hidden[i].name,
                            json_pack("{s:b, s:f, s:f}", "visible", false, "salience",
                                      hidden[i].salience, "volatility", hidden[i].volatility));
    sim_send(sim, "configure", "{s:{s:o}}", "rules", "attributes", attributes);
}

json_t *backstory_job(const struct town *town, int person)
{
    const struct person *worker = &town->people[person];
    if (!town_job(town, person))
        return json_object();
    return json_pack("{s:s, s:s, s:s}", "job", town_job(town, person), "workplace",
                     town->places[worker->workplace].id, "shift",
                     worker->shift == SHIFT_DAY ? "day" : "night");
}

json_t *backstory_occupants(const struct town *town, int place)
{
    struct group people = town_people_of(town, place);
    json_t *ids = json_array();
    for (int i = 0; i < people.count; i++)
        json_array_append_new(ids, json_string(town->people[people.members[i]].id));
    return json_pack("{s:s, s:o}", "owner", town->people[town->places[place].owner].id,
                     town->places[place].trade ? "employees" : "residents", ids);
}

static json_t *person_attrs(const struct town *town, int who)
{
    const struct person *person = &town->people[who];
    json_t *attrs = face_attrs(&person->face);
    json_object_update_new(attrs, backstory_job(town, who));
    json_object_set_new(attrs, "first_name", json_string(person->first_name));
    json_object_set_new(attrs, "last_name", json_string(person->last_name));
    if (person->alive)
        json_object_set_new(attrs, "home", json_string(town->places[person->home].id));
    else
        json_object_set_new(attrs, "died", json_sprintf("year %d", person->died));
    if (person->mother != NONE)
        json_object_set_new(
            attrs, "parents",
            json_pack("[s, s]", town->people[person->mother].id, town->people[person->father].id));
    return attrs;
}

static json_t *place_attrs(const struct town *town, int where)
{
    const struct place *place = &town->places[where];
    json_t *attrs = backstory_occupants(town, where);
    json_object_set_new(attrs, "block", json_string(place->block));
    json_object_set_new(attrs, "address", json_string(place->address));
    if (!place->trade)
        json_object_set_new(attrs, "apartment", json_string(place->apartment ? "yes" : "no"));
    return attrs;
}

// The better that `npc` knows the subject, from 0 to 1, the more it knows and the more firmly.
static void implant(struct sim *sim, const char *npc, const char *subject, json_t *truth,
                    double familiarity, struct dice *dice)
{
    json_t *known = json_object();
    const char *name;
    json_t *value;
    json_object_foreach (truth, name, value) {
        if (dice_chance(dice, familiarity))
            json_object_set(known, name, value);
    }
    if (json_object_size(known) > 0)
        sim_send(sim, "implant", "{s:s, s:s, s:O, s:f}", "npc", npc, "subject", subject, "attrs",
                 known, "strength", 40 * familiarity * familiarity);
    json_decref(known);
}

static double familiarity_with(const struct town *town, int person, int other)
{
    const char *relation = town_relation(town, person, other);
    if (town->people[other].alive && town->people[person].home == town->people[other].home)
        return 1;
    double feeling = fabs((double)town->bonds[person][other].affinity);
    double familiarity = (strcmp(relation, "acquaintance") == 0 ? 0.15 : 0.5) + 0.5 * feeling;
    return town->people[other].alive ? familiarity : familiarity / 2;
}

void backstory_send_bond(struct sim *sim, const struct town *town, int person, int other)
{
    struct bond bond = town->bonds[person][other];
    sim_send(sim, "relate", "{s:s, s:s, s:s, s:f, s:f}", "npc", town->people[person].id, "other",
             town->people[other].id, "kind", town_relation(town, person, other), "affinity",
             (double)bond.affinity, "romance", (double)bond.romance);
}

// Of the dead, only their kin still think.
static void send_person(struct sim *sim, const struct town *town, int who, struct dice *dice)
{
    const struct person *person = &town->people[who];
    json_t *attrs = person_attrs(town, who);
    sim_send(sim, "entity", "{s:s, s:o, s:s, s:O, s:f, s:f, s:f}", "id", person->id, "name",
             town_full_name(town, who), "kind", "person", "attrs", attrs, "prestige",
             town_prestige(town, who), "memory", person->memory, "extroversion",
             person->extroversion);
    for (int npc = 0; npc < town->person_count; npc++) {
        if (!town->people[npc].alive || !town_relation(town, npc, who) ||
            (!person->alive && !town_are_kin(town, npc, who)))
            continue;
        backstory_send_bond(sim, town, npc, who);
        implant(sim, town->people[npc].id, person->id, attrs, familiarity_with(town, npc, who),
                dice);
    }
    json_decref(attrs);
}

static void send_place(struct sim *sim, const struct town *town, int where, struct dice *dice)
{
    const struct place *place = &town->places[where];
    json_t *attrs = place_attrs(town, where);
    sim_send(sim, "entity", "{s:s, s:s, s:s, s:O}", "id", place->id, "name", place->name, "kind",
             place->trade ? "business" : "home", "attrs", attrs);
    for (int i = 0; i < town->person_count; i++) {
        const struct person *npc = &town->people[i];
        if (!npc->alive)
            continue;
        if (npc->home == where || npc->workplace == where)
            implant(sim, npc->id, place->id, attrs, 1, dice);
        else if (place->trade || town->places[npc->home].block_number == place->block_number)
            implant(sim, npc->id, place->id, attrs, 0.4, dice);
    }
    json_decref(attrs);
}

void backstory_send(struct sim *sim, const struct town *town)
{
    struct dice dice = dice_seeded(sim->seed, STREAM_BACKSTORY);
    send_rules(sim);
    sim_send(sim, "advance", "{s:i}", "t", 0);
    for (int i = 0; i < town->person_count; i++)
        send_person(sim, town, i, &dice);
    for (int i = 0; i < town->place_count; i++)
        send_place(sim, town, i, &dice);
}

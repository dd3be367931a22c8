#include "client/sim/shaman/mind.h"

#define FIELD_STEPS (5 * STEPS_A_MINUTE) // the default of the rule attention.minutes

// The paper's forgetting spares the unexpected task, and the daemon's form of it does so from 0.9.
static const double importance_of[GOAL_KIND_COUNT] = {
    [HOMEOSTATIC] = 0.3, [PARKING] = 0.3, [TYPICAL] = 0.5, [UNEXPECTED] = 0.9};

void mind_want(struct sim *sim, const struct shaman *shaman)
{
    json_t *goals = json_object();
    for (int i = 0; i < MAX_URGES; i++) {
        const struct urge *urge = &shaman->agenda.urges[i];
        const char *name = urge->top->goal.name;
        double activity = urge_activity(urge, shaman->now % STEPS_A_DAY);
        if (shaman->agenda.wanted >> i & 1 && activity > number_at(goals, name))
            json_object_set_new(goals, name, json_real(activity));
    }
    sim_send(sim, "context", "{s:s, s:o, s:I}", "npc", shaman->npc, "goals", goals, "t",
             shaman_tick(shaman));
}

static const struct chore *chore_of(const struct shaman *shaman)
{
    return &shaman->urge->chores[shaman->urge->chore];
}

static json_t *path_to(const struct chore *chore, int depth)
{
    json_t *path = json_array();
    for (int i = 0; i < depth; i++)
        json_array_append_new(path, json_string(chore->tasks[i]->name));
    return path;
}

// Takes over `path` and `objects`. An action has a place, and a task has a reason.
static void begin(struct sim *sim, const struct shaman *shaman, json_t *path, const char *why,
                  json_t *objects)
{
    sim_send(sim, "begin", "{s:s, s:o, s:s*, s:s*, s:o*, s:f, s:I}", "actor", shaman->npc, "task",
             path, "why", why, "place", why ? NULL : rooms[shaman->room], "objects", objects,
             "importance", importance_of[shaman->urge->top->kind], "t", shaman_tick(shaman));
}

void mind_begin_chore(struct sim *sim, struct shaman *shaman)
{
    const struct chore *chore = chore_of(shaman);
    int level = 0;
    while (level < chore->depth - 1 && shaman->told[level] == chore->tasks[level])
        level++;
    for (; level < chore->depth; level++) {
        shaman->told[level] = chore->tasks[level];
        begin(sim, shaman, path_to(chore, level + 1), chore->goals[level]->name, NULL);
    }
}

void mind_act(struct sim *sim, const struct shaman *shaman, const char *action, int used)
{
    json_t *path = path_to(chore_of(shaman), chore_of(shaman)->depth);
    json_array_append_new(path, json_string(action));
    json_t *objects = json_array();
    for (int i = 0; i < used; i++)
        json_array_append_new(objects, json_string(things[shaman->attempt.found[i]].id));
    begin(sim, shaman, path, NULL, objects);
}

void mind_search(struct sim *sim, const struct shaman *shaman, const struct need *need,
                 const char *action)
{
    json_t *path = path_to(chore_of(shaman), chore_of(shaman)->depth);
    json_array_append_new(path, json_sprintf("look for %s", need->name));
    json_array_append_new(path, json_string(action));
    begin(sim, shaman, path, NULL, NULL);
}

static bool meets(const struct shaman *shaman, int thing, const struct need *need)
{
    return need && thing != NONE && (things[thing].class & need->classes) &&
           shaman->land.room_of[thing] == shaman->room;
}

static bool room_meets(const struct shaman *shaman, const struct need *need)
{
    for (int i = 0; i < THING_COUNT; i++) {
        if (meets(shaman, i, need))
            return true;
    }
    return false;
}

int mind_at_hand(struct sim *sim, const struct shaman *shaman, const struct need *need)
{
    if (!room_meets(shaman, need)) // spares a call that could give nothing
        return NONE;
    json_t *fields = sim_call(sim, "stm", "{s:s}", "npc", shaman->npc);
    int found = NONE;
    size_t i;
    json_t *sighting;
    json_array_foreach (json_object_get(fields, "perception"), i, sighting) {
        int thing = thing_named(text_at(sighting, "subject"));
        if (found == NONE && meets(shaman, thing, need))
            found = thing;
    }
    json_decref(fields);
    return found;
}

void mind_attend(struct shaman *shaman, int thing)
{
    shaman->tally.phantoms += shaman->now >= shaman->attended_until[thing];
    shaman->attended_until[thing] = shaman->now + FIELD_STEPS;
}

static json_t *list_view(const struct shaman *shaman)
{
    json_t *view = json_array();
    for (int i = 0; i < THING_COUNT; i++) {
        if (shaman->land.room_of[i] == shaman->room)
            json_array_append_new(view, json_string(things[i].id));
    }
    return view;
}

int mind_look(struct sim *sim, struct shaman *shaman, const struct need *need)
{
    json_t *seen = sim_call(sim, "see", "{s:s, s:s, s:o, s:s*, s:I}", "npc", shaman->npc, "place",
                            rooms[shaman->room], "objects", list_view(shaman), "looking_for",
                            need ? need->name : NULL, "t", shaman_tick(shaman));
    int found = NONE;
    size_t i;
    json_t *each;
    json_array_foreach (json_object_get(seen, "noticed"), i, each) {
        int thing = thing_named(json_string_value(each));
        if (thing != NONE)
            mind_attend(shaman, thing);
        if (found == NONE && meets(shaman, thing, need))
            found = thing;
    }
    // Only a thing that caught her eye of itself can tempt her.
    json_array_foreach (found == NONE ? json_object_get(seen, "suggests") : NULL, i, each)
        agenda_tempt(&shaman->agenda, shaman->urge, json_string_value(each));
    const char *place = text_at(json_object_get(seen, "remembered"), "place");
    shaman->attempt.lead = shaman->follows_leads ? room_named(place) : NONE;
    json_decref(seen);
    return found;
}

#include "store/mind/belief/deaths.h"

#include "store/mind/belief/learner.h"
#include "store/world/truth.h"

static bool find_death(const struct world *world, const struct entity *npc, term_id subject,
                       struct facet_cursor *at)
{
    const struct terms *terms = &world->terms;
    term_id attr = beliefs_of(npc)->models.count > 0 ? terms_find(terms, TERM_LABEL, DEAD) : 0;
    *at = facet_cursor_in(attr ? model_find(world, npc, subject) : NULL);
    return at->model && facet_find_held(at, attr, terms_find(terms, TERM_LABEL, text_of("true")));
}

bool deaths_believes(const struct world *world, const struct entity *npc, term_id subject)
{
    struct facet_cursor at;
    return find_death(world, npc, subject, &at);
}

static void weigh(struct world *world, struct entity *npc, term_id subject, const char *value,
                  const struct evidence *grounds)
{
    struct terms *terms = &world->terms;
    struct attribute dead = {terms_intern(terms, TERM_LABEL, DEAD),
                             terms_intern(terms, TERM_LABEL, text_of(value))};
    struct learner learner = learner_open(world, npc, subject);
    learner_weigh(&learner, dead, grounds);
    learner_close(&learner);
    terms_release(terms, dead.name);
    terms_release(terms, dead.value);
}

void deaths_learn(struct world *world, struct entity *npc, term_id subject,
                  const struct evidence *grounds)
{
    if (subject && subject != npc->id && !terms_is_someone(&world->terms, subject))
        weigh(world, npc, subject, "true", grounds);
}

void deaths_doubt(struct world *world, struct entity *npc, term_id subject,
                  const struct evidence *sight)
{
    // A game may also keep an attribute of that name, which is then observed like any other.
    if (deaths_believes(world, npc, subject) && !truth_is_dead_at(world, subject, sight->t) &&
        profile_find(&world->terms, truth_profile(world, subject), DEAD).count == 0)
        weigh(world, npc, subject, "false", sight);
}

void deaths_forget(struct world *world, struct entity *npc, term_id subject)
{
    struct facet_cursor at;
    if (!find_death(world, npc, subject, &at))
        return;
    struct learner learner = learner_open(world, npc, subject);
    learner_drop(&learner, &at, world->clock);
    learner_close(&learner);
}

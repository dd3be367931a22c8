#include "store/engine/write.h"

#include "store/engine/erasing.h"
#include "store/engine/journal.h"
#include "store/engine/jumps.h"
#include "store/engine/sweep.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/mind.h"
#include "store/mind/timing/timing.h"
#include "store/world/truth.h"

#include <inttypes.h>

#define WAKINGS_A_TRY 4

static void visit(struct world *world, term_id id)
{
    struct entity *entity = world_entity(world, id);
    if (entity)
        world_visit(world, entity);
}

static bool check_deed(struct world *world, const struct write *write, struct fault *fault)
{
    const struct deed *deed = &write->deed;
    if (deed->duration < 0)
        return fault_set(fault, FAULT_INVALID, "end",
                         "`end` is %" PRId64 ", which is before the deed's start at %" PRId64,
                         write->t + deed->duration, write->t);
    return jump_check_end(world, write, fault) && deed_check(world, deed, fault);
}

static bool check_begin(struct world *world, const struct write *write, struct fault *fault)
{
    visit(world, write->deed.actor);
    return check_deed(world, write, fault) &&
           stack_check(world, write->deed.actor, write->t, fault);
}

static bool check_stop(struct world *world, const struct write *write, struct fault *fault)
{
    visit(world, write->actor);
    return stack_check(world, write->actor, write->t, fault);
}

static bool check_archetype(const struct world *world, term_id name, struct fault *fault)
{
    const struct archetype_table *table = &world->rules->archetypes;
    struct text text = terms_text(&world->terms, name);
    return !name || text_equal(text, text_of(ARCHETYPE_NONE)) ||
           named_rules_find(table->items, table->count, sizeof *table->items,
                            rule_name_of(&world->terms, name)) ||
           fault_set(fault, FAULT_NOT_FOUND, "archetype",
                     "the rule `archetypes` has no \"%.*s\"; `configure` shows those that it has",
                     TEXT_QUOTE(text));
}

static bool check_entity(struct world *world, const struct write *write, struct fault *fault)
{
    if (!check_archetype(world, write->change.profile.archetype, fault))
        return false;
    const struct entity *entity = world_entity(world, write->change.id);
    size_t count =
        profile_count_after(&world->terms, entity ? entity->profile : NULL, &write->change);
    if (write->change.profile.attribute_count == 0 ||
        count <= (size_t)world->rules->limits.attributes)
        return true;
    return fault_set(fault, FAULT_TOO_LARGE, "attrs",
                     "the entity would have %zu attribute values, but the rule `limits.attributes` "
                     "allows %" PRId64 "; `unset` some",
                     count, world->rules->limits.attributes);
}

static bool check_rules(struct world *world, const struct write *write, struct fault *fault)
{
    const char *rule = world->has_time ? rules_fixed_difference(world->rules, write->rules) : NULL;
    return !rule || fault_set(fault, FAULT_CONFLICT, rule,
                              "a world keeps the `%s` that it had at its first `t`; configure it "
                              "before then, or use a new world",
                              rule);
}

static bool check_relate(struct world *world, const struct write *write, struct fault *fault)
{
    return relation_check(world, &write->relation, fault);
}

static bool check_tell(struct world *world, const struct write *write, struct fault *fault)
{
    visit(world, write->talk.npc);
    return telling_check(world, &write->talk, fault);
}

static bool check_implant(struct world *world, const struct write *write, struct fault *fault)
{
    return implant_check(world, &write->implant, fault);
}

static void apply_do(struct world *world, struct write *write)
{
    write->result = deed_do(world, &write->deed, write->t);
}

static void apply_begin(struct world *world, struct write *write)
{
    write->result = deed_begin(world, &write->deed, write->t);
}

static void apply_stop(struct world *world, struct write *write)
{
    struct entity *actor = entity_edit(world, write->actor);
    timing_stop(world, actor, write->t);
    stack_stop(actor, write->t);
}

static void apply_entity(struct world *world, struct write *write)
{
    truth_change(world, entity_edit(world, write->change.id), &write->change);
}

static void apply_rules(struct world *world, struct write *write)
{
    struct rules *old = world->rules;
    world->rules = rules_retain(write->rules);
    rules_release(old);
}

static void apply_relate(struct world *world, struct write *write)
{
    relation_change(world, &write->relation);
}

static void apply_observe(struct world *world, struct write *write)
{
    observation_make(world, &write->observation, write->t);
}

static void apply_tell(struct world *world, struct write *write)
{
    telling_apply(world, &write->talk, write->t);
}

static void apply_converse(struct world *world, struct write *write)
{
    conversation_hold(world, &write->talk, write->t);
}

static void apply_implant(struct world *world, struct write *write)
{
    implant_apply(world, &write->implant, write->t);
}

static void apply_forget(struct world *world, struct write *write)
{
    write->result = wipe_apply(world, &write->wipe, write->t);
}

static void apply_context(struct world *world, struct write *write)
{
    struct entity *npc = entity_edit(world, write->context.npc);
    context_change(world, npc, &write->context);
    if (write->context.given[CONTEXT_STATES])
        timing_note_states(world, npc, write->t);
}

static void apply_see(struct world *world, struct write *write)
{
    attention_look(world, &write->look, write->t);
}

static void apply_retire(struct world *world, struct write *write)
{
    mind_clear(world, entity_edit(world, write->actor));
}

static void apply_import(struct world *world, struct write *write)
{
    write->result = moving_arrive(world, &write->arrival);
}

static void apply_erase(struct world *world, struct write *write)
{
    erasing_begin(world, write->name);
}

static const struct {
    bool (*check)(struct world *, const struct write *, struct fault *);
    void (*apply)(struct world *, struct write *);
} kinds[WRITE_KIND_COUNT] = {
    [WRITE_DO] = {check_deed, apply_do},
    [WRITE_BEGIN] = {check_begin, apply_begin},
    [WRITE_STOP] = {check_stop, apply_stop},
    [WRITE_ENTITY] = {check_entity, apply_entity},
    [WRITE_RULES] = {check_rules, apply_rules},
    [WRITE_RELATE] = {check_relate, apply_relate},
    [WRITE_OBSERVE] = {NULL, apply_observe},
    [WRITE_TELL] = {check_tell, apply_tell},
    [WRITE_CONVERSE] = {NULL, apply_converse},
    [WRITE_IMPLANT] = {check_implant, apply_implant},
    [WRITE_FORGET] = {NULL, apply_forget},
    [WRITE_CONTEXT] = {NULL, apply_context},
    [WRITE_SEE] = {NULL, apply_see},
    [WRITE_FILE_RULES] = {NULL, apply_rules},
    [WRITE_RETIRE] = {NULL, apply_retire},
    [WRITE_IMPORT] = {NULL, apply_import},
    [WRITE_ERASE] = {NULL, apply_erase},
};

static bool needs_swept_world(const struct world *world, const struct write *write)
{
    if (world_crosses_midnight(world, write->t) || write->kind == WRITE_IMPORT ||
        erasing_holds_up(world, write))
        return true;
    if (write->kind == WRITE_ENTITY)
        return world->census.deferred_count > CENSUS_MAX_DEFERRED;
    // Whether a key is free depends on who forgot it last night.
    return (write->kind == WRITE_DO || write->kind == WRITE_BEGIN) &&
           deed_key_is_held(world, &write->deed);
}

// Those whose minds a write may change.
struct participants {
    term_id npc, other;
    struct term_list audience;
};

static struct participants participants_of(const struct write *write)
{
    switch (write->kind) {
    case WRITE_DO:
    case WRITE_BEGIN:
        return (struct participants){
            write->deed.actor, 0, {write->deed.witnesses, write->deed.witness_count}};
    case WRITE_TELL:
    case WRITE_CONVERSE:
        return (struct participants){write->talk.npc,
                                     write->talk.other,
                                     {write->talk.bystanders, write->talk.bystander_count}};
    case WRITE_STOP:
    case WRITE_RETIRE:
        return (struct participants){write->actor};
    case WRITE_ENTITY:
        return (struct participants){write->change.id};
    case WRITE_RELATE:
        return (struct participants){write->relation.npc};
    case WRITE_OBSERVE:
        return (struct participants){write->observation.npc};
    case WRITE_IMPLANT:
        return (struct participants){write->implant.npc};
    case WRITE_FORGET:
        return (struct participants){write->wipe.npc};
    case WRITE_CONTEXT:
        return (struct participants){write->context.npc};
    case WRITE_SEE:
        return (struct participants){write->look.npc};
    case WRITE_IMPORT:
        return (struct participants){write->arrival.npc};
    case WRITE_NOTHING:
    case WRITE_ADVANCE:
    case WRITE_RULES:
    case WRITE_FILE_RULES:
    case WRITE_ERASE:
    case WRITE_SAVE:
    case WRITE_UNSAVE:
    case WRITE_LOAD:
    case WRITE_DROP:
    case WRITE_KIND_COUNT:
        break;
    }
    return (struct participants){0};
}

// Takes a few of a crowd through the night on each try. True once the rest are few enough.
static bool wake_audience(struct world *world, struct term_list audience)
{
    unsigned woken = 0;
    for (uint32_t i = 0; audience.count > WAKINGS_A_TRY && i < audience.count; i++) {
        struct entity *entity = world_entity(world, audience.ids[i]);
        if (!entity || entity->nights_seen == world->night.number)
            continue;
        if (woken++ == WAKINGS_A_TRY)
            return false;
        world_visit(world, entity);
    }
    return true;
}

enum verdict write_submit(struct world *world, struct write *write, struct fault *fault)
{
    if (!write->timed)
        write->t = world->clock;
    if (!jump_check_start(world, write, fault))
        return VERDICT_REFUSE;
    if (!world_is_swept(world) &&
        (needs_swept_world(world, write) || !wake_audience(world, participants_of(write).audience)))
        return VERDICT_WAIT;
    if (kinds[write->kind].check && !kinds[write->kind].check(world, write, fault))
        return VERDICT_REFUSE;
    journal_record(world, write);
    write_apply(world, write);
    return VERDICT_ACCEPT;
}

void write_apply(struct world *world, struct write *write)
{
    if (write->client)
        senders_use(&world->senders, &world->terms, write->client, write->seq);
    if (write->timed)
        world_set_clock(world, write->t);
    struct participants participants = participants_of(write);
    visit(world, participants.npc);
    visit(world, participants.other);
    for (uint32_t i = 0; i < participants.audience.count; i++)
        visit(world, participants.audience.ids[i]);
    if (kinds[write->kind].apply)
        kinds[write->kind].apply(world, write);
    world->exists |= write->kind != WRITE_NOTHING && write->kind != WRITE_FILE_RULES;
}

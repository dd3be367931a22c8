#include "store/engine/write.h"

#include "store/engine/delivery.h"
#include "store/engine/erasing.h"
#include "store/engine/full_pass.h"
#include "store/engine/journal.h"
#include "store/engine/jumps.h"
#include "store/engine/membership.h"
#include "store/engine/probe.h"
#include "store/engine/stating.h"
#include "store/engine/write_needs.h"
#include "store/mind/episodic/stack.h"
#include "store/mind/mind.h"
#include "store/mind/timing/timing.h"
#include "store/world/truth.h"

#include <inttypes.h>

#define MOST_EFFORT_IN_A_WRITE ((int64_t)4 * EFFORT_A_STEP)
// Any write is a little slower in a large mind.
#define EPISODES_AN_EFFORT 64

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

static bool check_entity(struct world *world, const struct write *write, struct fault *fault)
{
    return stating_check(world, &write->change, fault);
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

static bool check_inquire(struct world *world, const struct write *write, struct fault *fault)
{
    (void)world;
    return questioning_check(&write->questioning, fault);
}

static bool check_implant(struct world *world, const struct write *write, struct fault *fault)
{
    return implant_check(world, &write->implant, fault);
}

static bool check_announce(struct world *world, const struct write *write, struct fault *fault)
{
    return announcing_check(world, &write->announcing, write->t, fault);
}

static bool check_merge(struct world *world, const struct write *write, struct fault *fault)
{
    return merging_check(world, &write->merging, fault);
}

static bool check_say(struct world *world, const struct write *write, struct fault *fault)
{
    const struct speaking *speaking = &write->speaking;
    visit(world, speaking->npc);
    visit(world, speaking->to);
    for (uint32_t i = 0; i < speaking->overhearer_count; i++)
        visit(world, speaking->overhearers[i]);
    return speaking_check(world, speaking, fault);
}

static bool check_pin(struct world *world, const struct write *write, struct fault *fault)
{
    return pinning_check(world, &write->pinning, fault);
}

static void leave_out_the_dead(const struct world *world, term_id *ids, uint32_t *count, int64_t t)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++) {
        if (!truth_is_dead_at(world, ids[i], t))
            ids[kept++] = ids[i];
    }
    *count = kept;
}

// False if they cannot talk.
static bool keep_to_the_living(const struct world *world, struct talk *talk, int64_t t)
{
    leave_out_the_dead(world, talk->bystanders, &talk->bystander_count, t);
    return !truth_is_dead_at(world, talk->npc, t) && !truth_is_dead_at(world, talk->other, t);
}

// The target of a fatal deed can still witness that one.
static void apply_do(struct world *world, struct write *write)
{
    struct deed *deed = &write->deed;
    leave_out_the_dead(world, deed->witnesses, &deed->witness_count, write->t);
    write->result = deed_do(world, deed, write->t);
    if (deed->details.flags & EPISODE_FATAL)
        stating_apply(
            world, &(struct profile_change){deed->details.target, {.has_dead = true, .dead = true}},
            write->t);
}

static void apply_begin(struct world *world, struct write *write)
{
    leave_out_the_dead(world, write->deed.witnesses, &write->deed.witness_count, write->t);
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
    stating_apply(world, &write->change, write->t);
}

static void apply_rules(struct world *world, struct write *write)
{
    struct rules *old = world->rules;
    world->rules = rules_retain(write->rules);
    rules_release(old);
}

static void apply_relate(struct world *world, struct write *write)
{
    relation_change(world, &write->relation, write->t);
}

static void apply_observe(struct world *world, struct write *write)
{
    if (!truth_is_dead_at(world, write->observation.npc, write->t))
        observation_make(world, &write->observation, write->t);
}

static void apply_tell(struct world *world, struct write *write)
{
    if (keep_to_the_living(world, &write->talk, write->t))
        telling_apply(world, &write->talk, write->t);
}

static void apply_converse(struct world *world, struct write *write)
{
    if (!keep_to_the_living(world, &write->talk, write->t))
        return;
    conversation_hold(world, &write->talk, write->t);
    effort_spend_on_both(world, write->talk.npc, write->talk.other);
}

static void apply_inquire(struct world *world, struct write *write)
{
    struct questioning *questioning = &write->questioning;
    leave_out_the_dead(world, questioning->bystanders, &questioning->bystander_count, write->t);
    if (!truth_is_dead_at(world, questioning->npc, write->t) &&
        !truth_is_dead_at(world, questioning->other, write->t))
        questioning_apply(world, questioning, write->t);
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
    if (!truth_is_dead_at(world, write->look.npc, write->t))
        attention_look(world, &write->look, write->t);
}

static void apply_retire(struct world *world, struct write *write)
{
    struct entity *npc = entity_edit(world, write->actor);
    membership_leave_all(world, npc); // or mobs that come and go would fill theirs
    mind_clear(world, npc);
}

static void apply_import(struct world *world, struct write *write)
{
    struct entity *npc = entity_edit(world, write->arrival.npc);
    struct buffer before = membership_before(world, npc);
    write->result = moving_arrive(world, &write->arrival);
    membership_after(world, npc, &before, write->t);
}

static void apply_erase(struct world *world, struct write *write)
{
    erasing_add(world, write->name);
}

static void apply_announce(struct world *world, struct write *write)
{
    if (!truth_is_dead_at(world, write->announcing.npc, write->t))
        write->result = announcing_apply(world, &write->announcing, write->t);
}

static void apply_mingle(struct world *world, struct write *write)
{
    write->result = mingling_begin(world, &write->crowd, write->t);
}

static void apply_retract(struct world *world, struct write *write)
{
    if (write->retraction.count > 0)
        delivery_retract(world, write->retraction.episodes, write->retraction.count);
}

static void apply_merge(struct world *world, struct write *write)
{
    merging_apply(world, &write->merging, write->t);
    effort_spend_on_both(world, write->merging.id, write->merging.into);
}

static void apply_say(struct world *world, struct write *write)
{
    write->result = speaking_apply(world, &write->speaking, write->t);
}

static void apply_pin(struct world *world, struct write *write)
{
    write->result = pinning_apply(world, &write->pinning);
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
    [WRITE_ANNOUNCE] = {check_announce, apply_announce},
    [WRITE_MINGLE] = {NULL, apply_mingle},
    [WRITE_RETRACT] = {NULL, apply_retract},
    [WRITE_MERGE] = {check_merge, apply_merge},
    [WRITE_INQUIRE] = {check_inquire, apply_inquire},
    [WRITE_SAY] = {check_say, apply_say},
    [WRITE_PIN] = {check_pin, apply_pin},
};

// Whether a key is free depends on every mind, and on who forgot it last night.
static enum verdict check_key(struct world *world, term_id key, struct fault *fault)
{
    bool is_held = world->terms.slots[key].references > 1; // one is the caller's loan
    struct text text = terms_text(&world->terms, key);
    if (is_held ? !world_is_current(world)
                : (world_has_cold_minds(world) || world->broadcasts.count > 0) &&
                      cold_has_name(world, key)) {
        const struct probe *probe = probe_request(world, PROBE_KEY, text);
        if (!probe)
            return VERDICT_WAIT;
        is_held = probe->count > 0;
    }
    // Also one that this write began, and has since come not to need.
    if (probe_is_for(world->probe, PROBE_KEY, text))
        probe_end(world);
    if (!is_held)
        return VERDICT_ACCEPT;
    fault_set(fault, FAULT_CONFLICT, "key",
              "the key \"%.*s\" names a deed that somebody still remembers; give each deed a key "
              "of its own",
              TEXT_QUOTE(text));
    return VERDICT_REFUSE;
}

static bool is_clock_held(const struct world *world)
{
    return world->full_pass && world->full_pass->holds_clock;
}

static bool may_cross_midnight(const struct world *world)
{
    return world_is_swept(world) && world->eras.count < ERAS_MAX && !is_clock_held(world);
}

static bool must_wait(const struct world *world, enum write_kind kind)
{
    bool is_broadcast = kind == WRITE_ANNOUNCE || kind == WRITE_RETRACT || kind == WRITE_MERGE;
    return (world->mingling && kind != WRITE_NOTHING) ||
           (is_broadcast && (broadcasts_are_many(&world->broadcasts, 2) || is_clock_held(world)));
}

static void accept(struct world *world, struct write *write)
{
    journal_record(world, write);
    bool is_applied = write_apply(world, write);
    assert(is_applied);
}

static enum verdict decide(struct world *world, struct write *write, struct fault *fault)
{
    if (!write->timed)
        write->t = world->clock;
    if (!jump_check_start(world, write, fault))
        return VERDICT_REFUSE;
    bool crosses_midnight = world_crosses_midnight(world, write->t);
    if (must_wait(world, write->kind) || (crosses_midnight && !may_cross_midnight(world)) ||
        !write_prepare(world, write))
        return VERDICT_WAIT;
    bool is_readable = !world->cold.failed || write->kind == WRITE_NOTHING ||
                       write_is_world_op(write->kind) || cold_check(world, fault);
    if (!is_readable && !(write->kind == WRITE_RETIRE && fault->kind == FAULT_DAMAGED))
        return VERDICT_REFUSE;
    bool has_key =
        (write->kind == WRITE_DO || write->kind == WRITE_BEGIN) && write->deed.details.key;
    enum verdict verdict =
        has_key ? check_key(world, write->deed.details.key, fault) : VERDICT_ACCEPT;
    if (verdict != VERDICT_ACCEPT)
        return verdict;
    if (kinds[write->kind].check && !kinds[write->kind].check(world, write, fault))
        return VERDICT_REFUSE;
    if (crosses_midnight && is_readable &&
        write_effort_of_nights(world, write) > MOST_EFFORT_IN_A_WRITE) {
        accept(world, &(struct write){WRITE_ADVANCE, true, write->t});
        return VERDICT_WAIT;
    }
    accept(world, write);
    return VERDICT_ACCEPT;
}

enum verdict write_submit(struct world *world, struct write *write, struct fault *fault)
{
    enum verdict verdict = decide(world, write, fault);
    if (verdict == VERDICT_WAIT)
        write_pin(world, write);
    return verdict;
}

typedef void participant_step(struct world *world, struct entity *entity);

static inline void for_participant(struct world *world, term_id id, participant_step *step)
{
    struct entity *entity = world_entity(world, id);
    if (entity)
        step(world, entity);
}

static inline void for_participants(struct world *world, const struct participants *participants,
                                    participant_step *step)
{
    for_participant(world, participants->npc, step);
    for_participant(world, participants->other, step);
    for (uint32_t i = 0; i < participants->audience.count; i++)
        for_participant(world, participants->audience.ids[i], step);
}

static void use(struct world *world, struct entity *entity)
{
    world->effort_spent += world_use(world, entity)->mind->history.count / EPISODES_AN_EFFORT;
}

bool write_apply(struct world *world, struct write *write)
{
    while (world->mingling && write->kind != WRITE_NOTHING) // only the daemon's own do not wait
        mingling_step(world, true);
    if (write->client)
        senders_use(&world->senders, &world->terms, write->client, write->seq);
    if (write->timed)
        world_set_clock(world, write->t);
    if (write->kind == WRITE_RETIRE)
        cold_replace_if_damaged(world, write->actor);
    struct participants participants = participants_of(write);
    for_participants(world, &participants, use);
    if (world->cold.failed && !write_has_its_minds(world, write))
        return false;
    if (kinds[write->kind].apply)
        kinds[write->kind].apply(world, write);
    write_note_names(world, write);
    if (!world->has_time)
        for_participants(world, &participants, jump_note_undated);
    world->exists |= write->kind != WRITE_NOTHING && write->kind != WRITE_FILE_RULES;
    return true;
}

#include "store/engine/write_needs.h"

#include "store/mind/group/group.h"

struct participants participants_of(const struct write *write)
{
    switch (write->kind) {
    case WRITE_DO:
    case WRITE_BEGIN:
        return (struct participants){
            write->deed.actor,
            write->deed.details.flags & EPISODE_FATAL ? write->deed.details.target : 0,
            {write->deed.witnesses, write->deed.witness_count}};
    case WRITE_TELL:
    case WRITE_CONVERSE:
        return (struct participants){write->talk.npc,
                                     write->talk.other,
                                     {write->talk.bystanders, write->talk.bystander_count}};
    case WRITE_INQUIRE:
        return (struct participants){
            write->questioning.npc,
            write->questioning.other,
            {write->questioning.bystanders, write->questioning.bystander_count}};
    case WRITE_SAY:
        return (struct participants){
            write->speaking.npc,
            write->speaking.to,
            {write->speaking.overhearers, write->speaking.overhearer_count}};
    case WRITE_PIN:
        return (struct participants){write->pinning.npc};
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
    case WRITE_ANNOUNCE:
        return (struct participants){write->announcing.npc, write->announcing.roster};
    case WRITE_MINGLE: // for its dice. It asks for the others as it goes
        return (struct participants){write->crowd.npc_count > 0 ? write->crowd.npcs[0]
                                                                : write->crowd.roster};
    case WRITE_MERGE:
        return (struct participants){write->merging.id, write->merging.into};
    case WRITE_RETRACT:
    case WRITE_NOTHING:
    case WRITE_ADVANCE:
    case WRITE_RULES:
    case WRITE_FILE_RULES:
    case WRITE_ERASE:
    case WRITE_SAVE:
    case WRITE_UNSAVE:
    case WRITE_LOAD:
    case WRITE_DROP:
    case WRITE_SCRUB:
    case WRITE_KIND_COUNT:
        break;
    }
    return (struct participants){0};
}

struct preparation {
    struct world *world;
    int64_t effort;
    bool is_ready, pins;
};

static void prepare(struct preparation *preparation, struct term_list ids, bool whole)
{
    for (uint32_t i = 0; i < ids.count; i++) {
        if (!ids.ids[i])
            continue;
        if (preparation->pins)
            cold_pin(preparation->world, ids.ids[i]);
        else if (!world_prepare(preparation->world, ids.ids[i], whole, &preparation->effort))
            preparation->is_ready = false;
    }
}

static void prepare_rosters(struct preparation *preparation, const struct profile *profile)
{
    for (uint32_t i = 0; i < profile_groups(profile).count; i++) {
        term_id roster = group_roster_id(&preparation->world->terms, profile->groups[i]);
        prepare(preparation, (struct term_list){&roster, 1}, true);
    }
}

static void prepare_groups_of(struct preparation *preparation, term_id id)
{
    const struct entity *entity = id ? terms_get(&preparation->world->terms, id)->owner : NULL;
    if (entity)
        prepare_rosters(preparation, entity->profile);
}

static void prepare_all(struct preparation *preparation, const struct write *write)
{
    const struct terms *terms = &preparation->world->terms;
    struct participants participants = participants_of(write);
    prepare(preparation, (struct term_list){(term_id[]){participants.npc, participants.other}, 2},
            true);
    prepare(preparation, participants.audience, true);
    bool regroups = write->kind == WRITE_ENTITY && write->change.profile.has_groups;
    if (regroups)
        prepare_rosters(preparation, &write->change.profile);
    if (regroups || write->kind == WRITE_MERGE || write->kind == WRITE_IMPORT ||
        write->kind == WRITE_RETIRE) {
        prepare_groups_of(preparation, participants.npc);
        prepare_groups_of(preparation, participants.other);
    }
    for (uint32_t i = 0; i < terms->loan_count; i++) {
        term_id id = terms->loans[i];
        enum term_kind kind = terms_get(terms, id)->kind;
        if (kind == TERM_ID)
            prepare(preparation, (struct term_list){&id, 1}, false);
        else if (kind == TERM_GROUP)
            prepare(preparation, group_members(terms, id), false);
    }
    for (uint32_t i = 0; write->kind == WRITE_IMPORT && i < write->arrival.acquaintance_count;
         i++) {
        const struct acquaintance *each = &write->arrival.acquaintances[i];
        prepare(preparation, (struct term_list){&each->id, 1},
                moving_would_describe(terms_get(terms, each->id)->owner, each));
    }
}

bool write_prepare(struct world *world, const struct write *write)
{
    if (write->kind == WRITE_NOTHING || write_is_world_op(write->kind) ||
        (world_is_current(world) && !world_has_cold_minds(world)))
        return true;
    struct preparation preparation = {world, EFFORT_A_STEP, .is_ready = true};
    prepare_all(&preparation, write);
    return preparation.is_ready;
}

void write_pin(struct world *world, const struct write *write)
{
    prepare_all(&(struct preparation){world, .pins = true}, write);
}

static bool has_mind(const struct world *world, term_id id)
{
    const struct term *term = id ? terms_get(&world->terms, id) : NULL;
    const struct entity *entity = term ? term->owner : NULL;
    return entity ? entity->is_whole : !term || !(term->marks & MARKS_OF_FAILURE);
}

bool write_has_its_minds(const struct world *world, const struct write *write)
{
    struct participants participants = participants_of(write);
    bool has_all = has_mind(world, participants.npc) && has_mind(world, participants.other);
    for (uint32_t i = 0; i < participants.audience.count; i++)
        has_all &= has_mind(world, participants.audience.ids[i]);
    return has_all;
}

int64_t write_effort_of_nights(const struct world *world, const struct write *write)
{
    struct participants participants = participants_of(write);
    int64_t effort =
        effort_of_id(world, participants.npc) + effort_of_id(world, participants.other);
    for (uint32_t i = 0; i < participants.audience.count; i++)
        effort += effort_of_id(world, participants.audience.ids[i]);
    int64_t nights = calendar_day(&world->rules->calendar, write->t) - world->today;
    return effort * min_i64(nights, ERAS_NIGHTS_BEFORE_A_LEAP);
}

void write_note_names(struct world *world, const struct write *write)
{
    switch (write->kind) {
    case WRITE_DO:
    case WRITE_BEGIN:
        world_note_name(world, write->deed.details.place);
        world_note_name(world, write->deed.details.key);
        for (uint32_t i = 0; i < write->deed.object_count; i++)
            world_note_name(world, write->deed.objects[i]);
        break;
    case WRITE_OBSERVE:
        world_note_name(world, write->observation.place);
        break;
    case WRITE_TELL:
    case WRITE_CONVERSE:
        world_note_name(world, write->talk.place);
        break;
    case WRITE_INQUIRE:
        world_note_name(world, write->questioning.place);
        break;
    case WRITE_SAY:
        world_note_name(world, write->speaking.place);
        world_note_name(world, write->speaking.key);
        break;
    case WRITE_ANNOUNCE:
        world_note_name(world, write->announcing.place);
        break;
    case WRITE_MINGLE:
        world_note_name(world, write->crowd.place);
        break;
    case WRITE_SEE:
        world_note_name(world, write->look.place);
        for (uint32_t i = 0; i < write->look.thing_count; i++)
            world_note_name(world, write->look.things[i].id);
        break;
    default:
        break;
    }
}

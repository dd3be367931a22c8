// entity, relate, context, merge and describe: the ground truth.
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/methods/results.h"

static const struct {
    enum arg_name arg;
    const char *key;
} traits[TRAIT_COUNT] = {
    [TRAIT_SALIENCE] = {ARG_salience, "salience"},
    [TRAIT_PRESTIGE] = {ARG_prestige, "prestige"},
    [TRAIT_MEMORY] = {ARG_memory, "memory"},
    [TRAIT_EXTROVERSION] = {ARG_extroversion, "extroversion"},
};

enum outcome handle_entity(struct call *call)
{
    const struct args *args = call->args;
    struct write write = {.kind = WRITE_ENTITY, .change = {call_term(call, ARG_id, TERM_ID)}};
    struct profile *profile = &write.change.profile;
    profile->name = call_term(call, ARG_name, TERM_LABEL);
    profile->kind = call_term(call, ARG_kind, TERM_LABEL);
    profile->archetype = call_term(call, ARG_archetype, TERM_LABEL);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        profile->has_trait[i] = args->given[traits[i].arg];
        // Adding zero turns -0 into 0, which would otherwise have another digest.
        profile->trait[i] = profile->has_trait[i] ? args->value[traits[i].arg].number + 0.0 : 0;
    }
    profile->has_affords = args->given[ARG_affords];
    profile->affords = call_terms(call, ARG_affords, TERM_LABEL, &profile->afford_count);
    profile->has_groups = args->given[ARG_groups];
    profile->groups = call_terms(call, ARG_groups, TERM_LABEL, &profile->group_count);
    profile->has_dead = args->given[ARG_dead];
    profile->dead = args_flag(args, ARG_dead);
    profile->attributes = read_attributes(call, ARG_attrs, &profile->attribute_count);
    write.change.unset = call_terms(call, ARG_unset, TERM_LABEL, &write.change.unset_count);
    return call_submit(call, &write);
}

enum outcome handle_relate(struct call *call)
{
    struct write write = {.kind = WRITE_RELATE};
    write.relation = (struct relation_change){
        .npc = call_term(call, ARG_npc, TERM_ID),
        .other = call_term(call, ARG_other, TERM_ID),
        .kind = call_term(call, ARG_kind, TERM_LABEL),
        .has_affinity = call->args->given[ARG_affinity],
        .has_romance = call->args->given[ARG_romance],
        .affinity = read_fraction(call, ARG_affinity),
        .romance = read_fraction(call, ARG_romance),
    };
    return call_submit(call, &write);
}

enum outcome handle_merge(struct call *call)
{
    struct write write = {.kind = WRITE_MERGE};
    write.merging =
        (struct merging){call_term(call, ARG_id, TERM_ID), call_term(call, ARG_into, TERM_ID)};
    if (write.merging.id == write.merging.into) {
        rpc_fail(call->error, RPC_BAD_REQUEST, "into",
                 "`into` must be another id, but it and `id` are both \"%.*s\"",
                 TEXT_QUOTE(call_text(call, ARG_id)));
        return OUTCOME_REFUSED;
    }
    if (!cold_request(call->world, write.merging.id, true))
        return OUTCOME_WAIT;
    enum outcome outcome = call_find_id(call, ARG_id, &write.merging.id);
    return outcome == OUTCOME_ANSWERED ? call_submit(call, &write) : outcome;
}

static const enum arg_name context_args[CONTEXT_PART_COUNT] = {
    [CONTEXT_STATES] = ARG_states, [CONTEXT_GOALS] = ARG_goals};

enum outcome handle_context(struct call *call)
{
    struct write write = {.kind = WRITE_CONTEXT};
    write.context.npc = call_term(call, ARG_npc, TERM_ID);
    for (enum context_part part = 0; part < CONTEXT_PART_COUNT; part++) {
        const union arg *map = &call->args->value[context_args[part]];
        struct levels *levels = &write.context.context.parts[part];
        write.context.given[part] = call->args->given[context_args[part]];
        levels->count = write.context.given[part] ? (uint32_t)map->attributes.count : 0;
        levels->items = call_array(call, levels->count, sizeof *levels->items);
        for (uint32_t i = 0; i < levels->count; i++) {
            const struct arg_attribute *given = &map->attributes.items[i];
            levels->items[i] =
                (struct level){terms_borrow(&call->world->terms, TERM_LABEL, given->name),
                               millionths_from(given->amount)};
        }
    }
    return call_submit(call, &write);
}

static void add_context(struct pack_map *result, const struct terms *terms,
                        const struct entity *entity)
{
    for (enum context_part part = 0; entity->mind->context && part < CONTEXT_PART_COUNT; part++) {
        struct levels levels = context_levels(entity, part);
        struct pack_map map = pack_map(pack_key(result, arg_names[context_args[part]]));
        for (uint32_t i = 0; i < levels.count; i++)
            pack_double(pack_key_text(&map, terms_text(terms, levels.items[i].name)),
                        millionths_value(levels.items[i].amount));
    }
}

struct named_relation {
    struct text other;
    const struct relation *relation;
};

static int by_other(const void *a, const void *b)
{
    return text_compare(((const struct named_relation *)a)->other,
                        ((const struct named_relation *)b)->other);
}

static void pack_relations(struct pack *out, struct call *call, const struct sorted_map *relations)
{
    const struct terms *terms = &call->world->terms;
    struct named_relation *sorted = call_array(call, relations->count, sizeof *sorted);
    for (uint32_t i = 0; i < relations->count; i++) {
        const struct relation *relation = (const struct relation *)relations->records + i;
        sorted[i] = (struct named_relation){terms_text(terms, relation->other.id), relation};
    }
    qsort(sorted, relations->count, sizeof *sorted, by_other);
    pack_array(out, relations->count);
    for (uint32_t i = 0; i < relations->count; i++) {
        struct pack_map map = pack_map(out);
        result_term(&map, "other", terms, sorted[i].relation->other.id);
        result_term(&map, "kind", terms, sorted[i].relation->kind);
        pack_double(pack_key(&map, "affinity"), millionths_value(sorted[i].relation->affinity));
        pack_double(pack_key(&map, "romance"), millionths_value(sorted[i].relation->romance));
    }
}

static void pack_attributes(struct pack *out, const struct terms *terms,
                            const struct profile *profile)
{
    struct pack_map map = pack_map(out);
    struct pack_list members = {0};
    for (uint32_t i = 0; i < profile->attribute_count; i++) {
        const struct attribute *attribute = &profile->attributes[i];
        if (i == 0 || attribute->name != attribute[-1].name) {
            pack_key_text(&map, terms_text(terms, attribute->name));
            members = attribute->in_list ? pack_list(out) : (struct pack_list){0};
        }
        if (attribute->value)
            pack_text(members.pack ? pack_item(&members) : out,
                      terms_text(terms, attribute->value));
    }
}

static enum outcome answer_describe(struct call *call, const struct entity *entity)
{
    static const struct profile undescribed = {0};
    const struct terms *terms = &call->world->terms;
    const struct profile *profile = entity->profile ? entity->profile : &undescribed;
    struct pack_map *result = &call->result;
    result_term(result, "id", terms, entity->id);
    result_term(result, "name", terms, profile->name);
    result_term(result, "kind", terms, profile->kind);
    result_term(result, "archetype", terms, profile->archetype);
    pack_attributes(pack_key(result, "attrs"), terms, profile);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        if (profile->has_trait[i])
            pack_double(pack_key(result, traits[i].key), profile->trait[i]);
    }
    result_terms(result, "affords", terms,
                 (struct term_list){profile->affords, profile->afford_count});
    result_terms(result, "groups", terms, profile_groups(profile));
    pack_bool(pack_key(result, "dead"), profile->dead);
    pack_relations(pack_key(result, "relations"), call, &beliefs_of(entity)->relations);
    add_context(result, terms, entity);
    return OUTCOME_ANSWERED;
}

enum outcome handle_describe(struct call *call)
{
    return call_about(call, ARG_id, answer_describe);
}

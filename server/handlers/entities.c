// entity and describe: the ground truth.
#include "server/handlers/results.h"

static const struct {
    enum arg_name arg;
    const char *key;
} traits[TRAIT_COUNT] = {
    [TRAIT_SALIENCE] = {ARG_salience, "salience"},
    [TRAIT_PRESTIGE] = {ARG_prestige, "prestige"},
    [TRAIT_MEMORY] = {ARG_memory, "memory"},
    [TRAIT_EXTROVERSION] = {ARG_extroversion, "extroversion"},
};

static struct attribute *borrow_attributes(struct call *call, uint32_t *count)
{
    const union arg *attrs = &call->args->value[ARG_attrs];
    struct terms *terms = &call->world->terms;
    *count = call->args->given[ARG_attrs] ? (uint32_t)attrs->attributes.count : 0;
    struct attribute *attributes = call_array(call, *count, sizeof *attributes);
    for (uint32_t i = 0; i < *count; i++) {
        const struct arg_attribute *given = &attrs->attributes.items[i];
        attributes[i].name = terms_borrow(terms, TERM_LABEL, text_from(given->name));
        attributes[i].value = terms_borrow(terms, TERM_LABEL, text_from(given->value));
        attributes[i].in_list = given->in_list;
    }
    return attributes;
}

enum outcome handle_entity(struct call *call)
{
    const struct args *args = call->args;
    struct write write = {.kind = WRITE_ENTITY, .change = {call_term(call, ARG_id, TERM_ID)}};
    struct profile *profile = &write.change.profile;
    profile->name = call_term(call, ARG_name, TERM_LABEL);
    profile->kind = call_term(call, ARG_kind, TERM_LABEL);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        profile->has_trait[i] = args->given[traits[i].arg];
        // Adding zero turns -0 into 0, which would otherwise have another digest.
        profile->trait[i] = profile->has_trait[i] ? args->value[traits[i].arg].number + 0.0 : 0;
    }
    profile->has_affords = args->given[ARG_affords];
    profile->affords = call_terms(call, ARG_affords, TERM_LABEL, &profile->afford_count);
    profile->attributes = borrow_attributes(call, &profile->attribute_count);
    write.change.unset = call_terms(call, ARG_unset, TERM_LABEL, &write.change.unset_count);
    return call_submit(call, &write);
}

static void pack_attributes(struct pack *out, const struct terms *terms,
                            const struct profile *profile)
{
    struct pack_map map = pack_map(out);
    struct pack_list members = {0};
    for (uint32_t i = 0; i < profile->attribute_count; i++) {
        const struct attribute *attribute = &profile->attributes[i];
        if (i == 0 || attribute->name != attribute[-1].name) {
            pack_key_span(&map, span_from(terms_text(terms, attribute->name)));
            if (attribute->in_list)
                members = pack_list(out);
        }
        if (attribute->value)
            pack_span(attribute->in_list ? pack_item(&members) : out,
                      span_from(terms_text(terms, attribute->value)));
    }
}

enum outcome handle_describe(struct call *call)
{
    static const struct profile undescribed = {0};
    struct entity stand_in;
    struct entity *entity;
    enum outcome outcome =
        call_find_entity(call, "id", call_text(call, ARG_id), &stand_in, &entity);
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    const struct terms *terms = &call->world->terms;
    const struct profile *profile = entity->profile ? entity->profile : &undescribed;
    struct pack_map *result = &call->result;
    result_term(result, "id", terms, entity->id);
    result_term(result, "name", terms, profile->name);
    result_term(result, "kind", terms, profile->kind);
    pack_attributes(pack_key(result, "attrs"), terms, profile);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        if (profile->has_trait[i])
            pack_double(pack_key(result, traits[i].key), profile->trait[i]);
    }
    result_terms(result, "affords", terms,
                 (struct term_list){profile->affords, profile->afford_count});
    return OUTCOME_ANSWERED;
}

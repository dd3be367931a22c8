// configure: a world's rules.
#include "proto/json.h"
#include "proto/nearest.h"
#include "server/service/call.h"
#include "store/world/rule_table.h"

// A misspelt group is matched against the start of each rule's name.
static void suggest_rule(struct rpc_error *error)
{
    struct nearest search = nearest_to(span_of(error->field));
    char groups[rule_count][sizeof error->field];
    for (size_t i = 0; i < rule_count; i++) {
        const char *name = rule_table[i].name;
        snprintf(groups[i], sizeof groups[i], "%.*s", (int)strcspn(name, "."), name);
        nearest_offer(&search, strchr(error->field, '.') ? name : groups[i]);
    }
    if (search.best)
        rpc_explain(error, "; did you mean `%s`?", search.best);
    else
        rpc_explain(error, "; `configure` without `rules` lists them all");
}

static enum outcome change_rules(struct call *call)
{
    json_t *changes = json_from_packed(args_text(call->args, ARG_rules));
    struct fault fault;
    struct rules *rules = rules_with(call->world->rules, changes, &fault);
    json_decref(changes);
    if (!rules) {
        call_refuse_for(call, &fault);
        if (fault.kind == FAULT_UNKNOWN_RULE)
            suggest_rule(call->error);
        return OUTCOME_REFUSED;
    }
    enum outcome outcome = call_submit(call, &(struct write){.kind = WRITE_RULES, .rules = rules});
    rules_release(rules);
    return outcome;
}

enum outcome handle_configure(struct call *call)
{
    enum outcome outcome = call->args->given[ARG_rules] ? change_rules(call) : OUTCOME_ANSWERED;
    pack_json(pack_key(&call->result, "rules"), call->world->rules->full);
    return outcome;
}

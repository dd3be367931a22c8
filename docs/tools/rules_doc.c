// Prints docs/rules.yaml: every rule at its default, with its meaning.
#include "store/rules/rule_table.h"

#include <stdlib.h>

#define WIDTH 100

static void print_comment(const char *words, int indent)
{
    while (*words) {
        int size = (int)strlen(words);
        if (size > WIDTH - indent - 2) {
            size = WIDTH - indent - 2;
            while (words[size] != ' ')
                size--;
        }
        printf("%*s# %.*s\n", indent, "", size, words);
        words += size + (words[size] == ' ');
    }
}

static void print_value(json_t *value, int indent)
{
    char *line = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    bool is_block = json_object_size(value) > 0 && strlen(line) > WIDTH / 2;
    printf(is_block ? "\n" : " %s\n", line);
    free(line);
    for (void *at = json_object_iter(value); is_block && at;
         at = json_object_iter_next(value, at)) {
        printf("%*s%s:", indent + 2, "", json_object_iter_key(at));
        print_value(json_object_iter_value(at), indent + 2);
    }
}

static void print_meaning(const struct rule *rule, int indent)
{
    char range[96] = "";
    if (rule->max > rule->min)
        snprintf(range, sizeof range, " From %.16g to %.16g.", rule->min, rule->max);
    char words[1024];
    snprintf(words, sizeof words, "%s%s%s%s", rule->meaning, range, rule->fixed ? " (fixed)" : "",
             rule_is_personal(rule) ? " (personal)" : "");
    print_comment(words, indent);
}

static const struct rule *find_rule(const char *name)
{
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        if (strcmp(rule->name, name) == 0)
            return rule;
    }
    return NULL;
}

static void print_group(json_t *group, const char *prefix, int indent)
{
    for (void *at = json_object_iter(group); at; at = json_object_iter_next(group, at)) {
        char name[128];
        snprintf(name, sizeof name, "%.63s%s%.63s", prefix, *prefix ? "." : "",
                 json_object_iter_key(at));
        const struct rule *rule = find_rule(name);
        if (indent == 0)
            puts("");
        if (rule)
            print_meaning(rule, indent);
        printf("%*s%s:%s", indent, "", json_object_iter_key(at), rule ? "" : "\n");
        if (rule)
            print_value(json_object_iter_value(at), indent);
        else
            print_group(json_object_iter_value(at), name, indent + 2);
    }
}

int main(void)
{
    print_comment(
        "Every rule of Hearsay, at its default. Copy the ones that you want to change "
        "into a file for `hearsayd --rules`; rules.md says how. A world keeps the (fixed) "
        "rules that it had at its first `t`, and an archetype can change the (personal) "
        "ones. `./run docs` generates this file.",
        0);
    struct rules *rules = rules_default();
    json_t *full = rules_in_full(rules);
    print_group(full, "", 0);
    json_decref(full);
    rules_release(rules);
    return 0;
}

#include "tests/unit/lines.h"

const char *texts_in(const char *npc)
{
    const json_t *episodes = at(ok("recall", "'npc': '%s', 'limit': 10000", npc), "episodes");
    const char *texts = "";
    for (size_t i = 0; i < json_array_size(episodes); i++)
        texts = json_string_value(keep(json_sprintf(
            "%s%s%s", texts, i > 0 ? "|" : "", string_at(json_array_get(episodes, i), "text"))));
    return texts;
}

#include "store/mind/belief/acquaintances.h"

#include "store/mind/belief/beliefs.h"

static void add(struct keymap *people, const struct terms *terms, term_id id)
{
    if (id && !terms_is_someone(terms, id))
        keymap_add(people, id);
}

static void add_map_keys(struct keymap *people, const struct sorted_map *map, size_t size)
{
    for (uint32_t i = 0; i < map->count; i++) {
        struct map_key key;
        memcpy(&key, (const char *)map->records + i * size, sizeof key);
        keymap_add(people, key.id);
    }
}

struct keymap acquaintances_of(const struct world *world, const struct entity *npc)
{
    const struct terms *terms = &world->terms;
    struct keymap people = keymap_of(0);
    for (struct history_reader reader = history_read(&npc->mind->history); history_next(&reader);) {
        const struct episode *episode = history_whole(&reader);
        add(&people, terms, episode->actor);
        add(&people, terms, episode->target);
        struct term_list companions = group_members(terms, episode->companions);
        for (uint32_t i = 0; i < companions.count; i++)
            add(&people, terms, companions.ids[i]);
    }
    const struct beliefs *beliefs = beliefs_of(npc);
    for (uint32_t i = 0; i < beliefs->rumour_count; i++)
        add(&people, terms, beliefs->rumours[i].source);
    add_map_keys(&people, &beliefs->models, sizeof(struct model));
    add_map_keys(&people, &beliefs->relations, sizeof(struct relation));
    add_map_keys(&people, &beliefs->residues, sizeof(struct residue));
    return people;
}

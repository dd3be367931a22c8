#include "store/belief/acquaintances.h"

#include "store/belief/beliefs.h"

static void add(struct keymap *people, const struct terms *terms, term_id id)
{
    if (id && !terms_is_someone(terms, id))
        keymap_add(people, id);
}

static void add_headings(struct keymap *people, const struct directory *directory, size_t size)
{
    for (uint32_t i = 0; i < directory->count; i++) {
        struct heading heading;
        memcpy(&heading, (const char *)directory->records + i * size, sizeof heading);
        keymap_add(people, heading.id);
    }
}

struct keymap acquaintances_of(const struct world *world, const struct entity *npc)
{
    const struct terms *terms = &world->terms;
    struct keymap people = keymap_of(0);
    for (struct history_reader reader = history_read(&npc->history); history_next(&reader);) {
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
    add_headings(&people, &beliefs->models, sizeof(struct model));
    add_headings(&people, &beliefs->relations, sizeof(struct relation));
    add_headings(&people, &beliefs->residues, sizeof(struct residue));
    return people;
}

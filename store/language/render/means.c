#include "store/language/render/means.h"

#include "store/language/render/nouns.h"

static const char tools[] =
    "axe axes bow broom brush bucket chisel club crossbow crowbar dagger gun hammer hatchet hoe "
    "key knife knives lantern lockpick mace needle net pick pickaxe pistol pliers rifle rod rope "
    "saw scythe shears shovel sickle spade spear staff stick sword swords tongs torch torches wand "
    "mallet screwdriver spanner wrench";

static const char fixtures[] =
    "anvil area armchair bath bed bench blackboard bookcase bookshelf bunk cabinet chair closet "
    "corner cot couch counter cupboard desk dishwasher door drawer easel entrance floor flush "
    "freezer fridge frontdoor furnace garden gate hammock lamp loom machine mat microwave mirror "
    "oven podium refrigerator room rug seating shelf shower sink sofa space stool stove table "
    "throne toaster toilet trough wardrobe washingmachine window workbench";

static const struct {
    const char *verbs, *nouns;
} kits[] = {
    {"bury dig mine plant", "hoe pick pickaxe shovel spade trowel"},
    {"collect gather harvest", "basket scythe shears sickle"},
    {"bake brew cook fry mix prepare", "cauldron kettle ladle microwave oven pan peel pot spoon "
                                       "stove"},
    {"build craft fix forge make mend repair shape", "anvil bench forge loom workbench"},
    {"build mend", "hammer needle saw"},
    {"carve chop cut slice", "axe chisel hatchet knife saw shears"},
    {"clean dust scrub sweep wipe", "broom brush bucket cloth mop rag soap water"},
    {"chant sing", "drum fiddle flute guitar harp lute piano"},
    {"fish hunt", "bait bow dog hook net rod spear trap worms"},
    {"look search", "candle lamp lantern torch"},
    {"catch", "net rod trap"},
    {"drink eat", "bowl cup fork knife mug plate spoon table"},
    {"open", "crowbar key lockpick"},
    {"read write", "chair desk pen pencil quill table"},
    {"wash", "basin brush shower sink soap"},
};

static struct lower noun_of(struct voice *voice, term_id id)
{
    return noun_head(voice, name_in_full(voice, id, ROLE_THING).text);
}

bool means_is_tool(struct voice *voice, term_id object)
{
    return is_among(noun_of(voice, object).text, tools);
}

bool means_is_fixture(struct voice *voice, term_id object)
{
    return is_among(noun_of(voice, object).text, fixtures);
}

bool means_serves(struct voice *voice, const char *verb, term_id object)
{
    for (size_t i = 0; i < COUNT_OF(kits); i++) {
        if (is_among(verb, kits[i].verbs) && is_among(noun_of(voice, object).text, kits[i].nouns))
            return true;
    }
    return false;
}

bool means_is_for_lying_on(struct voice *voice, term_id id)
{
    return id && is_among(noun_of(voice, id).text,
                          "bath beach bed bedroll bedroom bench bunk coffin cot couch floor grass "
                          "ground hammock hay mat meadow rug sofa straw tent");
}

const char *means_of(struct voice *voice, const struct deed_sketch *sketch, const char *task,
                     enum leftovers leftovers)
{
    term_id ids[OBJECTS_MAX + 1] = {sketch->object_in_focus};
    term_id own[OBJECTS_MAX];
    struct term_list objects = objects_list(&sketch->objects, true, own);
    uint32_t count = *ids && !mentions(task, noun_of(voice, *ids).text);
    bool is_kit = count > 0 && means_is_fixture(voice, *ids);
    bool has_tools = count > 0 && means_is_tool(voice, *ids);
    bool wants_all = leftovers == LEFTOVERS_ALL;
    for (uint32_t i = 0; i < objects.count && (wants_all || !sketch->objects_vary); i++) {
        bool is_tool = means_is_tool(voice, own[i]);
        bool is_scenery =
            leftovers == LEFTOVERS_TOOLS || sketch->is_minor || means_is_fixture(voice, own[i]);
        if (own[i] == sketch->object_in_focus || (!is_tool && !wants_all && is_scenery) ||
            mentions(task, noun_of(voice, own[i]).text))
            continue;
        ids[count++] = own[i];
        has_tools |= is_tool;
    }
    struct term_list shown = {ids, count};
    if (count == 0)
        return "";
    if (is_kit || (leftovers == LEFTOVERS_TOOLS && !has_tools))
        return say(voice, using, name_list(voice, shown, ROLE_KNOWN));
    const char *things = name_list(voice, shown, ROLE_THING);
    return sketch->companions.count > 0 || strstr(task, " with ") ? say(voice, using, things)
                                                                  : say(voice, with_tool, things);
}

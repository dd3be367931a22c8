// The scenario's saves, moves and deletions.
#include "tests/support/rig.h"
#include "tests/support/scenario_parts.h"

// A mind from another world, with deeds, a rumour, beliefs and a sighting.
static json_t *stranger_mind(void)
{
    static json_t *mind;
    if (mind)
        return mind;
    struct rig rig;
    REQUIRE(rig_open(&rig, NULL, 1, NULL));
    struct peer *peer = peer_in(&rig);
    call(peer, "entity", "{'id': 'npc1', 'name': 'One', 'attrs': {'hair': 'npc2'}, 't': 400000}");
    call(peer, "do",
         "{'actor': 'rover', 'task': ['Task0', 'Task1'], 'objects': 'thing1', "
         "'place': 'place0', 'with': ['npc1', 'npc3'], 'importance': 0.8}");
    call(peer, "do",
         "{'actor': 'npc2', 'task': 'Task1', 'target': 'rover', 'witnesses': 'npc1', "
         "'importance': 1, 'valence': -1, 'data': [1], 'key': 'wrong'}");
    call(peer, "tell", "{'npc': 'npc1', 'to': 'rover', 'episode': 'wrong', 't': 500000}");
    call(peer, "observe", "{'npc': 'rover', 'subject': 'npc1', 'place': 'place1', 'sure': true}");
    mind = at(call(peer, "export", "{'npc': 'rover'}"), "mind");
    peer_close(peer);
    rig_close(&rig);
    return mind;
}

const char *make_lifecycle_write(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    bool may_drop = strcmp(string_at(args, "world"), scenario_worlds[0]) != 0;
    const char *method = PICK(dice, "save", "save", "save", "load", "load", "unsave", "erase",
                              "erase", "retire", "import", "import", may_drop ? "drop" : "save");
    if (strcmp(method, "erase") == 0) {
        put(args, "id",
            numbered(dice, PICK(dice, "npc", "npc", "place", "thing"), SCENARIO_GOSSIPS));
    } else if (strcmp(method, "retire") == 0) {
        put(args, "npc", numbered(dice, "npc", SCENARIO_GOSSIPS));
    } else if (strcmp(method, "import") == 0) {
        put(args, "npc", json_string(PICK(dice, "rover", "npc0", "npc4", "npc1")));
        put(args, "mind", json_incref(stranger_mind()));
        put(args, "replace", json_boolean(!one_in(dice, 4)));
    } else if (strcmp(method, "drop") != 0) {
        put(args, "name", numbered(dice, "slot", 2));
    }
    return method;
}

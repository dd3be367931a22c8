// The typed calls for what a game sends most.
#include "client/lib/connection.h"

struct hearsay_deed hearsay_default_deed(void)
{
    return (struct hearsay_deed){
        .t = HEARSAY_UNSET, .end = HEARSAY_UNSET, .importance = HEARSAY_UNSET};
}

static void add_string(struct pack_map *map, const char *key, const char *string)
{
    if (string)
        pack_string(pack_key(map, key), string);
}

static void add_list(struct pack_map *map, const char *key, const char *const *strings)
{
    if (!strings)
        return;
    size_t count = 0;
    while (strings[count])
        count++;
    pack_array(pack_key(map, key), count);
    for (size_t i = 0; i < count; i++)
        pack_string(map->pack, strings[i]);
}

static void add_time(struct pack_map *map, const char *key, int64_t t)
{
    if (t != HEARSAY_UNSET)
        pack_int(pack_key(map, key), t);
}

static struct pack_map start_event(struct hearsay *connection, const char *actor, int64_t t)
{
    pack_truncate(&connection->args, 0);
    struct pack_map map = pack_map(&connection->args);
    add_string(&map, "actor", actor);
    add_time(&map, "t", t);
    return map;
}

static bool send_event(struct hearsay *connection, const char *method)
{
    struct text args = pack_bytes(&connection->args);
    return hearsay_send_packed(connection, method, args.data, args.size);
}

static bool send_deed(struct hearsay *connection, const char *method,
                      const struct hearsay_deed *deed)
{
    struct pack_map map = start_event(connection, deed->actor, deed->t);
    add_list(&map, "task", deed->task);
    add_time(&map, "end", deed->end);
    add_string(&map, "place", deed->place);
    add_list(&map, "objects", deed->objects);
    add_string(&map, "target", deed->target);
    add_list(&map, "with", deed->with);
    add_string(&map, "why", deed->why);
    add_list(&map, "witnesses", deed->witnesses);
    add_string(&map, "seen_as", deed->seen_as);
    add_string(&map, "text", deed->text);
    add_string(&map, "key", deed->key);
    add_string(&map, "amends", deed->amends);
    if (deed->importance != HEARSAY_UNSET)
        pack_double(pack_key(&map, "importance"), deed->importance);
    if (deed->valence != 0)
        pack_double(pack_key(&map, "valence"), deed->valence);
    if (deed->secret)
        pack_bool(pack_key(&map, "secret"), true);
    if (deed->pinned)
        pack_bool(pack_key(&map, "pinned"), true);
    if (deed->fatal)
        pack_bool(pack_key(&map, "fatal"), true);
    return (!deed->data_json || client_pack_json(pack_key(&map, "data"), deed->data_json,
                                                 "`data_json`", &connection->error)) &&
           send_event(connection, method);
}

bool hearsay_do(struct hearsay *connection, const struct hearsay_deed *deed)
{
    return send_deed(connection, "do", deed);
}

bool hearsay_begin(struct hearsay *connection, const struct hearsay_deed *deed)
{
    return send_deed(connection, "begin", deed);
}

bool hearsay_stop(struct hearsay *connection, const char *actor, int64_t t)
{
    start_event(connection, actor, t);
    return send_event(connection, "stop");
}

#include "client/lib/interests.h"

#include "proto/json.h"

static void copy_id(json_t *topic, struct text args, const char *key)
{
    json_t *id = wire_id(args, key);
    if (id)
        json_object_set_new(topic, key, id);
}

static void forget_world(json_t *interests, const json_t *world)
{
    for (void *at = json_object_iter(interests), *next; at; at = next) {
        next = json_object_iter_next(interests, at);
        if (json_equal(json_object_get(json_object_iter_value(at), "world"), world))
            json_object_del(interests, json_object_iter_key(at));
    }
}

void interests_note(json_t *interests, const char *world, struct text method, struct text args)
{
    bool wanted = text_is(method, "subscribe");
    if (!wanted && !text_is(method, "unsubscribe"))
        return;
    json_t *topic = json_pack("{s:s}", "world", world ? world : "default");
    copy_id(topic, args, "world");
    copy_id(topic, args, "npc");
    copy_id(topic, args, "subject");
    char *key = json_dumps(topic, JSON_COMPACT | JSON_SORT_KEYS);
    if (wanted)
        json_object_set(interests, key, topic);
    else if (json_object_size(topic) == 1)
        forget_world(interests, json_object_get(topic, "world"));
    else
        json_object_del(interests, key);
    free(key);
    json_decref(topic);
}

void interests_renew(json_t *interests, struct pack *out)
{
    for (void *at = json_object_iter(interests); at; at = json_object_iter_next(interests, at)) {
        wire_pack_head(out, 0);
        pack_string(out, "subscribe");
        pack_array(out, 1);
        pack_json(out, json_object_iter_value(at));
    }
}

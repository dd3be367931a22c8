#include "client/lib/subscriptions.h"

#include "proto/json.h"

static void copy_id(json_t *topic, struct text args, const char *key)
{
    json_t *id = wire_id(args, key);
    if (id)
        json_object_set_new(topic, key, id);
}

static void forget_world(json_t *subscriptions, const json_t *world)
{
    for (void *at = json_object_iter(subscriptions), *next; at; at = next) {
        next = json_object_iter_next(subscriptions, at);
        if (json_equal(json_object_get(json_object_iter_value(at), "world"), world))
            json_object_del(subscriptions, json_object_iter_key(at));
    }
}

void subscriptions_note(json_t *subscriptions, const char *world, struct text method,
                        struct text args)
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
        json_object_set(subscriptions, key, topic);
    else if (json_object_size(topic) == 1)
        forget_world(subscriptions, json_object_get(topic, "world"));
    else
        json_object_del(subscriptions, key);
    free(key);
    json_decref(topic);
}

void subscriptions_renew(json_t *subscriptions, struct pack *out)
{
    for (void *at = json_object_iter(subscriptions); at;
         at = json_object_iter_next(subscriptions, at)) {
        wire_pack_head(out, 0);
        pack_string(out, "subscribe");
        pack_array(out, 1);
        pack_json(out, json_object_iter_value(at));
    }
}

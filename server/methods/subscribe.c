// subscribe and unsubscribe, and the `learned` notifications that they bring.
#include "server/methods/handlers.h"
#include "server/methods/results.h"
#include "server/service/reply.h"

// A subscriber that falls this far behind loses its subscriptions, and is told so.
#define MAX_UNREAD_BYTES ((size_t)4 << 20)

static struct subscription subscription_of(const struct call *call)
{
    return (struct subscription){
        subscriptions_interest(&call->service->subscriptions, call_world_name(call),
                               call_text(call, ARG_npc), call_text(call, ARG_subject)),
        call->session};
}

// No call is under way, or else one that has nothing to do with it.
static void notify_later(void *service, struct stored_world *stored,
                         const struct learned_event *event)
{
    if (((struct service *)service)->subscriptions.count > 0)
        notify_subscribers(&(struct call){service, .stored = stored, .world = stored->world},
                           event);
}

enum outcome handle_subscribe(struct call *call)
{
    struct cache *cache = &call->service->store->cache;
    cache->on_learned = notify_later;
    cache->listener = call->service;
    if (subscriptions_add(&call->service->subscriptions, subscription_of(call)))
        return OUTCOME_ANSWERED;
    rpc_fail(call->error, RPC_TOO_LARGE, NULL,
             "a connection may have %d subscriptions, and the daemon %d; leave out `npc` or "
             "`subject` to cover many with one",
             SUBSCRIPTIONS_A_SESSION, SUBSCRIPTIONS_MAX);
    return OUTCOME_REFUSED;
}

enum outcome handle_unsubscribe(struct call *call)
{
    struct subscription unwanted = subscription_of(call);
    if (unwanted.interest.npc || unwanted.interest.subject)
        subscriptions_remove(&call->service->subscriptions, unwanted);
    else
        subscriptions_end(&call->service->subscriptions, call->session, &unwanted.interest.world);
    return OUTCOME_ANSWERED;
}

static void pack_event(struct pack *out, struct call *call, const struct learned_event *event)
{
    const struct terms *terms = &call->world->terms;
    notification_begin(out, "learned");
    struct pack_map map = pack_map(out);
    pack_text(pack_key(&map, "world"), call->stored->name);
    result_term(&map, "npc", terms, event->npc->id);
    pack_int(pack_key(&map, "t"), event->t);
    if (event->episode) {
        result_episode(pack_key(&map, "episode"), call, event->npc, event->episode, false);
        return;
    }
    result_term(&map, "subject", terms, event->subject);
    result_term(&map, "attr", terms, event->attr);
    result_term_or_nil(&map, "value", terms, event->value);
    result_term(&map, "predecessor", terms, event->predecessor);
}

static void end_for_not_reading(struct call *call, struct session *session)
{
    struct service *service = call->service;
    struct rpc_error error;
    rpc_fail(&error, RPC_OVERLOADED, NULL,
             "this connection was not reading its `learned` notifications, so its "
             "subscriptions have ended; subscribe again, and ask for what it missed");
    pack_truncate(&service->event, 0);
    bool is_caller = session == call->session;
    struct pack_map map =
        notification_of_error(is_caller ? &service->own_events : &service->event, &error);
    pack_string(pack_key(&map, "method"), "subscribe");
    subscriptions_end(&service->subscriptions, session, NULL);
    if (is_caller)
        return;
    event_queue_add(&session->events, shared_event_new(pack_bytes(&service->event), 1));
    session->on_progress(session);
}

static size_t unread_bytes(const struct call *call, const struct session *session)
{
    return session == call->session ? pack_bytes(&call->service->own_events).size
                                    : session_unsent_bytes(session);
}

struct recipient {
    struct session *session;
};

static void add_recipients(struct call *call, struct interest interest)
{
    struct subscriptions *table = &call->service->subscriptions;
    size_t count;
    const struct subscription *each = subscriptions_find(table, interest, &count);
    while (count > 0) {
        struct session *session = each->session;
        bool is_new = session->last_event != table->event_count;
        if (is_new && unread_bytes(call, session) >= MAX_UNREAD_BYTES) {
            end_for_not_reading(call, session);
            each = subscriptions_find(table, interest, &count);
            continue;
        }
        session->last_event = table->event_count;
        struct recipient recipient = {session};
        if (is_new && session != call->session)
            BUFFER_PUSH(&table->recipients, recipient);
        each++;
        count--;
    }
}

static void send_to_recipients(struct subscriptions *table, struct text message)
{
    const struct recipient *all = BUFFER_ITEMS(&table->recipients, const struct recipient);
    size_t count = BUFFER_COUNT(&table->recipients, struct recipient);
    struct shared_event *shared = count > 0 ? shared_event_new(message, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        event_queue_add(&all[i].session->events, shared);
        all[i].session->on_progress(all[i].session);
    }
    table->queued_count += count;
}

void notify_subscribers(void *context, const struct learned_event *event)
{
    struct call *call = context;
    struct service *service = call->service;
    struct subscriptions *table = &service->subscriptions;
    const struct terms *terms = &call->world->terms;
    struct interest exact = subscriptions_interest(
        table, call->stored->name, terms_text(terms, event->npc->id),
        terms_text(terms, event->episode ? event->episode->actor : event->subject));
    table->event_count++;
    table->recipients.size = 0;
    for (unsigned given = 0; given < 4; given++)
        add_recipients(call, (struct interest){exact.world, given & 1 ? exact.npc : 0,
                                               given & 2 ? exact.subject : 0});
    bool is_for_caller = call->session && call->session->last_event == table->event_count;
    if (!is_for_caller && table->recipients.size == 0)
        return;
    pack_truncate(&service->event, 0);
    pack_event(&service->event, call, event);
    if (is_for_caller)
        pack_raw(&service->own_events, pack_bytes(&service->event));
    send_to_recipients(table, pack_bytes(&service->event));
}

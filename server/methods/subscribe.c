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

enum outcome handle_subscribe(struct call *call)
{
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
    pack_text(pack_key(&map, "world"), call_world_name(call));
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

// False if the subscriber is too far behind to be sent any more.
static bool send_event(struct call *call, struct session *session,
                       const struct learned_event *event)
{
    struct service *service = call->service;
    if (session->last_event == service->subscriptions.event_count)
        return true;
    session->last_event = service->subscriptions.event_count;
    if (pack_bytes(&service->event).size == 0)
        pack_event(&service->event, call, event);

    bool is_caller = session == call->session;
    struct pack *out = is_caller ? &service->own_events : &session->out;
    bool keeps_up = pack_bytes(out).size < MAX_UNREAD_BYTES;
    if (keeps_up) {
        pack_raw(out, pack_bytes(&service->event));
    } else {
        struct rpc_error error;
        rpc_fail(&error, RPC_OVERLOADED, NULL,
                 "this connection was not reading its `learned` notifications, so its "
                 "subscriptions have ended; subscribe again, and ask for what it missed");
        struct pack_map map = notification_of_error(out, &error);
        pack_string(pack_key(&map, "method"), "subscribe");
    }
    if (!is_caller)
        session->on_progress(session);
    return keeps_up;
}

static void send_to_all(struct call *call, struct interest interest,
                        const struct learned_event *event)
{
    struct subscriptions *table = &call->service->subscriptions;
    size_t count;
    const struct subscription *each = subscriptions_find(table, interest, &count);
    while (count > 0) {
        if (send_event(call, each->session, event)) {
            each++;
            count--;
            continue;
        }
        subscriptions_end(table, each->session, NULL);
        each = subscriptions_find(table, interest, &count);
    }
}

void notify_subscribers(void *context, const struct learned_event *event)
{
    struct call *call = context;
    struct subscriptions *table = &call->service->subscriptions;
    const struct terms *terms = &call->world->terms;
    struct interest exact = subscriptions_interest(
        table, call_world_name(call), terms_text(terms, event->npc->id),
        terms_text(terms, event->episode ? event->episode->actor : event->subject));
    table->event_count++;
    pack_truncate(&call->service->event, 0);
    for (unsigned given = 0; given < 4; given++)
        send_to_all(call,
                    (struct interest){exact.world, given & 1 ? exact.npc : 0,
                                      given & 2 ? exact.subject : 0},
                    event);
}

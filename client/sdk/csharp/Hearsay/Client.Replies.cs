using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace Hearsay
{
    // What the client makes of each message from the daemon.
    public sealed partial class Client
    {
        void Take(object message)
        {
            var parts = message as List<object>;
            if (parts?.Count == 4 && parts[1] is long)
            {
                var error = parts[2] is Map ? HearsayException.From((Map)parts[2]) : null;
                TakeResponse((long)parts[1], error, parts[3] as Map);
                return;
            }
            var args = parts?.Count == 3 ? parts[2] as List<object> : null;
            var value = args?.Count == 1 ? args[0] as Map : null;
            if (value == null)
                throw new IOException("what it sent is not MessagePack-RPC");
            if ("error".Equals(parts[1]))
                TakeError(HearsayException.From(value));
            else if ("learned".Equals(parts[1]))
                Offer(() => Learned?.Invoke(value));
        }

        void TakeResponse(long id, HearsayException error, Map result)
        {
            outbox.Awaited.TryGetValue(id, out OutboxEntry entry);
            outbox.Awaited.Remove(id);
            if (entry != null && overtaking != null)
                TakeOvertakingAnswer(entry, error, result);
            else if (entry != null && error != null)
                TakeRefusal(entry, error);
            else if (entry != null)
                TakeResult(entry, result);
            else if (id == ownCallId)
                EndOwnCall(error, result);
            else if (awaitingSync.TryGetValue(id, out entry) && error == null)
                Remove(entry);
        }

        // A write that has overtaken is kept until a `sync` of its own is answered. Failing that it is
        // sent again, and the daemon skips it by `seq`. The game's own `drop` is left to the next pass.
        void TakeOvertakingAnswer(OutboxEntry entry, HearsayException error, Map result)
        {
            if (error != null)
                TakeRefusal(entry, error);
            else
                TakeResult(entry, result);
            if (entry.Refused || entry.Seq == 0)
            {
                Remove(entry);
            }
            else if (error == null && !entry.OpensTimeline)
            {
                awaitingSync[++lastId] = entry;
                link.WriteMessage(lastId, "sync", new Map());
            }
        }

        void Remove(OutboxEntry entry)
        {
            if (entry.Seq == retriedSeq)
                retriedSeq = 0;
            outbox.Remove(entry);
        }

        // The writes that the game's own `drop` overtook were for the world that it has deleted.
        void DiscardOvertaken(OutboxEntry drop)
        {
            const string words = "the game dropped the world while this write was waiting";
            foreach (OutboxEntry entry in outbox.Entries.TakeWhile(each => each != drop).ToList())
            {
                if (entry.Seq == 0 || entry.Role == Role.Drop)
                    continue;
                if (entry.Request != null)
                    Refuse(entry, new HearsayException("stale_timeline", words));
                Remove(entry);
            }
        }

        void TakeResult(OutboxEntry entry, Map result)
        {
            if (entry.OpensTimeline && !result.ContainsKey("timeline")) // a duplicate that began none
            {
                Refuse(entry, new HearsayException("connection", "the daemon refused this, and its reason was lost"));
                return;
            }
            if (entry.OpensTimeline)
            {
                Timeline = (long)result["timeline"];
                DiscardOvertaken(entry);
            }
            if (entry.Topic != null)
                subscriptions.Note(entry.Topic, wanted: entry.Method == "subscribe");
            TaskCompletionSource<Map> request = entry.Request;
            if (request != null)
                notices.Enqueue(() => request.SetResult(result));
            entry.Request = null;
            entry.WantsAnswer = false;
        }

        void TakeRefusal(OutboxEntry entry, HearsayException error)
        {
            bool elsewhere = entry.Method == "drop" && !entry.OpensTimeline;
            if (error.Code == "stale_timeline" && !elsewhere)
                GoStale();
            else if (!Overtaking.IsPassing(error) || (entry.Seq == 0 && entry.Method != "sync"))
                Refuse(entry, error);
            else if (overtaking == null) // or else it was not its turn
                Hold(entry, error);
        }

        // Others overtake it only once it was refused alone, when nothing else is left on the wire.
        void Hold(OutboxEntry entry, HearsayException error)
        {
            BackOff(error);
            if (entry.Alone)
                overtaking = new Overtaking(error);
            entry.Alone = true; // or each retry would have the whole queue refused
            retriedSeq = entry.Seq;
        }

        // The writes stay applied, and the daemon keeps trying its disk.
        void TakeFailedSync(HearsayException error)
        {
            Report(error);
            if (!Overtaking.IsPassing(error) || !outbox.IsHeldUp)
                return;
            BackOff(error);
            overtaking = new Overtaking(error);
        }

        void TakeError(HearsayException error)
        {
            if (error.Method == null) // the daemon is hanging up
            {
                OutboxEntry culprit = error.Code == "too_large" ? outbox.Largest() : null;
                if (culprit != null)
                    Refuse(culprit, error);
                StartOver(error);
            }
            else if (error.Seq == 0)
            {
                Offer(() => Refused?.Invoke(error));
                if (error.Code == "overloaded" && error.Method == "subscribe")
                    subscriptions.Renew(link);
            }
            else if (phase == Phase.Streaming && outbox.BySeq.TryGetValue(error.Seq, out OutboxEntry entry))
            {
                TakeRefusal(entry, error);
            }
        }

        void Refuse(OutboxEntry entry, HearsayException error)
        {
            error.Method = entry.Method;
            error.Seq = entry.Seq;
            TaskCompletionSource<Map> request = entry.Request;
            if (request != null)
                notices.Enqueue(() => request.SetException(error));
            else
                Offer(() => Refused?.Invoke(error));
            entry.Request = null;
            entry.Refused = true;
            if (entry.Seq == retriedSeq)
                retriedSeq = 0;
        }

        // What is queued happened in a future that the world has abandoned.
        void GoStale()
        {
            notices.Enqueue(() => Stale?.Invoke(HearsayException.Stale()));
            Abandon(HearsayException.Stale);
            phase = Phase.Stale;
        }

        void EndOwnCall(HearsayException error, Map result)
        {
            bool greeting = phase == Phase.Greeting;
            ownCallId = 0;
            syncFailed = error != null && !greeting;
            if (error == null)
                TakeReceipt(result);
            if (error != null && greeting)
                StartOver(error);
            else if (error != null)
                TakeFailedSync(error);
            else if (greeting)
                TakeHelloResult((long)result["timeline"], (long?)result.Get("timeline_seq"));
            else
                TakeConfirmation();
        }

        void TakeReceipt(Map result)
        {
            receipt = (string)result.Get("receipt");
            if (result.Get("lost_after") is long kept)
                notices.Enqueue(() => Lost?.Invoke(HearsayException.Lost(kept)));
        }

        // The game's own load may or may not have happened. Either way it is sent again, for its answer.
        void TakeHelloResult(long timeline, long? timelineSeq)
        {
            long? expected = LoadIsInDoubt ? timelineBeforeLoad : Timeline;
            bool own = LoadIsInDoubt && timelineSeq == load.Seq;
            if (expected != null && timeline != expected && !own)
            {
                GoStale();
                return;
            }
            if (LoadIsInDoubt)
                load.WantsAnswer = true;
            if (own)
                DiscardOvertaken(load);
            Rewind();
            Timeline = timeline;
            phase = Phase.Streaming;
            ownCallMs = int.MinValue; // a `sync` is due at once
            subscriptions.Renew(link);
        }

        void TakeConfirmation()
        {
            outbox.DurableSeq = ownCallCovers;
            if (IsReady || ownCallCovers < retriedSeq)
                return;
            IsReady = true;
            trouble = null;
            backoffMs = 0;
            Offer(() => Ready?.Invoke());
        }
    }
}

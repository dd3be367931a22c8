using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Net.Sockets;
using System.Threading;

namespace Hearsay
{
    // Every pass over the outbox starts with a `hello`. Writes stay in the outbox until a `sync` of
    // the same pass covers them, and the daemon skips by `seq` those that an earlier pass got through.
    // Between two passes that a write was turned away from, other messages may overtake it.
    public sealed partial class Client
    {
        const int FirstBackoffMs = 25, LongestBackoffMs = 1000;
        const int SyncMs = 100;
        const int MaxExchanges = 32;

        // The client backs off with no link, or on one whose write was turned away.
        enum Phase { BackingOff, Greeting, Streaming, Stale }

        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly Subscriptions subscriptions = new Subscriptions();
        Link link;
        Phase phase;
        string name;
        HearsayException trouble; // the latest, until the client is ready again
        long retriedSeq; // the seq that must get through before that
        long backoffMs, resumeMs, lastId;

        // The id of the client's own `hello` or `sync` that is under way, and the last seq before it.
        long ownCallId, ownCallCovers, ownCallMs;
        bool syncFailed;

        Overtaking overtaking; // until the next pass streams
        // Writes that have overtaken, by the id of the `sync` that follows each.
        readonly Dictionary<long, OutboxEntry> awaitingSync = new Dictionary<long, OutboxEntry>();

        OutboxEntry load; // the game's own latest load or drop
        long? timelineBeforeLoad;
        string receipt; // for what is on the daemon's disk

        bool LoadIsInDoubt => load != null && !outbox.IsThrough(load);

        void StartAfresh()
        {
            // The daemon may be holding back the old name's writes, for one that has been thrown away.
            name = $"cs-{Guid.NewGuid():N}";
            phase = Phase.BackingOff;
            Timeline = null;
            load = null;
            receipt = null;
            retriedSeq = 0;
        }

        // Does a bounded share of the work that is due. With none, it waits up to `waitMs`.
        void RunIo(int waitMs)
        {
            bytesSinceIo = 0;
            if (phase == Phase.BackingOff && clock.ElapsedMilliseconds >= resumeMs)
                Greet();
            if (link == null && waitMs > 0)
                Thread.Sleep(waitMs);
            try
            {
                for (int turn = 0; turn < MaxExchanges && link != null; turn++)
                {
                    if (!Exchange(turn == 0 ? waitMs : 0))
                        break;
                }
            }
            catch (Exception cause) when (cause is IOException || cause is SocketException)
            {
                string words = link.IsConnected ? "lost the connection to" : "cannot connect to";
                StartOver(new HearsayException("connection", $"{words} {address}: {cause.Message}"));
            }
        }

        bool Exchange(int waitMs)
        {
            if (phase == Phase.Streaming && link.Out.Length == 0)
                Fill(gameIsWaiting: waitMs > 0);
            else if (phase == Phase.BackingOff && overtaking != null && link.Out.Length == 0)
                FillOvertaking();
            bool moved = link.Exchange(waitMs, expecting: ownCallId != 0);
            while (link != null && link.Messages.TryRead(out object message))
            {
                Take(message);
                outbox.Trim();
            }
            return moved;
        }

        void StartOwnCall(string method, Map args)
        {
            if (receipt != null)
                args["receipt"] = receipt;
            ownCallId = ++lastId;
            ownCallCovers = outbox.SentSeq;
            ownCallMs = clock.ElapsedMilliseconds;
            link.Silence.Restart();
            link.WriteMessage(ownCallId, method, args);
        }

        // On a link that is still open, the answer also marks the end of the last pass's refusals.
        // It names no timeline, as a refusal would not say who began the new one, or what is lost.
        void Greet()
        {
            link = link ?? new Link(dialer.Dial(), timeout);
            phase = Phase.Greeting;
            StartOwnCall("hello", new Map
            {
                ["client"] = name,
                ["world"] = world,
                ["token"] = token,
                ["heartbeat"] = true,
            });
        }

        void Write(OutboxEntry entry, byte[] call, bool isRequest)
        {
            if (entry.OpensTimeline && entry != load)
            {
                load = entry;
                timelineBeforeLoad = Timeline;
            }
            if (isRequest)
                outbox.Awaited[++lastId] = entry;
            link.WriteHead(isRequest ? lastId : 0);
            link.Out.Write(call, 0, call.Length);
        }

        void FillOvertaking()
        {
            for (OutboxEntry entry; link.Out.Length < Link.ChunkBytes && (entry = overtaking.Next(outbox)) != null;)
                Write(entry, entry.CallAhead ?? entry.Call, isRequest: true);
        }

        void Fill(bool gameIsWaiting)
        {
            OutboxEntry entry = null;
            while (link.Out.Length < Link.ChunkBytes && (entry = outbox.Next()) != null)
                Write(entry, entry.Call, entry.WantsAnswer);
            bool unconfirmed = outbox.SentSeq > outbox.DurableSeq;
            bool pressing =
                gameIsWaiting || (entry == null && outbox.HasUnsent) || outbox.Bytes > outbox.MaxBytes / 4;
            // With nothing to confirm, a `sync` still shows whether the daemon is alive.
            double intervalMs =
                unconfirmed && pressing && !syncFailed ? 0 :
                unconfirmed || !IsReady ? SyncMs : timeout.TotalMilliseconds / 3;
            if (ownCallId == 0 && clock.ElapsedMilliseconds - ownCallMs >= intervalMs)
                StartOwnCall("sync", new Map());
        }

        void Report(HearsayException cause)
        {
            if (trouble?.Code != cause.Code)
                Offer(() => Interrupted?.Invoke(cause));
            trouble = cause;
            IsReady = false;
        }

        void Rewind()
        {
            outbox.Rewind();
            overtaking = null;
            awaitingSync.Clear();
        }

        void BackOff(HearsayException cause)
        {
            Report(cause);
            Rewind();
            ownCallId = 0;
            phase = Phase.BackingOff;
            backoffMs = Math.Min(Math.Max(2 * backoffMs, FirstBackoffMs), LongestBackoffMs);
            resumeMs = clock.ElapsedMilliseconds + backoffMs;
        }

        void HangUp()
        {
            link?.Dispose();
            link = null;
        }

        void StartOver(HearsayException cause)
        {
            HangUp();
            BackOff(cause);
        }

        // Throws the queue away, and fails the requests in it.
        void Abandon(Func<HearsayException> cause)
        {
            foreach (OutboxEntry entry in outbox.Entries)
            {
                if (entry.Request != null)
                    Refuse(entry, cause());
            }
            outbox = new Outbox(outbox.MaxBytes);
            Rewind();
            HangUp();
            IsReady = false;
            trouble = null;
            ownCallId = 0;
        }
    }
}

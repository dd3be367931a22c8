using System;
using System.Diagnostics;
using System.IO;
using System.Net.Sockets;
using System.Threading;

namespace Hearsay
{
    // Every pass over the outbox starts with a `hello`. Writes stay in the outbox until a `sync` of
    // the same pass covers them, and the daemon skips by `seq` those that an earlier pass got through.
    public sealed partial class Client
    {
        const int FirstRestMs = 25, LongestRestMs = 1000;
        const int SyncMs = 100;
        const int ExchangesAPump = 32;

        // Resting is with no link, or on one whose write was turned away.
        enum Phase { Resting, Greeting, Streaming, Stale }

        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly Topics topics = new Topics();
        Link link;
        Phase phase;
        string name;
        HearsayException trouble; // the latest, until the client is ready again
        long turnedAway; // the seq that must get through before that
        long restMs, resumeMs, lastId;

        // The id of the client's own `hello` or `sync` that is under way, and the last seq before it.
        long errand, errandCovers, errandMs;
        bool syncFailed;

        Parcel load; // the game's own latest load or drop
        long? timelineBeforeLoad;
        string receipt; // for what is on the daemon's disk

        bool LoadIsInDoubt => load != null && !outbox.IsThrough(load);

        void StartAfresh()
        {
            // The daemon may be holding back the old name's writes, for one that has been thrown away.
            name = $"cs-{Guid.NewGuid():N}";
            phase = Phase.Resting;
            Timeline = null;
            load = null;
            receipt = null;
            turnedAway = 0;
        }

        // Does a bounded share of the work that is due. With none, it waits up to `waitMs`.
        void Pump(int waitMs)
        {
            unpumpedBytes = 0;
            if (phase == Phase.Resting && clock.ElapsedMilliseconds >= resumeMs)
                Greet();
            if (link == null && waitMs > 0)
                Thread.Sleep(waitMs);
            try
            {
                for (int turn = 0; turn < ExchangesAPump && link != null; turn++)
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
                Fill(hurried: waitMs > 0);
            bool moved = link.Exchange(waitMs, expecting: errand != 0);
            while (link != null && link.Messages.TryRead(out object message))
            {
                Take(message);
                outbox.Trim();
            }
            return moved;
        }

        void StartErrand(string method, Map args)
        {
            if (receipt != null)
                args["receipt"] = receipt;
            errand = ++lastId;
            errandCovers = outbox.SentSeq;
            errandMs = clock.ElapsedMilliseconds;
            link.Silence.Restart();
            link.WriteMessage(errand, method, args);
        }

        // On a link that is still open, the answer also marks the end of the last pass's refusals.
        // It names no timeline, as a refusal would not say who began the new one, or what is lost.
        void Greet()
        {
            link = link ?? new Link(dialer.Dial(), timeout);
            phase = Phase.Greeting;
            StartErrand("hello", new Map
            {
                ["client"] = name,
                ["world"] = world,
                ["token"] = token,
            });
        }

        void Fill(bool hurried)
        {
            Parcel parcel = null;
            while (link.Out.Length < Link.ChunkBytes && (parcel = outbox.Next()) != null)
            {
                if (parcel.OpensTimeline && parcel != load)
                {
                    load = parcel;
                    timelineBeforeLoad = Timeline;
                }
                if (parcel.WantsAnswer)
                    outbox.Awaited[++lastId] = parcel;
                link.WriteHead(parcel.WantsAnswer ? lastId : 0);
                link.Out.Write(parcel.Call, 0, parcel.Call.Length);
            }
            bool unconfirmed = outbox.SentSeq > outbox.DurableSeq;
            bool pressing =
                hurried || (parcel == null && outbox.HasUnsent) || outbox.Bytes > outbox.MaxBytes / 4;
            // With nothing to confirm, a `sync` still shows whether the daemon is alive.
            double intervalMs =
                unconfirmed && pressing && !syncFailed ? 0 :
                unconfirmed || !IsReady ? SyncMs : timeout.TotalMilliseconds / 3;
            if (errand == 0 && clock.ElapsedMilliseconds - errandMs >= intervalMs)
                StartErrand("sync", new Map());
        }

        void Report(HearsayException cause)
        {
            if (trouble?.Code != cause.Code)
                Offer(() => Interrupted?.Invoke(cause));
            trouble = cause;
            IsReady = false;
        }

        void Rest(HearsayException cause)
        {
            Report(cause);
            outbox.Rewind();
            errand = 0;
            phase = Phase.Resting;
            restMs = Math.Min(Math.Max(2 * restMs, FirstRestMs), LongestRestMs);
            resumeMs = clock.ElapsedMilliseconds + restMs;
        }

        void HangUp()
        {
            link?.Dispose();
            link = null;
        }

        void StartOver(HearsayException cause)
        {
            HangUp();
            Rest(cause);
        }

        // Throws the queue away, and fails the requests in it.
        void Abandon(Func<HearsayException> cause)
        {
            foreach (Parcel parcel in outbox.Parcels)
            {
                if (parcel.Request != null)
                    Refuse(parcel, cause());
            }
            outbox = new Outbox(outbox.MaxBytes);
            HangUp();
            IsReady = false;
            trouble = null;
            errand = 0;
        }
    }
}

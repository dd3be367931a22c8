using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Threading.Tasks;

namespace Hearsay
{
    /// <summary>
    /// A connection for a game loop, and for one thread at a time. Sending and polling never wait,
    /// and the daemon need not be running yet. Each write takes effect exactly once, whatever
    /// befalls the daemon. Events are raised, and tasks end, inside Poll, Call and Sync.
    /// </summary>
    public sealed partial class Client : IDisposable
    {
        // The daemon does not say which message was too large for it, so the likely ones go alone.
        const int AloneBytes = 1 << 20;
        const int MaxNotices = 65536;
        const int WaitStepMs = 5;

        static readonly HashSet<string> Writes = new HashSet<string>
        {
            "advance", "announce", "begin", "configure", "context", "converse", "do", "drop",
            "entity", "erase", "forget", "implant", "import", "inquire", "load", "merge", "mingle",
            "observe", "pin", "relate", "retire", "save", "say", "see", "stop", "tell", "unsave",
        };
        static readonly HashSet<string> Queries = new HashSet<string>
        {
            "ask", "associate", "backup", "believes", "brief", "checkpoint", "concepts", "describe",
            "digest", "export", "groups", "hello", "knows", "notices", "npcs", "opinion",
            "opinions", "recall", "rumours", "saves", "search", "stats", "status", "stm", "story",
            "subscribe", "sync", "trace", "unsubscribe", "when", "where", "who", "why", "worlds",
        };
        static readonly string[] Routing = { "seq", "client", "timeline", "overtake", "world" };

        readonly string address, world, token;
        readonly TimeSpan timeout;
        readonly Dialer dialer;
        readonly Queue<Action> notices = new Queue<Action>();
        MemoryStream scratch = new MemoryStream();
        Outbox outbox;
        int bytesSinceIo;
        bool noticesOverflowed, disposed;

        public Client(ClientOptions options = null)
        {
            options = options ?? new ClientOptions();
            address = options.Address;
            world = options.World;
            token = options.Token;
            timeout = options.Timeout;
            dialer = new Dialer(address, timeout);
            outbox = new Outbox(options.QueueBytes);
            StartAfresh();
        }

        /// <summary>A streamed write was refused. A request's refusal faults its task instead.</summary>
        public event Action<HearsayException> Refused;

        /// <summary>What a mind has learnt, for a subscriber.</summary>
        public event Action<Map> Learned;

        /// <summary>The daemon is taking writes, for the first time or again.</summary>
        public event Action Ready;

        /// <summary>The daemon is not taking writes. The client queues them, and keeps trying.</summary>
        public event Action<HearsayException> Interrupted;

        /// <summary>Somebody else loaded or dropped the world. See JoinTimeline.</summary>
        public event Action<HearsayException> Stale;

        /// <summary>The daemon's data has gone back: synced writes after the error's Seq are gone.</summary>
        public event Action<HearsayException> Lost;

        public bool IsReady { get; private set; }

        public bool IsStale => phase == Phase.Stale;

        /// <summary>Null until the daemon has said.</summary>
        public long? Timeline { get; private set; }

        /// <summary>How many messages are not yet answered or on disk.</summary>
        public int Queued => outbox.Entries.Count;

        /// <summary>The number of the latest write. A refusal names its write by it.</summary>
        public long LastSeq { get; private set; }

        /// <summary>Streams a write.</summary>
        /// <exception cref="HearsayException">"overflow" or "stale_timeline": it was dropped.</exception>
        public void Send(string method, Map args = null)
        {
            if (!TrySend(method, args))
                throw WhyDropped();
        }

        /// <summary>Streams a write. False if it was dropped: the queue is full, or IsStale.</summary>
        public bool TrySend(string method, Map args = null) => TryPost(method, args, null);

        /// <summary>Calls any method. Await the task: waiting on it would keep Poll from ending it.</summary>
        public Task<Map> RequestAsync(string method, Map args = null)
        {
            var request = new TaskCompletionSource<Map>();
            if (notices.Count >= MaxNotices || !TryPost(method, args, request))
                request.SetException(WhyDropped());
            return request.Task;
        }

        /// <summary>Does the sending, receiving and reconnecting. Call it once a tick.</summary>
        public void Poll() => RunIoAndNotify(0);

        /// <summary>
        /// After Stale the queue is thrown away and nothing is taken. Call this once the game too has
        /// gone back: what is sent from then on belongs to the world's current timeline.
        /// </summary>
        public void JoinTimeline()
        {
            if (IsStale)
                StartAfresh();
        }

        /// <summary>Calls any method, and waits. After a "timeout" the call is still queued.</summary>
        public Map Call(string method, Map args = null)
        {
            Task<Map> request = RequestAsync(method, args);
            WaitUntil(() => request.IsCompleted);
            return request.GetAwaiter().GetResult();
        }

        /// <summary>Waits until every earlier write is on disk or has been refused.</summary>
        public void Sync()
        {
            WaitUntil(() => Queued == 0);
            if (IsStale)
                throw HearsayException.Stale();
        }

        /// <summary>Waits to send what is left. Only Sync says that it arrived.</summary>
        public void Dispose()
        {
            for (var waited = Stopwatch.StartNew(); !disposed && Queued > 0 && waited.Elapsed < timeout;)
                RunIo(WaitStepMs);
            disposed = true;
            Abandon(() => new HearsayException("connection", "the client was disposed of"));
            Notify();
        }

        void WaitUntil(Func<bool> done)
        {
            for (var waited = Stopwatch.StartNew(); !done(); RunIoAndNotify(WaitStepMs))
            {
                if (waited.Elapsed >= timeout)
                    throw new HearsayException(
                        "timeout", $"the daemon was not done within {timeout.TotalSeconds} s" +
                                   (trouble == null ? "" : $": {trouble.Message}"));
            }
        }

        void RunIoAndNotify(int waitMs)
        {
            if (!disposed)
                RunIo(waitMs);
            Notify();
        }

        // A handler that sends can bring more notices, and those wait for the next poll.
        void Notify()
        {
            noticesOverflowed = false;
            for (int left = notices.Count; left > 0 && notices.Count > 0; left--)
                notices.Dequeue()();
        }

        // For what the game did not ask for, which is dropped while too much is waiting.
        void Offer(Action notice)
        {
            if (notices.Count < MaxNotices)
                notices.Enqueue(notice);
            else if (!noticesOverflowed)
                notices.Enqueue(() => Refused?.Invoke(new HearsayException(
                    "overflow", $"notices were dropped, because {MaxNotices} were waiting for Poll")));
            noticesOverflowed |= notices.Count > MaxNotices;
        }

        HearsayException WhyDropped() =>
            IsStale
                ? HearsayException.Stale()
                : new HearsayException("overflow", "the queue is full, so this message was dropped");

        bool TryPost(string method, Map args, TaskCompletionSource<Map> request)
        {
            if (disposed)
                throw new ObjectDisposedException(nameof(Client));
            OutboxEntry entry = MakeEntry(method, args ?? new Map(), request);
            if (IsStale || !outbox.TryAdd(entry, Overtaking.GetsThrough(entry.Role, trouble)))
                return false;
            LastSeq = Math.Max(LastSeq, entry.Seq);
            // A busy tick sends as it goes, because one socket's buffer may not hold all of it.
            bytesSinceIo += entry.Call.Length;
            if (bytesSinceIo >= Link.ChunkBytes)
                RunIo(0);
            return true;
        }

        static Map AskingToOvertake(Map args)
        {
            var copy = new Map { ["overtake"] = true };
            foreach (var pair in args)
                copy[pair.Key] = pair.Value;
            return copy;
        }

        byte[] PackCall(string method, Map args, long seq)
        {
            scratch.SetLength(0);
            Packer.Write(scratch, method);
            Packer.WriteListHead(scratch, 1);
            Packer.WriteMap(scratch, args, seq);
            byte[] call = scratch.ToArray();
            if (call.Length > AloneBytes)
                scratch = new MemoryStream();
            return call;
        }

        OutboxEntry MakeEntry(string method, Map args, TaskCompletionSource<Map> request)
        {
            if (method == "hello")
                throw new ArgumentException("the client says `hello` by itself");
            bool isTopic = method == "subscribe" || method == "unsubscribe";
            // A method that is newer than this client is taken for a write if it is streamed.
            bool isWrite = Writes.Contains(method) || (request == null && !Queries.Contains(method));
            long seq = isWrite ? LastSeq + 1 : 0;
            foreach (string name in Routing)
            {
                if (seq != 0 && args.ContainsKey(name) && !(method == "drop" && name == "world"))
                    throw new ArgumentException($"the client sets a write's `{name}`, so leave it out");
            }
            byte[] call = PackCall(method, args, seq);
            Role role = Overtaking.RoleOf(method, isWrite);
            bool opensTimeline =
                method == "load" || (method == "drop" && Unpacker.Spell(args.Get("world")) == (world ?? "default"));
            return new OutboxEntry
            {
                Method = method,
                Call = call,
                CallAhead = Overtaking.MakesRoom(role) ? PackCall(method, AskingToOvertake(args), seq) : null,
                Role = role,
                SaveName = role == Role.Unsave || role == Role.UsesSave ? Unpacker.Spell(args.Get("name")) : null,
                Seq = seq,
                Request = request,
                Topic = isTopic ? Subscriptions.Of(args, world) : null,
                WantsAnswer = request != null || !Writes.Contains(method) || opensTimeline,
                OpensTimeline = opensTimeline,
                Alone = opensTimeline || call.Length > AloneBytes,
            };
        }
    }
}

using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Hearsay
{
    internal sealed class OutboxEntry
    {
        const int OverheadBytes = 200;

        public string Method;
        public byte[] Call; // the message from its method on
        public byte[] CallAhead; // the same for when it overtakes, if it makes room
        public Role Role;
        public string SaveName;
        public LinkedListNode<OutboxEntry> Node;
        public long Seq; // 0 for a query
        public TaskCompletionSource<Map> Request; // while the game awaits the outcome
        public Map Topic; // of a subscription
        public bool WantsAnswer, Refused;
        public bool OpensTimeline; // a `load`, or a `drop` of the client's world
        public bool Alone; // goes once all before it are through, and holds up all after it

        public int Cost => Call.Length + (CallAhead?.Length ?? 0) + OverheadBytes;
    }

    // The game's messages, in order, each kept until it is answered and on the daemon's disk.
    internal sealed class Outbox
    {
        // Or a full queue would keep out the very calls that empty it.
        const int OvertakingBytes = 256 << 10;

        public readonly LinkedList<OutboxEntry> Entries = new LinkedList<OutboxEntry>();
        // By id, which is new at each sending, so that a late answer fits nothing.
        public readonly Dictionary<long, OutboxEntry> Awaited = new Dictionary<long, OutboxEntry>();
        public readonly Dictionary<long, OutboxEntry> BySeq = new Dictionary<long, OutboxEntry>();
        public readonly int MaxBytes;
        public long Bytes, SentSeq, DurableSeq;

        LinkedListNode<OutboxEntry> unsent, lastWalked;
        OutboxEntry oversized; // the one that may be over MaxBytes

        public Outbox(int maxBytes)
        {
            MaxBytes = maxBytes;
        }

        public bool HasUnsent => unsent != null;

        // Whether the next entry has to wait until others are through.
        public bool IsHeldUp =>
            unsent != null && unsent != Entries.First && (unsent.Value.Alone || Entries.First.Value.Alone);

        public bool TryAdd(OutboxEntry entry, bool overtakes)
        {
            if (entry.Cost > MaxBytes && oversized == null)
                oversized = entry;
            else if (Bytes + entry.Cost - (overtakes ? OvertakingBytes : 0) <= MaxBytes)
                Bytes += entry.Cost;
            else
                return false;
            entry.Node = Entries.AddLast(entry);
            unsent = unsent ?? Entries.Last;
            if (entry.Seq != 0)
                BySeq[entry.Seq] = entry;
            return true;
        }

        // Counts the next entry as sent. Null if there is none, or it has to wait.
        public OutboxEntry Next()
        {
            while (unsent != null && IsThrough(unsent.Value))
                unsent = unsent.Next;
            OutboxEntry entry = unsent?.Value;
            if (entry == null || IsHeldUp)
                return null;
            unsent = unsent.Next;
            if (entry.Seq != 0)
                SentSeq = entry.Seq;
            return entry;
        }

        // Gives each entry that is not through, once after each rewind, and does not count it as sent.
        public OutboxEntry Walk()
        {
            LinkedListNode<OutboxEntry> node = lastWalked == null ? Entries.First : lastWalked.Next;
            while (node != null && IsThrough(node.Value))
                node = node.Next;
            lastWalked = node ?? lastWalked;
            return node?.Value;
        }

        public void Rewind()
        {
            lastWalked = null;
            unsent = Entries.First;
            Awaited.Clear();
            SentSeq = DurableSeq;
        }

        public void Trim()
        {
            while (Entries.First != null && IsThrough(Entries.First.Value))
                Remove(Entries.First.Value);
        }

        public void Remove(OutboxEntry entry)
        {
            if (entry.Node.List != Entries)
                return;
            if (unsent == entry.Node)
                unsent = unsent.Next;
            if (lastWalked == entry.Node)
                lastWalked = lastWalked.Previous;
            Entries.Remove(entry.Node);
            BySeq.Remove(entry.Seq);
            if (entry == oversized)
                oversized = null;
            else
                Bytes -= entry.Cost;
        }

        // The sent entry that is surest to be over the daemon's limit. `import` has its own.
        public OutboxEntry Largest() =>
            Entries.TakeWhile(entry => entry != unsent?.Value)
                .Concat(Awaited.Values) // those that overtake do not count as sent
                .Where(entry => !IsThrough(entry))
                .OrderBy(entry => entry.Method == "import" ? 0 : entry.Call.Length)
                .LastOrDefault();

        public bool IsThrough(OutboxEntry entry) =>
            entry.Refused || (!entry.WantsAnswer && entry.Seq <= DurableSeq);
    }
}

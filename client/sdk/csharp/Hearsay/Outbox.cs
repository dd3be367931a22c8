using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Hearsay
{
    internal sealed class Parcel
    {
        const int OverheadBytes = 200;

        public string Method;
        public byte[] Call; // the message from its method on
        public long Seq; // 0 for a query
        public TaskCompletionSource<Map> Request; // while the game awaits the outcome
        public Map Topic; // of a subscription
        public bool WantsAnswer, Refused;
        public bool OpensTimeline; // a `load`, or a `drop` of the client's world
        public bool Alone; // goes once all before it are through, and holds up all after it

        public int Cost => Call.Length + OverheadBytes;
    }

    // The game's messages, in order, each kept until it is answered and on the daemon's disk.
    internal sealed class Outbox
    {
        public readonly LinkedList<Parcel> Parcels = new LinkedList<Parcel>();
        // By id, which is new at each sending, so that a late answer fits nothing.
        public readonly Dictionary<long, Parcel> Awaited = new Dictionary<long, Parcel>();
        public readonly Dictionary<long, Parcel> BySeq = new Dictionary<long, Parcel>();
        public readonly int MaxBytes;
        public long Bytes, SentSeq, DurableSeq;

        LinkedListNode<Parcel> unsent;
        Parcel giant; // the one that may be over MaxBytes

        public Outbox(int maxBytes)
        {
            MaxBytes = maxBytes;
        }

        public bool HasUnsent => unsent != null;

        public bool TryAdd(Parcel parcel)
        {
            if (parcel.Cost > MaxBytes && giant == null)
                giant = parcel;
            else if (Bytes + parcel.Cost <= MaxBytes)
                Bytes += parcel.Cost;
            else
                return false;
            Parcels.AddLast(parcel);
            unsent = unsent ?? Parcels.Last;
            if (parcel.Seq != 0)
                BySeq[parcel.Seq] = parcel;
            return true;
        }

        // Counts the next parcel as sent. Null if there is none, or it has to wait.
        public Parcel Next()
        {
            while (unsent != null && IsThrough(unsent.Value))
                unsent = unsent.Next;
            Parcel parcel = unsent?.Value;
            if (parcel == null || (unsent != Parcels.First && (parcel.Alone || Parcels.First.Value.Alone)))
                return null;
            unsent = unsent.Next;
            if (parcel.Seq != 0)
                SentSeq = parcel.Seq;
            return parcel;
        }

        public void Rewind()
        {
            unsent = Parcels.First;
            Awaited.Clear();
            SentSeq = DurableSeq;
        }

        public void Trim()
        {
            while (Parcels.First != null && IsThrough(Parcels.First.Value))
            {
                Parcel parcel = Parcels.First.Value;
                if (unsent == Parcels.First)
                    unsent = unsent.Next;
                Parcels.RemoveFirst();
                BySeq.Remove(parcel.Seq);
                if (parcel == giant)
                    giant = null;
                else
                    Bytes -= parcel.Cost;
            }
        }

        // The sent parcel that is surest to be over the daemon's limit. `import` has its own.
        public Parcel Largest() =>
            Parcels.TakeWhile(parcel => parcel != unsent?.Value)
                .Where(parcel => !IsThrough(parcel))
                .OrderBy(parcel => parcel.Method == "import" ? 0 : parcel.Call.Length)
                .LastOrDefault();

        public bool IsThrough(Parcel parcel) =>
            parcel.Refused || (!parcel.WantsAnswer && parcel.Seq <= DurableSeq);
    }
}

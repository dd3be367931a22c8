using System;
using System.Collections.Generic;

namespace Hearsay
{
    /// <summary>
    /// Arguments and results. In a result, a value is null, or a bool, long, double, string,
    /// byte[], List&lt;object&gt; or Map. Arguments may also hold any other number, sequence or
    /// dictionary, and an enum, which goes as its name.
    /// </summary>
    public sealed class Map : Dictionary<string, object>
    {
        /// <summary>The value, or null if it was left out.</summary>
        public object Get(string key) => TryGetValue(key, out object value) ? value : null;
    }

    /// <summary>What a client is made with.</summary>
    public sealed class ClientOptions
    {
        /// <summary>HOST:PORT or unix:PATH.</summary>
        public string Address { get; set; } = "127.0.0.1:7433";

        public string World { get; set; } = "default";

        public string Token { get; set; }

        /// <summary>
        /// How long the daemon may stay silent, and the longest that Call, Sync and Dispose wait.
        /// </summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(10);

        /// <summary>The room for what is not yet on the daemon's disk.</summary>
        public int QueueBytes { get; set; } = 16 << 20;
    }

    /// <summary>A refusal by the daemon, or a failure to reach it.</summary>
    public sealed class HearsayException : Exception
    {
        public HearsayException(string code, string message, string field = null) : base(message)
        {
            Code = code;
            Field = field;
        }

        /// <summary>One of the protocol's, or "connection", "overflow", "timeout" or "lost".</summary>
        public string Code { get; }

        /// <summary>The argument at fault, or null.</summary>
        public string Field { get; }

        /// <summary>For a question that cannot be read, a line for the NPC to say. Or null.</summary>
        public string Text { get; internal set; }

        /// <summary>The method that was refused, or null.</summary>
        public string Method { get; internal set; }

        /// <summary>
        /// The number of the write that was refused, or 0. With "lost", that of the last write that
        /// is kept. See Client.LastSeq.
        /// </summary>
        public long Seq { get; internal set; }

        internal static HearsayException From(Map fields) =>
            new HearsayException(
                (string)fields["code"], (string)fields["message"], (string)fields.Get("field"))
            {
                Text = (string)fields.Get("text"),
                Method = (string)fields.Get("method"),
                Seq = (long)(fields.Get("seq") ?? 0L),
            };

        internal static HearsayException Lost(long kept) =>
            new HearsayException(
                "lost",
                "the daemon's data has gone back, as when a backup is restored: whatever this client " +
                $"had synced after its write {kept} is gone")
            {
                Seq = kept,
            };

        internal static HearsayException Stale() =>
            new HearsayException(
                "stale_timeline",
                "somebody else has loaded, dropped or restored the world; once the game has gone " +
                "back too, call JoinTimeline");
    }
}

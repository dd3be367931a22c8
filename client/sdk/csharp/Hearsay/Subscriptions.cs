using System.Collections.Generic;

namespace Hearsay
{
    // The subscriptions that the daemon has granted, to be asked for again on each new connection.
    internal sealed class Subscriptions
    {
        readonly List<Map> granted = new List<Map>();

        // The daemon takes an id for its text, so 7, "7" and its bytes are one subscription.
        public static Map Of(Map args, string world) =>
            new Map
            {
                ["world"] = Unpacker.Spell(args.Get("world")) ?? world,
                ["npc"] = Unpacker.Spell(args.Get("npc")),
                ["subject"] = Unpacker.Spell(args.Get("subject")),
            };

        public void Note(Map topic, bool wanted)
        {
            bool wholeWorld = !wanted && topic["npc"] == null && topic["subject"] == null;
            granted.RemoveAll(other =>
                Equals(other["world"], topic["world"]) &&
                (wholeWorld ||
                 (Equals(other["npc"], topic["npc"]) && Equals(other["subject"], topic["subject"]))));
            if (wanted)
                granted.Add(topic);
        }

        public void Renew(Link link)
        {
            foreach (Map topic in granted)
                link.WriteMessage(0, "subscribe", topic);
        }
    }
}

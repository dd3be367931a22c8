using System.Collections.Generic;

namespace Hearsay
{
    // What a call may pass, and what may pass it, while the daemon is turning a write away.
    internal enum Role { InTurn, Query, FreesMemory, Unsave, Drop, UsesSave, Copies }

    // One walk over the outbox between two tries of the held write, for the messages that go ahead.
    internal sealed class Overtaking
    {
        static readonly Dictionary<string, Role> Roles = new Dictionary<string, Role>
        {
            ["advance"] = Role.FreesMemory, ["configure"] = Role.FreesMemory, ["retire"] = Role.FreesMemory,
            ["unsave"] = Role.Unsave, ["drop"] = Role.Drop,
            ["save"] = Role.UsesSave, ["load"] = Role.UsesSave,
            ["backup"] = Role.Copies, ["export"] = Role.Copies,
            ["sync"] = Role.InTurn, ["checkpoint"] = Role.InTurn, ["digest"] = Role.InTurn,
        };

        readonly HashSet<string> neededSaves = new HashSet<string>();
        bool freesMemory, freesDisk = true, passedLoad;

        public Overtaking(HearsayException trouble)
        {
            freesMemory = GetsThrough(Role.FreesMemory, trouble);
        }

        public static Role RoleOf(string method, bool isWrite) =>
            Roles.TryGetValue(method, out Role role) ? role : isWrite ? Role.InTurn : Role.Query;

        public static bool MakesRoom(Role role) =>
            role == Role.FreesMemory || role == Role.Unsave || role == Role.Drop;

        // Whether it asks for the write to be sent again later.
        // An `erase` that has been applied names its field.
        public static bool IsPassing(HearsayException trouble) =>
            trouble?.Code == "overloaded" ||
            (trouble?.Code == "storage_failed" && trouble.Field != "id");

        // Unless an earlier call stands in its way. The limit on worlds names its field.
        public static bool GetsThrough(Role role, HearsayException trouble) =>
            role == Role.FreesMemory
                ? trouble?.Code == "overloaded" && trouble.Field != "world"
                : (role == Role.Query || MakesRoom(role)) && IsPassing(trouble);

        public OutboxEntry Next(Outbox outbox)
        {
            for (OutboxEntry entry; (entry = outbox.Walk()) != null;)
            {
                if (MayGo(entry))
                    return entry;
            }
            return null;
        }

        // Nothing may change what a waiting call is to keep, or land on the timeline before its own.
        bool MayGo(OutboxEntry entry)
        {
            switch (entry.Role)
            {
                case Role.Query:
                    return true;
                case Role.FreesMemory:
                    return freesMemory;
                case Role.Unsave:
                    return freesDisk && !neededSaves.Contains(entry.SaveName);
                case Role.Drop:
                    bool goes = freesDisk && !(entry.OpensTimeline && passedLoad);
                    if (entry.OpensTimeline)
                        freesMemory = freesDisk = false;
                    return goes;
                case Role.UsesSave:
                    freesMemory = false;
                    passedLoad |= entry.OpensTimeline;
                    neededSaves.Add(entry.SaveName);
                    return false;
                case Role.Copies:
                    freesMemory = freesDisk = false;
                    return false;
                default:
                    return false;
            }
        }
    }
}

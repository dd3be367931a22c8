// Lets the tests work the C# client: each command and its reply is a MessagePack list, on standard
// input and output.
using System;
using System.Collections.Generic;
using System.IO;
using Hearsay;

static class Puppet
{
    static Client client;
    static List<Map> notices;
    static long requests;

    static void Main()
    {
        Stream input = Console.OpenStandardInput(), output = Console.OpenStandardOutput();
        var commands = new Unpacker();
        var chunk = new byte[1 << 16];
        for (int size; (size = input.Read(chunk, 0, chunk.Length)) > 0;)
        {
            commands.Feed(chunk, size);
            while (commands.TryRead(out object command))
            {
                var reply = new MemoryStream();
                Packer.Write(reply, new[] { Obey((List<object>)command) });
                reply.WriteTo(output);
            }
        }
    }

    static object Obey(List<object> words)
    {
        switch ((string)words[0])
        {
            case "open":
                Open(new ClientOptions
                {
                    Address = (string)words[1],
                    Timeout = TimeSpan.FromSeconds(Convert.ToDouble(words[2])),
                    QueueBytes = Convert.ToInt32(words[3]),
                    Token = (string)words[4],
                });
                return null;
            case "send":
                return CodeOf(() => client.Send((string)words[1], (Map)words[2]));
            case "request":
                Request(++requests, (string)words[1], (Map)words[2]);
                return requests;
            case "call":
                return CodeOf(() => client.Call((string)words[1], (Map)words[2]));
            case "poll":
                client.Poll();
                Map[] taken = notices.ToArray();
                notices.Clear();
                return taken;
            case "join_timeline":
                client.JoinTimeline();
                return null;
            case "sync":
                client.Sync();
                return null;
            case "close":
                client.Dispose();
                return null;
            case "queued":
                return client.Queued;
            default:
                throw new ArgumentException($"no command {words[0]}");
        }
    }

    static void Open(ClientOptions options)
    {
        client = new Client(options);
        notices = new List<Map>();
        client.Ready += () => notices.Add(new Map { ["kind"] = "ready" });
        client.Learned += value => notices.Add(new Map { ["kind"] = "learned", ["value"] = value });
        client.Refused += error => Note("refused", error, 0);
        client.Interrupted += error => Note("interrupted", error, 0);
        client.Stale += error => Note("stale", error, 0);
        client.Lost += error => Note("lost", error, 0);
    }

    static async void Request(long number, string method, Map args)
    {
        try
        {
            Map value = await client.RequestAsync(method, args);
            notices.Add(new Map { ["kind"] = "answered", ["request"] = number, ["value"] = value });
        }
        catch (HearsayException error)
        {
            Note("refused", error, number);
        }
    }

    static void Note(string kind, HearsayException error, long request) =>
        notices.Add(new Map
        {
            ["kind"] = kind,
            ["request"] = request,
            ["code"] = error.Code,
            ["message"] = error.Message,
            ["text"] = error.Text,
            ["seq"] = error.Seq,
        });

    static string CodeOf(Action attempt)
    {
        try
        {
            attempt();
            return null;
        }
        catch (HearsayException error)
        {
            return error.Code;
        }
    }
}

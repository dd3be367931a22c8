// A morning in a village, from a game loop:
//
//   mcs -out:example.exe Example.cs Hearsay/*.cs && mono example.exe [ADDRESS]
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Hearsay;

static class Example
{
    const int Hour = 3600;
    static readonly string[] Chores = { "knead", "bake", "sell bread" };

    static void Main(string[] words)
    {
        var options = new ClientOptions { World = "csharp-example" };
        if (words.Length > 0)
            options.Address = words[0];
        using (var client = new Client(options))
        {
            client.Interrupted += error => Console.Error.WriteLine($"Waiting: {error.Message}");
            client.Refused += error => Console.Error.WriteLine($"Refused: {error.Message}");
            client.Learned += lesson =>
            {
                var task = (List<object>)((Map)lesson["episode"])["task"];
                Console.WriteLine($"Tom saw Marta {task[0]}");
            };
            Task morning = PlayMorning(client);
            // In Unity, this is one line in Update().
            for (; !morning.IsCompleted; Thread.Sleep(16))
                client.Poll();
            morning.GetAwaiter().GetResult();
        }
    }

    static async Task PlayMorning(Client client)
    {
        client.Send("entity", new Map { ["id"] = "marta", ["name"] = "Marta" });
        client.Send("subscribe", new Map { ["npc"] = "tom" });
        for (int i = 0; i < Chores.Length; i++)
        {
            client.Send("do", new Map
            {
                ["actor"] = "marta",
                ["task"] = Chores[i],
                ["t"] = (6 + i) * Hour,
                ["witnesses"] = new[] { "tom" },
            });
        }
        Map answer = await client.RequestAsync("ask", new Map { ["question"] = "what did Marta do today?" });
        Console.WriteLine(answer["text"]);
    }
}

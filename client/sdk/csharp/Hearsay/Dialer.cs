using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;

namespace Hearsay
{
    // Looks the daemon up and connects to it, away from the game's thread.
    internal sealed class Dialer
    {
        const string UnixPrefix = "unix:";

        readonly string path, host;
        readonly ushort port;
        readonly TimeSpan timeout;

        public Dialer(string address, TimeSpan timeout)
        {
            this.timeout = timeout;
            int colon = address.LastIndexOf(':');
            if (address.StartsWith(UnixPrefix, StringComparison.Ordinal))
                path = address.Substring(UnixPrefix.Length);
            else if (colon > 0 && ushort.TryParse(address.Substring(colon + 1), out port))
                host = address.Substring(0, colon).Trim('[', ']');
            else
                throw new ArgumentException($"\"{address}\" is not an address; write HOST:PORT, " +
                                            "such as 127.0.0.1:7433, or unix:PATH");
        }

        // Long-running, so that a thread pool that the game keeps busy cannot hold it up.
        public Task<Socket> Dial() =>
            Task.Factory.StartNew(ConnectToAny, TaskCreationOptions.LongRunning);

        Socket ConnectToAny()
        {
            if (path != null)
                return Connect(new UnixEndPoint(path));
            Exception last = new IOException($"the host \"{host}\" has no address");
            foreach (IPAddress candidate in Dns.GetHostAddresses(host))
            {
                try
                {
                    return Connect(new IPEndPoint(candidate, port));
                }
                catch (SocketException failure)
                {
                    last = failure;
                }
            }
            throw last;
        }

        Socket Connect(EndPoint target)
        {
            var socket = new Socket(target.AddressFamily, SocketType.Stream, ProtocolType.Unspecified);
            try
            {
                IAsyncResult attempt = socket.BeginConnect(target, null, null);
                if (!attempt.AsyncWaitHandle.WaitOne(timeout))
                    throw new SocketException((int)SocketError.TimedOut);
                socket.EndConnect(attempt);
                socket.Blocking = false;
                if (path == null)
                    socket.SetSocketOption(SocketOptionLevel.Tcp, SocketOptionName.NoDelay, true);
                return socket;
            }
            catch
            {
                socket.Close();
                throw;
            }
        }

        // .NET Standard 2.0 has none of its own.
        sealed class UnixEndPoint : EndPoint
        {
            const int PathOffset = 2;
            readonly string path;

            public UnixEndPoint(string path)
            {
                this.path = path;
            }

            public override AddressFamily AddressFamily => AddressFamily.Unix;

            public override EndPoint Create(SocketAddress socketAddress) => this;

            public override SocketAddress Serialize()
            {
                byte[] bytes = Encoding.UTF8.GetBytes(path);
                var address = new SocketAddress(AddressFamily.Unix, PathOffset + bytes.Length + 1);
                for (int i = 0; i < bytes.Length; i++)
                    address[PathOffset + i] = bytes[i];
                return address;
            }
        }
    }
}

using System;
using System.Diagnostics;
using System.IO;
using System.Net.Sockets;
using System.Threading;
using System.Threading.Tasks;

namespace Hearsay
{
    // One socket to the daemon, on which nothing blocks. What is written to Out goes once it has
    // connected. A failure is an IOException or a SocketException.
    internal sealed class Link : IDisposable
    {
        public const int ChunkBytes = 64 << 10;
        const int KeptBytes = 4 << 20;

        public readonly MemoryStream Out = new MemoryStream();
        public readonly Unpacker Messages = new Unpacker();
        public readonly Stopwatch Silence = Stopwatch.StartNew();

        readonly byte[] chunk = new byte[ChunkBytes];
        readonly ArraySegment<byte>[] segments = new ArraySegment<byte>[1];
        readonly Task<Socket> dialing;
        readonly TimeSpan timeout;
        Socket socket;
        int sent;

        public Link(Task<Socket> dialing, TimeSpan timeout)
        {
            this.dialing = dialing;
            this.timeout = timeout;
        }

        public bool IsConnected => socket != null;

        public void Dispose()
        {
            if (socket != null)
                socket.Close();
            else
                dialing.ContinueWith(CloseUnwanted, TaskScheduler.Default);
        }

        static void CloseUnwanted(Task<Socket> dialed)
        {
            if (dialed.Exception == null)
                dialed.Result.Close();
        }

        public void WriteHead(long id)
        {
            Packer.WriteListHead(Out, id == 0 ? 3 : 4);
            Packer.WriteInteger(Out, id == 0 ? 2 : 0);
            if (id != 0)
                Packer.WriteInteger(Out, id);
        }

        public void WriteMessage(long id, string method, Map args)
        {
            WriteHead(id);
            Packer.Write(Out, method);
            Packer.Write(Out, new[] { args });
        }

        // Moves some bytes either way. False if there was nothing to do within `waitMs`.
        public bool Exchange(int waitMs, bool expecting)
        {
            if (socket == null && !FinishDialing(waitMs))
                return false;
            if (Receive() || Transmit())
                return true;
            if ((expecting || Out.Length > 0) && Silence.Elapsed > timeout)
                throw new IOException("it did not answer in time");
            SelectMode awaited = Out.Length > 0 ? SelectMode.SelectWrite : SelectMode.SelectRead;
            return waitMs > 0 && socket.Poll(1000 * waitMs, awaited);
        }

        bool FinishDialing(int waitMs)
        {
            if (!dialing.IsCompleted)
            {
                if (waitMs > 0)
                    Thread.Sleep(1);
                return false;
            }
            if (dialing.Exception != null)
                throw new IOException(dialing.Exception.GetBaseException().Message);
            socket = dialing.Result;
            Silence.Restart();
            return true;
        }

        static bool Went(SocketError outcome)
        {
            if (outcome != SocketError.Success && outcome != SocketError.WouldBlock)
                throw new SocketException((int)outcome);
            return outcome == SocketError.Success;
        }

        bool Receive()
        {
            int size = socket.Receive(chunk, 0, chunk.Length, SocketFlags.None, out SocketError outcome);
            if (!Went(outcome))
                return false;
            if (size == 0)
                throw new IOException("it closed the connection");
            Messages.Feed(chunk, size);
            Silence.Restart();
            return true;
        }

        bool Transmit()
        {
            int unsent = (int)Out.Length - sent;
            if (unsent == 0)
                return false;
            // Under Mono, the overloads for a plain array spin until all of it has gone.
            segments[0] = new ArraySegment<byte>(Out.GetBuffer(), sent, unsent);
            int size = socket.Send(segments, SocketFlags.None, out SocketError outcome);
            if (!Went(outcome))
                return false;
            sent += size;
            // A socket's buffer takes a trickle from anybody, but only a live daemon clears a backlog.
            if (size < unsent)
            {
                Silence.Restart();
                return true;
            }
            Out.SetLength(sent = 0);
            if (Out.Capacity > KeptBytes)
                Out.Capacity = 0;
            return true;
        }
    }
}

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

namespace Hearsay
{
    // Reads MessagePack values from bytes that arrive in pieces.
    internal sealed class Unpacker
    {
        const int KeptBytes = 4 << 20;
        const int MaxBytes = 256 << 20;
        const int MaxDepth = 256;

        enum Kind { Invalid, Nil, Bool, Unsigned, Signed, Float, Text, Bytes, Extension, List, Map }

        // A scalar, or the head of a container. Field is its value, size or count.
        struct Token
        {
            public Kind Kind;
            public long Field;
            public int Width;

            public long Payload =>
                Kind == Kind.Text || Kind == Kind.Bytes ? Field :
                Kind == Kind.Extension ? Field + 1 : 0;

            public long Children => Kind == Kind.List ? Field : Kind == Kind.Map ? 2 * Field : 0;
        }

        byte[] buffer = new byte[0];
        int start, scanned, end;
        long owed = 1; // values that the message still lacks, as of `scanned`

        public void Feed(byte[] bytes, int count)
        {
            int held = end - start;
            if (held > MaxBytes)
                throw new IOException("its answer is too large");
            if (count > buffer.Length - end || (buffer.Length > KeptBytes && held == 0))
            {
                bool fits = 2 * (held + count) <= buffer.Length && buffer.Length <= KeptBytes;
                byte[] next = fits ? buffer : new byte[2 * (held + count)];
                Buffer.BlockCopy(buffer, start, next, 0, held);
                buffer = next;
                scanned -= start;
                start = 0;
                end = held;
            }
            Buffer.BlockCopy(bytes, 0, buffer, end, count);
            end += count;
        }

        public bool TryRead(out object value)
        {
            value = null;
            while (owed > 0)
            {
                int at = scanned;
                if (!TryToken(ref at, out Token token) || token.Payload > end - at)
                    return false;
                scanned = at + (int)token.Payload;
                owed += token.Children - 1;
            }
            owed = 1;
            value = Read(0);
            return true;
        }

        static Token Of(Kind kind, long field, int width) =>
            new Token { Kind = kind, Field = field, Width = width };

        static Token Describe(byte tag)
        {
            if (tag < 0x80 || tag >= 0xe0) return Of(Kind.Signed, unchecked((sbyte)tag), 0);
            if (tag < 0x90) return Of(Kind.Map, tag & 15, 0);
            if (tag < 0xa0) return Of(Kind.List, tag & 15, 0);
            if (tag < 0xc0) return Of(Kind.Text, tag & 31, 0);
            if (tag < 0xc2) return Of(tag == 0xc0 ? Kind.Nil : Kind.Invalid, 0, 0);
            if (tag < 0xc4) return Of(Kind.Bool, tag & 1, 0);
            if (tag < 0xc7) return Of(Kind.Bytes, 0, 1 << (tag - 0xc4));
            if (tag < 0xca) return Of(Kind.Extension, 0, 1 << (tag - 0xc7));
            if (tag < 0xcc) return Of(Kind.Float, 0, 4 << (tag - 0xca));
            if (tag < 0xd0) return Of(Kind.Unsigned, 0, 1 << (tag - 0xcc));
            if (tag < 0xd4) return Of(Kind.Signed, 0, 1 << (tag - 0xd0));
            if (tag < 0xd9) return Of(Kind.Extension, 1 << (tag - 0xd4), 0);
            if (tag < 0xdc) return Of(Kind.Text, 0, 1 << (tag - 0xd9));
            return Of(tag < 0xde ? Kind.List : Kind.Map, 0, 2 << (tag & 1));
        }

        bool TryToken(ref int at, out Token token)
        {
            token = at < end ? Describe(buffer[at]) : default(Token);
            if (token.Width >= end - at)
                return false;
            at++;
            for (int i = 0; i < token.Width; i++)
                token.Field = (token.Field << 8) + buffer[at++];
            return true;
        }

        object Read(int depth)
        {
            TryToken(ref start, out Token token);
            if (token.Kind == Kind.Invalid || depth > MaxDepth)
                throw new IOException("what it sent is not MessagePack-RPC");
            start += (int)token.Payload;
            int size = unchecked((int)token.Field);
            switch (token.Kind)
            {
                case Kind.Bool:
                    return token.Field != 0;
                case Kind.Unsigned:
                    return token.Field >= 0 ? token.Field : (object)(double)unchecked((ulong)token.Field);
                case Kind.Signed:
                    int spare = token.Width == 0 ? 0 : 64 - 8 * token.Width;
                    return token.Field << spare >> spare;
                case Kind.Float:
                    return token.Width == 8
                        ? BitConverter.Int64BitsToDouble(token.Field)
                        : BitConverter.ToSingle(BitConverter.GetBytes(size), 0);
                case Kind.Text:
                    return Encoding.UTF8.GetString(buffer, start - size, size);
                case Kind.Bytes:
                case Kind.Extension:
                    var bytes = new byte[size];
                    Buffer.BlockCopy(buffer, start - size, bytes, 0, size);
                    return bytes;
                case Kind.List:
                    var list = new List<object>(size);
                    while (list.Count < size)
                        list.Add(Read(depth + 1));
                    return list;
                case Kind.Map:
                    var map = new Map();
                    for (int i = 0; i < size; i++)
                        map[Spell(Read(depth + 1)) ?? ""] = Read(depth + 1);
                    return map;
                default:
                    return null;
            }
        }

        public static string Spell(object value) =>
            value == null ? null :
            value is byte[] ? Encoding.UTF8.GetString((byte[])value) :
            Convert.ToString(value, CultureInfo.InvariantCulture);
    }
}

using System;
using System.Collections;
using System.IO;
using System.Text;

namespace Hearsay
{
    // Writes MessagePack. Unity has no NuGet, and this needs no reflection, so it suits IL2CPP.
    internal static class Packer
    {
        // Far past the daemon's limit; it only catches a list that holds itself.
        const int MaxDepth = 64;

        public static void Write(MemoryStream to, object value, int depth = 0)
        {
            if (depth > MaxDepth)
                throw new ArgumentException("the arguments are nested too deeply");
            if (value == null)
                to.WriteByte(0xc0);
            else if (value is string || value is char || value is Enum || value is Guid)
                WriteText(to, Encoding.UTF8.GetBytes(value.ToString()));
            else if (value is bool)
                to.WriteByte((bool)value ? (byte)0xc3 : (byte)0xc2);
            else if (value is int || value is long || value is short || value is sbyte ||
                     value is uint || value is ushort || value is byte)
                WriteInteger(to, Convert.ToInt64(value));
            else if (value is ulong)
                WriteField(to, 0xcf, unchecked((long)(ulong)value), 8);
            else if (value is double || value is float || value is decimal)
                WriteField(to, 0xcb, BitConverter.DoubleToInt64Bits(Convert.ToDouble(value)), 8);
            else if (value is byte[])
                WriteBytes(to, (byte[])value);
            else if (value is IDictionary)
                WriteMap(to, (IDictionary)value, 0, depth);
            else if (value is IEnumerable)
                WriteList(to, (IEnumerable)value, depth);
            else
                throw new ArgumentException($"a {value.GetType()} cannot be sent; use a Map");
        }

        // The map gains `seq`, unless that is 0.
        public static void WriteMap(MemoryStream to, IDictionary map, long seq, int depth = 0)
        {
            WriteCount(to, 0x80, 0xdf, map.Count + (seq == 0 ? 0 : 1));
            if (seq != 0)
            {
                Write(to, "seq");
                WriteInteger(to, seq);
            }
            foreach (DictionaryEntry pair in map)
            {
                Write(to, pair.Key, depth + 1);
                Write(to, pair.Value, depth + 1);
            }
        }

        public static void WriteListHead(MemoryStream to, int count) =>
            WriteCount(to, 0x90, 0xdd, count);

        public static void WriteInteger(MemoryStream to, long number)
        {
            if (number >= -32 && number < 128)
                to.WriteByte(unchecked((byte)number));
            else if (number > 0 && number <= uint.MaxValue)
                WriteField(to, 0xce, number, 4);
            else
                WriteField(to, 0xd3, number, 8);
        }

        static void WriteList(MemoryStream to, IEnumerable items, int depth)
        {
            var list = items as ICollection;
            if (list == null)
            {
                var copy = new ArrayList();
                foreach (object item in items)
                    copy.Add(item);
                list = copy;
            }
            WriteListHead(to, list.Count);
            foreach (object item in list)
                Write(to, item, depth + 1);
        }

        static void WriteText(MemoryStream to, byte[] text)
        {
            if (text.Length < 32)
                to.WriteByte((byte)(0xa0 | text.Length));
            else
                WriteField(to, 0xdb, text.Length, 4);
            to.Write(text, 0, text.Length);
        }

        static void WriteBytes(MemoryStream to, byte[] bytes)
        {
            WriteField(to, 0xc6, bytes.Length, 4);
            to.Write(bytes, 0, bytes.Length);
        }

        static void WriteCount(MemoryStream to, byte shortTag, byte longTag, int count)
        {
            if (count < 16)
                to.WriteByte((byte)(shortTag | count));
            else
                WriteField(to, longTag, count, 4);
        }

        static void WriteField(MemoryStream to, byte tag, long bits, int width)
        {
            to.WriteByte(tag);
            for (int shift = 8 * (width - 1); shift >= 0; shift -= 8)
                to.WriteByte(unchecked((byte)(bits >> shift)));
        }
    }
}

// Calls a C# function once for each case. The protocol is in src/executor/function.rs, the form of
// values in src/value/wire.rs, and the command line in src/program/harness/adapters/lambda/mod.rs.
// It follows the answer in one file, so its imports are in a namespace.

namespace Golfcheck {

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

static class Wrapper {
    // The function cannot take the arguments.
    class Unfit : Exception {
        public Unfit(string reason) : base(reason) {}
    }

    // An integer of a request, which has no type yet.
    class Digits {
        public string Text;
    }

    const BindingFlags AnyMember = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    const long LargestExactDouble = 1L << 53;
    const long LargestExactFloat = 1L << 24;
    static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    static object answer;
    // The answer's method, or null where the answer is a lambda.
    static MethodInfo method;
    static byte[] request;
    static int position;
    static readonly MemoryStream result = new MemoryStream();

    [DllImport("libc")] static extern long read(int descriptor, byte[] bytes, long count);
    [DllImport("libc")] static extern long write(int descriptor, byte[] bytes, long count);
    [DllImport("libc")] static extern long lseek(int descriptor, long offset, int origin);
    // Mono's own conversions of a double are sometimes off in the last bit.
    [DllImport("libc")] static extern double strtod(string spelling, IntPtr end);
    [DllImport("libc")] static extern IntPtr gcvt(double number, int digits, byte[] spelling);

    static void Main(string[] words) {
        if (!Load(words)) {
            Console.Error.WriteLine("the function does not compile in this style");
            Reply("invalid");
            return;
        }
        Reply("ready for values");
        while (read(3, new byte[1], 1) == 1) {
            request = new byte[lseek(0, 0, (int)SeekOrigin.End)];
            lseek(0, 0, (int)SeekOrigin.Begin);
            read(0, request, request.Length);
            position = 0;
            result.SetLength(0);
            string reply = Serve();
            write(4, result.GetBuffer(), result.Length);
            Reply(reply);
        }
    }

    static void Reply(string line) {
        write(3, Encoding.UTF8.GetBytes(line + "\n"), line.Length + 1);
    }

    // Returns whether some class has the function in the style that is asked for.
    static bool Load(string[] words) {
        string style = string.Join(" ", words, 1, words.Length - 1);
        foreach (string entry in words[0].Split(';')) {
            string[] parts = entry.Split(':');
            if (parts.Length < 3 || parts[2] != style) continue;
            Type holder = Type.GetType(parts[0] + ".Answer");
            answer = Activator.CreateInstance(holder);
            foreach (MethodInfo declared in holder.GetMethods(AnyMember))
                if (declared.Name == parts[1] && (method == null || declared.GetParameters().Length < method.GetParameters().Length))
                    method = declared;
            if (method == null) answer = holder.GetField(parts[1], AnyMember).GetValue(answer);
            return true;
        }
        return false;
    }

    static string Serve() {
        try {
            string[] sizes = Line().Split(' ');
            string[] numbers = Line().Split(' ');
            int mostItems = int.Parse(numbers[0]);
            int resultArgument = int.Parse(numbers[1]);
            var given = new List<object>();
            object value = answer;
            for (int group = 0; group < sizes.Length; group++) {
                bool isMethod = group == 0 && method != null;
                if (!isMethod && !(value is Delegate)) throw new Unfit("the function is not curried");
                MethodInfo callee = isMethod ? method : value.GetType().GetMethod("Invoke");
                object[] arguments = Arguments(callee.GetParameters(), int.Parse(sizes[group]));
                value = callee.Invoke(value, arguments);
                given.AddRange(arguments);
            }
            if (value is Delegate) return "function";
            if (resultArgument > 0) value = given[resultArgument - 1];
            Write(value, mostItems > 0 ? mostItems : int.MaxValue);
            return "value";
        } catch (Unfit unfit) {
            Console.Error.WriteLine(unfit.Message);
            return "unfit";
        } catch (Exception error) {
            if (error is TargetInvocationException) error = error.InnerException;
            Console.Error.WriteLine(error.GetType() + ": " + error.Message);
            return "threw";
        }
    }

    // A function that takes no input may have one unused parameter, as in `_=>`.
    static object[] Arguments(ParameterInfo[] parameters, int count) {
        if (count > parameters.Length) throw new Unfit("the function has too few parameters");
        var arguments = new object[parameters.Length];
        for (int index = 0; index < parameters.Length; index++) {
            if (index < count) arguments[index] = ConvertTo(parameters[index].ParameterType, Read());
            else if (parameters[index].IsOptional) arguments[index] = parameters[index].DefaultValue;
            else if (index > 0) throw new Unfit("the function has too many parameters");
        }
        return arguments;
    }

    static string Line() {
        int start = position;
        while (request[position] != '\n') position++;
        return Encoding.UTF8.GetString(request, start, position++ - start);
    }

    static object Read() {
        string line = Line();
        string body = line.Substring(1);
        switch (line[0]) {
            case 'b': return body == "true";
            case 'i': return new Digits { Text = body };
            case 'f': return strtod(body, IntPtr.Zero);
            case 's':
                int length = int.Parse(body);
                position += length;
                return Encoding.UTF8.GetString(request, position - length, length);
        }
        var items = new List<object>();
        while (request[position] != ']') items.Add(Read());
        Line();
        return items;
    }

    static object ConvertTo(Type type, object value) {
        if (type.IsByRef) type = type.GetElementType();
        object converted = null;
        if (value is Digits) converted = ConvertInteger(type, ((Digits)value).Text);
        else if (value is List<object>) converted = ConvertList(type, (List<object>)value);
        else if (type.IsInstanceOfType(value)) converted = value;
        else if (value is string) converted = ConvertText(type, (string)value);
        else if (value is double && (type == typeof(float) || type == typeof(decimal))) converted = Convert.ChangeType(value, type);
        if (converted == null) throw new Unfit("an argument does not fit in " + type);
        return converted;
    }

    // Null where the integer would not arrive whole.
    static object ConvertInteger(Type type, string digits) {
        if (type == typeof(object)) type = typeof(int);
        if (type.Name == "BigInteger") return ParseBigInteger(digits);
        TypeCode code = Type.GetTypeCode(type);
        if (code < TypeCode.SByte || code > TypeCode.Decimal) return null;
        try {
            if (code == TypeCode.Double && Math.Abs(long.Parse(digits)) > LargestExactDouble) return null;
            if (code == TypeCode.Single && Math.Abs(long.Parse(digits)) > LargestExactFloat) return null;
            return Convert.ChangeType(digits, type, Invariant);
        } catch (OverflowException) {
            return null;
        }
    }

    // In a method of its own, so that its library is loaded only when it is used.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static object ParseBigInteger(string digits) {
        return BigInteger.Parse(digits);
    }

    static object ConvertText(Type type, string text) {
        if (type == typeof(StringBuilder)) return new StringBuilder(text);
        if (type == typeof(char)) return text.Length == 1 ? (object)text[0] : null;
        var characters = new List<object>();
        foreach (char character in text) characters.Add(character.ToString());
        return ConvertList(type, characters);
    }

    static object ConvertList(Type type, List<object> values) {
        if (type == typeof(object)) type = typeof(object[]);
        if (!type.IsArray && !type.IsGenericType) return null;
        Type itemType = type.IsArray ? type.GetElementType() : type.GetGenericArguments()[0];
        Array items = Array.CreateInstance(itemType, values.Count);
        for (int index = 0; index < values.Count; index++) items.SetValue(ConvertTo(itemType, values[index]), index);
        if (type.IsInstanceOfType(items) && !type.IsInterface) return items;
        Type concrete = type.IsInterface ? typeof(List<>).MakeGenericType(itemType) : type;
        if (!type.IsAssignableFrom(concrete)) return null;
        return concrete.GetConstructor(new[] { items.GetType() })?.Invoke(new object[] { items });
    }

    static void WriteText(string text) {
        byte[] bytes = Encoding.UTF8.GetBytes(text);
        result.Write(bytes, 0, bytes.Length);
    }

    // No more digits than it takes to read the number back.
    static string Spell(double number) {
        for (int digits = 15; ; digits++) {
            var bytes = new byte[32];
            gcvt(number, digits, bytes);
            string spelling = Encoding.UTF8.GetString(bytes).TrimEnd('\0');
            if (digits == 17 || strtod(spelling, IntPtr.Zero) == number) return spelling;
        }
    }

    static void Write(object value, int mostItems = int.MaxValue) {
        if (value is IEnumerable<char> && !(value is string)) value = string.Concat((IEnumerable<char>)value);
        if (value == null) {
            WriteText("n\n");
        } else if (value is bool) {
            WriteText("b" + value + "\n");
        } else if (value is double) {
            WriteText("f" + Spell((double)value) + "\n");
        } else if (value is float || value is decimal) {
            WriteText("f" + Convert.ToString(value, Invariant) + "\n");
        } else if ((value.GetType().IsPrimitive && !(value is char)) || value.GetType().Name == "BigInteger") {
            WriteText("i" + value + "\n");
        } else if (value is IDictionary) {
            WriteText("{\n");
            foreach (DictionaryEntry entry in (IDictionary)value) {
                Write(entry.Key);
                Write(entry.Value);
            }
            WriteText("]\n");
        } else if (value is ITuple) {
            var tuple = (ITuple)value;
            WriteText("[\n");
            for (int index = 0; index < tuple.Length; index++) Write(tuple[index]);
            WriteText("]\n");
        } else if (value is IEnumerable && !(value is string)) {
            IEnumerator items = ((IEnumerable)value).GetEnumerator();
            WriteText("[\n");
            for (int count = 0; count < mostItems && items.MoveNext(); count++) Write(items.Current);
            WriteText("]\n");
        } else {
            string text = value.ToString();
            WriteText("s" + Encoding.UTF8.GetByteCount(text) + "\n" + text);
        }
    }
}

// What the interactive compiler gives every script.
static class Script {
    public static void Print(object value) {
        Console.WriteLine(value);
    }
}

}

// Calls a Java function once for each case. The protocol is in src/executor/function.rs, the form of
// values in src/value/wire.rs, and the command line in src/program/harness/adapters/lambda/mod.rs.
// It has no lambda and no `+` on strings, since the first of each slows the JVM's start.

import java.io.*;
import java.lang.reflect.*;
import java.math.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.*;

class GolfcheckWrapper {
    /** The function cannot take the arguments. */
    static class Unfit extends Exception {
        Unfit(String reason) {
            super(reason);
        }
    }

    static Object answer;
    /** The answer's method, or null where the answer is a lambda. */
    static Method method;
    static byte[] request;
    static int position;
    static ByteArrayOutputStream result = new ByteArrayOutputStream();

    public static void main(String[] words) throws Exception {
        InputStream signals = new FileInputStream(descriptor(3));
        OutputStream replies = new FileOutputStream(descriptor(3));
        OutputStream results = new FileOutputStream(descriptor(4));
        InputStream requests = new FileInputStream(FileDescriptor.in);
        if (!load(words)) {
            System.err.println("the function does not compile in this style");
            replies.write("invalid\n".getBytes());
            return;
        }
        replies.write("ready for values\n".getBytes());
        while (signals.read() >= 0) {
            request = new byte[requests.available()];
            new DataInputStream(requests).readFully(request);
            position = 0;
            result.reset();
            String reply = serve();
            System.out.flush();
            result.writeTo(results);
            replies.write(reply.getBytes());
        }
    }

    static FileDescriptor descriptor(int number) throws Exception {
        Constructor<FileDescriptor> constructor = FileDescriptor.class.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        return constructor.newInstance(number);
    }

    /** Returns whether some class has the function in the style that is asked for. */
    static boolean load(String[] words) throws Exception {
        String style = String.join(" ", Arrays.copyOfRange(words, 1, words.length));
        for (String entry : words[0].split(";")) {
            String[] parts = entry.split(":", -1);
            if (parts.length < 3 || !parts[2].equals(style)) continue;
            Class<?> holder = Class.forName(parts[0]);
            answer = holder.getDeclaredConstructor().newInstance();
            for (Method declared : holder.getDeclaredMethods())
                if (declared.getName().equals(parts[1]) && (method == null || declared.getParameterCount() < method.getParameterCount()))
                    method = declared;
            if (method == null) answer = holder.getDeclaredField(parts[1]).get(answer);
            return true;
        }
        return false;
    }

    static String serve() {
        try {
            String[] sizes = line().split(" ");
            String[] numbers = line().split(" ");
            int mostItems = Integer.parseInt(numbers[0]);
            int resultArgument = Integer.parseInt(numbers[1]);
            List<Object> given = new ArrayList<>();
            Object value = answer;
            for (int group = 0; group < sizes.length; group++) {
                Method callee = group == 0 && method != null ? method : methodOf(value);
                if (callee == null) throw new Unfit("the function is not curried");
                Object[] arguments = arguments(callee, Integer.parseInt(sizes[group]));
                given.addAll(Arrays.asList(arguments));
                callee.setAccessible(true);
                value = callee.invoke(value, arguments);
            }
            if (methodOf(value) != null) return "function\n";
            if (resultArgument > 0) value = given.get(resultArgument - 1);
            write(value, mostItems > 0 ? mostItems : Integer.MAX_VALUE);
            return "value\n";
        } catch (Unfit unfit) {
            System.err.println(unfit.getMessage());
            return "unfit\n";
        } catch (Throwable error) {
            System.err.println(error instanceof InvocationTargetException ? error.getCause() : error);
            return "threw\n";
        }
    }

    /** The method that a lambda implements. Null for any other value. */
    static Method methodOf(Object value) {
        if (value == null || !value.getClass().isSynthetic() || value instanceof Iterable) return null;
        for (Method candidate : value.getClass().getInterfaces()[0].getMethods())
            if (Modifier.isAbstract(candidate.getModifiers())) return candidate;
        return null;
    }

    /** A function that takes no input may have one unused parameter, as in `v->`. */
    static Object[] arguments(Method callee, int count) throws Exception {
        Type[] types = callee.getGenericParameterTypes();
        if (count == 0 && types.length == 1)
            return new Object[] {Array.get(Array.newInstance(callee.getParameterTypes()[0], 1), 0)};
        if (count != types.length) throw new Unfit("the function has another number of parameters");
        Object[] arguments = new Object[count];
        for (int index = 0; index < count; index++) arguments[index] = convert(read(), types[index]);
        return arguments;
    }

    static String line() {
        int start = position;
        while (request[position] != '\n') position++;
        return new String(request, start, position++ - start, StandardCharsets.UTF_8);
    }

    static Object read() {
        String line = line();
        String body = line.substring(1);
        switch (line.charAt(0)) {
            case 'b': return Boolean.valueOf(body);
            case 'i': return new BigInteger(body);
            case 'f': return Double.valueOf(body);
            case 's':
                int length = Integer.parseInt(body);
                position += length;
                return new String(request, position - length, length, StandardCharsets.UTF_8);
        }
        List<Object> items = new ArrayList<>();
        while (request[position] != ']') items.add(read());
        line();
        return items;
    }

    static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) return classOf(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(classOf(itemType(type)), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    static Type itemType(Type type) {
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[0];
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        return classOf(type).isArray() ? classOf(type).getComponentType() : Object.class;
    }

    static Object convert(Object value, Type type) throws Exception {
        Class<?> target = classOf(type);
        Object converted;
        if (value instanceof List) converted = convertList((List<?>) value, type);
        else if (value instanceof String) converted = convertText((String) value, type);
        else if (value instanceof Boolean) converted = target == boolean.class || target.isInstance(value) ? value : null;
        else converted = convertNumber((Number) value, target);
        if (converted == null) throw new Unfit("an argument does not fit in ".concat(type.getTypeName()));
        return converted;
    }

    /** Null where the number would not arrive whole. */
    static Object convertNumber(Number number, Class<?> target) {
        int bits = number instanceof BigInteger ? ((BigInteger) number).bitLength() : -1;
        if (target == double.class || target == Double.class) return bits <= 53 ? number.doubleValue() : null;
        if (target == float.class || target == Float.class) return bits <= 24 ? number.floatValue() : null;
        if (target == BigDecimal.class) return new BigDecimal(number.toString());
        if (bits >= 0 && bits < 32 && (target == int.class || target.isAssignableFrom(Integer.class))) return number.intValue();
        if (bits >= 0 && bits < 64 && (target == long.class || target.isAssignableFrom(Long.class))) return number.longValue();
        if (bits >= 0 && bits < 16 && (target == short.class || target == Short.class)) return number.shortValue();
        if (bits >= 0 && bits < 8 && (target == byte.class || target == Byte.class)) return number.byteValue();
        return target.isInstance(number) ? number : null;
    }

    static Object convertText(String text, Type type) throws Exception {
        Class<?> target = classOf(type);
        if (target.isInstance(text)) return text;
        if (target == StringBuffer.class) return new StringBuffer(text);
        if (target == StringBuilder.class) return new StringBuilder(text);
        if (target == byte[].class) return text.getBytes(StandardCharsets.UTF_8);
        if (target == int[].class) return text.codePoints().toArray();
        if (target == char.class || target == Character.class) return text.length() == 1 ? text.charAt(0) : null;
        List<String> characters = new ArrayList<>();
        for (char character : text.toCharArray()) characters.add(String.valueOf(character));
        return convertList(characters, type);
    }

    static Object convertList(List<?> values, Type type) throws Exception {
        Class<?> target = classOf(type);
        if (target == IntStream.class) return IntStream.of((int[]) convertList(values, int[].class));
        Collection<Object> items = new ArrayList<>();
        if (target == Set.class) items = new LinkedHashSet<>();
        else if (Collection.class.isAssignableFrom(target) && !target.isInterface())
            items = (Collection<Object>) target.getConstructor().newInstance();
        for (Object value : values) items.add(convert(value, itemType(type)));
        if (target == Stream.class) return items.stream();
        if (!target.isArray()) return target.isInstance(items) ? items : null;
        Object array = Array.newInstance(target.getComponentType(), items.size());
        int index = 0;
        for (Object item : items) Array.set(array, index++, item);
        return array;
    }

    static void writeLine(char kind, Object body) throws IOException {
        result.write(kind);
        result.write(body.toString().getBytes());
        result.write('\n');
    }

    static void write(Object value, int mostItems) throws IOException {
        if (value instanceof char[]) value = new String((char[]) value);
        if (value instanceof Optional) value = ((Optional<?>) value).orElse(null);
        if (value instanceof OptionalInt) value = ((OptionalInt) value).isPresent() ? ((OptionalInt) value).getAsInt() : null;
        if (value instanceof BaseStream) value = ((BaseStream<?, ?>) value).iterator();
        if (value instanceof Iterable) value = ((Iterable<?>) value).iterator();
        if (value == null) {
            writeLine('n', "");
        } else if (value instanceof Boolean) {
            writeLine('b', value);
        } else if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
            writeLine('f', value);
        } else if (value instanceof Number) {
            writeLine('i', value);
        } else if (value instanceof Iterator || value.getClass().isArray() || value instanceof Map) {
            writeLine(value instanceof Map ? '{' : '[', "");
            writeItems(value, mostItems);
            writeLine(']', "");
        } else {
            byte[] bytes = value.toString().getBytes(StandardCharsets.UTF_8);
            writeLine('s', bytes.length);
            result.write(bytes);
        }
    }

    static void writeItems(Object value, int mostItems) throws IOException {
        if (value instanceof Iterator) {
            Iterator<?> items = (Iterator<?>) value;
            for (int count = 0; count < mostItems && items.hasNext(); count++) write(items.next(), Integer.MAX_VALUE);
        } else if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet())
                writeItems(new Object[] {entry.getKey(), entry.getValue()}, 2);
        } else {
            int count = Math.min(mostItems, Array.getLength(value));
            for (int index = 0; index < count; index++) write(Array.get(value, index), Integer.MAX_VALUE);
        }
    }
}
